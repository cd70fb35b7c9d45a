package scheduler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"errand/agent/browser"
	"errand/internal/words"
)

const (
	maxDifferenceLines = 300
	maxLineRunes       = 600
	leadRunes          = 80
	gap                = " …"
)

// linesOf returns what the watch looks at.
func (w Watch) linesOf(content browser.Content) []string {
	lines := content.Lines
	if w.Selector != "" {
		lines = content.Selected
	}
	if w.Part == "" {
		return lines
	}
	holds := func(line string) bool { return strings.Contains(words.Fold(line), words.Fold(w.Part)) }
	start := slices.IndexFunc(lines, func(line string) bool { return headingLevel(line) > 0 && holds(line) })
	if start < 0 {
		return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !holds(line) })
	}
	end := start + 1
	for end < len(lines) && (headingLevel(lines[end]) == 0 || headingLevel(lines[end]) > headingLevel(lines[start])) {
		end++
	}
	return lines[start:end]
}

func headingLevel(line string) int {
	if title := strings.TrimLeft(line, "#"); strings.HasPrefix(title, " ") {
		return len(line) - len(title)
	}
	return 0
}

// difference lists the lines that went (-) and came (+), each run of them after the line that leads up to it.
func difference(before, after []string) string {
	var lines []string
	shown := 0
	for _, edit := range lcs.DiffLines(before, after) {
		if edit.Start-1 > shown && len(lines) > 0 {
			lines = append(lines, gap)
		}
		if edit.Start > shown {
			lines = append(lines, " "+words.Shorten(before[edit.Start-1], leadRunes*2))
		}
		gone, come := slices.Clone(before[edit.Start:edit.End]), slices.Clone(after[edit.ReplStart:edit.ReplEnd])
		for i := range min(len(gone), len(come)) {
			gone[i], come[i] = fromWhereTheyPart(gone[i], come[i])
		}
		for _, line := range gone {
			lines = append(lines, "-"+words.Shorten(line, maxLineRunes))
		}
		for _, line := range come {
			lines = append(lines, "+"+words.Shorten(line, maxLineRunes))
		}
		shown = edit.End
	}
	if more := len(lines) - maxDifferenceLines; more > 0 {
		lines = append(lines[:maxDifferenceLines], fmt.Sprintf("%s %d more lines", gap, more))
	}
	return strings.Join(lines, "\n")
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

// changedLines is a difference without the lines around it, for a notification.
func changedLines(difference string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(difference, "\n"), func(line string) bool { return strings.HasPrefix(line, " ") }), "\n")
}

var signWords = strings.NewReplacer("\n-", "\nBefore: ", "\n+", "\nNow: ", "\n ", "\n")

// inWords writes a difference for a model: a small one takes the signs for bullets.
func inWords(difference string) string {
	return strings.TrimSpace(signWords.Replace("\n" + difference))
}
