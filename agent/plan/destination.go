package plan

import (
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"errand/agent/tools"
	"errand/internal/words"
)

// Destination is where a goal that is only navigation leads.
type Destination struct {
	URL  string // set when the user gave an address
	Name string // as they wrote it, where it could also be the name of something on the page
	Done string // the answer, in their language, with %s for the host
}

var navigations = []struct {
	pattern *regexp.Regexp
	done    string
}{
	{navigation(`please`, `open(?: up)?|go to|goto|visit|navigate to|take me to`, `the (?:web ?)?site|the`), "Opened %s."},
	{navigation(`por favor`, `abra|abre|abrir|acesse|acessar|(?:v[aá]|vai|ir|navegue) (?:para|pra|at[eé]|ao|[aà])|entre (?:no|na|em)`,
		`o site d[aeo]|o site|site d[aeo]|site|o|a`), "Abri %s."},
	{navigation(`s['’]il (?:te|vous) pla[iî]t|stp|svp`, `ouvre|ouvrez|ouvrir|visitez?|(?:va|allez|aller|rends-toi) (?:sur|[aà])`,
		`le site d[eu]|le site`), "J’ai ouvert %s."},
}

func navigation(please, verb, article string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:(?:` + please + `),? )?(?:` + verb + `) (?:(?:` + article + `) )?` +
		`(\S+?(?: \S+?){0,2}?)(?: (?:web)?site)?(?:,? (?:` + please + `))? ?[.!]?$`)
}

// A name with one of these in it is a thing on a page, or the start of a second job.
var notInNames = strings.Fields(`and then e depois et puis my meu minha mon ma mes first last next this that a an in on of for to
	primeiro primeira ultimo ultima este esta um uma premier premiere dernier derniere ce cette un une tab aba onglet page pagina cart basket checkout menu carrinho panier`)

// DestinationOf returns nil unless the goal asks for nothing but to open a site.
func DestinationOf(goal string) *Destination {
	goal = strings.Join(strings.Fields(goal), " ")
	for _, language := range navigations {
		match := language.pattern.FindStringSubmatch(goal)
		if match == nil {
			continue
		}
		name := strings.Trim(match[1], `"'“”«» `)
		if address, err := tools.WebAddress(name); err == nil && !strings.Contains(name, " ") && isAddress(name, address) {
			to := &Destination{URL: address.String(), Done: language.done}
			if !strings.Contains(name, "/") {
				to.Name = name // README.md is a valid host too
			}
			return to
		}
		inName := words.Split(words.Fold(name))
		if len(inName) > 0 && !strings.ContainsAny(name, ",;.:/") && !slices.ContainsFunc(inName, func(word string) bool { return slices.Contains(notInNames, word) }) {
			return &Destination{Name: name, Done: language.done}
		}
	}
	return nil
}

// isAddress tells "lemonde.fr" from "report.pdf".
func isAddress(written string, address *url.URL) bool {
	host := address.Hostname()
	suffix, icann := publicsuffix.PublicSuffix(strings.ToLower(host))
	return icann || strings.Contains(suffix, ".") || strings.Contains(written, "://") || address.Port() != "" || net.ParseIP(host) != nil
}

// Reached returns the page's host if it is the destination's, and otherwise "". A name has to be the site's own
// label, so wikipedia.example.com and notwikipedia.org are not Wikipedia.
func (d *Destination) Reached(pageURL string) string {
	page, err := url.Parse(pageURL)
	if err != nil {
		return ""
	}
	host := strings.ToLower(page.Hostname())
	if wanted, err := url.Parse(d.URL); err == nil && d.URL != "" {
		if domain := strings.TrimPrefix(strings.ToLower(wanted.Hostname()), "www."); host == domain || strings.HasSuffix(host, "."+domain) {
			return host
		}
		return ""
	}
	site, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil {
		site = host
	}
	label, _, _ := strings.Cut(site, ".")
	if strings.ReplaceAll(label, "-", "") == strings.Join(words.Split(words.Fold(d.Name)), "") {
		return host
	}
	return ""
}
