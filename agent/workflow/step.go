package workflow

import (
	"context"
	"encoding/json"
	"errors"

	"errand/agent/act"
	"errand/agent/browser"
)

// maxRetries is how often a step is aimed anew after the page has redrawn or covered its target. It was not done then.
const maxRetries = 2

// errSkipped says that a step has turned out to need no action, and that the Progress has moved past it.
var errSkipped = errors.New("skipped")

// play does one step and checks its effect.
func (p *Player) play(ctx context.Context, step Step) error {
	before := p.Address
	action, err := p.perform(ctx, step)
	switch notDone := action.Fault == browser.FaultNotFound || action.Fault == browser.FaultNotReady; {
	case errors.Is(err, errSkipped):
		return nil
	case notDone && step.Target != nil && p.Retries < maxRetries:
		p.Retries++
		return nil
	case action.State == act.Unknown:
		err = p.afterUnknown(ctx, step, action, before, err)
	case err == nil:
		err = p.checkEffect(ctx, step, action, before)
	}
	if err != nil {
		return err
	}
	if step.Do.spec().Output {
		p.Outputs = append(p.Outputs, action.ID)
	}
	if err := p.keepMend(ctx, step); err != nil {
		return err
	}
	p.top().Index++
	p.Done, p.Retries = p.Done+1, 0
	if step.commits() {
		p.setCheckpoint()
	}
	return nil
}

func (p *Player) setCheckpoint() {
	if !p.top().Login {
		p.Checkpoint, p.Logins = Checkpoint{Stack: clone(p.Stack), Address: p.Address, Outputs: len(p.Outputs)}, 0
	}
}

// perform aims a step and does it. One that was journalled before a restart is collected as it was aimed then.
func (p *Player) perform(ctx context.Context, step Step) (act.Action, error) {
	begun, err := p.Actor.Journal.FindAction(ctx, p.Session.OwnerID, p.id())
	if err != nil {
		return act.Action{}, err
	}
	if begun != nil {
		return p.act(ctx, step, json.RawMessage(begun.Arguments))
	}
	args, err := p.arguments(ctx, step)
	if err != nil {
		return act.Action{}, err
	}
	return p.act(ctx, step, args)
}
