package workflow

import (
	"context"
	"slices"

	"errand/agent/gate"
	"errand/internal/failure"
)

// standing is what a failed step's rewind undoes, and meeting its error needs back.
type standing struct {
	stack   []Frame
	named   Names
	outputs []string
	goTo    string
	backTo  string
	entered bool
	typed   int
	hurried Hurried
	skipped []Skip
	skips   int
	stuck   bool // the run could not have gone on from there
}

func (p *Progress) standing() standing {
	return standing{
		stack: slices.Clone(p.Stack), named: p.Named, outputs: slices.Clip(p.Outputs), goTo: p.Goto, entered: p.Entered,
		backTo: p.Return, typed: p.Typed, hurried: p.Hurried, skipped: slices.Clip(p.Skipped), skips: p.SkippedCount,
		stuck: p.FormLost || p.Checkpoint.PageLost || p.Unopened,
	}
}

func (p *Progress) restore(s standing) {
	p.Stack = slices.Clone(s.stack)
	p.Named = s.named
	p.Outputs = s.outputs
	p.Goto = s.goTo
	p.Return = s.backTo
	p.Entered = s.entered
	p.Typed = s.typed
	p.Hurried = s.hurried
	p.Skipped = s.skipped
	p.SkippedCount = s.skips
	p.FormLost = false
}

// unmet are the failures that are no step's own, and that the user has to look at.
var unmet = []string{CodeUnconfirmed, gate.CodeBlocked, CodeLoggedOut, CodeOtherAccount, CodeNoSecret}

// meet does what the workflow says about a failure, and returns it if the run is to stop.
func (p *Player) meet(ctx context.Context, before standing, at place, stopped *Stop) error {
	cause := stopped.Failure
	if p.Pending != nil || before.stuck || slices.Contains(unmet, cause.Code) {
		return stopped
	}
	after, formLost := p.standing(), p.FormLost
	p.restore(before)
	met, err := p.meetHere(ctx, at, cause)
	if met || err != nil {
		p.Retries = 0
		p.Mend = nil
		return err
	}
	p.restore(after)
	p.FormLost = formLost
	return stopped
}

// meetHere takes the on_error of the step that failed, or else that of the nearest step around it.
func (p *Player) meetHere(ctx context.Context, at place, cause *failure.Failure) (bool, error) {
	failed := p.failedFrame()
	switch step := p.Stack[failed].step(); {
	case p.Goto != "":
	case cause.Code == CodeNoTarget && at.number != "" && p.reloadList(step):
		return true, nil
	case step.Optional && p.isMissing(step, cause):
		p.Stack = p.Stack[:failed+1]
		return true, p.passMissing(step)
	case p.lookAgain(cause):
		return true, nil
	}
	if at.number == "" { // a login on the way is no step's own
		return false, nil
	}
	for depth := failed; depth >= 0; depth-- {
		step := p.Stack[depth].step()
		inItsRecovery := depth < failed && p.Stack[depth+1].Branch == errorBranch
		switch {
		case step.OnError == "" || inItsRecovery:
		case step.OnError == SkipItem:
			return p.skipItem(ctx, min(depth+1, failed), at.stop(cause).Failure)
		case step.OnError == OtherSteps:
			return true, p.beginRecovery(ctx, depth, at.stop(cause).Failure)
		default:
			return false, nil
		}
	}
	return false, nil
}

// failedFrame is the frame whose current step place names.
func (p *Progress) failedFrame() int {
	depth := len(p.Stack) - 1
	for depth > 0 && (p.Stack[depth].Index >= len(p.Stack[depth].Steps) || p.Stack[depth].Implied) {
		depth--
	}
	return depth
}

// unwind leaves the frames above one, and gives up the items that are under way in them.
func (p *Player) unwind(ctx context.Context, depth int) error {
	for len(p.Stack) > depth+1 {
		if p.top().Loop.InItem {
			if err := p.closeItem(ctx, false); err != nil {
				return err
			}
		}
		if call := p.top().Call; call.ID != "" {
			p.Named = call.Outer
		}
		p.Stack = p.Stack[:len(p.Stack)-1]
	}
	return nil
}

func (p *Player) beginRecovery(ctx context.Context, depth int, reason *failure.Failure) error {
	if err := p.unwind(ctx, depth); err != nil {
		return err
	}
	if len(p.Notes) < keptSkips {
		p.note(recovered, "cause", brief(reason))
	}
	p.Goto = ""
	p.Stack = append(p.Stack, Frame{Steps: clone(p.top().step().Recovery), Branch: errorBranch})
	if len(p.Checkpoint.Stack) > depth+1 { // it may lie within what has been given up
		p.setCheckpoint(p.Typed > 0)
	}
	return nil
}
