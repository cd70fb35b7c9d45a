package workflow

import (
	"cmp"
	"context"
	"slices"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/internal/failure"
	"errand/internal/wake"
)

// AnswerPatience is how long a request may go without an answer before its step counts as unconfirmed.
const AnswerPatience = 5 * time.Minute

const (
	wordsPatience  = 300 * time.Millisecond  // for what a page says of an answer
	regretPatience = 1500 * time.Millisecond // for an error that follows a page's "Saved"
	sendPatience   = 3 * time.Second         // for a request that follows a page's "Saved"
)

// watch gathers what has followed the Pending step.
type watch struct {
	p      *Player
	step   Step
	effect Effect // that is expected, with the run's values
	action act.Action
	before string // the address at which it was done

	login     []Step // that the step is part of
	endsLogin bool
	receiptOf string // the action whose receipt tells of it

	receipt   *browser.Receipt
	lines     []string // that have appeared, or that a search has found
	changed   bool
	holds     bool    // its field has its value
	dialog    *string // the question of an open one
	loginPage bool
	blind     *failure.Failure // why the page cannot be looked at
	withheld  *failure.Failure // why a request that it sent late was not let out

	addressCut bool // only a part is known of the address that it led to

	stale  bool          // the action's own result is not enough to go by
	looked bool          // the page has been looked at since
	waited bool          // a request had no answer at first
	calm   time.Duration // since the last answer
}

func (p *Player) watch(step Step, action act.Action) *watch {
	w := &watch{
		p: p, step: step, action: action, effect: *cmp.Or(step.Effect, &Effect{}), receiptOf: action.ID, before: p.Pending.Before,
		receipt: action.Receipt, lines: action.Lines.Appeared(), changed: action.Changed, stale: action.State != act.Done,
	}
	w.login, w.endsLogin = p.currentLogin()
	if action.Page != nil && action.Page.Dialog {
		w.dialog = &action.Page.Question
	}
	// A recording by hand sees no dialog, so its click holds the effect that the answer completes.
	opener := p.near(-1).Effect
	if step.answersDialog() && step.Effect == nil && opener != nil && !opener.Dialog && p.Opener != "" {
		w.effect = *opener
		w.receiptOf = p.Opener
		w.stale = true
	}
	w.effect.Shows = mapped(w.effect.Shows, p.in)
	if p.inEach() {
		w.effect.Shows = nil // they may speak of the item that it was recorded with
	}
	if p.Reopened != "" {
		w.blind = tabGone.New()
	}
	return w
}

func (p *Progress) inEach() bool {
	return slices.ContainsFunc(p.Stack, func(frame Frame) bool { return frame.Items != nil })
}

// await returns a verdict once it is final, or once the time is up. That time only runs while nothing is on its way.
func (w *watch) await(ctx context.Context) (verdict, error) {
	began := time.Now()
	answered, waiting := began, false
	defer func() { w.p.Session.Revised = nil }()
	w.p.Session.Revised = func(action act.Action) {
		began = time.Now() // the wait for the user does not count
		answered = began
		w.revise(action)
	}
	for pause := firstPoll; ; pause = min(pause*2, max(longestPoll, time.Since(began)/50)) {
		w.calm = time.Since(answered)
		if w.stale {
			if err := w.refresh(ctx); err != nil {
				return verdict{}, err
			}
		}
		if waiting || w.isWaiting() {
			answered = time.Now()
			waiting = w.isWaiting()
			w.calm = 0
			w.waited = true
		}
		if !waiting {
			pause = min(pause, longestPoll)
		}
		w.note()
		v := w.judge()
		if !v.open || w.calm >= targetPatience || time.Since(began) >= AnswerPatience {
			return v, nil
		}
		if w.stale {
			if err := wake.Sleep(ctx, pause, nil); err != nil {
				return v, err
			}
		}
		w.stale = true
	}
}

// revise takes in an action whose late request the gate has settled.
func (w *watch) revise(action act.Action) {
	w.calm = 0
	if action.ID == w.action.ID {
		w.receipt = action.Receipt
		w.action.Concerns = action.Concerns
	}
	if action.State == act.Blocked {
		w.withheld = action.Why()
	}
}

// note keeps the Pending step up to date, for whatever ends the run.
func (w *watch) note() {
	pending := w.p.Pending
	if requests := w.requests(); len(requests) > 0 {
		pending.Requests = requests
	}
	pending.Harmless = w.login != nil || len(pending.Requests) == 0 && pending.Doubt == nil && w.harmless()
}
