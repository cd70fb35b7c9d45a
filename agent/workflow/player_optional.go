package workflow

import (
	"slices"
	"time"

	"errand/internal/failure"
)

const hurriedPatience = time.Second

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
	hurries, continues, number := p.hurries(step), p.followsHurried(), p.place().number
	if hurries && !continues {
		p.Hurried = Hurried{Number: number, Index: p.top().Index, Done: p.Done}
	}
	if step.mayBeBanner() && number != "" && p.Absences[number] == "" {
		p.Absences = withEntry(p.Absences, number, absent)
	}
	p.Mend = nil
	p.top().Index++
	if hurries {
		p.Hurried.Next = p.place().number
	}
	return p.setName(step.Name, empty)
}

// mayBeBanner rules out a click that depends on a value, that is risky, or that was seen to send something.
func (s Step) mayBeBanner() bool {
	return s.Optional && s.Do == Click && !s.Target.varies() && len(s.Concerns) == 0 && len(s.sentBefore()) == 0
}

// hurries reports whether a step's target gets only a short wait, as a banner does that has been waited for in vain
// before. The step after it must be one that would fail if the banner then came and hid its page.
func (p *Player) hurries(step Step) bool {
	if !step.mayBeBanner() || p.Absences[p.place().number] != absent {
		return false
	}
	later := p.top().Steps[p.top().Index:]
	at := slices.IndexFunc(later, func(other Step) bool { return !other.mayBeBanner() })
	return at > 0 && later[at].usesTab() && !later[at].Optional && !later[at].Skip && !later[at].Do.spec().Holds
}

func (p *Player) patienceFor(step Step) time.Duration {
	if p.hurries(step) {
		return hurriedPatience
	}
	return targetPatience
}

// Hurried is the first of the optional steps in a row that were passed over after a short wait.
type Hurried struct {
	Number string `json:"number"`
	Index  int    `json:"index"`
	Next   string `json:"next"` // the number of the step after them
	Done   int    `json:"done"`
}

func (p *Player) followsHurried() bool {
	return p.Hurried.Next != "" && p.Hurried.Done == p.Done && p.Hurried.Next == p.place().number
}

// lookAgain goes back to a Hurried step when the one after it cannot get at its target, which a late banner may cover.
func (p *Player) lookAgain(cause *failure.Failure) bool {
	if !p.followsHurried() || cause.Code != CodeFailed && cause.Code != CodeNoTarget {
		return false
	}
	p.Absences = withEntry(p.Absences, p.Hurried.Number, late)
	p.Stack = p.Stack[:p.failedFrame()+1]
	p.top().Index = p.Hurried.Index
	p.Hurried = Hurried{}
	return true
}
