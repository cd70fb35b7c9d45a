package search

import (
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/internal/site"
)

// SiteOf returns the host of a web address, less any "www.", and "" for anything else.
func SiteOf(address string) string {
	host, _ := site.Entry(site.Parse(address).Host) // what is no host gives ""
	return host
}

var tracking = regexp.MustCompile(`(?i)^$|^(utm_\w+|[gdy]clid|gclsrc|gad_\w+|[gw]braid|fbclid|msclkid|ttclid|twclid|igshid|srsltid|li_fat_id|` +
	`mc_[ce]id|_ga|_gl|_hs(enc|mi)|mkt_tok|(pk|mtm)_(campaign|source|medium|content)|ref_src)(=|$)`)

// PageOf returns the address that all links to a page share: without a login, tracking parameters or a plain anchor,
// but with its query and any hash route. It returns "" for what is no web address.
func PageOf(address string) string {
	page := site.Parse(address)
	if page.Host == "" {
		return ""
	}
	host := strings.TrimSuffix(net.JoinHostPort(page.Host, strconv.Itoa(page.Port)), map[string]string{"http": ":80", "https": ":443"}[page.Scheme])
	kept := page.Scheme + "://" + host + page.Path
	query, anchor, _ := strings.Cut(strings.TrimPrefix(page.Tail, "?"), "#")
	if parameters := slices.DeleteFunc(strings.Split(query, "&"), tracking.MatchString); len(parameters) > 0 {
		kept += "?" + strings.Join(parameters, "&")
	}
	anchor, _, _ = strings.Cut(anchor, ":~:")                                             // a link to a passage
	if strings.ContainsAny(anchor, "/=?!") || anchor != "" && host == "mail.google.com" { // Gmail's "#inbox" and "#sent" are routes
		kept += "#" + anchor
	}
	return kept
}
