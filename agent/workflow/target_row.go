package workflow

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/internal/failure"
	"errand/internal/words"
)

var ticksLost = sentence(CodeFailed, "ticks_lost",
	"Its row is not on this page of the list, and turning the page would lose the boxes that are ticked. "+
		"Narrow the list to one page, or move the steps that use the ticks into the loop. Then run the workflow anew.")

// WouldLoseTicks reports whether a run has stopped at a row that it cannot reach without losing the ticks of others.
func WouldLoseTicks(reason *failure.Failure) bool { return ticksLost.Is(reason) }

// fieldReference matches one such as ${row.Subject} or ${row["Due date"]}.
var fieldReference = regexp.MustCompile(`\$\{[^}]*[\pL\pN_\])][.\[]`)

// isInChosenRow reports whether a condition, or a row that was extracted, says which row the target is in.
func (t *Target) isInChosenRow() bool {
	return t != nil && (t.Where != nil || slices.ContainsFunc(t.Row, fieldReference.MatchString))
}

// rowSearch looks for a target in the rows of a list, on any of its pages.
type rowSearch struct {
	turner
	target *Target
	byName bool // its name is the same in every row
	lists  browser.InRows
}

func (p *Player) searchRows(step Step) *rowSearch {
	s := &rowSearch{target: step.Target.mapTexts(p.in), byName: !strings.Contains(step.Target.Name, "${")}
	s.turner = turner{Player: p, Turning: &Turning{}, step: step, sight: s.sightList, rereads: true}
	walk(p.definition().Steps, func(other *Step) {
		if shape := tableLike(*other).Shape; other.Do == Extract && shape != "" {
			s.lists.Shapes = append(s.lists.Shapes, shape)
		}
	})
	return s
}

// locateInRow never mends: another control would be another row's.
func (p *Player) locateInRow(ctx context.Context, step Step) (int, error) {
	s := p.searchRows(step)
	if s.target.Where != nil {
		return s.locateWhere(ctx)
	}
	return s.locateBy(ctx, s.hasRowTexts)
}

// findInRows serves a target whose name alone is a cell of an extracted row, which may be on another page or cut short.
func (p *Player) findInRows(ctx context.Context, step Step) (int, error) {
	if !fieldReference.MatchString(step.Target.Name) {
		return 0, nil
	}
	s := p.searchRows(step)
	return s.locateBy(ctx, func(element browser.Element) bool { return isNamed(element, s.target.Name) })
}

// findInList serves a target that a value names among the rows of a list, which may have any pager and be on any page.
func (p *Player) findInList(ctx context.Context, step Step) (int, error) {
	if step.Do != Click || !step.Target.varies() || p.inEach() {
		return 0, nil
	}
	s := p.searchRows(step)
	alike, err := s.controls(ctx, 0)
	if err != nil || !slices.ContainsFunc(alike, func(other browser.Element) bool { return meaningOf(other).ListRow != nil }) {
		return 0, nil //nolint:nilerr // that the target is missing says more
	}
	shown, err := s.sight(ctx)
	if way := shown.way(); err != nil || way.Next == nil && way.Back == nil {
		return 0, err
	}
	ref, err := s.locateBy(ctx, s.target.means)
	if missed := asStop(err); missed != nil && missed.Code == CodeNoTarget {
		return 0, nil
	}
	return ref, err
}

// controls lists those of the target's kind, in whichever row.
func (s *rowSearch) controls(ctx context.Context, waited time.Duration) ([]browser.Element, error) {
	seek := browser.Seek{Role: s.target.Role, Naming: s.target.Naming, Shape: s.target.Shape, InRows: &s.lists}
	if s.byName && s.target.Name != "" {
		seek.Name = s.target.Name
		seek.Shape = ""
	}
	page, err := s.seek(ctx, s.step, seek, waited)
	if err == nil && page.OK && !page.InRows {
		err = stop(oldExtension)
	}
	return slices.DeleteFunc(page.Elements, func(element browser.Element) bool {
		meaning := meaningOf(element)
		otherName := seek.Name != "" && plain(element.Name) != plain(seek.Name) ||
			seek.Shape == "" && s.target.Name != "" && !s.byName && !isNamed(element, s.target.Name)
		otherFrame := s.target.Frame != "" && (!meaning.Framed || framePattern(element.FrameURL) != s.target.Frame)
		otherPart := s.target.Section != "" && !sameSection(withoutNumbers(meaning.Section), withoutNumbers(s.target.Section))
		return otherName || otherFrame || otherPart
	}), err
}

