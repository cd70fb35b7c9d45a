package workflow

import (
	"cmp"
	"time"

	"errand/agent/workflow/named"
	"errand/internal/failure"
)

// Progress is where a replay stands. It is saved around each action, and holds all that is needed to go on.
type Progress struct {
	Definition Definition      `json:"definition"`
	Stack      []Frame         `json:"stack,omitempty"`
	Serial     int             `json:"serial"` // of the next action
	Address    string          `json:"address,omitempty"`
	Goto       string          `json:"goto,omitempty"`     // to open before the next step
	Unopened   bool            `json:"unopened,omitempty"` // Goto is its start address, which the gate has yet to pass
	Retries    int             `json:"retries,omitempty"`
	Mend       *Target         `json:"mend,omitempty"`    // another target for this step, until it has been seen to work
	Renamed    bool            `json:"renamed,omitempty"` // no model chose that one
	Outputs    []string        `json:"outputs,omitempty"`
	Notes      []string        `json:"notes,omitempty"`   // what the output's reader should know of how a repeat ended
	Phrases    failure.Phrases `json:"phrases,omitempty"` // the sentences of those, and of all else that it has to say
	Downloads  []string        `json:"downloads,omitempty"`
	Done       int             `json:"done,omitempty"`

	Results Results           `json:"results,omitzero"`
	Pulled  map[string]Pulled `json:"pulled,omitempty"` // by output

	Pending   *Pending     `json:"pending,omitempty"`
	Confirmed []Submission `json:"confirmed,omitempty"` // the latest
	Tracked   bool         `json:"tracked,omitempty"`   // those two were kept from the start, as older hubs did not
	Opener    string       `json:"opener,omitempty"`    // the action whose dialog is open

	Checkpoint Checkpoint `json:"checkpoint"`
	Logins     int        `json:"logins,omitempty"`   // since the checkpoint
	Entered    bool       `json:"entered,omitempty"`  // something has been typed or chosen since the checkpoint
	Reopened   string     `json:"reopened,omitempty"` // the address of a new tab, in which it has not yet gone back
	FormLost   bool       `json:"form_lost,omitempty"`
	// PageOnly holds where the last step that changed something did so in the page alone, with no request.
	PageOnly bool `json:"page_only,omitempty"`
	// SkippedLogin holds from passing over the workflow's own login until the next step that is done.
	SkippedLogin bool `json:"skipped_login,omitempty"`

	Course

	Began  time.Time          `json:"began,omitzero"`
	Named  Names              `json:"named,omitempty"`
	Pool   named.Pool         `json:"pool,omitzero"`
	Called map[string]*Callee `json:"called,omitempty"` // by id
	Items  int                `json:"items,omitempty"`  // that its loops have begun

	Return   string `json:"return,omitempty"`   // to open before the next step that needs a page
	Returned bool   `json:"returned,omitempty"` // that has been done for the current step
	Typed    int    `json:"typed,omitempty"`    // how many entries the page holds that it has not sent
	Wrote    string `json:"wrote,omitempty"`    // an address that may do a step again when it is loaded

	Loaded   Loaded `json:"loaded,omitzero"`
	LeftForm string `json:"left_form,omitempty"` // the address of the latest page that it left with entries unsent
	Stale    bool   `json:"stale,omitempty"`     // it goes on after its page lacked something

	Behind LeftTabs `json:"behind,omitzero"`

	Absences     map[string]Absence `json:"absences,omitempty"` // by the step's number
	Hurried      Hurried            `json:"hurried,omitzero"`
	Skipped      []Skip             `json:"skipped,omitempty"` // the first
	SkippedCount int                `json:"skipped_count,omitempty"`
}

// Frame is a list of steps that is under way: the workflow's, a repeat's or a login's.
type Frame struct {
	Steps []Step `json:"steps"`
	Index int    `json:"index"`
	Login bool   `json:"login,omitempty"`
	Round int    `json:"round,omitempty"`
	// Branch is elseBranch or errorBranch, where its steps are not their holder's Steps.
	Branch string `json:"branch,omitempty"`

	Paging  *Paging  `json:"paging,omitempty"`
	Implied bool     `json:"implied,omitempty"` // it repeats a lone extraction, over the pages of its table
	Seen    []string `json:"seen,omitempty"`    // where older hubs kept Paging.Seen

	Items   []*Target `json:"items,omitempty"`   // of an Each, those that are done first
	List    string    `json:"list,omitempty"`    // the address of its items
	Seeking bool      `json:"seeking,omitempty"` // the item of this round is yet to be found
	Like    int       `json:"like,omitempty"`    // how many items there would be without its row texts
	Beyond  bool      `json:"beyond,omitempty"`  // the list has more than Items
	Skipped int       `json:"skipped,omitempty"` // how many of them on_error has given up

	Loop   Loop    `json:"loop,omitzero"`
	Outset Outset  `json:"outset,omitzero"` // of the item of a For or an Each
	Call   Calling `json:"call,omitzero"`
	Saved  bool    `json:"saved,omitempty"` // it is the login of another workflow
}

