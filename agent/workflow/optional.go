package workflow

import (
	"slices"
	"time"

	"errand/internal/failure"
)

// Absence is what a run has learnt of an optional click's target.
type Absence string

const (
	absent Absence = "absent" // it did not come in the whole time
	late   Absence = "late"   // it may have come after a short wait had ended
)

// isMissing reports whether a failure says no more than that the step's target is not there.
func (p *Player) isMissing(step Step, cause *failure.Failure) bool {
	switch {
	case p.top().Paging != nil && p.top().Paging.Page > 0 && p.top().Index >= len(p.top().Steps):
		return false // a later page of its list
	case step.Do == Wait, step.answersDialog():
		return cause.Code == CodeFailed || cause.Code == CodeNoTarget
	}
	return cause.Code == CodeNoTarget && !itemsLeft.Is(cause) && !noneTouched.Is(cause)
}

// passMissing leaves the step's name empty, so that later steps can ask whether it was there.
func (p *Player) passMissing(step Step) error {
	var empty any = ""
	if step.Do == Extract {
		empty = []any{}
	}
	number := p.place().number
	if p.hurries(step) {
		p.Hurried = Hurried{Number: number, Depth: len(p.Stack), Index: p.top().Index, Done: p.Done}
	} else if p.Absences[number] == "" {
		p.noteAbsence(number, absent)
	}
	p.Mend = nil
	p.top().Index++
	return p.setName(step.Name, empty)
}

func (p *Player) noteAbsence(number string, absence Absence) {
	if p.Absences == nil {
		p.Absences = map[string]Absence{}
	}
	p.Absences[number] = absence
}

// hurries reports whether a step's target gets only a short wait, as a banner does that this run has already waited
// for in vain. A click that depends on a value, or that is risky, is no banner's.
func (p *Player) hurries(step Step) bool {
	mayBeBanner := step.Optional && step.Do == Click && !step.Target.varies() && len(step.Concerns) == 0
	return mayBeBanner && p.Absences[p.place().number] == absent
}

func (p *Player) patienceFor(step Step) time.Duration {
	if p.hurries(step) {
		return briefPatience
	}
	return targetPatience
}

// Hurried is an optional step that was passed over after a short wait.
type Hurried struct {
	Number string `json:"number"`
	Depth  int    `json:"depth"`
	Index  int    `json:"index"`
	Done   int    `json:"done"`
}

// lookAgain goes back to a Hurried step when the one after it cannot get at its target, which a late banner may cover.
func (p *Player) lookAgain(cause *failure.Failure) bool {
	hurried := p.Hurried
	p.Hurried = Hurried{}
	if hurried.Number == "" || hurried.Done != p.Done || hurried.Depth > len(p.Stack) {
		return false
	}
	inLoop := slices.ContainsFunc(p.Stack[hurried.Depth:], func(frame Frame) bool { return frame.Round > 0 })
	if inLoop || p.Stack[hurried.Depth-1].Index <= hurried.Index || cause.Code != CodeFailed && cause.Code != CodeNoTarget {
		return false
	}
	p.noteAbsence(hurried.Number, late)
	p.Stack = p.Stack[:hurried.Depth]
	p.top().Index = hurried.Index
	return true
}
