package goal

import (
	"cmp"
	"encoding/json"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"errand/internal/site"
	"errand/internal/words"
)

// Destination is where a goal leads that may be only navigation. Without a URL it is a guess. It is stored with a task under way.
type Destination struct {
	URL      string `json:"url,omitempty"`  // set when the user gave what can only be an address
	Name     string `json:"name,omitempty"` // as they wrote it, where it could also name something on the page
	Language string `json:"language"`       // the tag of the language to answer in
}

// UnmarshalJSON also reads the first stored form, which had the answer's format in place of its language.
func (d *Destination) UnmarshalJSON(data []byte) error {
	type fields Destination
	var stored struct {
		fields
		Done string
	}
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	tagOf := map[string]string{"Opened %s.": "en", "Abri %s.": "pt", "J’ai ouvert %s.": "fr"}
	*d = Destination(stored.fields)
	d.Language = cmp.Or(d.Language, tagOf[stored.Done])
	return nil
}

// Answer tells the user, in their language, that the host has been opened.
func (d *Destination) Answer(host string) string {
	sentence := cmp.Or(wordsOf(d.Language).text("opened"), wordsOf("en").text("opened"))
	return strings.ReplaceAll(sentence, "{host}", host)
}

// Reached returns the page's host if it is the destination's, and otherwise "". A name has to be the site's own
// label, so wikipedia.example.com and notwikipedia.org are not Wikipedia.
func (d *Destination) Reached(pageURL string) string {
	page, err := url.Parse(pageURL)
	if err != nil {
		return ""
	}
	host := strings.ToLower(page.Hostname())
	if !d.isAt(host) {
		return ""
	}
	return host
}

func (d *Destination) isAt(host string) bool {
	wanted, err := url.Parse(d.URL)
	if err == nil && d.URL != "" {
		domain := strings.TrimPrefix(strings.ToLower(wanted.Hostname()), "www.")
		return site.Covers(domain, host)
	}
	if written := strings.ToLower(d.Name); strings.Contains(written, ".") {
		return site.Covers(written, host)
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil {
		domain = host
	}
	return site.Name(domain) == words.Letters(d.Name)
}

var betweenTitleParts = regexp.MustCompile(` [-–—] |[|·•:]`)

// Titled returns the page's host if a part of its title is the name, and otherwise "". So it knows a site whose host
// has another name. A search for the name and an article on it have it in their address, and do not count.
func (d *Destination) Titled(pageURL, title string) string {
	page, err := url.Parse(pageURL)
	name := words.Letters(d.Name)
	if err != nil || name == "" {
		return ""
	}
	query, _ := url.QueryUnescape(page.RawQuery) // one that is malformed holds no search
	if strings.Contains(words.Letters(page.Path+query), name) {
		return ""
	}
	for _, part := range betweenTitleParts.Split(title, -1) {
		if words.Letters(leadingArticle.ReplaceAllString(strings.TrimSpace(part), "")) == name {
			return strings.ToLower(page.Hostname())
		}
	}
	return ""
}

type navigation struct {
	tag     string
	pattern *regexp.Regexp
}

var (
	navigations      = compileNavigations()
	notInDestination = plainWords("not_in_destination")
	leadingArticle   = compile(`(?i)^{the_site} `)
	saysSite         = compile(`(?i)\b{after_site}\b`)

	commonEndings = strings.Fields(`com org net gov edu info io dev`)
	// These are the codes of countries too.
	fileEndings = strings.Fields(`ac ai am as bz cc cr gs la md mk ml mm mo ms pl pm ps py rs sc sh so st sv tf`)
)

func compileNavigations() (all []navigation) {
	name := anyLanguage.expand(`(?P<name>\S+?(?: \S+?){0,2}?)(?: {after_site})?`)
	for _, l := range languages {
		if len(l.vocabulary["go_to"]) > 0 {
			pattern := l.expand(`(?i)^(?:{please},? )?{go_to} (?P<article>{the_site} )?` + name + `(?:,? {please})? ?[.!]?$`)
			all = append(all, navigation{l.tag, regexp.MustCompile(pattern)})
		}
	}
	return all
}

func destinationOf(text string) *Destination {
	text = words.Line(text)
	for _, n := range navigations {
		match := n.pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		name := strings.Trim(match[n.pattern.SubexpIndex("name")], `"'“”«» `)
		address := addressIn(name)
		hasArticle := match[n.pattern.SubexpIndex("article")] != ""
		switch {
		case address != "" && strings.Contains(name, "/"):
			return &Destination{URL: address, Language: n.tag}
		case address != "" && !mayNameFile(name): // a control may be called that too, so the name is kept
			return &Destination{URL: address, Name: name, Language: n.tag}
		case address != "", mayNameSite(name) && (writtenAsName(name, hasArticle) || saysSite.MatchString(text)):
			return &Destination{Name: name, Language: n.tag}
		}
	}
	return nil
}

// addressIn returns the whole address for "lemonde.fr", and "" for "report.pdf".
func addressIn(name string) string {
	address, err := site.WebAddress(name)
	if err != nil || strings.Contains(name, " ") {
		return ""
	}
	host := address.Hostname()
	suffix, icann := publicsuffix.PublicSuffix(strings.ToLower(host))
	knownEnding := icann || strings.Contains(suffix, ".")
	if knownEnding || strings.Contains(name, "://") || address.Port() != "" || net.ParseIP(host) != nil {
		return address.String()
	}
	return ""
}

// mayNameFile is true of setup.py and invoice.zip, which are valid hosts too.
func mayNameFile(address string) bool {
	address = strings.ToLower(address)
	if strings.HasPrefix(address, "www.") || strings.Contains(address, ":") || net.ParseIP(address) != nil {
		return false
	}
	ending, _ := publicsuffix.PublicSuffix(address)
	if strings.Contains(ending, ".") || slices.Contains(commonEndings, ending) {
		return false
	}
	return len(ending) != 2 || slices.Contains(fileEndings, ending)
}

// writtenAsName is true of "Hacker News" and "wikipedia", and false of "unread emails", "the invoice" and "Issue 42".
func writtenAsName(name string, hasArticle bool) bool {
	parts := strings.Fields(name)
	if len(parts) == 1 && !hasArticle {
		return strings.ContainsFunc(name, unicode.IsLetter)
	}
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.ContainsFunc(part, unicode.IsUpper) })
}

func mayNameSite(name string) bool {
	parts := words.Split(words.Fold(name))
	onPage := slices.ContainsFunc(parts, func(word string) bool { return notInDestination[word] })
	return len(parts) > 0 && !onPage && !strings.ContainsAny(name, ",;.:/")
}
