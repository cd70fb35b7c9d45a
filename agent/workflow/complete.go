package workflow

import (
	"context"
	"slices"
)

// complete moves past a step that has worked.
func (p *Player) complete(ctx context.Context, w *watch) error {
	step, pending := w.step, *p.Pending
	if w.endsLogin {
		if err := p.setAccount(ctx, p.Values.in(accountIn(w.login))); err != nil {
			return err
		}
	}
	if err := p.keepMend(ctx, step); err != nil {
		return err
	}
	if step.Do.spec().Output {
		p.Outputs = append(p.Outputs, w.action.ID)
	}
	if pending.Taken || w.tookEffect() {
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
	p.advance(w)
	return nil
}

func (s Step) needsPage() bool { return s.Do != "" && !s.Do.spec().address }

// advance goes to the next step, and moves the checkpoint past one that must not be done again.
func (p *Player) advance(w *watch) {
	step, pending := w.step, *p.Pending
	picks := step.Do == Click && step.Target.varies() && !w.moved()
	p.Entered = p.Entered || step.Do.spec().enters && !step.answersDialog() || picks
	midForm := p.Entered && !w.endsForm()
	wroteByAddress := w.wroteByAddress()
	if !pending.Harmless {
		p.PageOnly = w.receipt != nil && len(w.receipt.Requests) == 0 && !w.action.Navigated
	}

	p.Pending = nil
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
		}
	case step.commits() && w.action.Navigated && !p.Entered:
		p.setCheckpoint(false)
	}
	if w.addressCut && p.near(0).needsPage() {
		p.Checkpoint.PageLost = true
	}
}
