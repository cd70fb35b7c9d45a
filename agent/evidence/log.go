// Package evidence keeps what a goal's actions prove, whatever its model says: what was sent and what became of it,
// and which refusals still stand. It does no I/O.
package evidence

import (
	"errand/agent/act"
	"errand/agent/gate"
	"errand/internal/failure"
)

// Log is the evidence of a task and of those that it goes on from. It is stored with the task.
type Log struct {
	Sends    []Send    `json:"sends,omitempty"`
	Setbacks []Setback `json:"setbacks,omitempty"`

	Asking    *gate.Footprint `json:"asking,omitempty"`     // the action whose dialog is open
	Pressed   bool            `json:"pressed,omitempty"`    // a button has been pressed, and nothing refused that
	Drafted   bool            `json:"drafted,omitempty"`    // something has been typed since
	EndedSent bool            `json:"ended_sent,omitempty"` // the site took the last action
}

// Note takes in an action, and returns what became of it. The latest one may be noted again.
func (l *Log) Note(action act.Action) Verdict {
	at := l.footprintOf(action)
	verdict := judge(action, at)
	l.note(action, at, verdict)
	return verdict
}

// NoteRun takes in an action that ran a workflow, whose own task tells what became of it.
func (l *Log) NoteRun(action act.Action, verdict Verdict, unconfirmedTarget string) {
	at := l.footprintOf(action)
	if verdict.State == Open {
		at.Control = unconfirmedTarget
	}
	l.note(action, at, verdict)
}

// Revise takes in the later receipt of an action that was open.
func (l *Log) Revise(action act.Action) {
	at := l.footprintOf(action)
	verdict := judge(action, at)
	l.noteSend(action, at, verdict)
	if verdict.Refusal != nil && !l.inherited(action.ID) {
		l.setBack(Setback{ActionID: action.ID, Kind: ofSubmission, Reason: verdict.Refusal, At: at})
	}
}

func (l *Log) note(action act.Action, at gate.Footprint, verdict Verdict) {
	l.noteSetback(action, at, verdict)
	l.noteSend(action, at, verdict)
	if action.Footprint == nil || action.State != act.Done {
		return
	}
	l.Asking = nil
	if asks(action) {
		l.Asking = &at
	}
	l.EndedSent = verdict.State == Taken
	l.Pressed = l.Pressed || at.Commits && verdict.State != Refused
	l.Drafted = at.Types || l.Drafted && !l.EndedSent && !action.Navigated
}

// footprintOf takes the answer to "Are you sure?" for the action that was asked about.
func (l *Log) footprintOf(action act.Action) gate.Footprint {
	if known := l.send(action.ID); known != nil {
		return known.At
	}
	switch {
	case action.Footprint == nil:
		return gate.Footprint{}
	case action.Footprint.Answers && l.Asking != nil:
		at := *l.Asking
		at.Commits = true
		return at
	}
	return *action.Footprint
}

func asks(action act.Action) bool { return action.Page != nil && action.Page.Dialog }

// Doubt says why the task cannot be called done, or is nil.
func (l *Log) Doubt(errand Errand) *failure.Failure {
	if open := l.Unconfirmed(); open != nil {
		return notConfirmed.New("target", open.Target)
	}
	for _, setback := range l.Setbacks {
		if setback.Kind != ofDetour || !l.forgives(setback, errand) {
			return cutShort.New("cause", setback.Reason)
		}
	}
	return nil
}
