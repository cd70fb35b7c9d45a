package workflow

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"errand/agent/workflow/formula"
	"errand/agent/workflow/named"
	"errand/internal/words"
)

// maxItemsOfRun bounds the items of all of a run's loops together.
const maxItemsOfRun = 100_000

var tooManyItems = sentence(CodePartial, "too_many_items", "The run has come to more than {count} items. Narrow its lists.")

// Loop is the state of a For. Its Frame's Round is the index of the item.
type Loop struct {
	List    named.Ref `json:"list"` // as it was when the loop began
	Count   int       `json:"count"`
	Taken   int       `json:"taken,omitempty"`  // how many items have begun
	Passed  int       `json:"passed,omitempty"` // and how many were left out by their key
	Address string    `json:"address"`          // where the loop began, and so does each item
	Known   []string  `json:"known,omitempty"`  // the names that outlast an item

	InItem bool   `json:"in_item,omitempty"` // an item has begun, and not ended
	Key    string `json:"key,omitempty"`     // that item's
	Item   string `json:"item,omitempty"`    // that item as a person knows it
}

// Outset is how a run stood when an item began.
type Outset struct {
	Done  int `json:"done,omitempty"`
	Typed int `json:"typed,omitempty"`
	// Sent is the id of the latest action that a site had taken, and how many results had been delivered.
	Sent string `json:"sent,omitempty"`
}

func (p *Progress) outset() Outset {
	outset := Outset{Done: p.Done, Typed: p.Typed}
	if len(p.Confirmed) > 0 {
		outset.Sent = p.Confirmed[len(p.Confirmed)-1].ActionID
	}
	if p.Results.Count > 0 {
		outset.Sent += fmt.Sprint("+", p.Results.Count)
	}
	return outset
}

// beginFor starts at the frame's end, where the next item is taken.
func (p *Player) beginFor(_ context.Context, step Step) error {
	items, err := orStop(formula.List(step.Value, p.scope().formulaFor(step.Value)))
	if err != nil {
		return err
	}
	ref, err := p.keep(items)
	if err != nil {
		return err
	}
	loop := Loop{List: ref, Count: len(items), Address: p.heading(), Known: slices.Sorted(maps.Keys(p.Named))}
	p.Stack = append(p.Stack, Frame{Steps: clone(step.Steps), Index: len(step.Steps), Loop: loop})
	return nil
}

// endFor ends the item that is under way, or else begins the next or leaves the loop.
func (p *Player) endFor(ctx context.Context) error {
	frame, step := p.top(), p.holder()
	if frame.Loop.InItem {
		return p.closeItem(ctx, true)
	}
	if p.Items >= maxItemsOfRun {
		return stop(tooManyItems, "count", maxItemsOfRun)
	}
	for ; frame.Round < frame.Loop.Count && (step.Limit == 0 || frame.Loop.Taken < step.Limit); frame.Round++ {
		if taken, err := p.openItem(ctx, step); taken || err != nil {
			return err
		}
	}
	p.noteItems(*frame)
	p.leaveFrame()
	return nil
}

// noteItems gives the figures of a loop that runs once only.
func (p *Player) noteItems(frame Frame) {
	number, loop := p.place().number, frame.Loop
	if frame.Round < loop.Count {
		p.note(loopAtLimit, "number", number, "count", loop.Taken)
	}
	switch {
	case slices.ContainsFunc(p.Stack, func(outer Frame) bool { return outer.inItem() || outer.Paging != nil }):
	case loop.Passed > 0:
		p.note(loopPassed, "number", number, "count", loop.Taken, "all", loop.Count, "passed", loop.Passed)
	default:
		p.note(loopWent, "number", number, "count", loop.Taken, "all", loop.Count)
	}
}

// openItem forgets what the item before has named, so that none of it is taken for this one's.
func (p *Player) openItem(ctx context.Context, step Step) (taken bool, err error) {
	frame := p.top()
	p.Named = maps.Clone(p.Named)
	maps.DeleteFunc(p.Named, func(name string, _ named.Ref) bool { return !slices.Contains(frame.Loop.Known, name) })
	items, _ := p.Pool.Get(frame.Loop.List).([]any) // beginFor has kept a list
	if err := p.setName(step.Name, items[frame.Round]); err != nil {
		return false, err
	}
	key, _ := p.text(step.Key) // claimItem tells of one that cannot be worked out
	frame.Loop.Key = tidyKey(key)
	frame.Loop.Item = words.Shorten(cmp.Or(frame.Loop.Key, cellsOf(items[frame.Round])), shownRunes)
	taken, err = p.claimItem(ctx, step, items[frame.Round])
	if err != nil {
		return false, err
	}
	if !taken {
		frame.Loop.Passed++
		return false, nil
	}
	p.Items++
	frame.Loop.Taken++
	frame.Loop.InItem = true
	frame.Outset = p.outset()
	frame.Index = 0
	p.resumeItem()
	return true, nil
}

// closeItem heads back to the loop's page, unless the items fill in one form there, which that would empty.
func (p *Player) closeItem(ctx context.Context, completed bool) error {
	if err := p.releaseItem(ctx, completed); err != nil {
		return err
	}
	frame := p.top()
	frame.Loop.InItem = false
	frame.Index = len(frame.Steps)
	frame.Round++
	if p.Typed > 0 && samePage(p.heading(), frame.Loop.Address) {
		return nil
	}
	p.returnTo(frame.Loop.Address)
	p.setCheckpoint(false)
	return nil
}

func (f Frame) inItem() bool { return f.Loop.InItem || f.Round < len(f.Items) && !f.Seeking }

// itemName is the item that a frame is in, as a person knows it.
func (f Frame) itemName() string {
	if f.Items != nil {
		return nameOf(f.Items[f.Round])
	}
	return f.Loop.Item
}
