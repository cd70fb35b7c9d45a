package workflow

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxSteps      = 500
	maxParams     = 100
	maxRepeats    = 2 // one in another
	maxRounds     = 1000
	maxValueRunes = 20_000
)

var paramName = regexp.MustCompile(`^[\pL\pN_]{1,40}$`)

// Check says what would keep a definition from running.
func (d Definition) Check() error {
	switch count := len(flat(d.Steps)); {
	case count == 0 || count > maxSteps:
		return fmt.Errorf("a workflow has 1 to %d steps, not %d", maxSteps, count)
	case len(d.Params) > maxParams:
		return fmt.Errorf("a workflow has at most %d parameters", maxParams)
	}
	for i, param := range d.Params {
		if !paramName.MatchString(param.Name) || d.paramAt(param.Name) < i {
			return fmt.Errorf("the parameter %.60q needs a name of its own, of up to 40 letters, digits and underscores", param.Name)
		}
	}
	_, wrongDefault := d.Values(nil)
	return cmp.Or(checkSteps(d.Steps, "", 0), d.checkReferences(), wrongDefault)
}

// checkReferences refuses a misspelt parameter, which would be typed or opened as it is written.
func (d Definition) checkReferences() error {
	texts := []string{d.StartURL}
	walk(d.Steps, func(step *Step) {
		if spec := step.Do.spec(); spec.enters || spec.address {
			texts = append(texts, step.Value)
		}
	})
	for _, found := range reference.FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		if d.paramAt(found[1]) < 0 {
			return fmt.Errorf("%.60s stands for no parameter; correct it, or add that parameter", found[0])
		}
	}
	return nil
}

// paramAt returns the index of a parameter, or -1.
func (d Definition) paramAt(name string) int {
	return slices.IndexFunc(d.Params, func(param Parameter) bool { return param.Name == name })
}

// checkSteps takes the number of the step that holds them, with its dot, and how many repeats are around them.
func checkSteps(steps []Step, within string, repeats int) error {
	for i, step := range steps {
		number := fmt.Sprint(within, i+1)
		if problem := step.problem(repeats, within == "" && i == len(steps)-1); problem != "" {
			return fmt.Errorf("step %s %s", number, problem)
		}
		inner := repeats
		if step.Do.spec().Repeats {
			inner++
		}
		if err := checkSteps(step.Steps, number+".", inner); err != nil {
			return err
		}
	}
	return nil
}

func (s Step) problem(repeats int, last bool) string {
	switch spec := s.Do.spec(); {
	case spec.Kind == "":
		return fmt.Sprintf("does %.40q, which is no kind of step", s.Do)
	case spec.Target == Required && s.Target == nil, s.Target != nil && s.Target.Role == "", spec.To == Required && s.To == nil:
		return "needs a target with a role"
	case spec.Value == Required && s.Value == "":
		return "needs a value"
	case utf8.RuneCountInString(s.Value) > maxValueRunes:
		return fmt.Sprintf("has a value of more than %d characters", maxValueRunes)
	case spec.Holds && len(s.Steps) == 0:
		return "must hold steps"
	case !spec.Holds && len(s.Steps) > 0:
		return "cannot hold steps"
	case spec.Repeats && repeats == maxRepeats:
		return "is a repeat inside two others"
	case s.Limit < 0 || s.Limit > maxRounds:
		return fmt.Sprintf("has a limit outside 0 to %d", maxRounds)
	case spec.Last && !last:
		return "may only be the last step"
	}
	return ""
}
