package words

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Typed returns a text as it would be typed on a Western keyboard: digits of every script as 0 to 9, full-width
// forms as the usual ones, single plain spaces, and no invisible marks.
func Typed(text string) string {
	typed := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsDigit(r):
			return '0' + digitValue(r)
		}
		return r
	}, width.Fold.String(text))
	return Line(typed)
}

// digitValue relies on Unicode keeping each script's digits together, in tens that begin with zero.
func digitValue(digit rune) rune {
	first := digit
	for unicode.IsDigit(first - 1) {
		first--
	}
	return (digit - first) % 10
}
