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
	base, _, _ := strings.Cut(tag, "-")
	ofBrowser := wordsOf(base).text("name")
	for _, g := range goals {
		if g.leansTo != "" && g.leansTo == ofBrowser {
			return ofBrowser
		}
		if !g.Terse {
			return g.Language // if empty, perhaps one that is not known here, which the model must not be talked out of
		}
	}
	return ofBrowser
}

var (
	// notProse is what a goal may hold in any language: quotations and addresses.
	notProse = regexp.MustCompile(`"[^"]*"|“[^”]*”|«[^»]*»|(?m:^>.*$)|\S+[./@]\pL\S*`)
	// properName is a word with a capital inside a sentence, as in "Play Die Hard".
	properName = regexp.MustCompile(`([\pL\pN,])(?: \p{Lu}\pL*)+`)
)

func (g *Goal) readLanguage() {
	text := notProse.ReplaceAllString(g.Text, " ")
	prose := words.Split(strings.ToLower(text))
	own := prose
	if strings.ContainsFunc(text, unicode.IsLower) {
		own = words.Split(strings.ToLower(properName.ReplaceAllString(text, "$1")))
	}
	own = slices.Compact(slices.Sorted(slices.Values(own[:min(len(own), wordsJudged)])))
	likeliest := likeliestFor(own)
	g.leansTo = likeliest.text("name")
	if g.leansTo == English || likeliest.provenBy(own) {
		g.Language = g.leansTo
	}
	g.Terse = g.Language == "" && len(prose) < fewWords && !strings.ContainsFunc(strings.Join(prose, ""), notLatin)
}

func notLatin(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }

// likeliestFor wants two of the words in one language, a quarter of all, and more than in any other. Naming the wrong
// language does more harm than naming none, so any doubt goes to English.
func likeliestFor(distinct []string) (likeliest language) {
	most := 0
	for _, l := range languages {
		count := len(slices.DeleteFunc(slices.Clone(distinct), func(word string) bool { return !l.knows(word) }))
		if count < 2 || count*4 < len(distinct) {
			continue
		}
		if l.text("name") == English {
			count = count * 3 / 2
		}
		if count > most {
			likeliest, most = l, count
		} else if count == most {
			likeliest = language{}
		}
	}
	return likeliest
}

func (l language) knows(word string) bool { return slices.Contains(l.vocabulary["common"], word) }

// has also goes by the verbs.
func (l language) has(word string) bool {
	verbs := slices.Concat(l.vocabulary["acts"], l.vocabulary["acts_if_first"], l.vocabulary["looks"], l.vocabulary["looks_if_first"])
	return l.knows(word) || len(word) > 3 && slices.Contains(verbs, words.Fold(word))
}

// provenBy tells a language from those that have no file here, and share its short words: Romanian has "este", "la" and
// "un". It wants a longer word that is this language's alone, and no letter that it lacks.
func (l language) provenBy(prose []string) bool {
	foreign := func(r rune) bool {
		return r > unicode.MaxASCII && unicode.Is(unicode.Latin, r) && !strings.ContainsRune(l.text("letters"), r)
	}
	itsAlone := func(word string) bool {
		shared := slices.ContainsFunc(languages, func(other language) bool { return other.tag != l.tag && other.has(word) })
		return len(word) > 2 && l.has(word) && !shared
	}
	return slices.ContainsFunc(prose, itsAlone) && !strings.ContainsFunc(strings.Join(prose, ""), foreign)
}
