package workflow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/internal/failure"
)

const keptSkips = 50

var (
	itemsSkipped    = sentence(CodePartial, "items_skipped", "Items that failed and were skipped: {count}.\n{items}")
	earlierStepSent = phrase("earlier_step_sent", "An earlier step of it was sent.")
)

// Skip is an item that on_error has given up.
type Skip struct {
	Item   string `json:"item"`
	Reason string `json:"reason"`
	Sent   bool   `json:"sent,omitempty"` // a site had taken an earlier step of it
}

// skipItem gives up the item of the innermost loop at a depth or below. It does not where the item has left something
// in a form that it shares with earlier items, and that a later step may send.
func (p *Player) skipItem(ctx context.Context, depth int, reason *failure.Failure) (bool, error) {
	for depth > 0 && !p.Stack[depth].inItem() {
		depth--
	}
	outset := p.Stack[depth].Outset
	sharesForm := depth > 0 && outset.Typed > 0 && p.Typed >= outset.Typed && p.commitsAfter(depth)
	if depth == 0 || sharesForm && p.Typed > outset.Typed {
		return false, nil
	}
	if err := p.unwind(ctx, depth); err != nil {
		return false, err
	}
	p.SkippedCount++
	if len(p.Skipped) < keptSkips {
		p.Skipped = append(p.Skipped, Skip{
			Item: p.top().itemName(), Reason: p.Phrases.Add(brief(reason)), Sent: p.outset().Sent != outset.Sent,
		})
	}
	frame := p.top()
	p.Goto = ""
	untouched := p.Done == outset.Done && slices.Contains([]string{CodeNoTarget, CodeBadValue, CodeCheckFailed}, reason.Code)
	if !sharesForm && !untouched { // it may have left a half-filled form or a dialog
		p.Goto = frame.Loop.Address + frame.List
		p.Return = ""
		p.Typed = 0
	}
	frame.Index = len(frame.Steps)
	if frame.Items != nil {
		frame.Skipped++
		frame.Round++
		frame.Seeking = true
		p.setCheckpoint(sharesForm)
		return true, nil
	}
	return true, p.closeItem(ctx, false)
}

// commitsAfter reports whether a step after the loop in a frame may send something.
func (p *Progress) commitsAfter(depth int) bool {
	return slices.ContainsFunc(p.Stack[:depth], func(frame Frame) bool {
		return slices.ContainsFunc(flat(frame.later()), Step.commits)
	})
}

// skipsAsStop keeps a run that has skipped items from passing for a clean success.
func (p *Progress) skipsAsStop() error {
	if p.SkippedCount == 0 {
		return nil
	}
	var lines []string
	for _, skip := range p.Skipped {
		line := fmt.Sprintf("- %s: %s", skip.Item, skip.Reason)
		if skip.Sent {
			line += " " + p.aside(earlierStepSent)
		}
		lines = append(lines, line)
	}
	if p.SkippedCount > len(lines) {
		lines = append(lines, "- …")
	}
	return stop(itemsSkipped, "count", p.SkippedCount, "items", failure.Text(strings.Join(lines, "\n"), p.Phrases))
}
