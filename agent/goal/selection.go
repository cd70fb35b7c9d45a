package goal

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
)

// Selection is what a goal says about which rows of a list it means. A condition stands for the goal only if it
// accounts for every part of this.
type Selection struct {
	Every     bool // it says "all" or "each"
	Topmost   bool // it says "the first" or "the newest"
	LeavesOut bool // it says "except", "some" or the like
	Bounds    []Bound
	Periods   []Period
	Terms     []Term
}

// Bound is a comparison with a figure, such as "over 500".
type Bound struct {
	Operator string // >, >=, < or <=
	Figure   string // as it was written
}

// Term is a word that may say which rows are meant.
type Term struct {
	Text    string // folded
	Negated bool   // as in "not paid"
	Idle    bool   // it may well say nothing of the rows, as "new" and a clause's verb do
}

// operators has "no more than" before "more than".
var operators = [][2]string{{"at_most", "<="}, {"at_least", ">="}, {"above", ">"}, {"below", "<"}}

var (
	webAddress = regexp.MustCompile(`https?://\S+|\{\{.*?\}\}`)
	wordOrMark = regexp.MustCompile(`[\pL\pN]+(?:[-_.@+/][\pL\pN]+)*|[,;:.¬]`)
)

// negated takes the place of the words for "not".
const negated = "¬"

// SelectionIn reads a goal for the rows that it means.
func SelectionIn(text string) (s Selection) {
	folded := words.Fold(webAddress.ReplaceAllString(text, " "))
	l := languageFor(folded)
	says := func(key string) *regexp.Regexp { return regexp.MustCompile(l.expand(`\b{` + key + `}(?:\b|$)`)) }
	s.Periods, folded = cutPeriods(folded)
	for _, operator := range operators {
		bound := regexp.MustCompile(l.expand(`\b{` + operator[0] + `} (?:r\$|\p{Sc})? ?(?P<figure>\d+(?:[.,]\d+| \d{3}\b)*)`))
		for _, match := range bound.FindAllStringSubmatch(folded, -1) {
			s.Bounds = append(s.Bounds, Bound{operator[1], match[bound.SubexpIndex("figure")]})
		}
		folded = bound.ReplaceAllString(folded, " ")
	}
	folded = says("not").ReplaceAllString(folded, negated)
	s.Topmost = says("topmost").MatchString(folded)
	s.LeavesOut = says("leaves_out").MatchString(folded)
	s.readTerms(l, wordOrMark.FindAllString(folded, -1))
	return s
}

func (s *Selection) readTerms(l language, tokens []string) {
	before := "."
	for _, word := range tokens {
		switch {
		case slices.Contains(l.vocabulary["every"], word):
			s.Every = true
		case strings.ContainsFunc(word, isWordly):
			isVerb := actingVerbs[word] || lookingVerbs[word] || slices.Contains(l.vocabulary["handles"], word)
			begins := partBreak.MatchString(before) || before == ":" || before == "to"
			idle := isVerb && begins || slices.Contains(l.vocabulary["filler"], word)
			s.Terms = append(s.Terms, Term{Text: word, Negated: before == negated, Idle: idle && before != negated})
		}
		before = word
	}
}

func isWordly(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// languageFor returns the language that knows most of a text's words. It matters where "no" is a filler in one, and a
// negation in another.
func languageFor(folded string) (best language) {
	most := -1
	for _, l := range languages {
		known := slices.Concat(l.vocabulary["filler"], l.vocabulary["every"], l.vocabulary["handles"],
			l.vocabulary["acts"], l.vocabulary["acts_if_first"])
		count := len(slices.DeleteFunc(words.Split(folded), func(word string) bool { return !slices.Contains(known, word) }))
		if count > most || count == most && l.text("name") == English {
			best, most = l, count
		}
	}
	return best
}
