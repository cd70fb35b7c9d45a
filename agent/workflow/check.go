package workflow

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"
)

const (
	maxSteps      = 500
	maxParams     = 100
	maxRepeats    = 2 // one in another
	maxRounds     = 1000
	maxValueRunes = 20_000
)

const noParameter = "%.60s stands for no parameter; correct it, or add that parameter"

var paramName = regexp.MustCompile(`^[\pL\pN_]{1,40}$`)

// Mistake is what is wrong with one step of a definition.
type Mistake struct {
	Step    string // its number
	Problem string
}

func (m *Mistake) Error() string { return "step " + m.Step + " " + m.Problem }

// Check says what would keep a definition from running, with a *Mistake where that is one step. It leaves the
// workflows that it calls to CheckCalls.
func (d Definition) Check() error {
	switch count := len(flat(d.Steps)); {
	case count == 0 || count > maxSteps:
		return fmt.Errorf("a workflow has 1 to %d steps, not %d", maxSteps, count)
	case d.Format < 0 || d.Format > fileFormat:
		return fmt.Errorf("this Errand knows the formats 1 to %d", fileFormat)
	case len(d.Params) > maxParams:
		return fmt.Errorf("a workflow has at most %d parameters", maxParams)
	}
	for i, param := range d.Params {
		if !paramName.MatchString(param.Name) || d.paramAt(param.Name) < i {
			return fmt.Errorf("the parameter %.60q needs a name of its own, of up to 40 letters, digits and underscores", param.Name)
		}
	}
	if err := d.checkSteps(d.Steps, "", nil); err != nil {
		return err
	}
	checkTexts := d.checkReferences
	if d.Format >= formulaFormat {
		checkTexts = d.checkNames
	}
	_, wrongDefault := d.Values(nil)
	return cmp.Or(checkTexts(), wrongDefault)
}

// checkReferences refuses a misspelt parameter, which would be typed or opened as it is written.
func (d Definition) checkReferences() error {
	if unknown := d.unknownIn(d.StartURL); unknown != "" {
		return fmt.Errorf(noParameter, unknown)
	}
	for number, step := range Numbered(d.Steps) {
		if spec, unknown := step.Do.spec(), d.unknownIn(step.Value); unknown != "" && (spec.enters || spec.address) {
			return &Mistake{Step: number, Problem: "has a mistake: " + fmt.Sprintf(noParameter, unknown)}
		}
	}
	return nil
}

func (d Definition) unknownIn(text string) string {
	for _, found := range reference.FindAllStringSubmatch(text, -1) {
		if d.paramAt(found[1]) < 0 {
			return found[0]
		}
	}
	return ""
}

// paramAt returns the index of a parameter, or -1.
func (d Definition) paramAt(name string) int {
	return slices.IndexFunc(d.Params, func(param Parameter) bool { return param.Name == name })
}

// checkSteps takes the number of the step that holds them, with its dot, and the repeats around them.
func (d Definition) checkSteps(steps []Step, within string, repeats []Step) error {
	for i, step := range steps {
		number := fmt.Sprint(within, i+1)
		problem := step.problem(len(repeats), within == "" && i == len(steps)-1)
		if problem == "" && step.isNew() && d.Format < formulaFormat {
			problem = `is of a kind, or has a part, that needs "format": 2`
		}
		if problem == "" {
			problem = step.partProblem(slices.ContainsFunc(repeats, Step.takesItems))
		}
		if problem != "" {
			return &Mistake{Step: number, Problem: problem}
		}
		inner := repeats
		if step.Do.spec().Repeats {
			inner = append(slices.Clip(repeats), step)
		}
		err := cmp.Or(
			d.checkSteps(step.Steps, number+".", inner),
			d.checkSteps(step.Else, number+"."+elseBranch+".", repeats),
			d.checkSteps(step.Recovery, number+"."+errorBranch+".", repeats))
		if err != nil {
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
	case spec.Holds && len(s.Steps)+len(s.Else) == 0:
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
