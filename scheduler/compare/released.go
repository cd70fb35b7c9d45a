package compare

import (
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/words"
)

// AsReleased picks the lines that Errand 0.1.0 watched. A baseline that it stored can only be compared with these,
// so the rule is frozen.
func AsReleased(content browser.Content, selector, part string) []string {
	lines := content.Lines
	if selector != "" {
		lines = content.Selected
	}
	if part == "" {
		return lines
	}
	holds := func(line string) bool { return strings.Contains(words.Fold(line), words.Fold(part)) }
	start := slices.IndexFunc(lines, func(line string) bool { return hashes(line) > 0 && holds(line) })
	if start < 0 {
		return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !holds(line) })
	}
	end := start + 1
	for end < len(lines) && (hashes(lines[end]) == 0 || hashes(lines[end]) > hashes(lines[start])) {
		end++
	}
	return lines[start:end]
}

func hashes(line string) int {
	title := strings.TrimLeft(line, "#")
	if !strings.HasPrefix(title, " ") {
		return 0
	}
	return len(line) - len(title)
}

// Bare makes lines of texts about which nothing else is known.
func Bare(texts []string) []Line {
	lines := make([]Line, len(texts))
	for i, text := range texts {
		lines[i].Text = text
	}
	return lines
}
