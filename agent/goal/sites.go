package goal

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

	"errand/internal/site"
	"errand/internal/words"
)

const longestName = 3 // words

// Sites are those that a person's words name.
type Sites struct {
	addresses, names []string
}

var (
	writtenAddress = regexp.MustCompile(`(?i)https?://[^\s"<>“”«»]+|[\pL\pN@-]+(?:\.[\pL\pN@-]+)+(?:/\S*)?|\blocalhost\b`)
	token          = regexp.MustCompile(`[\pL\pN]+(?:['’&-][\pL\pN]+)*|[,.!?:;\n]`)

	beforeSite   = plainWords("before_site")
	betweenSites = plainWords("between_sites")
	noSite       = plainWords("no_site")

	countryCode = regexp.MustCompile(`^((com|co|org|net|gov|gouv|edu|ac|ne|or)\.)?[a-z]{2}$`)
	// These sell any name to anyone for next to nothing, so a familiar name below them proves little.
	openCountries = strings.Fields(`cc cf co ga gq ml pw su tk to ws`)
)

// SitesIn is Parse(text).Sites, for a caller that needs no more. A word counts as a name where it is written as one:
// with a capital inside a sentence, after a word such as "on" or "open", or in a list of names.
func SitesIn(text string) Sites {
	var sites Sites
	text = writtenAddress.ReplaceAllStringFunc(text, func(written string) string {
		written = strings.TrimRight(written, ".,;:!?)'")
		if !strings.Contains(written, "://") {
			written = "https://" + written
		}
		if address := site.Parse(written); address.Login == "" { // a mail address names a person
			sites.addresses = append(sites.addresses, address.Site())
		}
		return " on it " // keeps a list going
	})
	written := token.FindAllString(text, -1)
	folded := make([]string, len(written))
	for i, word := range written {
		folded[i] = words.Fold(word)
	}
	lastName := -longestName - 2
	for i := 1; i < len(written); i++ {
		initial, _ := utf8.DecodeRuneInString(written[i])
		capital := unicode.IsUpper(initial) && !strings.ContainsAny(written[i-1], ".!?\n")
		cued := beforeSite[folded[i-1]] || i > 1 && beforeSite[folded[i-2]+" "+folded[i-1]]
		listed := (folded[i-1] == "," || betweenSites[folded[i-1]]) && i-lastName <= longestName
		if capital || cued || listed {
			lastName = i
		}
		if capital || (cued || listed) && !noSite[folded[i]] {
			sites.names = append(sites.names, namesFrom(folded[i:])...)
		}
	}
	return sites
}

// namesFrom returns each name that the first few tokens could spell.
func namesFrom(tokens []string) (names []string) {
	name := ""
	for _, word := range tokens[:min(longestName, len(tokens))] {
		letters := words.Letters(word)
		if letters == "" {
			break
		}
		name += letters
		if !noSite[name] {
			names = append(names, name, strings.TrimSuffix(name, "s"))
		}
	}
	return names
}

// Has reports whether the words name a site, by its address or by its name.
func (s Sites) Has(domain string) bool {
	return s.ByAddress(domain) || domain != "" && slices.Contains(s.names, site.Name(domain)) && namesAreKept(domain)
}

// ByAddress reports whether the words hold an address on a site.
func (s Sites) ByAddress(domain string) bool {
	return domain != "" && slices.Contains(s.addresses, domain)
}

// namesAreKept reports whether a well-known name below the site's ending is likely to be its bearer's.
func namesAreKept(domain string) bool {
	suffix, icann := publicsuffix.PublicSuffix(domain)
	if !icann {
		return slices.Contains([]string{"localhost", "local", "lan", "internal", "test"}, suffix)
	}
	return slices.Contains([]string{"com", "org", "net", "gov", "edu"}, suffix) ||
		countryCode.MatchString(suffix) && !slices.Contains(openCountries, suffix)
}
