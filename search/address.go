package search

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

// SiteOf returns the host of a web address, or of one typed without its scheme, less any "www.". It returns "" for
// anything else.
func SiteOf(address string) string {
	if address = strings.TrimSpace(address); !schemeStart.MatchString(address) {
		address = "https://" + address
	}
	page := webPage(address)
	if page == nil {
		return ""
	}
	host := strings.TrimSuffix(strings.ToLower(page.Hostname()), ".")
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	if !hostName.MatchString(host) {
		return ""
	}
	return strings.TrimPrefix(host, "www.")
}

var (
	schemeStart = regexp.MustCompile(`^[A-Za-z][\w+-]*:\D`)
	hostName    = regexp.MustCompile(`^[\w.:-]+$`)
	tracking    = regexp.MustCompile(`(?i)^(utm_\w+|[gdy]clid|gclsrc|gad_\w+|[gw]braid|fbclid|msclkid|ttclid|twclid|igshid|srsltid|li_fat_id|` +
		`mc_[ce]id|_ga|_gl|_hs(enc|mi)|mkt_tok|(pk|mtm)_(campaign|source|medium|content)|ref_src)(=|$)`)
)

func webPage(address string) *url.URL {
	page, err := url.Parse(address)
	if err != nil || page.Scheme != "http" && page.Scheme != "https" || page.Hostname() == "" {
		return nil
	}
	return page
}

// PageOf returns the address that all links to a page share: without a login, tracking parameters or a plain anchor,
// but with its query and any hash route. It returns "" for what is no web address.
func PageOf(address string) string {
	page := webPage(strings.TrimSpace(address))
	if page == nil {
		return ""
	}
	page.User, page.ForceQuery = nil, false
	page.Host = strings.TrimSuffix(strings.ToLower(page.Host), map[string]string{"http": ":80", "https": ":443"}[page.Scheme])
	if page.Path == "" {
		page.Path = "/"
	}
	parameters := slices.DeleteFunc(strings.Split(page.RawQuery, "&"), func(p string) bool { return p == "" || tracking.MatchString(p) })
	page.RawQuery = strings.Join(parameters, "&")
	anchor, _, _ := strings.Cut(page.Fragment, ":~:")                           // a link to a passage
	if !strings.ContainsAny(anchor, "/=?!") && page.Host != "mail.google.com" { // Gmail's "#inbox" and "#sent" are routes
		page.Fragment, page.RawFragment = "", ""
	}
	return page.String()
}

// Within reports whether a host is the site or one of its subdomains.
func Within(host, site string) bool { return host == site || strings.HasSuffix(host, "."+site) }
