package model

import (
	"regexp"
	"strings"
)

// Untrusted fences a page's text for a prompt.
func Untrusted(text string) string {
	return "<page>\n" + Defused(text) + "\n</page>"
}

var promptMarkup = regexp.MustCompile(`(?i)^(<(\s*/?\s*page\b|\||/?(tool_|start_of_turn|end_of_turn|think>|s>))|\[(/?INST|TOOL_))`)

// Defused keeps a page from closing its fence or from writing a chat template's own tokens, which servers parse.
func Defused(text string) string {
	var safe strings.Builder
	kept := 0
	for i := range len(text) - 1 { // every turn reads the whole prompt again, so the pattern is tried only where it may match
		opens := text[i] == '<' || text[i] == '[' && (text[i+1] < '0' || text[i+1] > '9')
		if opens && promptMarkup.MatchString(text[i:]) {
			safe.WriteString(text[kept:i] + "‹")
			kept = i + 1
		}
	}
	return safe.String() + text[kept:]
}
