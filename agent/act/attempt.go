package act

import (
	"context"
	"slices"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
)

const maxRedirects = 10

// attempt is an action on its way. A tool reaches the browser only through its look and its send.
type attempt struct {
	*Actor
	session Session
	request Request
	action  *Action
	call    *tools.Call
	guard   *gate.Guard
	verdict gate.Verdict

	resumed  bool // its intent was journalled before a restart, so it has passed the gate
	counted  bool // against the limits
	inFlight bool // it may have reached the browser, and no result has been taken in
}

func (a *attempt) run(ctx context.Context) (result browser.Result, err error) {
	a.call.Args, err = a.request.Tool.Parse(a.request.Arguments)
	if err != nil {
		return result, err
	}
	if !a.resumed {
		err = a.pass(ctx)
		a.action.Targets = slices.Clone(a.call.Targets)
		a.action.Elements = slices.Clone(a.call.Elements)
		a.action.Target = describeTarget(a.call)
		if err != nil {
			return result, err
		}
		a.guard.Vault.RedactAll(a.action)
		if err := a.Journal.SaveAction(ctx, a.action); err != nil {
			return result, err
		}
	}
	result, err = a.request.Tool.Run(ctx, a.call)
	if a.request.Tool.Acts {
		a.leads.Store(a.session.key(), a.verdict.Lead.After(result))
	}
	if err != nil || result.Redirect == "" {
		return result, err
	}
	return a.follow(ctx, result.Redirect)
}

func (a *attempt) look(ctx context.Context, op browser.Op) (browser.Result, error) {
	if err := a.mayPicture(ctx, a.session, a.guard, op); err != nil {
		return browser.Result{}, err
	}
	result, err := a.peek(ctx, a.session, op)
	if err != nil || op.Inspect != nil {
		return result, err
	}
	return a.screen(ctx, op, result)
}

func (a *attempt) send(ctx context.Context, op browser.Op) (result browser.Result, err error) {
	if err := a.mayPicture(ctx, a.session, a.guard, op); err != nil {
		return result, err
	}
	if op.Fill != nil {
		op.Fill, err = a.withSecrets(ctx, *op.Fill)
		if err != nil {
			return result, err
		}
	}
	command := browser.Command{
		ID: a.request.ID, Once: a.request.Tool.Acts, Repeat: a.resumed, Op: op,
		Paced: a.verdict.Paced, Fenced: a.verdict.Fenced || a.resumed, Guard: a.guardOf(),
	}
	result, err = a.deliver(ctx, a.session, &command)
	a.inFlight = command.Once && (command.Repeat || err == nil)
	if err == nil && len(result.Held) > 0 {
		result, err = a.settleHeld(ctx, result)
	}
	if err != nil {
		return result, err
	}
	return a.screen(ctx, op, result)
}

// settleHeld settles the action's own requests. An earlier action's are left to the next command, unless this only read.
func (a *attempt) settleHeld(ctx context.Context, result browser.Result) (_ browser.Result, err error) {
	if a.request.Tool.Acts {
		h := &holding{Actor: a.Actor, session: a.session, request: a.request, action: a.action, retell: true}
		result, err = h.settle(ctx, result)
		a.inFlight = h.sent || err == nil
	} else {
		err = a.settleLate(ctx, a.session, result)
	}
	result.Held = nil
	return result, err
}

func (a *attempt) screen(ctx context.Context, op browser.Op, result browser.Result) (browser.Result, error) {
	if !a.counted && result.Page != nil {
		if err := a.guard.CountReading(ctx, result.Page.URL); err != nil {
			return browser.Result{}, err
		}
		a.counted = true
	}
	return a.guard.Screen(ctx, op, result)
}

// withSecrets is the one place where the value of a secret leaves the hub.
func (a *attempt) withSecrets(ctx context.Context, fill browser.Fill) (_ *browser.Fill, err error) {
	fill.Fields = slices.Clone(fill.Fields)
	for i, field := range fill.Fields {
		var element browser.Element
		if at := slices.IndexFunc(a.call.Elements, func(e browser.Element) bool { return e.Ref == field.Ref }); at >= 0 {
			element = a.call.Elements[at]
		}
		fill.Fields[i].Value, err = a.guard.Reveal(ctx, field.Value, element)
		if err != nil {
			return nil, err
		}
	}
	return &fill, nil
}

// follow goes where a redirect that the browser held back leads, as an action of its own.
func (a *attempt) follow(ctx context.Context, address string) (browser.Result, error) {
	if a.request.redirects == maxRedirects {
		return browser.Failure(browser.FaultNavigation, "The address redirects too often."), nil
	}
	navigate, _ := tools.Browser(nil).Find(tools.Navigate)
	next, err := a.do(ctx, a.session, Request{
		ID: a.request.ID + ".on", Tool: navigate, Arguments: tools.ToAddress(address), Mode: a.request.Mode, Granted: a.request.Granted,
		offered: !a.verdict.Written && !a.resumed, redirects: a.request.redirects + 1,
	})
	return next.result(), err
}
