package workflow

import (
	"context"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tools"
)

// act takes a step through the gate and the journal. Its action is returned also when it failed.
func (p *Player) act(ctx context.Context, step Step, args any) (act.Action, error) {
	return p.actAs(ctx, p.id(), step, args)
}

// actAside does something on the way to a step, which is safe to do again after a restart.
func (p *Player) actAside(ctx context.Context, step Step, args any) (act.Action, error) {
	p.Loaded = Loaded{}
	return p.actAs(ctx, p.id()+"."+act.NewID(), step, args)
}

func (p *Player) actAs(ctx context.Context, id string, step Step, args any) (act.Action, error) {
	spec := step.Do.spec()
	tool, _ := p.Tools.Find(spec.tool)
	if spec.run != nil {
		tool.Run = func(ctx context.Context, call *tools.Call) (browser.Result, error) { return spec.run(ctx, call, step) }
	}
	request := act.Request{ID: id, Tool: exactly(tool), Arguments: encode(args), Mode: p.Mode, Round: p.round()}
	request.Sent = step.sentBefore()
	request.Verbatim = p.typesPageText(step)
	if p.Mend == nil {
		request.Granted = p.grantsFor(step)
		request.Consent = p.consentTo(step, id)
	}
	if p.Rehearsal != nil && id == p.id() { // and so is no turn of a page, which some lists do by POST
		login, _ := p.currentLogin()
		request.LogsIn = login != nil
		request.HoldsWrites = login == nil
	}
	session := p.Session
	if p.Unopened {
		session.UserWords = p.OpeningWords
	}
	action, err := p.Actor.Do(ctx, session, request)
	if action.Page != nil {
		p.Address = action.Page.URL
	}
	if err != nil || action.State == act.Done {
		return action, err
	}
	return action, &Stop{action.Why()}
}

// consentTo is nil for what a run does on the way to a step, which could be anything next time. Within a single run, an
// approval lasts only for the other items of a loop, and not in format 1.
func (p *Player) consentTo(step Step, id string) *act.Consent {
	carries := p.Definition.Format >= formulaFormat
	aside := step.Site == "" && step.Target == nil && (!carries || id != p.id())
	if aside || !p.Additions.lasts() && (!carries || !p.inLoop()) {
		return nil
	}
	return p.Additions.consentTo(step)
}

// exactly keeps a tool from picking an option that only comes close, which nobody would be there to notice.
func exactly(tool tools.Tool) tools.Tool {
	run := tool.Run
	tool.Run = func(ctx context.Context, call *tools.Call) (browser.Result, error) {
		exact := *call
		exact.Send = func(ctx context.Context, op browser.Op) (browser.Result, error) {
			if op.Select != nil {
				op.Select.Exact = true
			}
			if op.Fill != nil {
				op.Fill.Exact = true
			}
			return call.Send(ctx, op)
		}
		return run(ctx, &exact)
	}
	return tool
}

// goBack opens the address that the next step needs. It says no to a dialog that an earlier step has left open, and
// yes to the page's question whether to leave.
func (p *Player) goBack(ctx context.Context) error {
	open := func() (act.Action, error) { return p.actAside(ctx, Step{Do: Open}, tools.Args{"url": p.Goto}) }
	action, err := open()
	if action.Fault == browser.FaultDialog {
		if _, err := p.actAside(ctx, Step{Do: Dismiss}, tools.Args{"accept": false}); err != nil {
			return err
		}
		action, err = open()
	}
	if err == nil && action.Page != nil && action.Page.Dialog && !action.Navigated {
		_, err = p.actAside(ctx, Step{Do: Accept}, tools.Args{"accept": true})
	}
	if err == nil {
		p.Loaded = Loaded{Address: p.Goto}
		p.Goto = ""
		p.Unopened = false
	}
	return err
}

// regainTab opens a new tab for a run that goes on after its own was closed, and that has been given the user's.
func (p *Player) regainTab(ctx context.Context) error {
	if p.Session.TaskID == p.Session.ActionPrefix || p.Reopened != "" || p.Unopened || p.AtEnd() {
		return nil
	}
	tab, err := p.Actor.Look(ctx, p.Session, browser.Op{Inspect: &browser.Inspect{}})
	if err != nil || tab.Inspection == nil || tab.Inspection.Own || tab.Page == nil || samePage(tab.Page.URL, p.Address) {
		return err
	}
	before := p.Address
	_, err = p.actAside(ctx, Step{Do: OpenTab}, tools.Args{"url": p.Restart()})
	p.Address = before
	return err
}
