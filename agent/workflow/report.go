package workflow

import (
	"maps"
	"slices"

	"errand/agent/risk"
	"errand/agent/workflow/formula"
	"errand/agent/workflow/named"
	"errand/internal/words"
)

const (
	maxOutcomes   = 1000
	sampleRows    = 5
	sampleColumns = 40
	valueRunes    = 200
	// maxKeptBytes bounds the long values that a run keeps once it is done, for a run from one of its steps.
	maxKeptBytes = 256 << 10
)

// Record is what a run leaves for the editor.
type Record struct {
	RunReport
	Named Names      `json:"named,omitempty"`
	Pool  named.Pool `json:"pool,omitzero"`
	End   string     `json:"end,omitempty"` // its address, if it has reached its end
}

// Record returns the run as far as it has got.
func (p *Progress) Record() Record {
	record := Record{Named: maps.Clone(p.Named)}
	if call := slices.IndexFunc(p.Stack, func(frame Frame) bool { return frame.Call.ID != "" }); call >= 0 {
		record.Named = maps.Clone(p.Stack[call].Call.Outer)
	}
	shown := maps.Clone(p.Shown)
	room := maxKeptBytes
	for _, name := range slices.Sorted(maps.Keys(record.Named)) {
		ref := record.Named[name]
		if !p.isItemName(name) {
			shown = withEntry(shown, name, showValue(name, p.Pool.Get(ref)))
		}
		if size := len(p.Pool.Long[ref]); size > room {
			delete(record.Named, name)
		} else {
			room -= size
		}
	}
	record.Pool.Long = longOf(p.Pool, slices.Collect(maps.Values(record.Named)))
	record.Values = []NamedValue{}
	for _, name := range slices.Sorted(maps.Keys(shown)) {
		record.Values = append(record.Values, shown[name])
	}
	record.Steps = append([]StepOutcome{}, p.Outcomes...)
	if p.Rehearsal != nil {
		record.Preview = &p.Rehearsal.DryRun
	}
	if p.AtEnd() {
		record.End = p.heading()
	} else {
		record.At = (&Player{Progress: p}).place().number
	}
	return record
}

// isItemName holds for a name whose latest value may be an item that was passed over, after one that was done.
func (p *Progress) isItemName(name string) bool {
	_, shown := p.Shown[name]
	return shown && slices.ContainsFunc(flat(p.Definition.Steps), func(step Step) bool { return step.Do == For && step.Name == name })
}

func showValue(name string, value any) NamedValue {
	shown := NamedValue{Name: name}
	rows, isList := value.([]any)
	if isList {
		shown.Rows = new(len(rows))
		value = rows[:min(len(rows), sampleRows)]
	} else {
		rows = []any{value}
	}
	shown.Text = words.Shorten(formula.Print(value), valueRunes)
	for _, item := range rows[:min(len(rows), sampleRows)] {
		row, isRow := item.(map[string]any)
		if !isRow {
			break
		}
		if shown.Columns == nil {
			shown.Columns = slices.Sorted(maps.Keys(row))[:min(len(row), sampleColumns)]
		}
		cell := func(column string) string { return words.Shorten(formula.Print(row[column]), shownRunes) }
		shown.Sample = append(shown.Sample, mapped(shown.Columns, cell))
	}
	return shown
}

// outcomeAt returns one that nothing keeps for a step of a saved login, which has no number.
func (p *Progress) outcomeAt(number string) *StepOutcome {
	at := slices.IndexFunc(p.Outcomes, func(outcome StepOutcome) bool { return outcome.Number == number })
	switch {
	case at >= 0:
		return &p.Outcomes[at]
	case number == "" || len(p.Outcomes) == maxOutcomes:
		return &StepOutcome{}
	}
	p.Outcomes = append(p.Outcomes, StepOutcome{Number: number, Outcome: StepPassed})
	return &p.Outcomes[len(p.Outcomes)-1]
}

// arrive notes that the run has come to a step, which counts as passed over until something comes of it.
func (p *Player) arrive(step Step) *StepOutcome {
	outcome := p.outcomeAt(p.place().number)
	if p.Reached == p.position() || p.top().Implied {
		return outcome
	}
	p.Reached = p.position()
	outcome.Times++
	outcome.Outcome = StepPassed
	outcome.Address = p.heading()
	outcome.Digest = stepDigest(step)
	outcome.Value = ""
	if spec := step.Do.spec(); spec.ValueIs == "" && !step.isPrivate() && !step.Skip {
		outcome.Value = words.Shorten(p.filled(step).Value, valueRunes)
	}
	return outcome
}

func (p *Player) noteDone(outcome *StepOutcome, step Step) {
	outcome.Outcome = StepDone
	if step.Do == For || step.Do == Extract || step.Do == Call {
		return // their names come later
	}
	if shown, known := p.noteValue(step.Name); known {
		outcome.Value = shown.Text
	}
}

func (p *Player) noteValue(name string) (shown NamedValue, known bool) {
	ref, known := p.Named[name]
	if !known {
		return shown, false
	}
	shown = showValue(name, p.Pool.Get(ref))
	if p.calling().ID == "" {
		p.Shown = withEntry(p.Shown, name, shown)
	}
	return shown, true
}

// noteBranch is told of an If that has just pushed its frame.
func (p *Player) noteBranch(outcome *StepOutcome, step Step) {
	taken, other := step.Steps, step.Else
	outcome.Value = "true"
	if p.top().Branch == elseBranch {
		taken, other = other, taken
		outcome.Value = "false"
	} else {
		outcome.Held++
	}
	changes := func(step Step) bool { return step.mayChange() || step.Do == Call }
	if len(taken) == 0 || slices.ContainsFunc(flat(other), changes) {
		p.markClaims(func(claim *Claim) { claim.Passed = true })
	}
}

// filled is a step with the run's values in its texts, and without what only finds its target or checks its effect.
func (p *Player) filled(step Step) Step {
	spec := step.Do.spec()
	shown := Step{
		Do: step.Do, Value: step.Value, Secret: step.Secret, Name: step.Name, Label: step.Label, Submit: step.Submit,
		Site: step.Site, Concerns: step.Concerns, Optional: step.Optional,
	}
	switch {
	case spec.address:
		shown.Value = p.inAddress(step.Value)
	case spec.ValueIs == "" || spec.ValueIs == FileName:
		shown.Value = p.in(step.Value)
	}
	for _, field := range step.With {
		shown.With = append(shown.With, Field{Name: field.Name, Value: p.in(field.Value)})
	}
	shown.Target = p.current(step.Target).inWords()
	shown.To = p.current(step.To).inWords()
	return shown
}

// isPrivate reports whether what a step enters is not to be shown or kept.
func (s Step) isPrivate() bool {
	private := []risk.Concern{risk.Password, risk.Card, risk.Secret}
	return s.Do == Fill && (s.OnLogin || slices.ContainsFunc(s.Concerns, func(c risk.Concern) bool { return slices.Contains(private, c) }))
}

func (s Step) withoutPrivate() Step {
	if s.isPrivate() && s.Value != "" {
		s.Value = "••••"
	}
	return s
}
