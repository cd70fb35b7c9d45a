package goal

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
)

const (
	// English needs no mention in a prompt.
	English = "English"

	wordsJudged = 40 // what follows is often pasted from a page
	fewWords    = 3
)

// LanguageOf names the language of the first goal that is not terse, or returns "". Only if all are terse does it go by
// the tag, such as pt-BR, of the user's browser. A small model that reads an English prompt and an English page
// answers in English, unless it is told the language by name.
func LanguageOf(tag string, goals ...Goal) string {
	for _, g := range goals {
		if !g.Terse {
			return g.Language // if empty, perhaps one that is not known here, which the model must not be talked out of
		}
	}
	base, _, _ := strings.Cut(tag, "-")
	return wordsOf(base).text("name")
}

// notProse is what a goal may hold in any language: quotations and addresses.
var notProse = regexp.MustCompile(`"[^"]*"|“[^”]*”|«[^»]*»|(?m:^>.*$)|\S+[./@]\pL\S*`)

func languageIn(text string) (name string, terse bool) {
	prose := words.Split(strings.ToLower(notProse.ReplaceAllString(text, " ")))
	name = shownBy(prose[:min(len(prose), wordsJudged)])
	terse = name == "" && len(prose) < fewWords && !strings.ContainsFunc(strings.Join(prose, ""), notLatin)
	return name, terse
}

func notLatin(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }

// shownBy wants two different words of one language, a quarter of all, and more than of any other. Naming the wrong
// language does more harm than naming none, so any doubt goes to English.
func shownBy(prose []string) (name string) {
	distinct := slices.Compact(slices.Sorted(slices.Values(prose)))
	most := 0
	for _, l := range languages {
		count := 0
		for _, word := range distinct {
			if slices.Contains(l.vocabulary["common"], word) {
				count++
			}
		}
		if count < 2 || count*4 < len(distinct) {
			continue
		}
		if l.text("name") == English {
			count = count * 3 / 2
		}
		if count > most {
			name, most = l.text("name"), count
		} else if count == most {
			name = ""
		}
	}
	return name
}
