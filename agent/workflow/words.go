package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/internal/words"
)

// unnamedParts are the sections that stand for a part of the page with no heading.
var unnamedParts = map[string]string{
	"(nav)": "navigation", "(navigation)": "navigation",
	"(aside)": "side bar", "(complementary)": "side bar",
	"(dialog)": "dialog", "(alertdialog)": "dialog",
}

// String says in words which element is meant.
func (t *Target) String() string {
	text := fmt.Sprintf("%s %q", t.Role, t.Name)
	if row := slices.Concat(t.Row, t.RowHas); len(row) > 0 {
		text += fmt.Sprintf(" beside %q", words.Shorten(strings.Join(row, ", "), 60))
	}
	if part, unnamed := unnamedParts[t.Section]; unnamed {
		text += " in the " + part
	} else if t.Section != "" {
		text += fmt.Sprintf(" under %q", t.Section)
	}
	return text
}

// inWords keeps of a target only what its words say.
func (t *Target) inWords() *Target {
	if t == nil {
		return nil
	}
	return &Target{Role: t.Role, Name: t.Name, Section: t.Section, Row: t.Row, RowHas: t.RowHas, Where: t.Where}
}

// String says in words what a step does.
func (s Step) String() string {
	value := fmt.Sprintf("%q", words.Shorten(s.Value, 80))
	if s.Secret != "" {
		value = "the secret " + s.Secret
	}
	none := &Target{Role: "page"}
	blanks := strings.NewReplacer(
		"{target}", cmp.Or(s.Target, none).String(), "{to}", cmp.Or(s.To, none).String(), "{value}", value,
		"{name}", s.Name, "{label}", fmt.Sprintf("%q", s.Label))
	return blanks.Replace(s.Do.spec().Words)
}

// Outline says in one line what the steps do with their defaults.
func (d Definition) Outline() string {
	defaults := d.defaults()
	var said []string
	walk(d.Steps, func(step *Step) { said = append(said, defaults.in(step.String())) })
	return strings.Join(said, ", then ")
}

// Words returns what a definition types and opens. The gate takes them as the user's own, since the user runs it.
func (d Definition) Words() string {
	said := []string{d.StartURL}
	for _, param := range d.Params {
		said = append(said, param.Default)
	}
	walk(d.Steps, func(step *Step) {
		said = append(said, step.Value)
		for _, field := range step.With {
			said = append(said, field.Value)
		}
	})
	return strings.Join(said, "\n")
}
