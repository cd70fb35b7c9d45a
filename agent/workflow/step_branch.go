package workflow

import (
	"context"

	"errand/agent/workflow/formula"
	"errand/internal/words"
)

// CodeCheckFailed is the error code of a run that a check has stopped.
const CodeCheckFailed = "check_failed"

const maxMessageRunes = 500

var (
	checkFailed = sentence(CodeCheckFailed, "check_failed", "It does not hold.")
	checkSays   = sentence(CodeCheckFailed, "check_says", "It does not hold: {message}")
)

func (p *Player) beginSet(ctx context.Context, step Step) error {
	value, err := p.value(step.Value)
	if err != nil {
		return err
	}
	if err := p.setName(step.Name, value); err != nil {
		return err
	}
	return p.passOver(ctx, step)
}

func (p *Player) beginIf(_ context.Context, step Step) error {
	holds, err := p.holds(step.Value)
	switch {
	case err != nil:
		return err
	case holds:
		p.Stack = append(p.Stack, Frame{Steps: clone(step.Steps)})
	default:
		p.Stack = append(p.Stack, Frame{Steps: clone(step.Else), Branch: elseBranch})
	}
	return nil
}

func (p *Player) endBranch(context.Context) error {
	p.leaveFrame()
	return nil
}

func (p *Player) beginCheck(ctx context.Context, step Step) error {
	holds, err := p.holds(step.Value)
	switch {
	case err != nil:
		return err
	case holds:
		return p.passOver(ctx, step)
	case step.Message == "":
		return stop(checkFailed)
	}
	return stop(checkSays, "message", words.Shorten(p.in(step.Message), maxMessageRunes))
}

func (p *Player) holds(condition string) (bool, error) {
	return orStop(formula.Truth(condition, p.scope().formulaFor(condition)))
}
