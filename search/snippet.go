package search

import (
	"slices"
	"unicode/utf8"
)

const (
	snippetBytes = 320
	leadBytes    = 60
)

// Span is a piece of a snippet. It is plain text, never markup.
type Span struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitempty"`
}

// snippet returns the passage that holds the most of the terms, or nothing if the text has none.
func snippet(text string, terms []string) []Span {
	var matches []token
	for t := range tokens(text) {
		if slices.Contains(terms, t.term) {
			matches = append(matches, t)
		}
	}
	if len(matches) == 0 {
		return nil
	}
	from := 0
	if len(text) > snippetBytes {
		from = runeStart(text, densest(matches)-leadBytes)
	}
	to := runeStart(text, from+snippetBytes)
	var spans []Span
	add := func(piece string, match bool) {
		if last := len(spans) - 1; last >= 0 && spans[last].Match == match {
			spans[last].Text += piece
		} else if piece != "" {
			spans = append(spans, Span{piece, match})
		}
	}
	if from > 0 {
		add("…", false)
	}
	at := from
	for _, match := range matches {
		if start := max(match.start, at); match.end > at && match.end <= to {
			add(text[at:start], false)
			add(text[start:match.end], true)
			at = match.end
		}
	}
	add(text[at:to], false)
	if to < len(text) {
		add("…", false)
	}
	return spans
}

// densest returns the start of the match that the most different terms closely follow.
func densest(matches []token) (start int) {
	most := 0
	for i, first := range matches {
		near := map[string]bool{}
		for _, match := range matches[i:] {
			if match.end > first.start+snippetBytes-leadBytes {
				break
			}
			near[match.term] = true
		}
		if len(near) > most {
			most, start = len(near), first.start
		}
	}
	return start
}

func runeStart(text string, at int) int {
	at = min(max(at, 0), len(text))
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}
