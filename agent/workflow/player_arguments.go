package workflow

import (
	"context"

	"errand/agent/tools"
)

// arguments waits for what a step needs on the page, and returns the arguments of its tool.
func (p *Player) arguments(ctx context.Context, step Step) (tools.Args, error) {
	spec, args := step.Do.spec(), tools.Args{}
	if spec.valueArg != "" && step.Value != "" {
		args[spec.valueArg] = p.in(step.Value)
	}
	var err error
	switch {
	case step.Target != nil:
		args["ref"], err = p.locate(ctx, step)
	case spec.waits:
		err = p.awaitPage(ctx, step)
	}
	if err != nil || spec.arguments == nil {
		return args, err
	}
	return args, spec.arguments(p, ctx, step, args)
}

// fixed gives an argument the same value in every step.
func fixed(name string, value any) func(*Player, context.Context, Step, tools.Args) error {
	return func(_ *Player, _ context.Context, _ Step, args tools.Args) error {
		args[name] = value
		return nil
	}
}

func (p *Player) fillArguments(ctx context.Context, step Step, args tools.Args) (err error) {
	args["submit"] = step.Submit
	args["value"] = p.in(step.Value)
	if step.Secret != "" {
		args["value"], err = p.placeholderFor(ctx, step)
	}
	return err
}

func (p *Player) dragArguments(ctx context.Context, step Step, args tools.Args) error {
	to, _, err := p.await(ctx, step, p.current(step.To))
	args["to_ref"] = to.Ref
	return err
}

func (*Player) waitArguments(_ context.Context, step Step, args tools.Args) error {
	args["seconds"] = step.Limit
	return nil
}

func (p *Player) visitArguments(ctx context.Context, step Step, args tools.Args) error {
	address, err := p.withPresentTokens(ctx, p.inAddress(step.Value))
	args["url"] = address
	return err
}
