package workflow

import (
	"slices"

	"errand/agent/browser"
)

// current returns a target as it is meant now: with the run's values, and for the item that a repeat has come to.
func (p *Player) current(recorded *Target) *Target {
	target, item := recorded.mapTexts(p.in), p.itemOf(recorded)
	if item == nil {
		return target
	}
	example := p.exampleAt(p.eachOf(recorded))
	if example.isNamedAs(recorded) {
		return clone(item)
	}
	target.Section = item.Section
	target.Row = slices.DeleteFunc(slices.Clone(item.Row), func(text string) bool { return text == target.Name })
	if slices.Contains(recorded.Row, example.Name) {
		target.Row = append(target.Row, item.Name)
	}
	target.RowHas = nil
	target.Marks = nil
	return target
}

func (t *Target) isNamedAs(other *Target) bool {
	return other != nil && t.Role == other.Role && t.Name == other.Name
}

// exampleAt returns the item of a frame as its steps were recorded with it. The repeat's own may have been loosened.
func (p *Player) exampleAt(frame int) *Target {
	outer := p.Stack[frame-1]
	repeat := outer.Steps[outer.Index]
	for _, step := range flat(repeat.Steps) {
		shaped := step.Target != nil && step.Target.Shape != "" && step.Target.Shape == repeat.Target.Shape
		if repeat.Target.isNamedAs(step.Target) || shaped && repeat.Target.Name == "" {
			return step.Target
		}
	}
	return repeat.Target
}

// eachOf returns the frame of the innermost Each whose example a target is, or shares a row with, or -1.
func (p *Player) eachOf(recorded *Target) int {
	for i := len(p.Stack) - 1; i > 0 && recorded != nil; i-- {
		if frame := p.Stack[i]; frame.Round < len(frame.Items) && !frame.Seeking && p.exampleAt(i).sharesRow(recorded) {
			return i
		}
	}
	return -1
}

// sharesRow allows for a row's texts holding the names of its other links.
func (t *Target) sharesRow(other *Target) bool {
	within := func(a, b *Target) bool {
		lacks := func(text string) bool { return text != b.Name && !slices.Contains(b.Row, text) }
		return !slices.ContainsFunc(a.Row, lacks)
	}
	if t.Section != other.Section && t.Name != other.Section {
		return false
	}
	if t.isNamedAs(other) {
		return slices.Equal(t.Row, other.Row)
	}
	return len(other.Row) > 0 && within(other, t) || len(t.Row) > 0 && within(t, other)
}

func (p *Player) itemOf(recorded *Target) *Target {
	if i := p.eachOf(recorded); i > 0 {
		return p.Stack[i].Items[p.Stack[i].Round]
	}
	return nil
}

// listed is what one page has of the controls like an example.
type listed struct {
	like   []browser.Element
	chosen []browser.Element // those of them that have the example's row texts
}

func seekLike(example *Target) browser.Seek {
	return browser.Seek{Role: example.Role, Name: example.Name, Naming: example.Naming, Shape: example.Shape}
}

// itemsLike keeps to the example's section, unless each item is a section of its own, as a card with a heading is.
func itemsLike(example *Target, elements []browser.Element) (found listed) {
	for _, element := range elements {
		meaning := meaningOf(element)
		ownSection := slices.Contains(meaning.Row, meaning.Section)
		named := example.Shape != "" || plain(element.Name) == plain(example.Name)
		inSection := plain(withoutNumbers(meaning.Section)) == plain(withoutNumbers(example.Section))
		if !named || meaning.Off || !inSection && (!ownSection || example.Section == "") {
			continue
		}
		found.like = append(found.like, element)
		if example.inRow(element) {
			found.chosen = append(found.chosen, element)
		}
	}
	return found
}

// pick returns the place of the first waiting item that the page has beyond doubt, or -1.
func pick(elements []browser.Element, done, waiting []*Target) int {
	return slices.IndexFunc(waiting, func(item *Target) bool {
		found := item.among(elements)
		if len(found) != 1 {
			return false
		}
		href := marksOf(found[0])[hrefMark]
		return !slices.ContainsFunc(done, func(other *Target) bool {
			toldApart := href != "" && href == item.Marks[hrefMark] && href != other.Marks[hrefMark]
			return other.means(found[0]) && !toldApart
		})
	})
}
