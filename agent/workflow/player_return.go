package workflow

import (
	"cmp"
	"slices"

	"errand/agent/workflow/token"
	"errand/internal/site"
)

// heading is the address at which the next step is done.
func (p *Progress) heading() string {
	if p.Return == "" && p.Goto == "" && p.Address == p.Wrote {
		return p.Checkpoint.Address
	}
	return cmp.Or(p.Return, p.Goto, p.Address)
}

// returnTo has an address opened once a step needs its page.
func (p *Progress) returnTo(address string) {
	p.Return = address
	if address == p.Address && p.Goto == "" {
		p.Return = ""
	}
}

func (p *Progress) setOutFor(address string) {
	p.Goto = address
	p.Return = ""
	p.Returned = true
	p.Typed = 0
}

// wayTo returns the address to open before a step, if any.
func (p *Player) wayTo(step Step) string {
	opensOwn := step.Do == Open && site.Of(p.inAddress(step.Value)) != "" && !token.HasBlanks(step.Value)
	switch {
	case !step.usesTab(), opensOwn:
		return ""
	case p.Return == "":
		return p.wayToRow(step)
	}
	return p.Return
}

// wayToRow leads back to a loop's list for a step that is done in a row of it, and finds the tab on another site.
func (p *Player) wayToRow(step Step) string {
	if step.Site == "" || step.Site == site.Of(p.Address) || !step.Target.varies() || p.Returned {
		return ""
	}
	for at := len(p.Stack) - 1; at > 0; at-- {
		loop, name := p.Stack[at].Loop, p.Stack[at-1].step().Name
		if loop.InItem && site.Of(loop.Address) == step.Site && slices.Contains(namesIn(step.Target.texts()), name) {
			return loop.Address
		}
	}
	return ""
}

// reloadList loads a loop's page anew when the first step of an item misses its target, since the item before may have
// left another view at the same address.
func (p *Player) reloadList(step Step) bool {
	if p.Returned || p.Typed > 0 || step.Optional && !step.Target.varies() {
		return false
	}
	for _, frame := range slices.Backward(p.Stack) {
		if !frame.inItem() {
			continue
		}
		stale := frame.Loop.Taken > 1 && frame.Outset.Done == p.Done
		if stale {
			p.setOutFor(frame.Loop.Address)
		}
		return stale
	}
	return false
}
