package compare

import (
	"slices"
	"strings"

	"errand/internal/words"
)

const (
	maxLineRunes = 600
	leadRunes    = 80
	gap          = " …"
)

// Difference lists the lines that went (-) and came (+), each run of them after the line that leads up to it.
type Difference []string

// Between returns all that differs.
func Between(before, after []string) (lines Difference) {
	shown := 0
	for _, edit := range hunks(before, after) {
		if edit.start-1 > shown && len(lines) > 0 {
			lines = append(lines, gap)
		}
		if edit.start > shown {
			lines = append(lines, " "+words.Shorten(before[edit.start-1], leadRunes*2))
		}
		gone := slices.Clone(before[edit.start:edit.end])
		come := slices.Clone(after[edit.newStart:edit.newEnd])
		for i := range min(len(gone), len(come)) {
			gone[i], come[i] = fromWhereTheyPart(gone[i], come[i])
		}
		for _, line := range gone {
			lines = append(lines, "-"+words.Shorten(line, maxLineRunes))
		}
		for _, line := range come {
			lines = append(lines, "+"+words.Shorten(line, maxLineRunes))
		}
		shown = edit.end
	}
	return lines
}

// fromWhereTheyPart drops the long start that two lines share, which would push their difference out of sight.
func fromWhereTheyPart(one, other string) (string, string) {
	a, b := []rune(one), []rune(other)
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same < maxLineRunes/2 {
		return one, other
	}
	return "…" + string(a[same-leadRunes:]), "…" + string(b[same-leadRunes:])
}

// Changes leaves out the lines around them.
func (d Difference) Changes() Difference {
	return slices.DeleteFunc(slices.Clone(d), func(line string) bool { return strings.HasPrefix(line, " ") })
}

// Cut keeps the lines that fit in so many characters, and counts the changed ones that do not.
func (d Difference) Cut(runes int) (kept Difference, more int) {
	for i, line := range d {
		runes -= len([]rune(line)) + 1
		if runes < 0 {
			return d[:i], len(d[i:].Changes())
		}
	}
	return d, 0
}

func (d Difference) String() string { return strings.Join(d, "\n") }

var signWords = strings.NewReplacer("\n-", "\nBefore: ", "\n+", "\nNow: ", "\n ", "\n")

// InWords writes it for a model: a small one takes the signs for bullets.
func (d Difference) InWords() string {
	return strings.TrimSpace(signWords.Replace("\n" + d.String()))
}
