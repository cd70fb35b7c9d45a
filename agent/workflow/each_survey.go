package workflow

import (
	"cmp"
	"context"
	"time"

	"errand/agent/browser"
	"errand/internal/failure"
)

// maxSought is the most controls that the extension lists at once.
const maxSought = 500

// list is the list of an Each.
type list struct {
	turner
	each    Step
	example *Target
	onePage bool // a repeat around the Each turns the pages
}

// listOf takes an Each, and the place of the frame that holds it.
func (p *Player) listOf(each Step, frame int) *list {
	l := &list{each: each, example: p.current(each.Target)}
	l.turner = turner{Player: p, Turning: &Turning{}, step: each, sight: l.sightItems, rereads: true}
	if frame+1 < len(p.Stack) && l.example.Shape != "" {
		l.example.Shape = cmp.Or(p.Stack[frame+1].Items[0].Shape, l.example.Shape)
	}
	if frame > 0 && p.Stack[frame].Paging != nil {
		outer := p.Stack[frame-1]
		l.step = outer.Steps[outer.Index]
		l.onePage = !leavesPagesToEach(l.step)
	}
	return l
}

// leavesPagesToEach reports whether a Pages holds nothing but an Each, which then turns the pages itself. Turned after
// each page's items, a list that shrinks would slide its rows past the repeat.
func leavesPagesToEach(pages Step) bool {
	return pages.Do == Pages && pages.Limit == 0 && len(pages.Steps) == 1 && pages.Steps[0].Do == Each
}

// read waits for the page to have any control like the example.
func (l *list) read(ctx context.Context, patience time.Duration) (found listed, err error) {
	var page browser.Result
	_, err = poll(ctx, func(waited time.Duration) (bool, error) {
		page, err = l.seek(ctx, l.each, seekLike(l.example), waited)
		found = itemsLike(l.example, page.Elements)
		return len(found.like) > 0 || page.OK && waited >= patience, err
	})
	if err == nil && !page.OK {
		err = stop(noList, "address", l.Address)
	}
	if len(found.like) > 0 && l.example.Shape != "" { // an older shape is known only while its example is there
		l.example.Shape = meaningOf(found.like[0]).Shape
	}
	return found, err
}

// sightItems looks at the table around the items, which knows its pager.
func (l *list) sightItems(ctx context.Context) (sighting, error) {
	page, err := l.look(ctx, browser.Op{Seek: new(seekLike(l.example))})
	if err != nil {
		return sighting{}, err
	}
	like := browser.Extract{Page: l.Page}
	if found := itemsLike(l.example, page.Elements); len(found.like) > 0 {
		like.Ref = found.like[0].Ref
	}
	shown, err := l.sightTable(ctx, like)
	if err == nil && shown.table == nil {
		return l.sightPage(ctx)
	}
	return shown, err
}

// visit shows page after page to a function, until that says that it has enough.
func (l *list) visit(ctx context.Context, fromFirst bool, enough func(listed) bool) error {
	*l.Turning = Turning{}
	page, err := l.read(ctx, targetPatience)
	if err == nil && fromFirst && !l.onePage {
		if err := l.toFirst(ctx); err != nil {
			return err
		}
		page, err = l.read(ctx, 0)
	}
	for err == nil && !enough(page) && !l.onePage && len(l.Seen) < maxRounds {
		if turned, err := l.turn(ctx); !turned || err != nil {
			return err
		}
		page, err = l.read(ctx, 0)
	}
	return err
}

// surveyed is the items of an Each.
type surveyed struct {
	items   []*Target
	like    int  // how many there would be without the row texts
	beyond  bool // more are left out
	pages   int
	address string // of the first
}

func (s surveyed) inWords() *failure.Failure {
	return itemsToDo.New("count", len(s.items), "all", s.like, "names", namesOf(s.items))
}

// survey reads the whole list before anything is done to it.
func (p *Player) survey(ctx context.Context, each Step) (found surveyed, err error) {
	l := p.listOf(each, len(p.Stack)-1)
	limit := cmp.Or(each.Limit, maxRounds)
	earlier, shownBefore := map[string]bool{}, 0
	err = l.visit(ctx, true, func(page listed) bool {
		inPlace := l.Scrolled || len(page.like) > shownBefore
		var keys []string
		for _, element := range page.like {
			href := marksOf(element)[hrefMark]
			key := encode([]any{element.Name, href, meaningOf(element).Row})
			if earlier[key] && (inPlace || href != "") {
				continue
			}
			keys = append(keys, key)
			found.like++
			if l.example.inRow(element) {
				found.items = append(found.items, targetOf(element, nil))
			}
		}
		for _, key := range keys {
			earlier[key] = true
		}
		shownBefore = len(page.like)
		found.pages++
		found.address = cmp.Or(found.address, p.Address)
		found.beyond = len(found.items) > limit || len(page.like) >= maxSought
		return found.beyond
	})
	if stopped := asStop(err); stopped != nil && found.pages > 0 {
		err = stop(noneTouched, "cause", stopped.Failure)
	}
	found.items = found.items[:min(len(found.items), limit)]
	return found, err
}
