package workflow

import (
	"context"
	"slices"

	"errand/agent/gate"
)

const maxListed = 2000

// Rehearsal is the state of a dry run.
type Rehearsal struct {
	DryRun
	Sight
	Outsets map[int]Sight   `json:"outsets,omitempty"` // at the start of each loop, by the depth of its frame
	Unknown []string        `json:"unknown,omitempty"` // the names that it could not work out
	Listed  map[string]bool `json:"listed,omitempty"`  // by position, since a login makes a run go back
	Item    string          `json:"item,omitempty"`    // the position of the latest
	Changes bool            `json:"changes,omitempty"` // a run would have changed something on a site by now
}

// Sight is how far a dry run sees what a run would.
type Sight struct {
	Blind   bool `json:"blind,omitempty"`   // a run would have another page before it
	Changed bool `json:"changed,omitempty"` // and would have changed a site, for this item or outside the loops
	Stale   bool `json:"stale,omitempty"`   // it has read a page since
}

// Rehearse makes a new run a dry run.
func (p *Progress) Rehearse() {
	p.Rehearsal = &Rehearsal{DryRun: DryRun{Entries: []DryRunEntry{}, Items: []DryRunItem{}}}
}

// rehearse lists a step and moves past it, unless a dry run is to do it: one that changes nothing, and that reads or
// leads to a page which a later step reads.
func (p *Player) rehearse(ctx context.Context, step Step) (bool, error) {
	r := p.Rehearsal
	if r == nil || p.top().Implied || p.top().Login {
		return false, nil
	}
	if frame := p.top(); frame.Items != nil && r.Item != positionIn(p.Stack) {
		r.meet(p, ToDo)
	}
	if !p.inLoop() {
		r.Changed = r.Changes
	}
	login, _ := p.currentLogin()
	if held, err := p.holdIfDoubted(ctx, step); held || err != nil {
		return true, err
	}
	spec := step.Do.spec()
	switch {
	case p.usesUnknown(step), r.Blind && step.usesTab() && !step.opensOwnPage():
	case login != nil || p.loginAhead() > 0:
		return false, nil
	case !p.mayTry(step):
	case !step.usesTab() || step.reads() || spec.Passive || p.readsLater():
		p.try(step)
		return false, nil
	}
	p.withhold(step)
	return true, nil
}

func (p *Player) try(step Step) {
	r := p.Rehearsal
	r.Unknown = slices.DeleteFunc(r.Unknown, func(name string) bool { return name == step.Name })
	r.Blind = r.Blind && !step.opensOwnPage() && step.Do != Call
	r.Stale = r.Stale || r.Changed && step.reads()
	if step.Do.spec().Repeats {
		r.Outsets = withEntry(r.Outsets, len(p.Stack), r.Sight)
	}
}

// withhold also lists the steps that a step holds, since nobody knows whether a run would come to them.
func (p *Player) withhold(step Step) {
	r, spec := p.Rehearsal, step.Do.spec()
	outcome := p.arrive(step)
	unforeseen := spec.Passive && !spec.Delivers || spec.Holds || step.Do == Call
	outcome.Outcome = StepWithheld
	if unforeseen {
		outcome.Outcome = StepUnforeseen
	}
	if !spec.Passive || spec.Delivers || step.reads() {
		r.list(p, p.position(), outcome.Number, step, unforeseen || p.usesUnknown(step))
	}
	for number, held := range Numbered([]Step{step}) {
		if held.Name != "" {
			r.Unknown = union(r.Unknown, []string{held.Name})
		}
		if inner := number[1:]; inner != "" && spec.Holds && !held.Skip && (held.mayChange() || held.Do.spec().enters) {
			r.list(p, p.position()+inner, outcome.Number+inner, *held, true)
		}
		if held.usesTab() && !held.Do.spec().Passive && !held.Optional {
			r.Blind = true
			r.Changed = r.Changed || held.mayChange()
			r.Changes = r.Changes || r.Changed
		}
	}
	p.top().Index++
}

// forgive takes a failure that only a dry run has for a step that cannot be foreseen.
func (p *Player) forgive(before standing, stopped *Stop) bool {
	r := p.Rehearsal
	if r == nil || before.stuck || !gate.IsWouldChange(stopped.Failure) && (!r.Changed || slices.Contains(unmet, stopped.Code)) {
		return false
	}
	p.restore(before)
	p.Stack = p.Stack[:p.failedFrame()+1]
	p.Pending = nil
	p.Mend = nil
	p.Goto = ""
	p.withhold(p.near(0))
	r.Blind = r.Blind || gate.IsWouldChange(stopped.Failure)
	return true
}

func (p *Player) usesUnknown(step Step) bool {
	step.Key = ""
	isUnknown := func(name string) bool { return slices.Contains(p.Rehearsal.Unknown, name) }
	return p.definition().Format >= formulaFormat && slices.ContainsFunc(namesIn(step.texts()), isUnknown)
}

// mayTry is false too for what takes one site's data to another, which nobody has allowed, and for a tick in a loop,
// which some sites save over a socket.
func (p *Player) mayTry(step Step) bool {
	carries := slices.ContainsFunc(p.stakeOf(step).flows, func(flow Flow) bool { return flow.Kind == ToSite })
	ticks := step.Target != nil && slices.Contains([]string{"checkbox", "switch", "radio"}, step.Target.Role) || step.Do == Select
	return !step.mayChange() && !p.mayWriteUnseen(step) && !carries && (!ticks || !p.inLoop() || step.Do.spec().Passive)
}

// mayWriteUnseen holds for a button that changed its page and was seen to send nothing, unless the workflow's other
// steps show that its site does not write by GET or over a socket.
func (p *Player) mayWriteUnseen(step Step) bool {
	if !step.commits() || step.Effect == nil || step.Effect.Address != "" || step.Target == nil || step.Target.Role != "button" {
		return false
	}
	return !slices.ContainsFunc(flat(p.definition().Steps), func(other Step) bool {
		return other.Site == step.Site && other.seenToSend() && !other.OnLogin
	})
}

func (p *Progress) inLoop() bool { return slices.ContainsFunc(p.Stack, Frame.inItem) }

// readsLater reports whether a later step reads the page that the current one leads to.
func (p *Player) readsLater() bool {
	for _, frame := range slices.Backward(p.Stack) {
		for _, step := range frame.later() {
			switch {
			case step.Skip:
			case slices.ContainsFunc(flat([]Step{step}), Step.reads), step.Secret != "" && step.OnLogin:
				return true
			case step.opensOwnPage(), step.usesTab() && !step.Optional && !p.mayTry(step):
				return false
			}
		}
		if frame.inItem() || frame.Call.ID != "" {
			return false
		}
	}
	return false
}
