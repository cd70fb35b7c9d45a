package workflow

import (
	"context"
	"slices"

	"errand/agent/workflow/pull"
	"errand/internal/failure"
)

// CodePartial is the error code of a run that has only some of a list's rows, or did only some of its items.
const CodePartial = "partial"

var (
	someRows     = sentence(CodePartial, "some_rows", "Only a part of the list was saved: {rows} rows. {cause}")
	someRowsOf   = sentence(CodePartial, "some_rows_of", "Only a part of the list was saved: {rows} of {total} rows. {cause}")
	noWayOn      = sentence(CodePartial, "no_way_on", "No way to the other rows was found. Record the workflow again with a click to the second page.")
	tooManyRows  = sentence(CodePartial, "too_many_rows", "One page has more rows than can be extracted at once. Narrow the list, or show it in pages.")
	dataMissing  = sentence(CodePartial, "data_missing", "The table is empty, and the site answered a request for data with error {status}.")
	listChanges  = sentence(CodePartial, "list_changes", "The list kept changing while it was read.")
	rowsSkipped  = sentence(CodePartial, "rows_skipped", "Scrolling passed over some rows.")
	pagesLimited = sentence(CodePartial, "pages_limited", "The step ends after page {limit}, and the list goes on. In the editor, remove that limit or say that it is enough.")
)

func onlyReads(steps []Step) bool {
	return !slices.ContainsFunc(flat(steps), func(step Step) bool {
		spec := step.Do.spec()
		return !step.Skip && (!spec.Passive || spec.Delivers || step.commits())
	})
}

// tally is how a pull stands against what its pages say.
type tally struct {
	pull.Joined
	total   int // zero if none is stated
	omitted int
	shrank  bool // rows may have slid back to a page that had been read
	changed bool
	partial bool // a list that draws only what is in view was not read to its end
	failed  int  // the error status that may have left it empty
}

// count tallies the first table of a pull.
func (p *Player) count(ctx context.Context, frame Frame) (tally, error) {
	_, tables, err := p.gather(ctx, p.Outputs[frame.Paging.From:])
	if err != nil || len(tables) == 0 || extractIn(frame.Steps) == nil {
		return tally{}, err
	}
	pages := tables[0]
	least, most := pull.Totals(pagesOf(pages))
	counted := tally{Joined: join(pages), total: least, changed: least != most, failed: pages[0].FailedStatus}
	for i, page := range pages {
		counted.omitted = max(counted.omitted, page.Omitted)
		counted.partial = counted.partial || page.Partial
		counted.shrank = counted.shrank || i > 0 && page.Total > 0 && page.Total < pages[i-1].Total
	}
	if counted.omitted > 0 {
		counted.total = max(counted.total, len(counted.Rows)+counted.omitted)
	}
	return counted, nil
}

// endPull leaves a repeat that has had its last page, if the rows add up. A list that moved is read once more.
func (p *Player) endPull(ctx context.Context) error {
	frame := p.top()
	counted, err := p.count(ctx, *frame)
	if err != nil {
		return err
	}
	short := len(counted.Rows) < counted.total
	moved := counted.shrank || counted.Doubtful > 0 || short && counted.omitted == 0
	switch {
	case moved && frame.Round > 0 && !frame.Paging.Again && onlyReads(frame.Steps) && p.canGoBack(ctx):
		p.Outputs = p.Outputs[:frame.Paging.From]
		frame.Paging.Again = true
		frame.Paging.Page = 0
		return nil
	case len(counted.Rows) == 0 && counted.failed != 0:
		return stop(dataMissing, "status", counted.failed)
	case counted.omitted > 0:
		return stop(tooManyRows)
	case counted.Gap, counted.partial:
		return stop(rowsSkipped)
	case counted.shrank, short && counted.changed:
		return stop(listChanges)
	case short:
		return stop(noWayOn)
	case counted.Doubtful > 0:
		p.note(equalRowsKept, "count", counted.Doubtful)
	}
	return p.leavePages(ctx)
}

