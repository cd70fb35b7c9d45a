package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
)

// seenToHaveHappened looks for proof of a step whose outcome is unknown: the address that it was to lead to, or the
// value that it was to set. A message on the page is no proof, since it may have been there before.
func (p *Player) seenToHaveHappened(ctx context.Context, step Step, action act.Action, before string) (bool, error) {
	switch {
	case step.Effect != nil && step.Effect.Address != "":
		anyItem := slices.ContainsFunc(p.Stack, func(frame Frame) bool { return frame.Items != nil })
		return poll(ctx, func(time.Duration) (bool, error) {
			_, err := p.look(ctx, browser.Op{Seek: &browser.Seek{}})
			return p.Address != before && isAt(p.Address, step.Effect.Address, anyItem), err
		})
	case (step.Do == Fill || step.Do == Select) && !step.Submit && step.Secret == "" && len(action.Elements) == 1:
		field := action.Elements[0]
		found, err := p.look(ctx, browser.Op{Find: &browser.Find{Query: fmt.Sprintf("%.100s", field.Name)}})
		return strings.Contains(found.Text, fmt.Sprintf(`[%d] %s = "%s"`, field.Ref, field, p.Values.in(step.Value))), err
	}
	return false, nil
}

// afterUnknown returns nil if the page shows that the step was done, and else the stop that says it may have been.
func (p *Player) afterUnknown(ctx context.Context, step Step, action act.Action, before string, unknown error) error {
	if _, stopped := errors.AsType[*Stop](unknown); !stopped {
		return unknown // the hub's own failure
	}
	seen, err := p.seenToHaveHappened(ctx, step, action, before)
	if _, stopped := errors.AsType[*Stop](err); stopped || err == nil && !seen {
		return unknown
	}
	return err
}
