package evidence

import (
	"cmp"
	"slices"

	"errand/agent/act"
	"errand/agent/gate"
	"errand/agent/goal"
	"errand/internal/failure"
)

// setbackKind says what was refused, and so what overcomes it.
type setbackKind string

const (
	ofStep       setbackKind = "step"       // by the gate or the user: the same step, done later
	ofSubmission setbackKind = "submission" // by the site: a later one from there that it takes
	ofLook       setbackKind = "look"       // a reading: any later sight of a page
	ofDetour     setbackKind = "detour"     // a visit: a later sight of that site, unless it is forgiven
	ofHelp       setbackKind = "help"       // a handover or a workflow: any later work
)

// Setback is a refusal that the task has not overcome.
type Setback struct {
	ActionID string           `json:"action_id"`
	Kind     setbackKind      `json:"kind"`
	Reason   *failure.Failure `json:"reason"`
	At       gate.Footprint   `json:"at"`
	Passed   bool             `json:"passed,omitempty"` // work was done after it
}

// Errand is what the user asked for.
type Errand struct {
	Goal  goal.Goal
	Sites goal.Sites // that they have named in the conversation
}

func (l *Log) noteSetback(action act.Action, at gate.Footprint, verdict Verdict) {
	setback := Setback{ActionID: action.ID, Reason: action.Reason, At: at}
	switch {
	case verdict.Refusal != nil:
		setback.Reason = verdict.Refusal
		setback.Kind = ofSubmission
		if at.Opaque {
			setback.Kind = ofHelp
		}
	case action.State == act.Blocked:
		if verdict.State == Taken { // though it led to a page that may not be seen
			l.overcome(action, at, verdict)
		}
		setback.Reason = action.Why()
		setback.Kind = l.kindOfBlock(action, at)
		if setback.Kind == ofDetour {
			setback.At.Site = cmp.Or(setback.Reason.Params["site"], at.Site)
		}
	case action.Reason != nil:
		setback.Kind = ofHelp
	case action.State == act.Done || verdict.State != Nothing:
		l.overcome(action, at, verdict)
	}
	if setback.Kind != "" {
		l.setBack(setback)
	}
}

// kindOfBlock is empty for one that leaves nothing undone.
func (l *Log) kindOfBlock(action act.Action, at gate.Footprint) setbackKind {
	reason := action.Reason
	switch {
	case gate.OnlyRedirects(reason):
		return ""
	case gate.ByUser(reason) && l.MaybeSent(action.TaskID, at) && !l.risksOpen(at):
		return "" // the site has it from before
	case action.Footprint == nil:
		return ofLook
	case gate.KeepsOut(reason), at.Moves && gate.ByUser(reason):
		return ofDetour
	}
	return ofStep
}

// setBack keeps only the latest refusal of one thing.
func (l *Log) setBack(setback Setback) {
	l.Setbacks = slices.DeleteFunc(l.Setbacks, func(old Setback) bool {
		return old.Kind == setback.Kind && old.At == setback.At
	})
	l.Setbacks = append(l.Setbacks, setback)
}

// overcome takes in an action that nobody refused.
func (l *Log) overcome(action act.Action, at gate.Footprint, verdict Verdict) {
	sent := verdict.State != Nothing // if that is open, it is a doubt of its own
	worked := sent || at.Commits && !asks(action)
	l.Setbacks = slices.DeleteFunc(l.Setbacks, func(setback Setback) bool {
		same := sameControl(setback.At, at) || sameForm(setback.At, at) && setback.At.Within == at.Within
		switch setback.Kind {
		case ofStep:
			moved := setback.At.Moves && at.Moves && setback.At.Site == at.Site
			return moved || same && (worked || !setback.At.Commits) || setback.At == at && at.Control == ""
		case ofSubmission:
			return same && worked || sent && at.Page == setback.At.Page && at.Within == setback.At.Within
		case ofLook:
			return action.Page != nil
		case ofDetour:
			return action.Page != nil && at.Moves && at.Site == setback.At.Site
		}
		return worked
	})
	for i := range l.Setbacks {
		l.Setbacks[i].Passed = l.Setbacks[i].Passed || worked
	}
}

// forgives a visit that the user did not ask for, where the errand needed no action or has had one.
func (l *Log) forgives(detour Setback, errand Errand) bool {
	if errand.Goal.Destination != nil || errand.Sites.Has(detour.At.Site) {
		return false
	}
	if errand.Goal.OnlyAsks || len(errand.Goal.Orders()) == 0 {
		return true
	}
	// A link or a button of the page is likely to be the errand's own way, and an address that the model wrote is not.
	return detour.Passed || len(l.Own(Taken)) > 0 || detour.At.Moves && l.Pressed
}
