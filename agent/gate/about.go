package gate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/risk"
	"errand/internal/words"
)

const maxAboutText = 400

// facts are those of the element that the step presses, or else of its last.
func (s *step) facts() *browser.Facts {
	if len(s.Elements) == 0 {
		return nil
	}
	element := cmp.Or(s.pressed, &s.Elements[len(s.Elements)-1])
	return cmp.Or(element.Setting, &browser.Setting{}).Facts
}

// about says what a step is about. A confirmation that does not say is about what the step before was.
func (s *step) about() *ask.About {
	var about ask.About
	if facts := s.facts(); facts != nil {
		about = ask.About{Row: facts.Row, Selected: facts.Selected, Count: facts.Count}
		about.Heading = cmp.Or(facts.Heading, facts.Title)
		about.Text = cmp.Or(facts.Confirm, facts.Prompt)
		if about.Text == "" && about.Row == "" && about.Count == 0 || facts.Dialog {
			about.Text = words.Shorten(strings.TrimPrefix(facts.Text, about.Heading), maxAboutText)
		}
	} else if len(s.Elements) > 0 {
		about.Row = s.Elements[0].Within
	}
	if before := s.Lead.about; s.confirming && before != nil && about.Row == "" && (before.Row != "" || about.Count == 0) {
		about.Row = before.Row
		about.Selected = before.Selected
		about.Count = before.Count
	}
	about.Selected = slices.Clone(about.Selected) // it is redacted in place
	if about.Row+about.Heading+about.Text == "" && about.Count == 0 {
		return nil
	}
	return &about
}

// subject is an About in a few words, for a notification or a terminal.
func subject(about *ask.About) string {
	switch {
	case about == nil:
		return ""
	case about.Row != "":
		return "It is about: " + words.Shorten(about.Row, 120)
	case about.Count > 0:
		return fmt.Sprintf("Selected (%d): %s", about.Count, words.Shorten(strings.Join(about.Selected, "; "), 200))
	}
	return "The page says: " + words.Shorten(about.Heading+" "+about.Text, 160)
}

var (
	clock  = regexp.MustCompile(`(?i)\d+(:\d\d)+|\d+ ?(s|se[cgk]\pL*|m|min\pL*)\b`)
	figure = regexp.MustCompile(`\d+[.,]\d\d\b|\p{Sc} ?\d+|\d+ ?\p{Sc}`)
)

// identity is what an approval is bound to. Of the facts it takes what the step is about, and leaves out the text and
// the styling that a page changes by itself.
func (s *step) identity() []any {
	elements := slices.Clone(s.Elements)
	for i, element := range elements {
		if element.Setting != nil {
			setting := *element.Setting
			setting.Facts = nil
			elements[i].Setting = &setting
		}
	}
	parts := []any{s.Tool.Name, s.Call.Args, s.Call.Targets, s.address(), elements, s.Tab.Dialog}
	facts := s.facts()
	if facts == nil {
		return parts
	}
	items := clock.ReplaceAllString(strings.Join(append([]string{facts.Row}, facts.Selected...), "\n"), "")
	parts = append(parts, s.concerns, items, facts.Count, facts.Pickers)
	if facts.Dialog {
		parts = append(parts, clock.ReplaceAllString(facts.Title+facts.Text, ""))
	}
	if slices.Contains(s.concerns, risk.Pay) {
		parts = append(parts, figure.FindAllString(facts.Text, -1))
	}
	return parts
}
