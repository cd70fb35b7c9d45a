package act

import (
	"context"
	"fmt"
	"slices"
	"time"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tools"
)

// guardedLife is how long an action's request is remembered, for what its page sends after the action has ended.
const guardedLife = 10 * time.Minute

// guardOf is nil for an action that gives a page no input.
func (a *attempt) guardOf() *browser.Guard {
	tool := a.request.Tool
	does, _ := tool.Behaviour(a.call.Args)
	if !tool.Acts || !tool.Risk.AtLeast(tools.Medium) || does.GoesTo != "" || does.History || does.ClosesTab {
		return nil
	}
	request := a.request
	request.MaybeSent = nil // which would keep its whole task in memory
	a.remember(request.ID, &request)
	a.remember(a.session.key(), &request)
	if a.request.HoldsWrites {
		return gate.GuardAgainstWrites()
	}
	passed := a.action.Concerns
	if a.verdict.Approval != nil && slices.Contains(passed, risk.Commit) { // the user has said yes to the page's question
		passed = append(slices.Clip(passed), risk.Remove)
	}
	return gate.GuardFor(passed)
}

func (a *Actor) remember(key string, request *Request) {
	a.guarded.Store(key, request)
	time.AfterFunc(guardedLife, func() { a.guarded.CompareAndDelete(key, request) })
}

// Guards reports whether a session has lately done an action whose requests may be held.
func (a *Actor) Guards(session Session) bool {
	_, known := a.guarded.Load(session.key())
	return known
}

// SettleHeld asks about any request that a session's actions have sent since they ended. Every action and look does
// that too, so it is for when none follows.
func (a *Actor) SettleHeld(ctx context.Context, session Session) error {
	if _, err := a.peek(ctx, session, browser.Op{Inspect: &browser.Inspect{}}); err != nil {
		return fmt.Errorf("settle held requests: %w", err)
	}
	return nil
}

// peek is for the gate: its result has not been screened. A request that it finds held is settled first, and if that
// is not sent, a task's result is the refusal.
func (a *Actor) peek(ctx context.Context, session Session, op browser.Op) (browser.Result, error) {
	for round := 0; ; round++ {
		result, err := a.deliver(ctx, session, &browser.Command{ID: NewID(), Once: op.Begin != nil, Op: op})
		if err != nil || len(result.Held) == 0 || session.hurried || op.Begin != nil || op.Receipt != nil || round == maxReleases {
			result.Held = nil
			return result, err
		}
		if err := a.settleLate(ctx, session, result); err != nil {
			return asResult(err)
		}
	}
}

// settleLate settles the requests of one action that has ended, and revises its row.
func (a *Actor) settleLate(ctx context.Context, session Session, found browser.Result) error {
	h, journalled, err := a.holdingOf(ctx, session, found.Held[0])
	if err != nil {
		return err
	}
	action := h.action
	result, err := h.settle(ctx, browser.Result{OK: true, Held: found.Held, Page: action.Page, Receipt: action.Receipt})
	if err != nil {
		return err
	}
	guard, err := a.Gate.Guard(ctx, session.asker())
	if err != nil {
		return err
	}
	if result.Receipt != nil {
		action.Receipt = result.Receipt.Without(guard.BansFrame)
	}
	if !result.OK {
		result.Receipt = action.Receipt
		action.take(result)
	}
	guard.Vault.RedactAll(action)
	if journalled {
		if err := a.Journal.SaveAction(context.WithoutCancel(ctx), action); err != nil {
			return err
		}
	}
	if session.Revised != nil {
		session.Revised(*action)
	}
	if result.Fault != browser.FaultBlocked || session.TaskID == "" {
		return nil
	}
	text := fmt.Sprintf("Not done, because an earlier step (%s) sent a request late. %s", action.Target, result.Text)
	return &tools.FailedError{Result: browser.Result{Fault: browser.FaultBlocked, Text: text, Reason: result.Reason}}
}

// holdingOf judges strictly where the action is forgotten, as after a restart.
func (a *Actor) holdingOf(ctx context.Context, session Session, held browser.Held) (_ *holding, journalled bool, _ error) {
	action, err := a.Journal.FindAction(ctx, session.OwnerID, held.Action)
	if err != nil {
		return nil, false, err
	}
	journalled = action != nil
	if !journalled {
		action = &Action{ID: held.Action, Footprint: &gate.Footprint{Page: gate.WithoutQuery(held.URL)}}
	}
	tool, _ := tools.Browser(nil).Find(action.Tool)
	request := Request{Tool: tool, Mode: gate.Supervised}
	if remembered, known := a.guarded.Load(held.Action); known {
		request = *remembered.(*Request)
	}
	return &holding{Actor: a, session: session, request: request, action: action}, journalled, nil
}
