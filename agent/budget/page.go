package budget

import (
	"slices"
	"strings"

	"errand/agent/browser"
)

// Page is lines of a page, with the controls that they refer to.
type Page struct {
	Lines    browser.Lines
	Controls []browser.Control
}

// LinesOf makes lines of a text that has neither headings nor controls.
func LinesOf(text string) (lines browser.Lines) {
	for line := range strings.Lines(text) {
		lines = append(lines, browser.Line{Text: strings.TrimSuffix(line, "\n")})
	}
	return lines
}

// Add puts more of the same document at the end.
func (p *Page) Add(lines browser.Lines, controls []browser.Control) {
	p.Lines = append(p.Lines, lines...)
	p.Controls = append(p.Controls, controls...)
}

// Prose is the page's text without the names of its controls.
func (p Page) Prose() string {
	var prose strings.Builder
	for _, line := range p.Lines {
		prose.WriteString(p.withoutControls(line.Text, line.Refs) + "\n")
	}
	return prose.String()
}

func (p Page) withoutControls(text string, refs []int) string {
	for _, ref := range refs {
		if at := slices.IndexFunc(p.Controls, func(c browser.Control) bool { return c.Ref == ref }); at >= 0 {
			text = strings.Replace(text, p.Controls[at].Name, "", 1)
		}
	}
	return strings.TrimSpace(text)
}

// Start is the first lines, which make up a share (0 to 1) of the page as a model reads it.
func (p Page) Start(share float64) Page {
	const markChars = 16 // a control's ref and role
	size := func(line browser.Line) int { return len([]rune(line.Text)) + markChars*len(line.Refs) + 1 }
	total := 0
	for _, line := range p.Lines {
		total += size(line)
	}
	var start Page
	var refs []int
	room := int(float64(total) * share)
	for _, line := range p.Lines {
		if room <= 0 {
			break
		}
		room -= size(line)
		start.Lines = append(start.Lines, line)
		refs = append(refs, line.Refs...)
	}
	start.Controls = slices.DeleteFunc(slices.Clone(p.Controls), func(c browser.Control) bool {
		return !slices.Contains(refs, c.Ref)
	})
	return start
}
