package risk

import (
	"strings"
	"sync"
)

// The patterns by which a browser picks the requests that are worth judging. They match plain text, in Go and in
// JavaScript, wherever Request may find its words and in more places besides.
var (
	PayingWords   = loosely(pathPays)
	DeletingWords = loosely(pathDeletes, pathRemoves)
)

func loosely(terms ...*term) func() string {
	return sync.OnceValue(func() string {
		unanchored := strings.NewReplacer("^", "", "$", "")
		var patterns []string
		for _, l := range languages() {
			written := l.Phrases
			for _, t := range terms {
				if written[t.key] != "" {
					l.Phrases = map[string]string{t.key: unanchored.Replace(written[t.key])}
					patterns = append(patterns, l.bounded(l.pattern(t.key)))
				}
			}
		}
		return strings.Join(patterns, "|")
	})
}
