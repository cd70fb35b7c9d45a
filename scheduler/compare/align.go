package compare

import (
	"time"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const (
	// Past this, the rest of a search counts as replaced. Only tens of thousands of shuffled lines take so long.
	searchTime = 10 * time.Second
	manyLines  = 1000   // fewer need no deadline
	firstCode  = 0xE000 // above the surrogates
)

// hunk says that before[start:end] has become after[newStart:newEnd].
type hunk struct{ start, end, newStart, newEnd int }

// hunks returns the fewest edits that turn one list into the other.
func hunks(before, after []string) (found []hunk) {
	var next hunk
	for _, pair := range append(common(before, after), [2]int{len(before), len(after)}) {
		next.end = pair[0]
		next.newEnd = pair[1]
		if next.end > next.start || next.newEnd > next.newStart {
			found = append(found, next)
		}
		next = hunk{start: pair[0] + 1, newStart: pair[1] + 1}
	}
	return found
}

// common pairs the indexes of a longest common subsequence.
func common(before, after []string) (pairs [][2]int) {
	inBefore := map[string]bool{}
	for _, text := range before {
		inBefore[text] = true
	}
	codes := map[string]rune{}
	for _, text := range after {
		if inBefore[text] && codes[text] == 0 {
			codes[text] = firstCode + rune(len(codes))
		}
	}
	one, inOne := encode(before, codes)
	other, inOther := encode(after, codes)
	for _, edit := range search(one, other) {
		count := utf8.RuneCountInString(edit.Text)
		for i := 0; i < count && edit.Type == diffmatchpatch.DiffEqual; i++ {
			pairs = append(pairs, [2]int{inOne[i], inOther[i]})
		}
		if edit.Type != diffmatchpatch.DiffInsert {
			inOne = inOne[count:]
		}
		if edit.Type != diffmatchpatch.DiffDelete {
			inOther = inOther[count:]
		}
	}
	return pairs
}

func search(one, other []rune) []diffmatchpatch.Diff {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // with one, it takes short cuts that list lines which have not changed
	if min(len(one), len(other)) < manyLines {
		return differ.DiffMainRunes(one, other, false)
	}
	return differ.DiffBisect(string(one), string(other), time.Now().Add(searchTime))
}

// encode writes a character for each text that both lists have. The others cannot match, and would slow the search.
func encode(texts []string, codes map[string]rune) (runes []rune, indexes []int) {
	for i, text := range texts {
		if code := codes[text]; code != 0 {
			runes = append(runes, code)
			indexes = append(indexes, i)
		}
	}
	return runes, indexes
}
