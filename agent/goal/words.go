package goal

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:embed words/*.yaml
var wordFiles embed.FS

// vocabulary holds alternatives under the keys that words/en.yaml explains.
type vocabulary map[string][]string

type language struct {
	tag string
	vocabulary
}

var (
	languages = loadLanguages()
	// anyLanguage has the words of all, since goals mix languages and most are too short to show theirs.
	anyLanguage = merged(languages)
)

// loadLanguages panics on a malformed file, which any test of the package then shows.
func loadLanguages() (loaded []language) {
	names, _ := fs.Glob(wordFiles, "words/*.yaml")
	for _, name := range names {
		l := language{tag: strings.TrimSuffix(path.Base(name), ".yaml")}
		content, _ := wordFiles.ReadFile(name)
		if err := yaml.Unmarshal(content, &l.vocabulary); err != nil {
			panic(fmt.Errorf("read %s: %w", name, err))
		}
		loaded = append(loaded, l)
	}
	return loaded
}

func merged(languages []language) vocabulary {
	all := vocabulary{}
	for _, l := range languages {
		for key, alternatives := range l.vocabulary {
			all[key] = append(all[key], alternatives...)
		}
	}
	return all
}

// wordsOf returns the words of the language with that tag, which are none if it has no file.
func wordsOf(tag string) vocabulary {
	for _, l := range languages {
		if strings.EqualFold(l.tag, tag) {
			return l.vocabulary
		}
	}
	return nil
}

// text returns the value of a key that has only one, or "".
func (v vocabulary) text(key string) string {
	if len(v[key]) == 0 {
		return ""
	}
	return v[key][0]
}

var placeholder = regexp.MustCompile(`\{[a-z_]+\}`)

const matchesNothing = `[^\s\S]`

// expand replaces each {key} of a pattern with a group of that key's alternatives.
func (v vocabulary) expand(pattern string) string {
	return placeholder.ReplaceAllStringFunc(pattern, func(key string) string {
		alternatives := v[strings.Trim(key, "{}")]
		if len(alternatives) == 0 {
			return matchesNothing
		}
		return "(?:" + strings.Join(alternatives, "|") + ")"
	})
}

// compile makes a pattern of the words of all languages.
func compile(pattern string) *regexp.Regexp {
	return regexp.MustCompile(anyLanguage.expand(pattern))
}

// plainWords returns the set of all languages' words under those keys.
func plainWords(keys ...string) map[string]bool {
	set := map[string]bool{}
	for _, key := range keys {
		for _, word := range anyLanguage[key] {
			set[word] = true
		}
	}
	return set
}
