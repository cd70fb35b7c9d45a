package workflow

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/agent/workflow/formula"
	"errand/internal/failure"
)

const maxFields = 100

// piece is one of the parts of format 2 that a kind of step may or must have.
type piece struct {
	what failure.Kind
	need Need
	has  bool
}

// partProblem checks the parts that format 2 has added. inLoop says whether the step is done for an item.
func (s Step) partProblem(inLoop bool) *failure.Failure {
	spec := s.Do.spec()
	for _, piece := range []piece{
		{aName, spec.Name, s.Name != ""}, {aLabel, spec.Label, s.Label != ""}, {aKey, spec.Key, s.Key != ""},
		{anElse, spec.Else, len(s.Else) > 0}, {someFields, spec.With, len(s.With) > 0},
		{someOptions, spec.Options, len(s.Options) > 0}, {aMessage, spec.Message, s.Message != ""},
	} {
		switch {
		case piece.need == Required && !piece.has:
			return needsPart.New("part", piece.what.New())
		case piece.need == "" && piece.has:
			return hasStrayPart.New("part", piece.what.New())
		}
	}
	var own *failure.Failure
	if spec.check != nil {
		own = spec.check(s)
	}
	return cmp.Or(s.valueProblem(), s.fieldProblem(), s.errorProblem(inLoop), s.Target.whereProblem(), own)
}

func (s Step) valueProblem() *failure.Failure {
	written := strings.TrimSpace(s.Value)
	isLone := strings.HasPrefix(written, "${") && strings.HasSuffix(written, "}") && len(formula.Expressions(written)) < 2
	tooLong := func(text string) bool { return utf8.RuneCountInString(text) > maxValueRunes }
	switch is := s.Do.spec().ValueIs; {
	case is == Condition && !isLone:
		return needsCondition.New("braces", "${…}", "example", "${number(total) > 100}")
	case is == List && !isLone:
		return needsList.New("braces", "${…}", "example", "${orders}")
	case slices.ContainsFunc(slices.Concat([]string{s.Label, s.Key, s.Message}, s.Options), tooLong):
		return longText.New("count", maxValueRunes)
	}
	return nil
}

func (s Step) fieldProblem() *failure.Failure {
	if len(s.With) > maxFields || len(s.Options) > maxFields {
		return tooManyFields.New("count", maxFields)
	}
	for i, field := range s.With {
		switch {
		case strings.TrimSpace(field.Name) == "":
			return unnamedField.New()
		case slices.ContainsFunc(s.With[:i], func(other Field) bool { return other.Name == field.Name }):
			return twinFields.New("name", failure.Quoted(field.Name))
		case utf8.RuneCountInString(field.Name+field.Value) > maxValueRunes:
			return longField.New("count", maxValueRunes)
		}
	}
	return nil
}

func (s Step) errorProblem(inLoop bool) *failure.Failure {
	switch {
	case !slices.Contains([]OnError{"", StopRun, SkipItem, OtherSteps}, s.OnError):
		return badOnError.New("value", failure.Quoted(s.OnError))
	case s.OnError == SkipItem && !inLoop && !s.takesItems():
		return nothingToSkip.New()
	case s.OnError == OtherSteps && len(s.Recovery) == 0:
		return needsRecovery.New()
	case s.OnError != OtherSteps && len(s.Recovery) > 0:
		return hasStrayRecovery.New()
	}
	return nil
}

func (t *Target) whereProblem() *failure.Failure {
	if t == nil || t.Where == nil || slices.Contains([]string{"", pickFirst, pickLast, pickNewest, pickOldest}, t.Where.Pick) {
		return nil
	}
	return badPick.New("value", failure.Quoted(t.Where.Pick))
}
