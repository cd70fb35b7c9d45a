package search

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/es"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"github.com/blevesearch/bleve/v2/analysis/lang/pt"
	"golang.org/x/text/unicode/norm"

	"errand/internal/words"
)

// A change to what this file makes of a text needs a new indexFormat.

const maxWordBytes = 80

// token is a word, or one or two Chinese characters, and where it stands in its text.
type token struct {
	term       string // its stem
	folded     string // itself, in lower case and without accents
	start, end int
	stop       bool // too common to say what a text is about
	character  bool // a lone character out of a longer run
}

func unspaced(r rune) bool {
	return r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func inWord(r rune) bool {
	return !unspaced(r) && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r))
}

// tokens treats every language alike, since a short text does not show which it is in. All punctuation parts words,
// so "github" finds "github.com".
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		previous := -1 // the start of the character before, within an unspaced run
		for at := 0; at < len(text); {
			r, size := utf8.DecodeRuneInString(text[at:])
			end := at + size
			switch {
			case unspaced(r):
				next, _ := utf8.DecodeRuneInString(text[end:])
				if previous >= 0 && !yield(token{term: text[previous:end], folded: text[previous:end], start: previous, end: end}) ||
					!yield(token{term: text[at:end], folded: text[at:end], start: at, end: end, character: previous >= 0 || unspaced(next)}) {
					return
				}
				previous = at
			case inWord(r):
				end, previous = len(text)-len(strings.TrimLeftFunc(text[at:], inWord)), -1
				if word := wordToken(text, at, end); word.term != "" && !yield(word) {
					return
				}
			default:
				previous = -1
			}
			at = end
		}
	}
}

var ligatures = strings.NewReplacer("œ", "oe", "æ", "ae", "ß", "ss", "ø", "o", "ł", "l")

func wordToken(text string, start, end int) token {
	word := strings.ToLower(text[start:min(end, start+maxWordBytes)])
	stop := stopWords()[word] || contracted(text[:start], word, text[end:])
	if strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		word = ligatures.Replace(words.Fold(norm.NFKD.String(strings.ToValidUTF8(word, ""))))
	}
	return token{term: stem(word), folded: word, start: start, end: end, stop: stop}
}

// contracted recognises the small halves of "Ann's", "l'été" and "don't".
func contracted(before, word, after string) bool {
	for _, apostrophe := range []string{"'", "’"} {
		rest, follows := strings.CutPrefix(after, apostrophe)
		negates := follows && strings.HasPrefix(rest, "t") && strings.HasSuffix(word, "n")
		if negates || len(word) <= 2 && (follows || strings.HasSuffix(before, apostrophe)) {
			return true
		}
	}
	return false
}

// meaningful words are stop words in one of the languages, and say something in another.
var meaningful = strings.Fields(`c d j l m n s t son ton era sea sin con hay ante estado estados été étés ete etes avions aura par
	ma mes sur sentido sentidos pour sois sons tem hem eras fuse fuses`)

var stopWords = sync.OnceValue(func() map[string]bool {
	listed := analysis.NewTokenMap()
	for _, list := range [][]byte{en.EnglishStopWords, pt.PortugueseStopWords, fr.FrenchStopWords, es.SpanishStopWords} {
		_ = listed.LoadBytes(list) // reading from memory cannot fail
	}
	stop := map[string]bool{}
	for word := range listed {
		stop[word], stop[words.Fold(word)] = true, true
	}
	for _, word := range meaningful {
		delete(stop, word)
	}
	return stop
})

func distinctTerms(text string, admits func(token) bool) []string {
	var terms []string
	seen := map[string]bool{}
	for t := range tokens(text) {
		if admits(t) && !seen[t.term] {
			seen[t.term] = true
			terms = append(terms, t.term)
		}
	}
	return terms
}

// Terms returns the stems of the words that say what a text is about, once each and in order.
func Terms(text string) []string {
	return distinctTerms(text, func(t token) bool { return !t.stop && !t.character })
}

const maxQueryTerms = 128

// queryTerms keeps stop words only where there is nothing else, as in "The Who".
func queryTerms(text string) (field string, terms []string) {
	field, terms = textField, distinctTerms(text, func(t token) bool { return !t.stop })
	if len(terms) == 0 {
		field, terms = commonField, distinctTerms(text, func(token) bool { return true })
	}
	return field, slices.Clip(terms[:min(len(terms), maxQueryTerms)])
}
