package search

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// RepeatKey makes a Memory.RepeatKey from what two memories must share in order to merge.
func RepeatKey(kind Type, parts ...any) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%s %#v", kind, parts)))
}

var fillers = strings.Fields(`the an realli veri just pleas that also too uma muito le la les une el`)

// Wording is a text without what a near repeat changes: case, accents, punctuation, word endings and filler. Order,
// figures and symbols stay, since a change to those is another fact.
func Wording(text string) string {
	var kept strings.Builder
	at := 0
	symbols := func(upTo int) {
		for i, r := range text[min(at, upTo):upTo] {
			if unicode.IsSymbol(r) || r == '%' || r == '-' && at+i+1 < len(text) && unicode.IsDigit(rune(text[at+i+1])) {
				kept.WriteRune(r)
			}
		}
	}
	for t := range tokens(text) {
		symbols(t.start)
		at = t.end
		if !slices.Contains(fillers, t.term) {
			kept.WriteString(t.term + " ")
		}
	}
	symbols(len(text))
	return kept.String()
}

func preferenceKey(text string) string { return RepeatKey(Preference, Wording(text)) }
