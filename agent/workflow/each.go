package workflow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"errand/agent/ask"
	"errand/agent/tools"
	"errand/internal/words"
)

const namedItems = 5

var (
	noList      = sentence(CodeNoTarget, "no_list", "The list is not on the page at {address}.")
	noneTouched = sentence("", "none_touched", "No item was touched, since the list could not be read to its end. {cause}")
	itemsLeft   = sentence(CodePartial, "items_left", "It was done for {done} of {count} items. The others are no longer on the list, or cannot be told apart: {items}")
	itemsBeyond = sentence(CodePartial, "items_beyond", "It was done for {count} items, and the list has more than one run takes. Run it again for the rest.")
)

// beginEach lists the items once, on all pages, so that none is done twice as the list changes. None is no failure.
func (p *Player) beginEach(ctx context.Context, step Step) error {
	found, err := p.survey(ctx, step)
	if err != nil {
		return err
	}
	example := p.current(step.Target)
	if len(found.items) == 0 {
		p.note(noItemLike, "target", example, "target_json", encode(example.inWords()))
		p.top().Index++
		return nil
	}
	if _, err := p.log(ctx, "items", "list_items", worded(found.inWords())); err != nil {
		return err
	}
	p.Stack = append(p.Stack, Frame{
		Steps: clone(step.Steps), Index: len(step.Steps), Items: found.items, List: p.Address, Seeking: true,
		Like: found.like, Beyond: found.beyond,
	})
	if found.pages > 1 && found.address != p.Address {
		p.Goto = found.address
	}
	return nil
}

// endItem returns to the list, and then finds the next item on it or leaves the repeat.
func (p *Player) endItem(ctx context.Context) error {
	frame := p.top()
	if !frame.Seeking {
		frame.Round++
		frame.Seeking = true
		if p.Address != frame.List {
			p.Goto = frame.List
		}
		return nil
	}
	if frame.Round == len(frame.Items) {
		return p.leaveEach()
	}
	at, err := p.findItem(ctx)
	if err != nil {
		return err
	}
	waiting := frame.Items[frame.Round:]
	if at < 0 {
		return stop(itemsLeft, "done", frame.Round, "count", len(frame.Items), "items", namesOf(waiting))
	}
	item := waiting[at]
	copy(waiting[1:], waiting[:at])
	waiting[0] = item
	frame.List = p.Address
	frame.Seeking = false
	frame.Outset = p.outset()
	frame.Index = 0
	return nil
}

func (p *Player) leaveEach() error {
	frame, repeat := p.top(), p.holder()
	count := len(frame.Items)
	switch {
	case frame.Beyond && count != repeat.Limit:
		return stop(itemsBeyond, "count", count)
	case frame.Skipped > 0: // the run's end tells of them
	case frame.Beyond:
		p.note(didFirstItems, "count", count)
	case frame.Like > count:
		p.note(didSomeItems, "count", count, "all", frame.Like, "words", rowWords(p.current(repeat.Target)))
	default:
		p.note(didEveryItem, "count", count)
	}
	p.leaveFrame()
	return nil
}

// findItem looks from the page that is shown onwards, then from the first, and then in the list as loaded anew.
func (p *Player) findItem(ctx context.Context) (at int, err error) {
	frame, repeat := p.top(), p.holder()
	list := p.listOf(repeat, len(p.Stack)-2)
	look := func(page listed) bool {
		at = pick(page.chosen, frame.Items[:frame.Round], frame.Items[frame.Round:])
		return at >= 0
	}
	for try := range 3 {
		if try == 2 {
			if _, err := p.actAside(ctx, Step{Do: Open}, tools.Args{"url": "reload"}); err != nil {
				return -1, err
			}
		}
		if err := list.visit(ctx, try > 0, look); err != nil || at >= 0 {
			return at, err
		}
	}
	return -1, nil
}

// round tells an approval which item it is about.
func (p *Progress) round() *ask.Round {
	for _, frame := range slices.Backward(p.Stack) {
		if frame.inItem() {
			return &ask.Round{Number: frame.Round + 1, Of: max(len(frame.Items), frame.Loop.Count), Item: frame.itemName()}
		}
	}
	return nil
}

func rowWords(target *Target) string {
	return strings.Join(slices.Concat(target.Row, target.RowHas), ", ")
}

// nameOf is an item as a person knows it. The name of a control that every row has says nothing.
func nameOf(item *Target) string {
	texts := item.Row
	if item.Shape != "" || len(texts) == 0 {
		texts = append([]string{item.Name}, texts...)
	}
	return words.Shorten(cmp.Or(strings.Join(texts, ", "), item.Role), 80)
}

func namesOf(items []*Target) string {
	var names []string
	for _, item := range items[:min(len(items), namedItems)] {
		names = append(names, nameOf(item))
	}
	if len(items) > namedItems {
		names = append(names, "…")
	}
	return strings.Join(names, "; ")
}
