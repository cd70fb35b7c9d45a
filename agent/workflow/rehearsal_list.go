package workflow

import (
	"fmt"
	"slices"
	"strings"

	"errand/internal/words"
)

var (
	wouldDo        = phrase("would_do", "Dry run: nothing was changed. A run would now do this:")
	wouldDoNothing = phrase("would_do_nothing", "Dry run: nothing was changed, and a run would change nothing now.")
	wouldDoStep    = phrase("would_do_step", "Step {number}: {step}")
	wouldDoMore    = phrase("would_do_more", "… and {count} more.")
	idleItems      = phrase("idle_items", "Items for which it would change nothing: {count}.")
	unforeseeable  = phrase("unforeseeable", "this cannot be foreseen without acting")
)

// meet notes the item of the loop in the top frame. Like mark, it does nothing in a run that is no dry run.
func (r *Rehearsal) meet(p *Player, prospect Prospect) {
	if r == nil {
		return
	}
	depth := len(p.Stack) - 1
	r.Sight = r.Outsets[depth]
	r.Item = positionIn(p.Stack)
	if prospect == ToDo {
		prospect = NothingToDo // until a step is listed for it
	}
	if r.hasRoom(r.Item, len(r.Items)) {
		r.Items = append(r.Items, DryRunItem{Item: p.top().itemName(), State: prospect})
	}
}

// mark changes what is said of the latest item.
func (r *Rehearsal) mark(prospect Prospect) {
	if r != nil && r.Listed[r.Item] && len(r.Items) > 0 {
		r.Items[len(r.Items)-1].State = prospect
	}
}

func (r *Rehearsal) hasRoom(position string, listed int) bool {
	switch {
	case r.Listed[position]:
		return false
	case listed >= maxListed:
		r.More++
		return false
	}
	r.Listed = withEntry(r.Listed, position, true)
	return true
}

func (r *Rehearsal) list(p *Player, position, number string, step Step, unsure bool) {
	entry := DryRunEntry{Number: number, Step: p.filled(step.withoutPrivate()), Unsure: unsure || r.Stale}
	for _, frame := range p.Stack {
		if !frame.inItem() {
			continue
		}
		entry.Item = frame.itemName()
		for i, item := range slices.Backward(r.Items) {
			if item.Item == entry.Item && (item.State == NothingToDo || item.State == ToDo) {
				r.Items[i].State = ToDo
				break
			}
		}
	}
	entry.Step.Value = words.Shorten(entry.Step.Value, maxMessageRunes)
	for i, field := range entry.Step.With {
		entry.Step.With[i].Value = words.Shorten(field.Value, maxMessageRunes)
	}
	if r.hasRoom(position, len(r.Entries)) {
		r.Entries = append(r.Entries, entry)
	}
}

// text names only the items that a run would touch, and those that need the user.
func (r *Rehearsal) text(p *Progress, notes []string) string {
	lines := []string{p.say(wouldDo), ""}
	if len(r.Entries) == 0 {
		lines = []string{p.say(wouldDoNothing)}
	}
	item := ""
	for _, entry := range r.Entries {
		if entry.Item != item && entry.Item != "" {
			lines = append(lines, "- "+entry.Item)
		}
		item = entry.Item
		lines = append(lines, entry.line(p))
	}
	if r.More > 0 {
		lines = append(lines, "- "+p.say(wouldDoMore, "count", r.More))
	}
	idle := slices.DeleteFunc(slices.Clone(r.Items), func(item DryRunItem) bool { return item.State != NothingToDo })
	if len(idle) > 0 {
		notes = append([]string{p.aside(idleItems, "count", len(idle))}, notes...)
	}
	return asOne(append([]string{strings.Join(lines, "\n")}, notes...))
}

func (e DryRunEntry) line(p *Progress) string {
	step := e.Step.String()
	if e.Step.Submit {
		step += ", and press Enter"
	}
	line := "- " + p.say(wouldDoStep, "number", e.Number, "step", step, "step_json", encode(e.Step))
	if e.Item != "" {
		line = "  " + line
	}
	for _, field := range e.Step.With {
		line += fmt.Sprintf(", %s: %q", field.Name, field.Value)
	}
	if e.Unsure {
		line += " " + p.aside(unforeseeable)
	}
	return line
}
