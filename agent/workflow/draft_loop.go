package workflow

import (
	"slices"
	"strings"

	"errand/internal/site"
)

// loop is what a drafted For needs beside its steps.
type loop struct {
	condition string // which rows it is for
	list      string // the address of its list
}

// nestLoops puts the steps that follow each For inside it. One that was shown nothing is left out.
func (d *drafter) nestLoops() {
	for _, drafted := range d.loops {
		from := slices.IndexFunc(d.Steps, func(step Step) bool { return step.Do == For && step.Name != "" && step.Steps == nil })
		repeat, later := d.Steps[from], d.Steps[from+1:]
		length := slices.IndexFunc(later, func(step Step) bool { return step.Do == EndFor || step.Do == For })
		if length < 0 {
			length = len(later)
		}
		if length == 0 {
			d.Steps = slices.Delete(d.Steps, from, from+1)
			continue
		}
		repeat.Steps = drafted.inOwnTabs(slices.Clone(later[:length]))
		if drafted.condition != "" {
			repeat.Steps = []Step{{Do: If, Value: drafted.condition, Steps: repeat.Steps}}
		}
		d.Steps = slices.Replace(d.Steps, from, from+1+length, repeat)
	}
	d.loops = nil
	d.Steps = slices.DeleteFunc(d.Steps, func(step Step) bool { return step.Do == EndFor })
}

// inOwnTabs does in one tab what never comes back from another. Otherwise it closes the tabs that a round has opened.
func (l loop) inOwnTabs(steps []Step) []Step {
	returns := slices.ContainsFunc(steps, func(step Step) bool { return step.Do == SwitchTab || step.Do == CloseTab })
	var opened []Step
	current := Step{Value: l.list}
	for i, step := range steps {
		switch {
		case step.Do == OpenTab && !returns:
			steps[i].Do = Open
		case step.Do == OpenTab:
			opened = append(opened, step)
			current = step
		case step.Do == SwitchTab:
			current = step
		case step.Do == CloseTab && len(opened) > 0:
			opened = opened[:len(opened)-1]
			current = Step{Value: l.list}
		}
	}
	for _, tab := range slices.Backward(opened) {
		if originOf(tab.Value) != originOf(current.Value) {
			steps = append(steps, Step{Do: SwitchTab, Value: lastAddressAt(steps, tab.Value)})
		}
		steps = append(steps, Step{Do: CloseTab})
		current = Step{Value: l.list}
	}
	if originOf(current.Value) != originOf(l.list) {
		steps = append(steps, Step{Do: SwitchTab, Value: lastAddressAt(steps, l.list)})
	}
	return steps
}

// lastAddressAt returns where some steps have left the tab that showed an address.
func lastAddressAt(steps []Step, address string) string {
	parsed := site.Parse(address)
	for _, step := range slices.Backward(steps) {
		if step.Effect != nil && strings.HasPrefix(step.Effect.Address, parsed.Host+"/") {
			origin, _, _ := strings.Cut(address[strings.Index(address, "://")+len("://"):], "/")
			scheme, _, _ := strings.Cut(address, "://")
			return scheme + "://" + origin + strings.ReplaceAll(step.Effect.Address[len(parsed.Host):], "*", "0")
		}
		if step.Do.spec().address && originOf(step.Value) == originOf(address) {
			return step.Value
		}
	}
	return address
}

// withoutIdleSwitches leaves out the visits to a tab in which nothing was done, as when a text was copied from it.
func withoutIdleSwitches(actions []RecordedAction) (kept []RecordedAction) {
	for _, action := range actions {
		last := len(kept) - 1
		idle := last >= 0 && kept[last].Do == SwitchTab && (action.Do == SwitchTab || action.Do == OpenTab)
		if idle {
			kept = kept[:last]
		}
		stays := idle && last > 0 && action.Do == SwitchTab && originOf(kept[last-1].Before) == originOf(action.Before)
		if !stays {
			kept = append(kept, action)
		}
	}
	return kept
}
