// Package words compares and cuts text the way a reader would.
package words

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold lowers the case and drops accents.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// Split returns the runs of letters and digits.
func Split(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Plain returns the folded words with single spaces between them.
func Plain(text string) string { return strings.Join(Split(Fold(text)), " ") }

// Padded is Plain with a space at each end, so that a search in it can ask for the start or the end of a word.
func Padded(text string) string { return " " + Plain(text) + " " }

// Holds reports whether a text has a phrase's words, whole and side by side, whatever their case, accents and
// punctuation. No text holds a phrase without words.
func Holds(text, phrase string) bool {
	wanted := Plain(phrase)
	return wanted != "" && strings.Contains(Padded(text), " "+wanted+" ")
}

// Letters returns only the letters and digits, folded, for names that may be spaced and punctuated in any way.
func Letters(text string) string { return strings.Join(Split(Fold(text)), "") }

// Line returns the text on one line, with single spaces between its words.
func Line(text string) string { return strings.Join(strings.Fields(text), " ") }

// Shorten returns the text on one line, in at most that many characters, with an ellipsis if it was longer.
func Shorten(text string, runes int) string {
	text = Line(text)
	if len([]rune(text)) <= runes {
		return text
	}
	return fmt.Sprintf("%.*s…", max(runes-1, 0), text)
}
