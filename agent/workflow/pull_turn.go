package workflow

import (
	"context"
	"slices"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tools"
)

const (
	briefPatience   = 500 * time.Millisecond // for a pager that is drawn after its rows
	quietPatience   = 2 * time.Second        // for rows that nothing has promised
	loadingPatience = time.Minute
)

var (
	pageRefused = sentence(CodeFailed, "page_refused", "The site answered with error {status} when asked for more of the list.")
	pageCutOff  = sentence(CodeFailed, "page_cut_off", "The site did not answer when asked for more of the list.")
	pageGone    = sentence(CodeNoTarget, "page_gone", "After page {page}, the list was no longer shown.")
	pageStuck   = sentence(CodeNoEffect, "page_stuck", "The list goes on after page {page}, but its next page could not be reached.")
	notFirst    = sentence(CodeNoEffect, "not_first", "The list shows page {page}, and its first page could not be reached.")
)

// Turning is how far the pages of a list have been turned.
type Turning struct {
	Page     int      `json:"page,omitempty"` // from 1, once the first has been reached
	Seen     []string `json:"seen,omitempty"` // a digest of each page that has been left
	Rows     int      `json:"rows,omitempty"` // that the page had before it was read
	Asked    bool     `json:"asked,omitempty"`
	Scrolled bool     `json:"scrolled,omitempty"` // to the page that is shown
	Used     string   `json:"used,omitempty"`     // the name of the control that led to it
}

// turner turns the pages of a list. That changes nothing on a site, so each move may be made again after a restart.
type turner struct {
	*Player
	*Turning
	step    Step // whose target, if it is a Pages, was seen to lead to the next page
	sight   func(context.Context) (sighting, error)
	rereads bool // a page may be gone over twice, since nothing is done to it
	swept   bool // the extraction has scrolled through all of the page's rows
}

// move is a click or a scroll.
type move struct {
	do       Kind
	args     tools.Args
	name     string
	patience time.Duration
}

func clickOn(control *browser.Control, patience time.Duration) move {
	return move{Click, tools.Args{"ref": control.Ref}, control.Name, patience}
}

// toFirst goes back to the first page, since an application may open a list where it was left.
func (t turner) toFirst(ctx context.Context) error {
	*t.Turning = Turning{}
	shown, err := t.sight(ctx)
	for fresh := true; err == nil && fresh && t.mayUse(shown, shown.way().Back) && len(t.Seen) < maxRounds; {
		t.Seen = append(t.Seen, shown.digest)
		patience := quietPatience
		if shown.way().Page > 1 {
			patience = targetPatience
		}
		shown, fresh, err = t.make(ctx, clickOn(shown.pager.Back, patience), shown)
	}
	if err == nil && shown.way().Page > 1 {
		err = stop(notFirst, "page", shown.pager.Page)
	}
	if err == nil {
		*t.Turning = Turning{Page: 1, Rows: shown.rows}
	}
	return err
}

// turn reports whether it has brought rows that were not seen before.
func (t turner) turn(ctx context.Context) (bool, error) {
	before, moves, err := t.wayOn(ctx)
	if err != nil {
		return false, err
	}
	if t.Asked && before.rows > 0 && !slices.Contains(t.Seen, before.digest) {
		return t.turned(ctx, before)
	}
	if t.rereads && !t.swept && before.table != nil && t.Rows > 0 && before.rows > t.Rows { // it has grown by itself
		t.Rows = before.rows
		t.Scrolled = true
		return true, nil
	}
	t.Seen = append(t.Seen, before.digest)
	for _, next := range moves {
		t.Asked = true
		t.Scrolled = next.do == Scroll
		t.Used = next.name
		if err := t.Host.Save(ctx); err != nil {
			return false, err
		}
		after, fresh, err := t.make(ctx, next, before)
		switch {
		case err != nil:
			return false, err
		case fresh && before.way().Page > 0 && after.way().Page > before.way().Page+1:
			return false, stop(pageStuck, "page", t.Page)
		case fresh:
			return t.turned(ctx, after)
		case t.swept && before.table != nil && before.table.Total == 0: // rows may have been added out of view
			return false, stop(pageStuck, "page", t.Page)
		case next.do == Click:
			t.note(noNewPage, "page", t.Page, "name", next.name)
		}
	}
	t.Asked = false
	t.Mend = nil
	if before.way().Page > 0 && before.pager.Page < before.pager.Pages {
		return false, stop(pageStuck, "page", t.Page)
	}
	return false, nil
}

func (t turner) turned(ctx context.Context, shown sighting) (bool, error) {
	t.Rows = shown.rows
	t.Asked = false
	t.Page++
	return true, t.keepMend(ctx, t.step)
}

// make makes a move, and waits for rows that were not seen before. A page's number often changes before its rows do.
func (t turner) make(ctx context.Context, next move, before sighting) (after sighting, fresh bool, err error) {
	action, err := t.actAside(ctx, Step{Do: next.do}, next.args)
	if err != nil {
		return before, false, err
	}
	for began, waiting := time.Now(), true; waiting; {
		_, err = poll(ctx, func(time.Duration) (_ bool, err error) {
			after, err = t.sight(ctx)
			loadedNext := action.Navigated && before.way().Page > 0 && after.way().Page == before.way().Page+1
			fresh = after.rows > 0 && (loadedNext || !slices.Contains(t.Seen, after.digest))
			waiting = !fresh && (time.Since(began) < next.patience || after.way().Loading && time.Since(began) < loadingPatience)
			return !waiting, err
		})
		if err != nil {
			return after, false, err
		}
	}
	if fresh {
		return after, true, nil
	}
	return after, false, t.whyNot(ctx, action, after)
}

// whyNot tells a move that failed from one that met the end of its list.
func (t turner) whyNot(ctx context.Context, action act.Action, after sighting) error {
	if _, err := t.seek(ctx, t.step, browser.Seek{}, loginPatience); err != nil {
		return err
	}
	now, err := t.Actor.Look(ctx, t.Session, browser.Op{Receipt: &browser.ReceiptOf{Action: action.ID}})
	if err != nil {
		return err
	}
	receipt := now.Receipt
	if receipt == nil {
		receipt = action.Receipt
	}
	if receipt != nil {
		for _, request := range slices.Concat(receipt.FailedReads, receipt.Requests) {
			if request.Refused() {
				return stop(pageRefused, "status", request.Status)
			}
			if request.State != browser.RequestAnswered {
				return stop(pageCutOff)
			}
		}
	}
	switch said := receipt.Errors(); {
	case after.way().Loading:
		return stop(pageCutOff)
	case after.digest == "":
		return stop(pageGone, "page", max(t.Page, 1))
	case len(said) > 0, receipt == nil && !action.Changed && action.Tool == tools.Click:
		return stop(pageStuck, "page", max(t.Page, 1))
	}
	return nil
}
