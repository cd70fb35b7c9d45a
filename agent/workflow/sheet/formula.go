package sheet

import (
	"regexp"
	"strings"
)

const signs = `[=+\-@＝＋－＠]`

var (
	formulaStart = regexp.MustCompile(`^'*([\t\r]|\s*` + signs + `)`)
	// Where the list separator is a semicolon, as in French and Portuguese, a spreadsheet starts a new cell after one.
	// It then ignores our quotes too, so a line break starts a new row.
	innerFormula = regexp.MustCompile(`([;\r\n])('*[\t\f ]*"?` + signs + `)`)
	innerGuard   = regexp.MustCompile(`([;\r\n])'('*[\t\f ]*"?` + signs + `)`)

	// These begin with a sign, but have no operator to compute with and no name to call. Letters stand apart from the
	// figures, since R$12 and USD12 are cells.
	noFormula = regexp.MustCompile(strings.ReplaceAll(`^(`+strings.Join([]string{
		`[+-]_?(\p{Sc}_?|\pL{1,3}\p{Sc}?_)?[.,]?\d([\d.,']|_\d)*(_?[%‰\p{Sc}]|_\pL{1,3}\p{Sc}?)?`, // an amount
		`\+\d+_\(?\d[\d ().-]*\d`, // a telephone number
		`[+-]+`,
	}, "|")+`)$`, "_", `[ \x{A0}\x{202F}]`))
)

// Guard gives an apostrophe to text that a spreadsheet would run as a formula.
func Guard(cell string) string {
	if formulaStart.MatchString(cell) && !noFormula.MatchString(cell) {
		cell = "'" + cell
	}
	if !strings.ContainsAny(cell, ";\r\n") {
		return cell
	}
	return innerFormula.ReplaceAllString(cell, "$1'$2")
}

// unguard undoes Guard.
func unguard(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	if cell[0] == '\'' && formulaStart.MatchString(cell) {
		cell = cell[1:]
	}
	return innerGuard.ReplaceAllString(cell, "$1$2")
}
