package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/agent/workflow/formula"
)

const maxFields = 100

// piece is one of the parts of format 2 that a kind of step may or must have.
type piece struct {
	what string
	need Need
	has  bool
}

// partProblem checks the parts that format 2 has added. inLoop says whether the step is done for an item.
func (s Step) partProblem(inLoop bool) string {
	spec := s.Do.spec()
	for _, piece := range []piece{
		{"a name", spec.Name, s.Name != ""}, {"a label", spec.Label, s.Label != ""}, {"a key", spec.Key, s.Key != ""},
		{`"else"`, spec.Else, len(s.Else) > 0}, {`fields in "with"`, spec.With, len(s.With) > 0},
		{"options", spec.Options, len(s.Options) > 0}, {"a message", spec.Message, s.Message != ""},
	} {
		switch {
		case piece.need == Required && !piece.has:
			return "needs " + piece.what
		case piece.need == "" && piece.has:
			return "cannot have " + piece.what
		}
	}
	own := ""
	if spec.check != nil {
		own = spec.check(s)
	}
	return cmp.Or(s.valueProblem(), s.fieldProblem(), s.errorProblem(inLoop), s.Target.whereProblem(), own)
}

func (s Step) valueProblem() string {
	written := strings.TrimSpace(s.Value)
	isLone := strings.HasPrefix(written, "${") && strings.HasSuffix(written, "}") && len(formula.Expressions(written)) < 2
	tooLong := func(text string) bool { return utf8.RuneCountInString(text) > maxValueRunes }
	switch is := s.Do.spec().ValueIs; {
	case is == Condition && !isLone:
		return "needs a condition that stands within one ${…}, such as ${number(total) > 100}"
	case is == List && !isLone:
		return "needs a list that stands within one ${…}, such as ${orders}"
	case slices.ContainsFunc(slices.Concat([]string{s.Label, s.Key, s.Message}, s.Options), tooLong):
		return fmt.Sprintf("has a text of more than %d characters", maxValueRunes)
	}
	return ""
}

func (s Step) fieldProblem() string {
	if len(s.With) > maxFields || len(s.Options) > maxFields {
		return fmt.Sprintf("has more than %d fields or options", maxFields)
	}
	for i, field := range s.With {
		switch {
		case strings.TrimSpace(field.Name) == "":
			return "has a field without a name"
		case slices.ContainsFunc(s.With[:i], func(other Field) bool { return other.Name == field.Name }):
			return fmt.Sprintf("has the field %.60q twice", field.Name)
		case utf8.RuneCountInString(field.Name+field.Value) > maxValueRunes:
			return fmt.Sprintf("has a field of more than %d characters", maxValueRunes)
		}
	}
	return ""
}

func (s Step) errorProblem(inLoop bool) string {
	switch {
	case !slices.Contains([]OnError{"", StopRun, SkipItem, OtherSteps}, s.OnError):
		return fmt.Sprintf(`has the on_error %.40q; it may be "stop", "skip" or "steps"`, s.OnError)
	case s.OnError == SkipItem && !inLoop && !s.takesItems():
		return "is in no loop, so it has no item to skip on an error"
	case s.OnError == OtherSteps && len(s.Recovery) == 0:
		return "needs the steps that are done on an error"
	case s.OnError != OtherSteps && len(s.Recovery) > 0:
		return `has recovery steps, which are done only with the on_error "steps"`
	}
	return ""
}

func (s Step) takesItems() bool { return s.Do == For || s.Do == Each }

func (t *Target) whereProblem() string {
	if t == nil || t.Where == nil || slices.Contains([]string{"", "first", "last", "newest", "oldest"}, t.Where.Pick) {
		return ""
	}
	return fmt.Sprintf(`picks the row %.40q; that may be "first", "last", "newest" or "oldest"`, t.Where.Pick)
}
