package act

import (
	"context"
	"slices"
	"time"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
)

const (
	maxApprovals = 3 // of one action, on a page that changes it during every wait
	markTimeout  = 2 * time.Second
)

// pass resolves the action and takes it through the gate. After a wait it starts again, with the page and the rules as
// they then are, so an approval lets through only the very action that was shown.
func (a *attempt) pass(ctx context.Context) (err error) {
	tool := a.request.Tool
	if err := a.request.Mode.Permits(tool); err != nil {
		return err
	}
	if tool.Targets != nil {
		a.call.Targets, err = tool.Targets(ctx, a.call)
		if err != nil {
			return err
		}
	}
	if len(a.call.Targets) == 0 && tool.OnlyLooks() {
		return nil // it only looks, and what it sees is screened
	}
	for asked := 0; ; asked++ {
		intent, err := a.resolve(ctx)
		if err != nil {
			return err
		}
		a.action.Site = siteOf(intent)
		a.action.Footprint = a.guard.FootprintOf(intent)
		a.verdict, err = a.judge(ctx, intent)
		a.action.Risk = a.verdict.Risk
		a.action.Concerns = a.verdict.Concerns
		if err != nil {
			return err
		}
		if a.verdict.Approval == nil {
			break
		}
		waited, err := a.ask(ctx, asked == maxApprovals)
		if err != nil {
			return err
		}
		if !waited {
			break
		}
		a.guard, err = a.gateFor(ctx, a.session, a.request)
		if err != nil {
			return err
		}
	}
	if err := a.guard.Pass(ctx, a.verdict); err != nil {
		return err
	}
	a.counted = true
	return a.pause(ctx)
}

func (a *attempt) judge(ctx context.Context, intent gate.Intent) (gate.Verdict, error) {
	if a.session.ReadOnly {
		return a.guard.JudgeReadOnly(ctx, intent, a.request.LogsIn)
	}
	if at := a.action.Footprint; at != nil && a.request.MaybeSent != nil && a.request.MaybeSent(*at) {
		return a.guard.JudgeResend(ctx, intent)
	}
	return a.guard.Judge(ctx, intent)
}

// resolve finds the action's elements, or else the tab that it concerns.
func (a *attempt) resolve(ctx context.Context) (gate.Intent, error) {
	call := a.call
	intent := gate.Intent{Tool: a.request.Tool, Mode: a.request.Mode, Call: call, Granted: a.request.Granted, Offered: a.request.offered}
	intent.Round = a.request.Round
	intent.Sent = a.request.Sent
	if lead, known := a.leads.Load(a.session.key()); known {
		intent.Lead = lead.(gate.Lead)
	}
	if does, _ := intent.Tool.Behaviour(call.Args); does.GoesTo != "" {
		return intent, nil // it is judged by where it goes
	}
	op := browser.Op{Resolve: &browser.Resolve{Targets: call.Targets, Meaning: a.session.Recorded}}
	if len(call.Targets) == 0 {
		op = browser.Op{Inspect: &browser.Inspect{Tab: call.Args.Int("tab")}}
	}
	found, err := a.peek(ctx, a.session, op)
	switch {
	case err != nil:
		return intent, err
	case !found.OK:
		return intent, screened(ctx, a.guard, found)
	case len(found.Elements) != len(call.Targets):
		return intent, tools.Fail(browser.FaultOther, "The browser found %d elements for %d targets.", len(found.Elements), len(call.Targets))
	}
	intent.Elements = found.Elements
	if found.Page != nil {
		intent.Page = *found.Page
	}
	if found.Inspection != nil {
		intent.Tab = *found.Inspection
	}
	call.Elements = slices.Clone(found.Elements)
	for i := range call.Elements {
		call.Elements[i].Setting = nil // the form's values are for the gate alone
	}
	return intent, nil
}

// ask gets the verdict's approval, with the element marked on the page meanwhile. An answer that was there already,
// as on the round after a wait, needs no wait.
func (a *attempt) ask(ctx context.Context, last bool) (waited bool, err error) {
	err = a.request.ask(ctx, a.guard, *a.verdict.Approval, func(pending ask.Approval) error {
		if last {
			return tools.Fail(browser.FaultBlocked, "Blocked: the page changed this action each time that the user approved it.")
		}
		waited = true
		a.mark(ctx, a.call.Ref())
		return a.session.Waiting(ctx, &pending)
	})
	if !waited {
		return false, err
	}
	a.mark(ctx, 0)
	if ctx.Err() == nil || a.session.TaskID == "" {
		if err := a.session.Waiting(ctx, nil); err != nil {
			return true, err
		}
	}
	return true, err
}

// mark is a courtesy: the question stands without it, and it waits for no browser.
func (a *attempt) mark(ctx context.Context, ref int) {
	if len(a.call.Elements) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), markTimeout)
	defer cancel()
	_, _ = a.peek(ctx, a.session.WithoutWaiting(), browser.Op{Mark: &browser.On{Ref: ref}})
}
