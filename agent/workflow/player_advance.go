package workflow

import (
	"context"
	"slices"

	"errand/agent/act"
)

// complete moves past a step that has worked.
func (p *Player) complete(ctx context.Context, w *watch) error {
	step, pending := w.step, *p.Pending
	if w.endsLogin {
		if err := p.setAccount(ctx, p.in(accountIn(w.login))); err != nil {
			return err
		}
	}
	if err := p.keepMend(ctx, step); err != nil {
		return err
	}
	if err := p.nameValue(ctx, step, w.action); err != nil {
		if asStop(err) != nil && pending.Harmless {
			p.Pending = nil
		}
		return err
	}
	if step.Do.spec().Output {
		p.Outputs = append(p.Outputs, w.action.ID)
	}
	sent := pending.Taken || w.tookEffect()
	if sent {
		p.noteConfirmed(pending.Submission)
	}
	for _, name := range w.downloads() {
		if !slices.Contains(p.Downloads, name) {
			p.Downloads = append(p.Downloads, name)
		}
	}
	p.Opener = ""
	if w.dialog != nil {
		p.Opener = w.action.ID
	}
	p.noteDone(p.outcomeAt(pending.Number), step)
	p.noteLoaded(w)
	p.advance(w)
	p.noteActed(sent, !pending.Harmless || len(w.downloads()) > 0)
	return nil
}

// nameValue leaves an extraction that pulls every page to be named once it has them all.
func (p *Player) nameValue(ctx context.Context, step Step, action act.Action) error {
	yields := step.Do.spec().yields
	if step.Do == Extract && !p.top().Implied {
		return p.nameRows(ctx, step, []string{action.ID})
	}
	if yields == nil {
		return nil
	}
	value, err := yields(p, ctx, step, action)
	if err != nil {
		return err
	}
	return p.setName(step.Name, value)
}

// advance goes to the next step, and moves the checkpoint past one that must not be done again.
func (p *Player) advance(w *watch) {
	step, pending := w.step, *p.Pending
	actsOnRow := p.definition().Format >= formulaFormat && len(pending.Requests) > 0
	picks := step.Do == Click && step.Target.varies() && !w.moved() && !actsOnRow
	p.Entered = p.Entered || step.Do.spec().enters && !step.answersDialog() || picks
	midForm := p.Entered && !w.endsForm()
	wroteByAddress := w.wroteByAddress()
	if !pending.Harmless {
		p.PageOnly = w.receipt != nil && len(w.receipt.Requests) == 0 && !w.action.Navigated
	}

	if step.Do == OpenTab || step.Do == SwitchTab {
		p.leaveTab(pending.Before)
	}
	switch {
	case w.endsForm():
		p.Typed = 0
	case step.Do.spec().enters || picks:
		p.Typed++
	}

	p.Pending = nil
	if step.Do == Open {
		p.Return = ""
	}
	p.Returned = false
	p.SkippedLogin = false
	p.Retries = 0
	p.Done++
	p.top().Index++
	switch {
	case w.endsLogin:
		p.headFor(w.effect)
		p.setCheckpoint(false)
	case pending.Taken:
		p.setCheckpoint(false)
	case !pending.Harmless:
		p.setCheckpoint(midForm)
		if wroteByAddress {
			p.Checkpoint.Address = pending.Before
			p.Wrote = p.Address
		}
	case step.commits() && w.action.Navigated && !p.Entered:
		p.setCheckpoint(false)
	}
	if w.addressCut && p.near(0).needsPage() {
		p.Checkpoint.PageLost = true
	}
}
