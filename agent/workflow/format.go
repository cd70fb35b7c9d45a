package workflow

import (
	"slices"
	"strings"

	"errand/agent/workflow/formula"
)

// formulaFormat is the first format in which ${…} holds an expression.
const formulaFormat = 2

// texts lists those of a target that may hold ${…}.
func (t *Target) texts() (texts []string) {
	t.mapTexts(func(text string) string {
		texts = append(texts, text)
		return text
	})
	return texts
}

// label is the Label where that is looked for on a page.
func (s Step) label() string {
	if s.Do == Call {
		return ""
	}
	return s.Label
}

// mapTexts returns a copy of a step with each of its own texts that may hold ${…} changed.
func (s Step) mapTexts(change func(string) string) Step {
	spec := s.Do.spec()
	if spec.ValueIs != WorkflowID {
		s.Value = change(s.Value)
		s.Label = change(s.Label)
	}
	s.Key = change(s.Key)
	s.Message = change(s.Message)
	s.Target = s.Target.mapTexts(change)
	s.To = s.To.mapTexts(change)
	s.With = slices.Clone(s.With)
	for i := 0; spec.WithIs == Texts && i < len(s.With); i++ {
		s.With[i].Value = change(s.With[i].Value)
	}
	if s.Effect != nil {
		s.Effect = new(*s.Effect)
		s.Effect.Shows = mapped(s.Effect.Shows, change)
		s.Effect.Warns = mapped(s.Effect.Warns, change)
		s.Effect.Landing = change(s.Effect.Landing)
	}
	return s
}

// texts lists those of a step's own texts that hold ${…}.
func (s Step) texts() (texts []string) {
	s.mapTexts(func(text string) string {
		if strings.Contains(text, "${") {
			texts = append(texts, text)
		}
		return text
	})
	return texts
}

func (d Definition) texts() []string {
	texts := []string{d.StartURL}
	walk(d.Steps, func(step *Step) { texts = append(texts, step.texts()...) })
	return texts
}

func namesIn(texts []string) (names []string) {
	for _, text := range texts {
		names = append(names, formula.Names(text)...)
	}
	return names
}

// isNew reports whether a step is of a kind, or has a part, that format 1 lacks.
func (s Step) isNew() bool {
	hasWhere := s.Target != nil && s.Target.Where != nil || s.To != nil && s.To.Where != nil
	hasLists := len(s.Else)+len(s.Recovery)+len(s.With)+len(s.Options) > 0
	hasTexts := s.Name+s.Label+s.Key+s.Message+string(s.OnError) != ""
	return s.Do.spec().Format >= formulaFormat || s.Optional || hasWhere || hasLists || hasTexts
}

func (d Definition) hasNewSteps() bool {
	for _, step := range Numbered(d.Steps) {
		if step.isNew() {
			return true
		}
	}
	return false
}

// escaped writes a text of format 1 so that it means the same in format 2.
func (d Definition) escaped(text string) string {
	var out strings.Builder
	from := 0
	for _, at := range reference.FindAllStringSubmatchIndex(text, -1) {
		if d.paramAt(text[at[2]:at[3]]) >= 0 {
			out.WriteString(formula.Literal(text[from:at[0]]) + text[at[0]:at[1]])
			from = at[1]
		}
	}
	return out.String() + formula.Literal(text[from:])
}

// onlyParams reports whether a text means the same in both formats.
func (d Definition) onlyParams(text string) bool { return d.escaped(text) == text }

// leastFormat is the oldest format in which the definition means what it does.
func (d Definition) leastFormat() int {
	evaluates := func(text string) bool { return !d.onlyParams(text) }
	if d.Format >= formulaFormat && (d.hasNewSteps() || slices.ContainsFunc(d.texts(), evaluates)) {
		return formulaFormat
	}
	return 1
}

// InFormatAfter settles the format of an edited definition. One that names none, as an older program's, keeps that of
// the version before, unless its steps need a later one. Where the format rises, the texts that the edit has left
// alone keep their meaning.
func (d Definition) InFormatAfter(before Definition) Definition {
	if d.Format == 0 && (before.Format >= formulaFormat || d.hasNewSteps()) {
		d.Format = formulaFormat
	}
	if d.Format < formulaFormat {
		d.Format = 0
	}
	if d.Format == 0 || before.Format >= formulaFormat {
		return d
	}
	old := before.texts()
	keepMeaning := func(text string) string {
		if slices.Contains(old, text) {
			return before.escaped(text)
		}
		return text
	}
	raised := d
	raised.StartURL = keepMeaning(d.StartURL)
	raised.Steps = clone(d.Steps)
	walk(raised.Steps, func(step *Step) { *step = step.mapTexts(keepMeaning) })
	isNews := func(text string) bool { return !slices.Contains(old, text) && !d.onlyParams(text) }
	if !d.hasNewSteps() && !slices.ContainsFunc(d.texts(), isNews) {
		d.Format = 0 // so that the steps stay as they were approved
		return d
	}
	return raised
}
