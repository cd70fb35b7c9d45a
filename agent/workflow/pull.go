package workflow

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"errand/agent/browser"
)

// Paging is the state of a repeat over the pages of a list.
type Paging struct {
	Turning
	Pull  int    `json:"pull"`            // names it in Progress.Pulled
	From  int    `json:"from"`            // its first output
	Began string `json:"began,omitempty"` // the address
	Again bool   `json:"again,omitempty"` // the list changed while it was read, so this is the second reading
}

// beginExtract pulls every page of a table, unless a repeat around the step turns them.
func (p *Player) beginExtract(ctx context.Context, step Step) error {
	if p.top().Implied || p.holder().Do == Pages && p.top().Round == 0 {
		return p.play(ctx, step)
	}
	if p.holder().Do == Pages {
		return p.play(ctx, onAnyPage(step))
	}
	p.pushPages([]Step{step})
	p.top().Implied = true
	return nil
}

// onAnyPage drops an extraction's target, since a control in a table is on one page only.
func onAnyPage(extract Step) Step {
	if extract.Target != nil && tableLike(extract).Columns != nil {
		extract.Target = nil
	}
	return extract
}

// holder returns the step that holds the current frame, or an empty one.
func (p *Progress) holder() Step {
	if len(p.Stack) < 2 || p.top().Login {
		return Step{}
	}
	outer := p.Stack[len(p.Stack)-2]
	return outer.Steps[outer.Index]
}

func (p *Player) beginPages(_ context.Context, step Step) error {
	p.pushPages(step.Steps)
	return nil
}

// pushPages starts at the frame's end, where the pages are turned.
func (p *Player) pushPages(steps []Step) {
	paging := &Paging{Pull: p.Serial + 1, From: len(p.Outputs)}
	p.Stack = append(p.Stack, Frame{Steps: clone(steps), Index: len(steps), Paging: paging})
}

func (p *Player) leaveFrame() {
	p.Stack = p.Stack[:len(p.Stack)-1]
	p.top().Index++
}

// extractIn returns the first step that extracts a table, or nil.
func extractIn(steps []Step) *Step {
	at := slices.IndexFunc(steps, func(step Step) bool { return step.Do == Extract && !step.Skip })
	if at < 0 {
		return nil
	}
	return &steps[at]
}

func (p *Player) pageTurner() turner {
	frame := p.top()
	sight := p.sightPage
	if extract := extractIn(frame.Steps); extract != nil {
		sight = func(ctx context.Context) (sighting, error) {
			like := tableLike(*extract)
			like.Page = frame.Paging.Page
			return p.sightTable(ctx, like)
		}
	}
	return turner{Player: p, Turning: &frame.Paging.Turning, step: p.holder(), sight: sight, rereads: onlyReads(frame.Steps)}
}

// endPage goes to the first page, or to the next, or leaves the repeat.
func (p *Player) endPage(ctx context.Context) error {
	frame, repeat := p.top(), p.holder()
	if frame.Paging == nil { // an older hub began it
		frame.Paging = &Paging{Pull: p.Serial + 1, Turning: Turning{Page: frame.Round + 1, Seen: frame.Seen}}
	}
	if frame.Paging.Page == 0 {
		return p.firstPage(ctx, repeat)
	}
	if leavesPagesToEach(repeat) {
		p.leaveFrame()
		return nil
	}
	p.markPage()
	pages := p.pageTurner()
	var err error
	if pages.swept, err = p.hasSwept(ctx); err != nil {
		return err
	}
	if limit := roundsOf(repeat); frame.Round+1 >= limit {
		return p.endAtLimit(ctx, pages, limit)
	}
	turned, err := pages.turn(ctx)
	if err != nil {
		return err
	}
	if !turned {
		return p.endPull(ctx)
	}
	frame.Index = 0
	frame.Round++
	if frame.Implied {
		frame.Steps[0] = onAnyPage(frame.Steps[0])
	}
	return nil
}

// hasSwept reports whether the page's extraction has scrolled through its list, which leaves no rows to scroll to.
func (p *Player) hasSwept(ctx context.Context) (bool, error) {
	frame := p.top()
	if !onlyReads(frame.Steps) {
		return false, nil
	}
	latest := p.Outputs[max(frame.Paging.From, len(p.Outputs)-len(frame.Steps)):]
	_, tables, err := p.gather(ctx, latest)
	if err != nil || len(tables) == 0 {
		return false, err
	}
	return tables[0][len(tables[0])-1].Swept, nil
}

// roundsOf overlooks the limit that older hubs gave to a pager of numbers, whose page 2 they took for "Next".
func roundsOf(repeat Step) int {
	if repeat.Do == Pages && repeat.Target.isPageNumber() && !repeat.Enough {
		return maxRounds
	}
	return cmp.Or(repeat.Limit, maxRounds)
}

func (p *Player) firstPage(ctx context.Context, repeat Step) error {
	frame := p.top()
	extract := extractIn(frame.Steps)
	if extract != nil && frame.Steps[0].Do == Extract {
		if err := p.learnTable(ctx, extract); err != nil {
			return err
		}
	}
	frame.Paging.Began = cmp.Or(frame.Paging.Began, p.Address)
	if repeat.Enough && p.isOnChosenPage() {
		frame.Paging.Page = 1
	} else if err := p.pageTurner().toFirst(ctx); err != nil {
		return err
	}
	frame.Index = 0
	frame.Round = 0
	return nil
}

var pageInAddress = regexp.MustCompile(`[?&/_](p|pg|paged?|pagina|offset|start)[=/]\d`)

// isOnChosenPage reports whether the workflow itself has gone to a page of the list.
func (p *Progress) isOnChosenPage() bool {
	outer := p.Stack[len(p.Stack)-2]
	before := outer.Steps[max(outer.Index-1, 0)]
	turned := before.Do == Click && (before.Target.isPageNumber() || readsAsNext(before.Target))
	return turned || pageInAddress.MatchString(p.Address)
}

// learnTable waits for a step's table, and notes its looks, by which it is known on every page.
func (p *Player) learnTable(ctx context.Context, extract *Step) error {
	shown, err := p.findTable(ctx, *extract)
	if err != nil || shown.pager == nil {
		return err
	}
	recorded := cmp.Or(extract.Effect, &Effect{})
	extract.Effect = &Effect{Columns: shown.table.Columns, Shape: shown.table.Shape, Title: recorded.Title, Places: recorded.Places}
	extract.Target = nil
	return nil
}

// findTable goes by the step's target where the page has it, and else by its columns.
func (p *Player) findTable(ctx context.Context, extract Step) (sighting, error) {
	if extract.Target == nil {
		return p.awaitTable(ctx, extract)
	}
	element, _, err := p.await(ctx, extract, p.current(extract.Target))
	if err == nil {
		return p.sightTable(ctx, browser.Extract{Ref: element.Ref})
	}
	if asStop(err) != nil && tableLike(extract).Columns != nil {
		return p.awaitTable(ctx, onAnyPage(extract))
	}
	return sighting{}, err
}

// markPage notes that the outputs of this round are pages of the pull.
func (p *Player) markPage() {
	paging := p.top().Paging
	with := cmp.Or(extractIn(p.top().Steps), &Step{}).With
	for _, id := range p.Outputs[paging.From:] {
		if _, marked := p.Pulled[id]; !marked {
			p.Pulled = withEntry(p.Pulled, id, Pulled{Pull: paging.Pull, Scrolled: paging.Scrolled, With: with})
		}
	}
}