// sightList looks at the list of the likeliest control.
func (s *rowSearch) sightList(ctx context.Context) (sighting, error) {
	controls, err := s.controls(ctx, 0)
	if err != nil {
		return sighting{}, err
	}
	like := browser.Extract{Page: s.Page, Link: true, InRows: &s.lists}
	best := -1
	for _, element := range controls {
		if row := meaningOf(element).ListRow; row != nil && s.target.Where.likelihood(*row) > best {
			best = s.target.Where.likelihood(*row)
			like.Ref = element.Ref
		}
	}
	return s.sightTable(ctx, like)
}

// locateBy looks on the page that is shown, then on those after it, and then from the first.
func (s *rowSearch) locateBy(ctx context.Context, fits func(browser.Element) bool) (int, error) {
	var found []browser.Element
	look := func(waited time.Duration) (bool, error) {
		controls, err := s.controls(ctx, waited)
		found = slices.DeleteFunc(controls, func(element browser.Element) bool { return !fits(element) })
		return len(found) > 0, err
	}
	var way browser.Pager
	_, err := poll(ctx, func(waited time.Duration) (bool, error) {
		if there, err := look(waited); there || err != nil {
			return true, err
		}
		shown, err := s.sight(ctx)
		way = shown.way()
		paged := (way.Next != nil || way.Back != nil) && waited >= briefPatience
		return !way.Loading && (paged || waited >= s.patienceFor(s.step)), err
	})
	if err == nil && len(found) == 0 && (way.Next != nil || way.Back != nil || way.LastRow != 0) {
		err = s.onOtherPages(ctx, way, look)
	}
	if err != nil {
		return 0, err
	}
	return s.theOne(found)
}

func (s *rowSearch) onOtherPages(ctx context.Context, way browser.Pager, look func(time.Duration) (bool, error)) error {
	if s.step.Do == Fill && s.Entered && s.target.Role == "checkbox" && way.LastRow == 0 {
		return stop(ticksLost)
	}
	there := func() (bool, error) { return look(0) }
	*s.Turning = Turning{Page: way.Page}
	if found, err := s.onwards(ctx, there); found || err != nil || way.Back == nil {
		return err
	}
	if err := s.toFirst(ctx); err != nil {
		return err
	}
	_, err := s.onwards(ctx, there)
	return err
}

// onwards turns the pages until a function has had enough, and reports whether it has.
func (s *rowSearch) onwards(ctx context.Context, enough func() (bool, error)) (bool, error) {
	for len(s.Seen) < maxRounds {
		if done, err := enough(); done || err != nil {
			return done, err
		}
		if turned, err := s.turn(ctx); !turned || err != nil {
			return false, err
		}
	}
	return false, stop(pageStuck, "page", s.Page)
}

// hasRowTexts compares whole cells, with their counts and marks: "Report (2)" is another row than "Report (3)".
func (s *rowSearch) hasRowTexts(element browser.Element) bool {
	meaning := meaningOf(element)
	texts := slices.Concat(meaning.Row, []string{element.Name, meaning.Section})
	if meaning.ListRow != nil {
		texts = append(texts, meaning.ListRow.Cells...)
	}
	texts = mapped(texts, folded)
	wanted := slices.DeleteFunc(mapped(s.target.Row, folded), func(text string) bool { return text == "" })
	lacks := func(text string) bool { return !slices.Contains(texts, text) }
	lacksWords := func(part string) bool { return !words.Holds(strings.Join(texts, "\n"), part) }
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, lacks) && !slices.ContainsFunc(s.target.RowHas, lacksWords)
}

// theOne chooses among the controls of a single row. Those of several rows cannot be chosen from.
func (s *rowSearch) theOne(found []browser.Element) (int, error) {
	if len(found) == 0 {
		return 0, stop(notOnPage, "address", s.Address)
	}
	otherRow := func(element browser.Element) bool {
		return encode(meaningOf(element).ListRow) != encode(meaningOf(found[0]).ListRow)
	}
	named := slices.DeleteFunc(slices.Clone(found), func(element browser.Element) bool {
		return !isNamed(element, s.target.Name)
	})
	if len(named) > 0 && !slices.ContainsFunc(found, otherRow) {
		found = named
	}
	href := marksOf(found[0])[hrefMark]
	leadsElsewhere := func(element browser.Element) bool { return href == "" || element.Href != found[0].Href }
	if len(found) > 1 && slices.ContainsFunc(found, leadsElsewhere) {
		return 0, stop(ambiguous, "count", len(found))
	}
	return found[0].Ref, nil
}

// isNamed allows for a long name being cut short.
func isNamed(element browser.Element, name string) bool {
	own, wanted := folded(element.Name), folded(name)
	start, cut := strings.CutSuffix(element.Name, "…")
	return own == wanted || cut && len(start) > 40 && strings.HasPrefix(wanted, folded(start))
}
