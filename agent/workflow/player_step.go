package workflow

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"errand/agent/act"
	"errand/agent/browser"
)

// maxRetries is how often a target is sought anew after the page has redrawn or covered it. The step was not done then.
const maxRetries = 2

// errSkipped says that a step has turned out to need no action, and that the Progress has moved past it.
var errSkipped = errors.New("skipped")

// play does one step and finds out what came of it.
func (p *Player) play(ctx context.Context, step Step) error {
	loaded := p.Loaded
	args, err := p.arguments(ctx, step)
	if asStop(err) != nil {
		p.Loaded = loaded // the search has turned a list's pages at most
	}
	if errors.Is(err, errSkipped) {
		return nil
	}
	if err != nil {
		return err
	}
	if may, err := p.mayLogIn(ctx); !may {
		return err
	}
	p.begin(step)
	if !p.Pending.Harmless {
		if err := p.Host.Save(ctx); err != nil {
			p.Pending = nil
			return err
		}
	}
	action, err := p.act(ctx, step, args)
	if action.ID == "" && ctx.Err() != nil {
		begun, findErr := p.Actor.Journal.FindAction(context.WithoutCancel(ctx), p.Session.OwnerID, p.id())
		if begun == nil && findErr == nil {
			p.Pending = nil
		}
	}
	return p.settle(ctx, step, action, err)
}

func (p *Player) begin(step Step) {
	at := p.place()
	login, _ := p.currentLogin()
	p.Pending = &Pending{
		Submission: Submission{ActionID: p.id(), Number: at.number, Target: cmp.Or(at.step.Target, &Target{}).Name},
		Before:     p.Address, Harmless: login != nil || !step.maySend() || step.isPlainLink(),
	}
}

// adopt takes up an action that was journalled after the Progress was last saved.
func (p *Player) adopt(ctx context.Context) error {
	if p.Pending != nil || p.AtEnd() {
		return nil
	}
	begun, err := p.Actor.Journal.FindAction(ctx, p.Session.OwnerID, p.id())
	if begun == nil || err != nil {
		return err
	}
	step := p.near(0)
	switch {
	case p.Goto == "" && step.Do.spec().tool == begun.Tool:
		p.begin(step)
	case begun.State != act.Running && begun.State != act.Done:
		p.Serial++ // asking under that id again would only get the same failure
	}
	return nil
}

// resume goes on with the Pending step. It acts again only where the journal shows that nothing was done.
func (p *Player) resume(ctx context.Context) error {
	step := p.near(0)
	begun, err := p.Actor.Journal.FindAction(ctx, p.Session.OwnerID, p.Pending.ActionID)
	switch {
	case err != nil:
		return err
	case begun == nil && p.Session.TaskID == p.Session.ActionPrefix:
		p.Pending = nil
		return nil
	case begun == nil: // the journal of the task before may have been pruned, or restored from a backup
		begun = &act.Action{ID: p.Pending.ActionID, State: act.Unknown}
	case begun.State == act.Running && begun.TaskID == p.Session.TaskID:
		action, err := p.actAs(ctx, begun.ID, step, json.RawMessage(begun.Arguments))
		return p.settle(ctx, step, action, err)
	case begun.State == act.Running:
		begun.State = act.Unknown
	}
	w := p.watch(step, *begun)
	switch {
	case p.Pending.Taken:
		return p.complete(ctx, w)
	case !w.mayHaveActed(), p.Pending.Harmless && (begun.State != act.Done || p.Reopened != ""):
		p.Pending = nil
		return nil
	}
	w.stale = true
	return p.confirm(ctx, w)
}

// settle takes an action's result, and the error that came with it.
func (p *Player) settle(ctx context.Context, step Step, action act.Action, actErr error) error {
	if action.ID == "" {
		return actErr // the hub's own failure; the journal knows how far it came
	}
	w := p.watch(step, action)
	if !w.mayHaveActed() {
		p.Pending = nil
		redrawn := action.Fault == browser.FaultNotFound || action.Fault == browser.FaultNotReady
		if redrawn && step.Target != nil && p.Retries < maxRetries {
			p.Retries++
			return nil
		}
		return actErr
	}
	if actErr != nil && asStop(actErr) == nil {
		w.note()
		return actErr
	}
	return p.confirm(ctx, w)
}

// confirm waits for a step's outcome. A step that failed is never passed over: going on does it again from the
// checkpoint if the site took nothing, and otherwise only looks again.
func (p *Player) confirm(ctx context.Context, w *watch) error {
	known := p.Pending.Requests
	verdict, err := w.await(ctx)
	// The user has been asked to look at the site, so where the tab now is proves nothing.
	learnt := !slices.Equal(known, p.Pending.Requests) || len(w.effect.Shows) > 0
	if verdict.cause == nil && !learnt {
		verdict.cause = p.Pending.Doubt
	}
	switch {
	case err != nil:
		return err
	case verdict.cause == nil:
		return p.complete(ctx, w)
	case !verdict.untaken && !p.Pending.Harmless:
		if !w.isWaiting() {
			p.Pending.Doubt = verdict.cause
		}
		return stop(unconfirmed, "cause", verdict.cause)
	}
	p.Pending = nil
	p.Loaded = Loaded{}
	if w.loginPage && p.top().Login {
		p.Stack = p.Stack[:len(p.Stack)-1]
		return errLoggedOut
	}
	if w.loginPage && !w.step.OnLogin {
		return errLoggedOut
	}
	if verdict.untaken || !p.Checkpoint.MidForm {
		p.rewind()
	}
	return &Stop{verdict.cause}
}
