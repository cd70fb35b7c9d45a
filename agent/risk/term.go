package risk

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A term is one meaning, in the words of all languages: pages mix them, and often declare the wrong one.
// Its methods take plain text.
type term struct {
	key                      string
	anywhere, asOrder, whole matcher
}

// A matcher returns the expression for a text. One in Latin letters alone is spared the other scripts' words.
type matcher func(text string) *regexp.Regexp

var terms []*term

func newTerm(key string) *term {
	t := &term{key: key}
	t.anywhere = compiled(func(spoken []language) string { return mention(spoken, key) })
	t.asOrder = compiled(each(func(l language) string { return l.order(l.pattern(key)) }))
	t.whole = compiled(each(func(l language) string { return "^" + l.pattern(key) + l.tail() }))
	terms = append(terms, t)
	return t
}

func compiled(expression func([]language) string) matcher {
	all := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression(languages())) })
	latin := sync.OnceValue(func() *regexp.Regexp {
		spoken := slices.DeleteFunc(slices.Clone(languages()), func(l language) bool { return l.Script != "" })
		return regexp.MustCompile(expression(spoken))
	})
	return func(text string) *regexp.Regexp {
		if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && !unicode.Is(unicode.Latin, r) }) {
			return all()
		}
		return latin()
	}
}

func each(expression func(language) string) func([]language) string {
	return func(spoken []language) string {
		var parts []string
		for _, l := range spoken {
			parts = append(parts, expression(l))
		}
		return strings.Join(parts, "|")
	}
}

// mention sorts the phrases, since neighbours that begin alike are matched as one.
func mention(spoken []language, key string) string {
	spaced, unspaced := []string{nothing}, []string{nothing}
	for _, l := range spoken {
		if l.Unspaced {
			unspaced = append(unspaced, l.phrases(key)...)
		} else {
			spaced = append(spaced, l.phrases(key)...)
		}
	}
	slices.Sort(spaced)
	slices.Sort(unspaced)
	return "(?:^| )(?:" + strings.Join(spaced, "|") + ")(?: |$)|" + strings.Join(unspaced, "|")
}

// in reports whether a text mentions the term.
func (t *term) in(text string) bool { return text != "" && answers.of(&t.anywhere, text) }

// leads reports whether the term is the verb of a command.
func (t *term) leads(text string) bool { return text != "" && answers.of(&t.asOrder, text) }

// is reports whether a text says the term and no more.
func (t *term) is(text string) bool { return text != "" && answers.of(&t.whole, text) }

// without returns a text less its mentions of the term.
func (t *term) without(text string) string {
	return strings.TrimSpace(t.anywhere(text).ReplaceAllString(text, " "))
}
