package risk

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"slices"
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
	Script   string            `yaml:"script"`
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

const nothing = `[^\s\S]`

var (
	spacedNotation   = strings.NewReplacer(" .. ", `(?: [^ ]+){0,4} `, "*", `[^ ]*`, `\w`, `[^ ]`, "(", "(?:")
	unspacedNotation = strings.NewReplacer("..", `.{0,14}`, "(", "(?:")
)

// phrases returns those under a key as regular expressions.
func (l language) phrases(key string) []string {
	list := words.Line(words.Fold(l.Phrases[key]))
	switch {
	case list == "":
		return nil
	case l.Unspaced:
		return strings.Split(unspacedNotation.Replace(list), ", ")
	}
	return strings.Split(spacedNotation.Replace(list), ", ")
}

// pattern returns the phrases under a key as a group of alternatives, which matches nothing if there are none.
func (l language) pattern(key string) string {
	alternatives := strings.Join(slices.Sorted(slices.Values(l.phrases(key))), "|")
	return "(?:" + cmp.Or(alternatives, nothing) + ")"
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

// bounded matches whole words, where the language has spaces between them.
func (l language) bounded(pattern string) string {
	if l.Unspaced {
		return pattern
	}
	return "(?:^| )" + pattern + "(?: |$)"
}
