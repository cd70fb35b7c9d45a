package site

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

	"errand/internal/words"
)

const longestName = 3 // words

// Named are the sites that a person's words name.
type Named struct {
	addresses, names []string
}

var (
	writtenAddress = regexp.MustCompile(`(?i)https?://[^\s"<>“”«»]+|[\pL\pN@-]+(?:\.[\pL\pN@-]+)+(?:/\S*)?|\blocalhost\b`)
	token          = regexp.MustCompile(`[\pL\pN]+(?:['’&-][\pL\pN]+)*|[,.!?:;\n]`)

	cues = strings.Fields(`on at from in via open visit search compare check use between
		no na em pelo pela do da abra acesse entre sur chez depuis ouvre ouvrez en abre visita auf bei von offne`)
	cuesOfTwo = []string{"go to", "navigate to", "over to", "me to", "log into", "va para", "ir para", "ve a", "geh zu"}
	joiners   = strings.Fields(`, and or vs versus e ou et y o und oder`)
	noNames   = strings.Fields(`the this that these those my our your its each every all any a an it i
		o os as um uma este esta esse essa meu minha le la les un une ce cet cette mon ma mes el los las mi der die das dem den dieser diese`)

	countryCode = regexp.MustCompile(`^((com|co|org|net|gov|gouv|edu|ac|ne|or)\.)?[a-z]{2}$`)
	// These sell any name to anyone for next to nothing, so a familiar name below them proves little.
	openCountries = strings.Fields(`cc cf co ga gq ml pw su tk to ws`)
)

// NamedIn finds the sites in a person's words. A word counts as a name where it is written as one: with a capital
// inside a sentence, after a word such as "on" or "open", or in a list of names.
func NamedIn(text string) Named {
	var named Named
	text = writtenAddress.ReplaceAllStringFunc(text, func(written string) string {
		written = strings.TrimRight(written, ".,;:!?)'")
		if !strings.Contains(written, "://") {
			written = "https://" + written
		}
		if address := Parse(written); address.Login == "" { // a mail address names a person
			named.addresses = append(named.addresses, address.Site())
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
		cued := slices.Contains(cues, folded[i-1]) || i > 1 && slices.Contains(cuesOfTwo, folded[i-2]+" "+folded[i-1])
		listed := slices.Contains(joiners, folded[i-1]) && i-lastName <= longestName
		if !capital && !cued && !listed {
			continue
		}
		lastName = i
		name := ""
		for _, word := range folded[i:min(i+longestName, len(folded))] {
			letters := strings.Join(words.Split(word), "")
			if letters == "" {
				break
			}
			if name += letters; !slices.Contains(noNames, name) && (capital || !slices.Contains(noNames, folded[i])) {
				named.names = append(named.names, name, strings.TrimSuffix(name, "s"))
			}
		}
	}
	return named
}

// Has reports whether the words name a site, by its address or by its name.
func (n Named) Has(site string) bool {
	return n.ByAddress(site) || site != "" && slices.Contains(n.names, Name(site)) && namesAreKept(site)
}

// ByAddress reports whether the words hold an address on a site.
func (n Named) ByAddress(site string) bool {
	return site != "" && slices.Contains(n.addresses, site)
}

// Name is what people call a site: "johnlewis" for john-lewis.co.uk.
func Name(site string) string {
	label, _, _ := strings.Cut(site, ".")
	return strings.ReplaceAll(label, "-", "")
}

// namesAreKept reports whether a well-known name below the site's ending is likely to be its bearer's.
func namesAreKept(site string) bool {
	suffix, icann := publicsuffix.PublicSuffix(site)
	if !icann {
		return slices.Contains([]string{"localhost", "local", "lan", "internal", "test"}, suffix)
	}
	return slices.Contains([]string{"com", "org", "net", "gov", "edu"}, suffix) ||
		countryCode.MatchString(suffix) && !slices.Contains(openCountries, suffix)
}
