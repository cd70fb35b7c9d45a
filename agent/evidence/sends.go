package evidence

import (
	"slices"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tasks"
)

// maxSends bounds a Log. The oldest that have had their answer give way.
const maxSends = 200

// Send is something that a site has been sent, or may have been.
type Send struct {
	ActionID  string            `json:"action_id"`
	TaskID    string            `json:"task_id"`
	At        gate.Footprint    `json:"at"`
	State     State             `json:"state"`
	Requests  []browser.Request `json:"requests,omitempty"`  // while it is open
	Inherited bool              `json:"inherited,omitempty"` // from an earlier goal of the conversation
}

func (l *Log) send(actionID string) *Send {
	if at := slices.IndexFunc(l.Sends, func(send Send) bool { return send.ActionID == actionID }); at >= 0 {
		return &l.Sends[at]
	}
	return nil
}

func (l *Log) inherited(actionID string) bool {
	send := l.send(actionID)
	return send != nil && send.Inherited
}

func (l *Log) noteSend(action act.Action, at gate.Footprint, verdict Verdict) {
	send := Send{ActionID: action.ID, TaskID: action.TaskID, At: at, State: verdict.State, Inherited: l.inherited(action.ID)}
	if verdict.State == Open {
		send.Requests = verdict.Requests
	}
	// A request that was accepted may have done its work, whatever the page said of it.
	accepted := slices.ContainsFunc(verdict.Requests, func(request browser.Request) bool { return !request.Refused() })
	arrived := verdict.State == Open || verdict.State == Taken || accepted
	l.Sends = slices.DeleteFunc(l.Sends, func(old Send) bool {
		// An open one is sent again only with the user's approval, and then this one stands for it.
		return old.ActionID == action.ID || arrived && identical(old.At, at) && (old.State != Taken || verdict.State == Taken)
	})
	if arrived {
		l.Sends = append(l.Sends, send)
	}
	answered := slices.IndexFunc(l.Sends, func(old Send) bool { return old.State != Open })
	if len(l.Sends) > maxSends && answered >= 0 {
		l.Sends = slices.Delete(l.Sends, answered, answered+1)
	}
}

// MaybeSent reports whether an action of a task may send something a second time: anything like what is still open, or
// the very thing that an unfinished task before it has sent.
func (l *Log) MaybeSent(taskID string, at gate.Footprint) bool {
	return l.risksOpen(at) || slices.ContainsFunc(l.Sends, func(send Send) bool {
		return send.TaskID != taskID && identical(send.At, at)
	})
}

func (l *Log) risksOpen(at gate.Footprint) bool {
	return slices.ContainsFunc(l.Open(), func(open Send) bool {
		switch {
		case at.Reloads: // the answer to a form
			return slices.ContainsFunc(open.Requests, func(request browser.Request) bool {
				return request.Form && request.URL == at.Page
			})
		case at.Moves, at.Answers, at.Types:
			return false
		case at.Opaque:
			return true
		case open.At.Opaque: // of a workflow's step, only the name is known
			return at.Control == open.At.Control || at.Commits && open.At.Control == ""
		}
		return sameControl(open.At, at) || sameForm(open.At, at) || at.Commits && at.Page == open.At.Page
	})
}

func sameControl(a, b gate.Footprint) bool {
	return a.Control != "" && a.Site == b.Site && a.Control == b.Control && a.Within == b.Within
}

func sameForm(a, b gate.Footprint) bool { return a.Form != "" && a.Form == b.Form }

func identical(a, b gate.Footprint) bool {
	if a.Values != b.Values {
		return false
	}
	return sameForm(a, b) && a.Within == b.Within || sameControl(a, b) && (a.Values != "" || a.Page == b.Page)
}

// Open lists what has had no answer, the conversation's earlier goals included.
func (l *Log) Open() []Send {
	return slices.DeleteFunc(slices.Clone(l.Sends), func(send Send) bool { return send.State != Open })
}

// Own lists what this goal has sent that is in a state.
func (l *Log) Own(state State) []Send {
	return slices.DeleteFunc(slices.Clone(l.Sends), func(send Send) bool { return send.Inherited || send.State != state })
}

// Unconfirmed is the first thing that this goal has left open, or nil.
func (l *Log) Unconfirmed() *tasks.Unconfirmed {
	open := l.Own(Open)
	if len(open) == 0 {
		return nil
	}
	return &tasks.Unconfirmed{ActionID: open[0].ActionID, Target: open[0].At.Control, Requests: open[0].Requests}
}

// Settle takes the user's word on what is Unconfirmed.
func (l *Log) Settle(actionID string, choice tasks.Choice) {
	send := l.send(actionID)
	switch {
	case send == nil:
	case choice == tasks.Taken:
		send.State = Taken
		send.Requests = nil
	case choice == tasks.SendAgain:
		l.Sends = slices.DeleteFunc(l.Sends, func(other Send) bool { return other.ActionID == actionID })
	}
}

// HandOn returns what the next goal of the conversation must not send unasked. What a finished goal sent is no part of it.
func (l *Log) HandOn(finished bool) (sends []Send) {
	for _, send := range l.Sends {
		if send.Inherited || !finished {
			send.Inherited = true
			sends = append(sends, send)
		}
	}
	return sends
}

// LeftBy is what a task of another kind has left open, as HandOn would give it.
func LeftBy(task tasks.Task) []Send {
	open := task.Unconfirmed
	if open == nil {
		return nil
	}
	at := gate.Footprint{Control: open.Target, Opaque: true}
	return []Send{{ActionID: open.ActionID, TaskID: task.ID, At: at, State: Open, Requests: open.Requests, Inherited: true}}
}
