package workflow

import (
	"encoding/json"
	"maps"
	"slices"

	"errand/agent/workflow/named"
)

// ItemPlace is a place within an item, from which another run can go on.
type ItemPlace struct {
	Last    bool    `json:"last,omitempty"`   // no step is left
	Frames  []Frame `json:"frames,omitempty"` // from that of its loop on
	Address string  `json:"address,omitempty"`
	MidForm bool    `json:"mid_form,omitempty"`
	Named   Names   `json:"named,omitempty"` // without those from outside the loop

	LeftTabs []string `json:"left_tabs,omitempty"`

	Long map[named.Ref]json.RawMessage `json:"long,omitempty"`
}

// itemPlace is the place so many steps ahead, in the item of the loop at a depth.
func (p *Player) itemPlace(depth, ahead int, address string, midForm bool) *ItemPlace {
	place := &ItemPlace{Frames: clone(p.Stack[depth:]), Address: address, MidForm: midForm, Named: maps.Clone(p.Named)}
	place.Frames[len(place.Frames)-1].Index += ahead
	if !place.hasStepsLeft() {
		return &ItemPlace{Last: true}
	}
	outside := append(slices.Clone(place.Frames[0].Loop.Known), p.Stack[depth-1].step().Name)
	maps.DeleteFunc(*place.loopNames(), func(name string, _ named.Ref) bool { return slices.Contains(outside, name) })
	place.Frames[0].Loop = Loop{}
	refs := slices.Collect(maps.Values(place.Named))
	for _, frame := range place.Frames {
		refs = append(slices.AppendSeq(refs, maps.Values(frame.Call.Outer)), frame.Loop.List)
	}
	place.Long = longOf(p.Pool, refs)
	place.LeftTabs = p.leftTabs()
	return place
}

func longOf(pool named.Pool, refs []named.Ref) map[named.Ref]json.RawMessage {
	long := maps.Clone(pool.Long)
	maps.DeleteFunc(long, func(ref named.Ref, _ json.RawMessage) bool { return !slices.Contains(refs, ref) })
	return long
}

func (at *ItemPlace) hasStepsLeft() bool {
	for i, frame := range at.Frames {
		next := frame.Index + 1
		if i == len(at.Frames)-1 {
			next = frame.Index
		}
		repeats := i > 0 && at.Frames[i-1].step().Do.spec().Repeats
		if repeats || slices.ContainsFunc(frame.Steps[min(next, len(frame.Steps)):], func(step Step) bool { return !step.Skip }) {
			return true
		}
	}
	return false
}

// loopNames are those of the loop's own workflow, which a call has set aside.
func (at *ItemPlace) loopNames() *Names {
	for i := range at.Frames {
		if call := &at.Frames[i].Call; call.ID != "" {
			return &call.Outer
		}
	}
	return &at.Named
}

// refit finds a place in the steps that the loop in the top frame now has. It returns nil where it cannot be sure to
// repeat nothing from there, or to lose nothing of a form.
func (p *Player) refit(old ItemPlace) *ItemPlace {
	place := clone(&old)
	steps := p.top().Steps
	for i := range place.Frames {
		frame := &place.Frames[i]
		if i > 0 {
			steps = p.stepsWithin(place.Frames[i-1].step(), *frame)
		}
		past := 0 // the last frame stands after its step, and the others at theirs
		if i == len(place.Frames)-1 {
			past = 1
		}
		at := sameStepIn(steps, frame.Steps, frame.Index-past)
		if at < 0 || place.MidForm {
			return nil
		}
		frame.Steps = clone(steps)
		frame.Index = at + past
	}
	return place
}

func (p *Player) stepsWithin(holder Step, frame Frame) []Step {
	switch {
	case frame.Branch == elseBranch:
		return holder.Else
	case frame.Branch == errorBranch:
		return holder.Recovery
	case holder.Do == Call && p.Called[holder.Value] != nil:
		return p.Called[holder.Value].Definition.Steps
	}
	return holder.Steps
}

// sameStepIn returns where one of some earlier steps now is, or -1. No step that was before it and may have changed
// something can have moved behind it.
func sameStepIn(steps, earlier []Step, index int) int {
	digests := func(steps []Step) (all []string) {
		for _, step := range steps {
			all = append(all, stepDigest(step))
		}
		return all
	}
	now, then := digests(steps), digests(earlier)
	at := index
	if len(now) <= index || !slices.Equal(now[:index+1], then[:index+1]) {
		at = slices.Index(now, then[index])
		if at < 0 || slices.Contains(now[at+1:], then[index]) {
			return -1
		}
	}
	done, undone := digests(flat(earlier[:index])), digests(flat(earlier[index+1:]))
	moved := slices.ContainsFunc(flat(steps[at+1:]), func(step Step) bool {
		return step.mayChange() && slices.Contains(done, stepDigest(step)) && !slices.Contains(undone, stepDigest(step))
	})
	if moved {
		return -1
	}
	return at
}

// resumeItem goes on from where an earlier run has left the item that has just begun, if one has.
func (p *Player) resumeItem() {
	claim := p.innermostClaim()
	if claim == nil || claim.Depth != len(p.Stack)-1 || claim.Sent == nil {
		return
	}
	place := clone(claim.Sent)
	names := maps.Clone(p.Named)
	maps.Copy(names, *place.loopNames())
	*place.loopNames() = names
	for ref, data := range place.Long {
		p.Pool.Long = withEntry(p.Pool.Long, ref, data)
	}
	p.Named = place.Named
	p.top().Index = place.Frames[0].Index
	p.Stack = append(p.Stack, place.Frames[1:]...)
	p.Behind = LeftTabs{Addresses: place.LeftTabs, Item: p.itemPosition()}
	p.returnTo(place.Address)
	p.setCheckpoint(false)
	p.note(itemResumed, "key", claim.Key)
}
