package goal

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/internal/words"
)

const abbreviationRunes = 5 // as in "St.", "Blvd." and "Profa."

var (
	quotation   = regexp.MustCompile(`"[^"]*("|$)|“[^”]*(”|$)|«[^»]*(»|$)|(?m:^>.*)|` + "```[^`]*(```|$)")
	handedOver  = regexp.MustCompile(`:\s|：|\x00`)
	sentenceEnd = regexp.MustCompile(`[.!?;]+(?:\s+|$)|[。！？；\n]\s*`)
)

// These match folded text.
var (
	standing   = compile(`^\W*{standing}\b`)
	politeness = compile(`^(?:{aside},? )+`)
	thanks     = compile(`^\W*{thanks}\b`)
)

// withoutQuotations blanks each byte of a quotation with a NUL, unless it is so short that it is a name.
func withoutQuotations(text string) string {
	return quotation.ReplaceAllStringFunc(text, func(quoted string) string {
		if len(strings.Fields(quoted)) <= 3 && !strings.ContainsAny(quoted, ".,;!?\n") {
			return quoted
		}
		return strings.Repeat("\x00", len(quoted))
	})
}

// piecesOf splits a text wherever a sentence may end. Joined, they are the text again.
func piecesOf(text string) (pieces []string) {
	start := 0
	for _, end := range sentenceEnd.FindAllStringIndex(withoutQuotations(text), -1) {
		pieces = append(pieces, text[start:end[1]])
		start = end[1]
	}
	if start < len(text) {
		pieces = append(pieces, text[start:])
	}
	return pieces
}

// handsOver reports whether what follows may be somebody else's words, or meant for somebody else.
func handsOver(piece string) bool {
	return handedOver.MatchString(withoutQuotations(piece)+" ") || dictation.MatchString(words.Fold(piece))
}

// goesOn reports whether the next piece belongs to the same statement. In doubt it does, since half of an address
// is worse than a few words too many.
func goesOn(sofar, next string) bool {
	sofar = strings.TrimSpace(sofar)
	mark, _ := utf8.DecodeLastRuneInString(sofar)
	folded, all := politeness.ReplaceAllString(words.Fold(next), ""), words.Split(next)
	switch {
	case len(all) == 0 || asks(next) && questionStart.MatchString(folded):
		return false
	case strings.ContainsRune(":;；", mark) || listItem.MatchString(next):
		return true
	case request.MatchString(folded) || thanks.MatchString(folded):
		return false
	case standing.MatchString(folded):
		return true
	case strings.ContainsRune("!?。！？", mark):
		return false
	}
	isName := len(all) > 1 && capitalised(all[0]) && capitalised(all[1]) // "St. Mark Rd."
	if verb := verbOf(folded); (actingVerbs[verb] || lookingVerbs[verb] || standsAsVerb(folded)) && !isName {
		return false
	}
	if mark != '.' {
		return !aboutMe.MatchString(folded)
	}
	before := words.Split(sofar)
	abbreviated := len(before) > 0 && utf8.RuneCountInString(before[len(before)-1]) <= abbreviationRunes
	return !aboutMe.MatchString(folded) && (abbreviated || !capitalised(all[0]))
}

func capitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func asks(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")
}

// tidy puts a statement on one line, without the mark that ended it.
func tidy(text string) string {
	return strings.TrimRight(words.Line(text), " .!?;,。！？；，")
}

func lastingSentences(said string) (sentences []string) {
	for _, piece := range piecesOf(said) {
		if handsOver(piece) {
			break
		}
		if sentence := tidy(piece); !asks(piece) && lasting(sentence) && !isRequest(piece) {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}
