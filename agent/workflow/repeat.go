package workflow

import (
	"cmp"
	"context"
	"slices"
	"time"

	"errand/agent/browser"
)

var noList = sentence(CodeNoTarget, "no_list", "The list is not on the page at {address}.")

// current returns a target as it is meant now: with the run's values, and for the item that a repeat has come to.
func (p *Player) current(recorded *Target) *Target {
	target, item := recorded.mapTexts(p.Values.in), p.itemOf(recorded)
	if item == nil {
		return target
	}
	if example := p.exampleOf(recorded); example.Role == recorded.Role && example.Name == recorded.Name {
		return item
	}
	target.Section, target.Row, target.RowHas, target.Marks = item.Section, item.Row, nil, nil
	return target
}

// eachOf returns the frame of the innermost Each whose example a target is, or shares a row with, or -1.
func (p *Player) eachOf(recorded *Target) int {
	for i := len(p.Stack) - 1; i > 0 && recorded != nil; i-- {
		if outer := p.Stack[i-1]; p.Stack[i].Items != nil {
			example := outer.Steps[outer.Index].Target
			same := example.Role == recorded.Role && example.Name == recorded.Name
			if example.Section == recorded.Section && slices.Equal(example.Row, recorded.Row) && (same || len(example.Row) > 0) {
				return i
			}
		}
	}
	return -1
}

func (p *Player) itemOf(recorded *Target) *Target {
	if i := p.eachOf(recorded); i > 0 {
		return p.Stack[i].Items[p.Stack[i].Round]
	}
	return nil
}

func (p *Player) exampleOf(recorded *Target) *Target {
	outer := p.Stack[p.eachOf(recorded)-1]
	return outer.Steps[outer.Index].Target
}

// beginRepeat lists the items of an Each once, so that none is done twice as the list changes. None is no failure.
func (p *Player) beginRepeat(ctx context.Context, step Step) error {
	frame := Frame{Steps: clone(step.Steps)}
	if step.Do == Each {
		example := p.current(step.Target)
		var page browser.Result
		_, err := poll(ctx, func(waited time.Duration) (_ bool, err error) {
			page, err = p.seek(ctx, step, browser.Seek{Role: example.Role, Name: example.Name, Shape: example.Shape}, waited)
			frame.Items = itemsLike(example, page.Elements)
			return len(frame.Items) > 0, err
		})
		switch {
		case err != nil:
			return err
		case !page.OK:
			return stop(noList, "address", p.Address)
		case frame.Items == nil:
			p.note("The page had no item like %s.", example)
			p.top().Index++
			return nil
		}
		frame.List = p.Address
	}
	p.Stack = append(p.Stack, frame)
	return nil
}

// itemsLike keeps to the example's section, unless each item is a section of its own, as a card with a heading is.
func itemsLike(example *Target, elements []browser.Element) (items []*Target) {
	for _, element := range elements {
		meaning := meaningOf(element)
		ownSection := slices.Contains(meaning.Row, meaning.Section) && (len(example.Row) == 0 || slices.Contains(example.Row, example.Section))
		named := example.Shape != "" || plain(element.Name) == plain(example.Name)
		if named && !meaning.Off && (plain(meaning.Section) == plain(example.Section) || ownSection) {
			items = append(items, targetOf(element, nil))
		}
	}
	return items
}

// endRound starts a repeat's next round, or leaves it.
func (p *Player) endRound(ctx context.Context) error {
	frame, outer := p.top(), &p.Stack[len(p.Stack)-2]
	repeat := outer.Steps[outer.Index]
	more := frame.Round+1 < cmp.Or(repeat.Limit, maxRounds)
	if !more && repeat.Limit == 0 {
		p.note("A repeat ended at its limit of %d rounds.", maxRounds)
	}
	if repeat.Do == Each {
		if more = more && frame.Round+1 < len(frame.Items); p.Address != frame.List {
			p.Goto = frame.List
		}
	} else if more {
		var err error
		if more, err = p.turnPage(ctx, repeat); err != nil {
			return err
		}
	}
	if frame.Index, frame.Round = 0, frame.Round+1; !more {
		outer.Index++
		p.Stack = p.Stack[:len(p.Stack)-1]
	}
	return nil
}
