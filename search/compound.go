package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A change to what this file makes of a text needs a new indexFormat.

// spelling is a word, and what it makes when it is written as one with a neighbour: "didnt" of "didn't", "15cm" of "15 cm".
type spelling struct {
	token
	compounds []string
}

func spellings(text string) []spelling {
	var all []spelling
	for word := range tokens(text) {
		next := spelling{token: word}
		if last := len(all) - 1; last >= 0 && joinable(text, all[last].token, word) {
			compound := all[last].folded + word.folded
			all[last].compounds = append(all[last].compounds, compound)
			next.compounds = []string{compound}
		}
		all = append(all, next)
	}
	return all
}

// joinable words have one mark between them, or are a figure and its unit. Two figures are not: 12.50 is not 1250.
func joinable(text string, first, second token) bool {
	if second.start <= first.end {
		return false
	}
	gap := text[first.end:second.start]
	if isFigure(first) && (gap == " " || gap == "\u00a0" || gap == "\u202f") {
		return !isFigure(second)
	}
	mark, size := utf8.DecodeRuneInString(gap)
	return size == len(gap) && unicode.IsPunct(mark) && (!isFigure(first) || !isFigure(second))
}

func isFigure(word token) bool { return strings.TrimFunc(word.folded, unicode.IsDigit) == "" }

// finds reports whether a word of a search finds a word of a text.
func (s spelling) finds(word spelling) bool {
	matches := func(written string) bool {
		return strings.HasPrefix(written, s.folded) || slices.Contains(s.compounds, written)
	}
	return word.term == s.term || matches(word.folded) || slices.ContainsFunc(word.compounds, matches)
}