func (p *Player) canGoBack(ctx context.Context) bool {
	paging := p.top().Paging
	shown, _ := p.pageTurner().sight(ctx) // a page that cannot be seen has no way back
	if shown.way().Back == nil && paging.Began != p.Address {
		p.Goto = paging.Began
	}
	return shown.way().Back != nil || p.Goto != ""
}

// endAtLimit fails where the limit leaves rows that the user has not said they can do without.
func (p *Player) endAtLimit(ctx context.Context, pages turner, limit int) error {
	shown, moves, err := pages.wayOn(ctx)
	if err != nil && asStop(err) == nil {
		return err
	}
	goesOn := err != nil || len(moves) > 0 && (moves[0].do == Click || pages.Scrolled) || shown.way().Page < shown.way().Pages
	switch {
	case goesOn && !pages.step.Enough:
		return stop(pagesLimited, "limit", limit)
	case goesOn:
		p.note(listGoesOn, "page", limit)
		return p.leavePages(ctx)
	case pages.step.Enough:
		return p.leavePages(ctx)
	case len(moves) > 0:
		turned, err := pages.turn(ctx)
		if turned {
			return stop(pagesLimited, "limit", limit)
		}
		if err != nil {
			return err
		}
	}
	return p.endPull(ctx)
}

// leavePages passes over steps that would turn the same pages again. After a lone extraction, the steps that follow
// get the page that they were recorded on.
func (p *Player) leavePages(ctx context.Context) error {
	frame, pages := *p.top(), p.pageTurner()
	if extract := extractIn(frame.Steps); extract != nil {
		if err := p.nameRows(ctx, *extract, p.Outputs[frame.Paging.From:]); err != nil {
			return err
		}
	}
	outer := &p.Stack[len(p.Stack)-2]
	later := outer.Steps[outer.Index+1:]
	needless := 0
	if extract := extractIn(frame.Steps); extract != nil && !pages.step.Enough {
		needless = taughtTurns(*extract, later, frame.Paging.Used)
	}
	switch {
	case !frame.Implied, needless > 0, onlyReads(later) && len(p.Stack) == 2:
	case p.Address != frame.Paging.Began:
		p.Goto = frame.Paging.Began
	case frame.Round > 0:
		turning := *pages.Turning
		if err := pages.toFirst(ctx); err != nil {
			*pages.Turning = turning
			return err
		}
	}
	outer.Index += needless
	p.leaveFrame()
	return nil
}

// ofValues are the error codes that say nothing of a list's rows.
var ofValues = []string{CodeBadValue, CodeCheckFailed}

// keepRows saves what a run has pulled when it stops short, and says how much that is. Going on pulls the list anew.
func (p *Player) keepRows(ctx context.Context, at place, cause *failure.Failure) (Output, error) {
	frame := *p.top()
	if frame.Paging != nil && len(p.Outputs) > frame.Paging.From && !slices.Contains(ofValues, cause.Code) {
		p.markPage()
		counted, err := p.count(ctx, frame)
		if err != nil {
			return Output{}, err
		}
		switch rows := len(counted.Rows); {
		case counted.total > rows:
			cause = someRowsOf.New("rows", rows, "total", counted.total, "cause", cause)
		case rows > 0:
			cause = someRows.New("rows", rows, "cause", cause)
		}
	}
	if cause.Code != CodePartial {
		return Output{}, at.stop(cause)
	}
	_, tables, err := p.gather(ctx, p.Outputs)
	var output Output
	for i := 0; err == nil && i < len(tables); i++ {
		var file string
		_, file, err = p.saveJoined(ctx, i, tables[i])
		output.Tables = append(output.Tables, file)
	}
	if err != nil {
		return Output{}, err
	}
	p.Serial++
	if frame.Paging != nil && onlyReads(frame.Steps) && !p.Checkpoint.MidForm {
		p.rewind()
	}
	return output, at.stop(cause)
}
