package risk

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"errand/internal/words"
)

//go:embed words/*.yaml
var wordFiles embed.FS

// language is a file of words/. en.yaml explains the notation and the keys.
type language struct {
	Tag      string            `yaml:"tag"`
	Unspaced bool              `yaml:"unspaced"`
	Verb     string            `yaml:"verb"`
	Phrases  map[string]string `yaml:",inline"`
}

// languages panics on a malformed file, which any test of the package then shows.
var languages = sync.OnceValue(func() (loaded []language) {
	names, _ := fs.Glob(wordFiles, "words/*.yaml")
	for _, name := range names {
		var l language
		content, _ := wordFiles.ReadFile(name)
		if err := yaml.Unmarshal(content, &l); err != nil {
			panic(fmt.Errorf("read %s: %w", name, err))
		}
		loaded = append(loaded, l)
	}
	return loaded
})

// pattern returns the phrases under a key as a group of alternatives, which matches nothing if there are none.
func (l language) pattern(key string) string {
	phrases := strings.Join(strings.Fields(words.Fold(l.Phrases[key])), " ")
	if phrases == "" {
		return `[^\s\S]`
	}
	notation := strings.NewReplacer(", ", "|", " .. ", `(?: [^ ]+){0,4} `, "*", `[^ ]*`, `\w`, `[^ ]`, "(", "(?:")
	if l.Unspaced {
		notation = strings.NewReplacer(", ", "|", "..", `.{0,14}`, "(", "(?:")
	}
	return "(?:" + notation.Replace(phrases) + ")"
}

// A term is one meaning, in the words of all languages: pages mix them, and often declare the wrong one.
// Its methods take plain text.
type term struct {
	key                      string
	anywhere, asOrder, whole func() *regexp.Regexp
}

var terms []*term

func newTerm(key string) *term {
	t := &term{key: key}
	t.anywhere = compiled(func(l language) string { return l.bounded(l.pattern(key)) })
	t.asOrder = compiled(func(l language) string { return l.order(l.pattern(key)) })
	t.whole = compiled(func(l language) string { return "^" + l.pattern(key) + l.tail() })
	terms = append(terms, t)
	return t
}

func compiled(in func(language) string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		var patterns []string
		for _, l := range languages() {
			patterns = append(patterns, in(l))
		}
		return regexp.MustCompile(strings.Join(patterns, "|"))
	})
}

func (l language) bounded(pattern string) string {
	if l.Unspaced {
		return pattern
	}
	return "(?:^| )" + pattern + "(?: |$)"
}

// tail matches what may follow the last word that counts.
func (l language) tail() string { return "(?: ?" + l.pattern("tails") + ")*$" }

// order matches a verb where the language puts it in a command.
func (l language) order(verb string) string {
	first := "^(?:" + l.pattern("heads") + " )*" + verb + "(?: |$)"
	switch {
	case l.Unspaced && l.Verb == "last":
		return verb + l.tail()
	case l.Unspaced:
		return "^(?:" + l.pattern("heads") + " ?)*" + verb + "|" + verb + l.tail()
	case l.Verb == "last":
		return first + "|(?:^| )" + verb + l.tail()
	}
	return first
}

// in reports whether a text mentions the term.
func (t *term) in(text string) bool { return text != "" && t.anywhere().MatchString(text) }

// leads reports whether the term is the verb of a command.
func (t *term) leads(text string) bool { return text != "" && t.asOrder().MatchString(text) }

// is reports whether a text says the term and no more.
func (t *term) is(text string) bool { return text != "" && t.whole().MatchString(text) }

// without returns a text less its mentions of the term.
func (t *term) without(text string) string {
	return strings.TrimSpace(t.anywhere().ReplaceAllString(text, " "))
}
