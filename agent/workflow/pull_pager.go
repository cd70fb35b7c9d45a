package workflow

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"time"

	"errand/agent/browser"
	"errand/agent/tools"
)

var (
	severalPagers = sentence(CodeAmbiguous, "several_pagers", "{count} elements could lead to the next page.")
	otherPager    = sentence(CodeNoTarget, "other_pager", `It is not on the page at {address}, but "{name}" may lead to more pages.`)
)

var (
	pagerName  = regexp.MustCompile(`^(go to )?(the )?(next|older|(load|show) more|proxim[ao]|seguinte|(pagina|page) (seguinte|suivante)|suivante?)( (page|pagina|results))?$`)
	pageNumber = regexp.MustCompile(`^((go to )?(page|pagina|seite) )?\d{1,4}$`)
)

func (t *Target) isPageNumber() bool { return t != nil && pageNumber.MatchString(plain(t.Name)) }

// wayOn returns what is shown, and the moves to try in turn for more. On the last page there are none.
func (t turner) wayOn(ctx context.Context) (shown sighting, moves []move, err error) {
	var taught []browser.Element
	_, err = poll(ctx, func(waited time.Duration) (bool, error) {
		shown, err = t.sight(ctx)
		way := shown.way()
		if err != nil || way.Next != nil && !way.Doubtful {
			return !t.Asked || !way.Loading, err
		}
		taught, err = t.taughtPagers(ctx, shown, waited)
		promised := way.Page < way.Pages || shown.pager == nil && t.step.Do == Pages && len(taught) == 0
		found := way.Next != nil || slices.ContainsFunc(taught, isUsable)
		return found || waited >= briefPatience && !way.Loading && !promised, err
	})
	way := shown.way()
	usable := slices.DeleteFunc(slices.Clone(taught), func(element browser.Element) bool { return !isUsable(element) })
	switch {
	case err != nil:
	case len(usable) == 1 && (way.Next == nil || way.Doubtful):
		moves = []move{clickOn(&browser.Control{Ref: usable[0].Ref, Name: usable[0].Name}, targetPatience)}
	case t.mayUse(shown, way.Next):
		moves = []move{clickOn(way.Next, targetPatience)}
	case len(usable) > 1:
		err = stop(severalPagers, "count", len(usable))
	case t.step.Do == Pages && len(taught) == 0 && t.Page == 1 && way.Page == 0:
		moves, err = t.mendNext(ctx)
	}
	if moves == nil && way.LastRow != 0 && !t.swept {
		moves = t.scrolls(shown)
	}
	return shown, moves, err
}

func isUsable(element browser.Element) bool { return !meaningOf(element).Off }

// scrolls go first to the last row, since a list that draws only what is in view would skip rows on its way to the end.
func (t turner) scrolls(shown sighting) []move {
	first, then := briefPatience, quietPatience
	if t.Scrolled || shown.table.Total > shown.rows {
		first, then = quietPatience, targetPatience
	}
	return []move{
		{do: Scroll, args: tools.Args{"ref": shown.pager.LastRow}, patience: first},
		{do: Scroll, args: tools.Args{"ref": shown.pager.LastRow, "direction": "bottom"}, patience: then},
	}
}

// taughtPagers lists the controls that the step's own target means.
func (t turner) taughtPagers(ctx context.Context, shown sighting, waited time.Duration) ([]browser.Element, error) {
	if t.step.Do != Pages || t.step.Target.isPageNumber() && shown.way().Page > 0 {
		return nil, nil
	}
	next := t.current(cmp.Or(t.Mend, t.step.Target))
	if next.isPageNumber() {
		next.Name = numbers.ReplaceAllString(next.Name, strconv.Itoa(t.Page+1))
		next.onEveryPage()
	}
	page, err := t.seek(ctx, t.step, next.seek(), waited)
	return next.amongPagers(page.Elements), err
}

// mayUse leaves alone a "Next" that has only its word for being a pager, where the workflow uses one to fill in a form.
func (t turner) mayUse(shown sighting, control *browser.Control) bool {
	if control == nil || !shown.pager.Doubtful || t.step.Do == Pages {
		return control != nil
	}
	steps := t.definition().Steps
	if t.definition().Format >= formulaFormat {
		steps = flat(steps)
	}
	name := cmp.Or(shown.pager.Next, control).Name
	for i, step := range steps {
		turns := i > 0 && steps[i-1].Do == Extract && taughtTurns(steps[i-1], steps[i:], name) > 0
		if step.Do == Click && plain(step.Target.Name) == plain(name) && !turns {
			t.note(noPager, "name", name)
			return false
		}
	}
	return true
}

// mendNext tells a list of one page from one whose pager has changed, which must not pass for the whole list.
func (t turner) mendNext(ctx context.Context) ([]move, error) {
	click := t.step
	click.Do = Click
	next := t.current(click.Target)
	page, err := t.seek(ctx, click, browser.Seek{Role: next.Role, Name: next.Name, Similar: true}, loginPatience)
	at := slices.IndexFunc(page.Elements, func(element browser.Element) bool {
		return isUsable(element) && !next.isPageNumber() && (plain(element.Name) == plain(next.Name) || turnsPage(element))
	})
	if at < 0 || err != nil {
		return nil, err
	}
	ref, err := t.mend(ctx, click, stop(otherPager, "address", t.Address, "name", page.Elements[at].Name))
	if err != nil {
		return nil, err
	}
	t.Mend.onEveryPage()
	return []move{clickOn(&browser.Control{Ref: ref, Name: t.Mend.Name}, targetPatience)}, nil
}

// onEveryPage drops what a pager's control has on one page only, such as "Page 1 of 9" beside it.
func (t *Target) onEveryPage() {
	t.Row = nil
	delete(t.Marks, hrefMark)
}

// amongPagers is among, for a control under a heading such as "Orders 21 to 40".
func (t *Target) amongPagers(elements []browser.Element) []browser.Element {
	target := *t
	target.Section = withoutNumbers(t.Section)
	elements = clone(elements)
	for _, element := range elements {
		if element.Meaning != nil {
			element.Meaning.Section = withoutNumbers(element.Meaning.Section)
		}
	}
	return target.among(elements)
}
