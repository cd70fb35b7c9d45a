package amount

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/currency"

	"errand/internal/words"
)

// surroundings is what the text around an amount's digits says.
type surroundings struct {
	negative  bool
	groupMark string // that this way of writing the currency goes with, if only one does
}

var (
	endsInLetter = regexp.MustCompile(`\pL$`)
	label        = regexp.MustCompile(`^[\pL ]+:`)
	symbol       = regexp.MustCompile(`^[A-Z]{0,3}\p{Sc}[A-Z]{0,3}$`)
	signs        = strings.NewReplacer("-", " ", "+", " ", "(", " ", ")", " ")
	// Any other word could be a "k", a "million" or a "CR", which would make the amount another.
	units = strings.Fields(`% kr zł kc ft lei лв руб р грн fr sfr rs rp rm r s/ tl 円 元 원 د.إ ر.س
		dollar dollars euro euros pound pounds real reais franc francs yen kg g km cm mm h pcs item items unit units`)
	groupsByComma = strings.Fields("$ US$ £ ¥ ₹ ₩")
)

func readSurroundings(before, after string) (around surroundings, err error) {
	before = label.ReplaceAllString(before, "")
	minuses := strings.Count(before+after, "-")
	brackets := strings.Count(before, "(")
	balanced := brackets == strings.Count(after, ")") && !strings.Contains(before, ")") && !strings.Contains(after, "(")
	if !balanced || minuses+brackets+strings.Count(before, "+") > 1 || strings.Contains(after, "+") {
		return around, errNoNumber
	}
	around.negative = minuses+brackets == 1
	// A hyphen that joins a word to the digits, as in R-12, makes a name and not an amount.
	if joined, _, found := strings.Cut(before, "-"); found && endsInLetter.MatchString(joined) && !isCode(joined) {
		return around, errNoNumber
	}
	before = strings.TrimSpace(signs.Replace(before))
	after = strings.TrimSpace(signs.Replace(after))
	for _, word := range strings.Fields(before + " " + after) {
		if !symbol.MatchString(word) && !isCode(word) && !isUnit(word) {
			return around, errNoNumber
		}
	}
	switch {
	case isMultiple(before + " " + after), strings.Contains(before+after, "¢"):
		return around, errNoNumber
	case slices.Contains(groupsByComma, before) || after == "円":
		around.groupMark = ","
	case before == "R$" || after == "€":
		around.groupMark = "."
	}
	return around, nil
}

// isMultiple reports whether a symbol counts thousands or millions, as K€ and M$ do.
func isMultiple(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), multiple.MatchString)
}

var multiple = regexp.MustCompile(`^(K|M|MM|B|BN|G|T)\p{Sc}|\p{Sc}(K|M|MM|B|BN)$`)

func isCode(word string) bool {
	_, err := currency.ParseISO(word)
	return err == nil && word == strings.ToUpper(word)
}

func isUnit(word string) bool {
	word = words.Fold(strings.TrimSuffix(word, "."))
	return slices.ContainsFunc(units, func(unit string) bool { return words.Fold(unit) == word })
}