// step returns the frame's current step, or an empty one at its end.
func (f Frame) step() Step {
	if f.Index >= len(f.Steps) {
		return Step{}
	}
	return f.Steps[f.Index]
}

// later returns the steps after the current one.
func (f Frame) later() []Step { return f.Steps[min(f.Index+1, len(f.Steps)):] }

// Checkpoint is the latest place from which nothing would be done twice that must not be.
type Checkpoint struct {
	Stack   []Frame `json:"stack,omitempty"`
	Address string  `json:"address,omitempty"`
	Outputs int     `json:"outputs,omitempty"`
	MidForm bool    `json:"mid_form,omitempty"` // loading its address would lose what earlier steps entered
	Named   Names   `json:"named,omitempty"`
	Skipped int     `json:"skipped,omitempty"`
	// PageLost holds where its tab went before the whole address was seen, so the next step's page cannot be opened again.
	PageLost bool `json:"page_lost,omitempty"`
}

// NewProgress is that of a replay which is about to begin, and the address of its tab.
func NewProgress(definition Definition, values Values) (*Progress, string) {
	start := definition.scopeWith(values).inAddress(definition.StartURL)
	if definition.startMoves() {
		start = rootOf(start)
	}
	stack := []Frame{{Steps: definition.Steps}}
	return clone(&Progress{
		Definition: definition, Stack: stack, Address: start, Tracked: true, Loaded: Loaded{Address: start},
		Checkpoint: Checkpoint{Stack: stack, Address: start},
	}), start
}

// OpenByAction makes a replay that begins in an empty tab go to its start address through the gate.
func (p *Progress) OpenByAction() {
	p.Goto = p.Address
	p.Unopened = true
}

func (p *Progress) top() *Frame { return &p.Stack[len(p.Stack)-1] }

// AtEnd reports whether no step is left to do.
func (p *Progress) AtEnd() bool { return len(p.Stack) == 1 && p.top().Index >= len(p.top().Steps) }

// near returns the step so many places from the current one in its frame, or an empty one. It counts none that is
// switched off.
func (p *Progress) near(by int) Step {
	frame := p.top()
	for i := frame.Index + by; i >= 0 && i < len(frame.Steps); i += by {
		if by == 0 || !frame.Steps[i].Skip {
			return frame.Steps[i]
		}
	}
	return Step{}
}

func (p *Progress) setCheckpoint(midForm bool) {
	if p.top().Login {
		return
	}
	p.Checkpoint = Checkpoint{
		Stack: clone(p.Stack), Address: cmp.Or(p.Return, p.Goto, p.Address), Outputs: len(p.Outputs), MidForm: midForm,
		Named: p.Named, Skipped: p.SkippedCount,
	}
	p.Logins = 0
	p.Entered = midForm
}

// rewind goes back to just after the last step that did something for good, so that a form is filled in from its start.
func (p *Progress) rewind() {
	p.Stack = clone(p.Checkpoint.Stack)
	p.Goto = p.Checkpoint.Address
	p.Outputs = p.Outputs[:p.Checkpoint.Outputs]
	p.FormLost = p.Checkpoint.MidForm
	p.Entered = false
	p.Mend = nil
	p.Named = p.Checkpoint.Named
	p.SkippedCount = p.Checkpoint.Skipped
	p.Skipped = p.Skipped[:min(len(p.Skipped), p.SkippedCount)]
	p.Return = ""
	p.Typed = 0
	p.Hurried = Hurried{}
}

// Restart makes ready to go on in a new tab, and returns the address to open it at.
func (p *Progress) Restart() string {
	p.Reopened = p.Checkpoint.Address
	return p.Reopened
}

// PageIsThePoint reports whether a finished run has left something for the user in its tab: it has only opened a
// page, it ends on a form that it has filled in, or its last change exists nowhere else.
func (p *Progress) PageIsThePoint() bool {
	return len(p.Outputs)+len(p.Downloads) == 0 && (p.Entered || p.PageOnly || !p.HasSent())
}
