package budget

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
)

var (
	sentenceEnd = regexp.MustCompile(`([.!?]) +(\p{Lu})|([。！？])`)
	amount      = regexp.MustCompile(`\p{Sc} ?\d|\d ?(\p{Sc}|%|(?i:usd|eur|gbp|brl|chf)\b)`)
)

const maxSentenceRunes = 200

// Excerpt picks the sentences of a text that matter most to the goal, with no model, and keeps their order.
func Excerpt(text, goal string, tokens int) string {
	return Page{Lines: LinesOf(text)}.Excerpt(goal, tokens)
}

// Excerpt is that of the page's text, where headings count for more and menus for less.
func (p Page) Excerpt(goal string, tokens int) string {
	sentences := p.sentences(stems(goal))
	slices.SortStableFunc(sentences, func(a, b sentence) int { return cmp.Compare(b.score, a.score) })
	var kept []sentence
	for _, candidate := range sentences {
		if len(kept) == 0 {
			candidate.text = Head(candidate.text, tokens-1)
		}
		if cost := Estimate(candidate.text) + 1; cost <= tokens {
			kept = append(kept, candidate)
			tokens -= cost
		}
	}
	slices.SortFunc(kept, func(a, b sentence) int { return a.place - b.place })
	lines := make([]string, len(kept))
	for i, sentence := range kept {
		lines[i] = sentence.text
	}
	return strings.Join(lines, "\n")
}

type sentence struct {
	text  string
	place int
	score float64
}

// sentences scores each of the page's sentences, once.
func (p Page) sentences(wanted map[string]bool) (sentences []sentence) {
	seen := map[string]bool{}
	before := 0.0
	for _, line := range p.Lines {
		for whole := range strings.Lines(sentenceEnd.ReplaceAllString(line.Text, "$1$3\n$2")) {
			text := words.Shorten(whole, maxSentenceRunes)
			if text == "" || seen[text] {
				continue
			}
			seen[text] = true
			relevance := 0.0
			for stem := range stems(text) {
				if wanted[stem] {
					relevance++
				}
			}
			// A value often stands on the line after its name.
			score := 3.5*min(relevance, 2) + 1.5*min(before, 2) + 2/float64(len(sentences)+2)
			score += weight(whole, p.withoutControls(whole, line.Refs), line.Heading > 0)
			sentences = append(sentences, sentence{text, len(sentences), score})
			before = relevance
		}
	}
	return sentences
}

// weight favours prices, figures, headings and prose over menus.
func weight(line, prose string, heading bool) (score float64) {
	switch {
	case amount.MatchString(line):
		score += 4
	case strings.ContainsFunc(prose, unicode.IsDigit):
		score++
	}
	switch {
	case heading:
		score += 1.5
	case len(strings.Fields(prose)) >= 4:
		score++
	case prose == "":
		score -= 1.5
	}
	return score
}

// stems are the starts of the longer words, which is enough for "price" to meet "prices".
func stems(text string) map[string]bool {
	found := map[string]bool{}
	for _, word := range words.Split(words.Fold(text)) {
		runes := []rune(word)
		switch {
		case unicode.Is(unicode.Han, runes[0]):
			for i := 1; i < len(runes); i++ {
				found[string(runes[i-1:i+1])] = true
			}
		case len(runes) >= 4 && !slices.Contains(filler, word):
			found[string(runes[:4])] = true
		}
	}
	return found
}

var filler = strings.Fields(`that this these those what which with from each then them they their there have your about tell give
	page please into para como qual cada essa esse esta este pagina dans pour avec quel quelle cette chaque`)
