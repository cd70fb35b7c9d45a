package act

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
)

const (
	// maxReleases bounds the rounds with a page that never stops sending. What is left waits for the next command.
	maxReleases = 25
	dropTimeout = 2 * time.Second
)

// holding is an action that has been done, and whose requests the browser holds back.
type holding struct {
	*Actor
	session Session
	request Request // that asked for the action
	action  *Action
	retell  bool // its result has not been taken in yet

	guard *browser.Guard // for the rest of what it sends, once that has changed
	sent  bool           // something of it has left, or may have
}

func heldOf(actionID string, held []browser.Held) []browser.Held {
	return slices.DeleteFunc(slices.Clone(held), func(request browser.Held) bool { return request.Action != actionID })
}

// settle has the held requests of a result judged, and then sent or dropped. It returns the action's result as it is
// after that. With an error, none has been sent that was still held.
func (h *holding) settle(ctx context.Context, result browser.Result) (browser.Result, error) {
	for range maxReleases {
		held := heldOf(h.action.ID, result.Held)
		if len(held) == 0 {
			break
		}
		h.sent = h.sent || len(result.Receipt.Sent()) > 0
		if err := h.pass(ctx, held); err != nil {
			return h.drop(ctx, held, result, err)
		}
		var err error
		result, err = h.send(ctx, held, result)
		if err != nil {
			return result, err
		}
	}
	return result, nil
}

// pass returns a refusal unless the requests may leave.
func (h *holding) pass(ctx context.Context, held []browser.Held) error {
	if h.session.ReadOnly || h.request.HoldsWrites { // the latter also once its task has ended
		return gate.WouldChange()
	}
	guard, err := h.Gate.Guard(ctx, h.session.asker())
	if err != nil {
		return err
	}
	action, request := h.action, h.request
	verdict, err := guard.JudgeHeld(ctx, gate.Sending{
		Tool: request.Tool, Target: action.Target, Address: cmp.Or(action.Footprint, &gate.Footprint{}).Page,
		Mode: request.Mode, Passed: action.Concerns, Granted: request.Granted, Round: request.Round, Requests: held,
	})
	if err != nil {
		return err
	}
	if verdict.Risk.AtLeast(action.Risk) {
		action.Risk = verdict.Risk
	}
	if verdict.Approval != nil {
		err = h.ask(ctx, guard, *verdict.Approval, held)
	}
	if len(verdict.Concerns) > 0 {
		action.Concerns = slices.Concat(action.Concerns, verdict.Concerns)
		h.guard = gate.GuardFor(action.Concerns)
	}
	return err
}

func (h *holding) ask(ctx context.Context, guard *gate.Guard, approval ask.Approval, held []browser.Held) error {
	if _, err := h.deliver(ctx, h.session, releasing(held, browser.Release{Fate: browser.Keep})); err != nil {
		return err
	}
	waited := false
	err := h.request.ask(ctx, guard, approval, func(pending ask.Approval) error {
		waited = true
		return h.session.Waiting(ctx, &pending)
	})
	if waited && (ctx.Err() == nil || h.session.TaskID == "") {
		return cmp.Or(h.session.Waiting(ctx, nil), err)
	}
	return err
}

// releasing is safe to repeat: the browser sends a held request at most once.
func releasing(held []browser.Held, release browser.Release) *browser.Command {
	for _, request := range held {
		release.IDs = append(release.IDs, request.ID)
	}
	return &browser.Command{ID: NewID(), Op: browser.Op{Release: &release}}
}

// send keeps what the first result says of the action itself, such as a field that took no value.
func (h *holding) send(ctx context.Context, held []browser.Held, first browser.Result) (browser.Result, error) {
	command := releasing(held, browser.Release{Fate: browser.Send, Retell: h.retell, Then: h.guard})
	result, err := h.deliver(ctx, h.session, command)
	surelyGone := result.Fault == browser.FaultStopped && result.Receipt != nil ||
		!command.Repeat && (result.Fault == browser.FaultStopped || result.Fault == browser.FaultNoTab)
	switch {
	case err != nil && !command.Repeat:
		return h.drop(ctx, held, first, err)
	case surelyGone:
		return unsent(gate.RequestLost(), first, result.Receipt)
	}
	h.sent = true
	switch {
	case err != nil:
		return result, err
	case !result.OK && result.Receipt == nil:
		return interruption(ctx, nil, true), nil
	case result.OK && slices.Contains([]browser.Fault{browser.FaultFill, browser.FaultNotFound}, first.Fault):
		result.OK = false
		result.Fault = first.Fault
		result.Problem = first.Problem
	}
	result.Chosen = first.Chosen
	return result, nil
}

// drop waits for no browser: one that is away goes on holding, until its task ends or the hub is asked again.
func (h *holding) drop(ctx context.Context, held []browser.Held, first browser.Result, cause error) (browser.Result, error) {
	if h.session.TaskID != "" && (errors.Is(context.Cause(ctx), browser.ErrSuspended) || h.Journal.Outage(cause) != nil) {
		return first, cause // the task will come back to it
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), dropTimeout)
	defer cancel()
	dropped, _ := h.deliver(ctx, h.session.WithoutWaiting(), releasing(held, browser.Release{Fate: browser.Drop}))
	if refusal, refused := errors.AsType[*tools.FailedError](cause); refused {
		refusal.Result.Text += " Its request was not sent, whatever the page now shows."
	}
	return unsent(cause, first, dropped.Receipt)
}

// unsent makes a refusal the action's result, with what else it has sent. What the page says of a request that never
// left is no word of the site's.
func unsent(cause error, first browser.Result, receipt *browser.Receipt) (browser.Result, error) {
	result, err := asResult(cause)
	result.Page = first.Page
	result.Receipt = &browser.Receipt{Requests: cmp.Or(receipt, first.Receipt).Sent()}
	result.Changed = len(result.Receipt.Requests) > 0
	return result, err
}
