package workflow

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"errand/internal/failure"
	"errand/internal/words"
)

const (
	maxSteps      = 500
	maxParams     = 100
	maxRepeats    = 2 // one in another
	maxRounds     = 1000
	maxValueRunes = 20_000
)

var paramName = regexp.MustCompile(`^[\pL\pN_]{1,40}$`)

// Mistake is what is wrong with one step of a definition.
type Mistake struct {
	Step    string // its number
	Problem string
	whole   *failure.Failure
}

func mistakeAt(number string, problem *failure.Failure) *Mistake {
	return &Mistake{Step: number, Problem: problem.Message, whole: inStep.New("number", number, "cause", problem)}
}

func (m *Mistake) Error() string { return m.whole.Message }

func (m *Mistake) Unwrap() error { return m.whole }

// Check says what would keep a definition from running, with a *Mistake where that is one step. It leaves the
// workflows that it calls to CheckCalls.
func (d Definition) Check() error {
	switch count := len(flat(d.Steps)); {
	case count == 0 || count > maxSteps:
		return stepCount.New("most", maxSteps, "count", count)
	case d.Format < 0 || d.Format > fileFormat:
		return noSuchFormat.New("most", fileFormat)
	case len(d.Params) > maxParams:
		return tooManyParams.New("count", maxParams)
	}
	for i, param := range d.Params {
		if !paramName.MatchString(param.Name) || d.paramAt(param.Name) < i {
			return badParamName.New("name", failure.Quoted(param.Name))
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
		return noParameter.New("written", words.Shorten(unknown, 60))
	}
	for number, step := range Numbered(d.Steps) {
		if spec, unknown := step.Do.spec(), d.unknownIn(step.Value); unknown != "" && (spec.enters || spec.address) {
			return mistakeAt(number, hasMistake.New("cause", noParameter.New("written", words.Shorten(unknown, 60))))
		}
	}
	return nil
}

func (d Definition) unknownIn(text string) string {
	for _, name := range paramsIn(text) {
		if d.paramAt(name) < 0 {
			return "${" + name + "}"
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
		if problem == nil && step.isNew() && d.Format < formulaFormat {
			problem = needsNewerFormat.New()
		}
		if problem == nil {
			problem = step.partProblem(slices.ContainsFunc(repeats, Step.takesItems))
		}
		if problem != nil {
			return mistakeAt(number, problem)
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

func (s Step) problem(repeats int, last bool) *failure.Failure {
	switch spec := s.Do.spec(); {
	case spec.Kind == "":
		return noSuchKind.New("kind", failure.Quoted(s.Do))
	case spec.Target == Required && s.Target == nil, s.Target != nil && s.Target.Role == "", spec.To == Required && s.To == nil:
		return needsTarget.New()
	case spec.Value == Required && s.Value == "":
		return needsValue.New()
	case utf8.RuneCountInString(s.Value) > maxValueRunes:
		return longValue.New("count", maxValueRunes)
	case spec.Holds && len(s.Steps)+len(s.Else) == 0:
		return needsSteps.New()
	case !spec.Holds && len(s.Steps) > 0:
		return hasStraySteps.New()
	case spec.Repeats && repeats == maxRepeats:
		return deepRepeat.New()
	case s.Limit < 0 || s.Limit > maxRounds:
		return badLimit.New("most", maxRounds)
	case spec.Last && !last:
		return onlyLast.New()
	}
	return nil
}
