package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/internal/words"
)

// Control is a control that a result's text lists.
type Control struct {
	Ref   int    `json:"ref"`
	Role  string `json:"role"`
	Name  string `json:"name"`
	Value string `json:"value,omitempty" doc:"A field's value as the text shows it. Absent for a secret."`
}

// Holds reports whether the field shows a value. A reading evens out white space and quotation marks.
func (c Control) Holds(value string) bool {
	return c.Value == strings.ReplaceAll(words.Line(value), `"`, "'")
}

// Line is a line of the page that a result's text holds. The engine's own sentences are not lines.
type Line struct {
	Text    string `json:"text" doc:"With each control as its name alone."`
	Full    string `json:"full,omitempty" doc:"Text with the values and states of its controls, if it has any."`
	Heading int    `json:"heading,omitempty" doc:"A heading's level."`
	Refs    []int  `json:"refs,omitempty" nullable:"false" doc:"Its controls."`
	Fresh   bool   `json:"fresh,omitempty" doc:"It has appeared or changed since the last reply. All of a new page has."`
}

// Lines are in the order of the text.
type Lines []Line

// Plain is the page's own words, without anything that was typed into it.
func (lines Lines) Plain() string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return strings.Join(texts, "\n")
}

// Markdown is the page for a person: with its headings, and the values and states of its fields.
func (lines Lines) Markdown() string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = cmp.Or(line.Full, line.Text)
		if line.Heading > 0 {
			texts[i] = strings.Repeat("#", min(line.Heading, 6)) + " " + texts[i]
		}
	}
	return strings.Join(texts, "\n")
}

// Appeared is the fresh lines that hold no control.
func (lines Lines) Appeared() (texts []string) {
	for _, line := range lines {
		if line.Fresh && len(line.Refs) == 0 {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

// Tab is an open tab.
type Tab struct {
	Number  int    `json:"number" doc:"As OnTab takes it."`
	Title   string `json:"title"`
	URL     string `json:"url" doc:"Empty for a tab that is hidden."`
	Current bool   `json:"current,omitempty"`
	Busy    bool   `json:"busy,omitempty" doc:"Another task holds it."`
	Line    string `json:"line,omitempty" doc:"Its line of the text. Absent if the text had no room for it."`
}

// Hidden is the tab without its title and its address.
func (t Tab) Hidden() Tab {
	hidden := Tab{Number: t.Number, Current: t.Current, Busy: t.Busy}
	state := ""
	switch {
	case t.Current:
		state = " (current)"
	case t.Busy:
		state = " (busy)"
	}
	if t.Line != "" {
		hidden.Line = fmt.Sprintf("Tab %d%s: blocked", t.Number, state)
	}
	return hidden
}

// HideTabs takes the tabs at blocked addresses out of the answer to ListTabs. The text is written anew from the tabs,
// so it can hold nothing that was not judged.
func (r *Result) HideTabs(blocked func(address string) bool) {
	if !r.OK {
		return
	}
	r.Tabs = slices.Clone(r.Tabs)
	var lines []string
	for i, tab := range r.Tabs {
		if tab.URL == "" || blocked(tab.URL) {
			r.Tabs[i] = tab.Hidden()
		}
		if tab.Line != "" {
			lines = append(lines, r.Tabs[i].Line)
		}
	}
	if more := len(r.Tabs) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("(%d more tabs; switch_tab shows each)", more))
	}
	r.Text = strings.Join(lines, "\n")
}
