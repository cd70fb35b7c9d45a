package workflow

import (
	"errand/agent/browser"
	"errand/internal/failure"
)

const keptSubmissions = 20

// Submission is a step that has sent something, or may have.
type Submission struct {
	ActionID string            `json:"action_id"`
	Number   string            `json:"number"`           // such as 3 or 2.1
	Target   string            `json:"target,omitempty"` // the name of its control
	Requests []browser.Request `json:"requests,omitempty"`
}

// Pending is the current step, from just before it is done until its outcome is known. While there is one, the run
// does nothing but look for that outcome.
type Pending struct {
	Submission
	Before   string `json:"before,omitempty"`   // the tab's address
	Harmless bool   `json:"harmless,omitempty"` // doing it again would send nothing twice
	Taken    bool   `json:"taken,omitempty"`    // the user says that the site has it
	// Doubt is why a run has stopped at it, unless that was for want of an answer.
	Doubt *failure.Failure `json:"doubt,omitempty"`
}

// Unconfirmed returns the step that may have been sent, and that the site has neither confirmed nor refused, or nil.
func (p *Progress) Unconfirmed() *Submission {
	if p.Pending == nil || p.Pending.Harmless || p.Pending.Taken {
		return nil
	}
	return &p.Pending.Submission
}

// HasSent reports whether the site has taken an earlier step. A login does not count. Starting afresh is safe only
// where this is false and nothing is Unconfirmed.
func (p *Progress) HasSent() bool {
	if len(p.Confirmed)+p.Results.Count > 0 || p.Pending != nil && p.Pending.Taken {
		return true
	}
	reached := p.Checkpoint.Stack
	return !p.Tracked && (len(reached) > 1 || len(reached) == 1 && reached[0].Index > 0)
}

// TakeAsDone is the user's word that the site has the Unconfirmed step, which is then passed over.
func (p *Progress) TakeAsDone() {
	if p.Unconfirmed() != nil {
		p.Pending.Taken = true
	}
}

// SendAgain is the user's word that the Unconfirmed step is to be done again, with its form filled in anew.
func (p *Progress) SendAgain() {
	if p.Unconfirmed() != nil {
		p.Pending = nil
		p.Serial++
		p.rewind()
	}
}

func (p *Progress) noteConfirmed(sent Submission) {
	p.Confirmed = append(p.Confirmed[max(len(p.Confirmed)-keptSubmissions+1, 0):], sent)
}
