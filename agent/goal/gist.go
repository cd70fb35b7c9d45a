package goal

import (
	"slices"

	"errand/internal/words"
)

var courtesy = compile(`^\W*{before_order} |\b{please}\b`)

// SameGist reports whether two goals differ only in courtesies, and in words such as "the" and "my".
func SameGist(a, b string) bool {
	gist := gistOf(a)
	return len(gist) > 0 && slices.Equal(gist, gistOf(b))
}

func gistOf(text string) []string {
	folded := courtesy.ReplaceAllString(words.Fold(text), " ")
	articles := languageFor(folded).vocabulary["articles"]
	return slices.DeleteFunc(words.Split(folded), func(word string) bool { return slices.Contains(articles, word) })
}
