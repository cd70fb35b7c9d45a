package workflow

import (
	"fmt"
	"slices"
	"strings"
)

// ProposedChange is an edit that has not been saved. It holds no consent, and saving it is an edit like any other.
type ProposedChange struct {
	Version      int           `json:"version" doc:"The one that it was made from. To accept it, send this and the definition to editWorkflow."`
	Definition   Definition    `json:"definition"`
	Changes      []StepChange  `json:"changes"`
	ValueChanges []ValueChange `json:"value_changes,omitempty"`
}

// InFormat2 returns a copy that means the same, and to which expressions can be added.
func (d Definition) InFormat2() Definition {
	raised := clone(d)
	raised.Format = formulaFormat
	if d.Format < formulaFormat {
		raised.StartURL = d.escaped(d.StartURL)
		walk(raised.Steps, func(step *Step) { *step = step.mapTexts(d.escaped) })
	}
	return raised
}

// ProposalOf sets a definition of format 2 against the workflow that it was made from.
func (w Workflow) ProposalOf(proposed Definition) ProposedChange {
	version := Version{Definition: proposed}
	version.Compare(Version{Definition: w.InFormat2()})
	for _, param := range proposed.Params {
		if w.paramAt(param.Name) < 0 {
			version.ValueChanges = append(version.ValueChanges, ValueChange{Param: param.Name, After: param.Default})
		}
	}
	version.Changes = withoutMoves(version.Changes)
	for number, step := range Numbered(proposed.Steps) {
		for i, change := range version.Changes {
			if change.Added && change.Number == number {
				version.Changes[i].Held = flat(step.Steps)
			}
		}
	}
	return ProposedChange{w.Version, proposed.InFormatAfter(w.Definition), version.Changes, version.ValueChanges}
}

// withoutMoves leaves out the steps that have only been put inside a new one, which lists them.
func withoutMoves(changes []StepChange) []StepChange {
	for i := 0; i < len(changes); i++ {
		moved := changes[i]
		holds := func(other StepChange) bool { return other.Added && strings.HasPrefix(moved.Number, other.Number+".") }
		was := slices.IndexFunc(changes, func(other StepChange) bool { return !other.Added && encode(other.Step) == encode(moved.Step) })
		if moved.Added && was >= 0 && slices.ContainsFunc(changes, holds) {
			changes = slices.Delete(changes, max(i, was), max(i, was)+1)
			changes = slices.Delete(changes, min(i, was), min(i, was)+1)
			i = -1
		}
	}
	return changes
}

// Whole says every part of a step that a proposal can change, with nothing shortened.
func (s Step) Whole() string {
	parts := []string{string(s.Do)}
	add := func(present bool, format string, args ...any) {
		if present {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(s.Name != "", "name=%s", s.Name)
	add(s.Label != "", "label=%q", s.Label)
	add(s.Target != nil, "%s", s.Target)
	add(s.Secret != "", "(a secret)")
	add(s.Value != "", "value: %s", s.Value)
	add(s.Key != "", "key: %s", s.Key)
	add(s.Message != "", "message: %s", s.Message)
	for _, field := range s.With {
		add(s.Do != Extract, "[%s: %s]", field.Name, field.Value)
	}
	add(s.Do == Extract && len(s.RowColumns()) > 0, "columns: %q", s.RowColumns())
	add(s.Optional, "(optional)")
	add(s.OnError != "", "(on error: %s)", s.OnError)
	add(s.Skip, "(switched off)")
	return strings.Join(parts, " ")
}

// RowColumns lists what an extraction's rows are known to have.
func (s Step) RowColumns() (names []string) {
	if len(s.With) == 0 {
		return tableLike(s).Columns
	}
	for _, field := range s.With {
		names = append(names, field.Name)
	}
	return names
}
