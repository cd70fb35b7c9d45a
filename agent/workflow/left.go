package workflow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/internal/words"
)

const keptLeft = 50

// Why an item was left.
const (
	emptyKey    = "Its key is empty, so no run could tell whether it has been done."
	sharedKey   = "Another item, which differs from it, has its key %q. Choose a key that tells them apart."
	settleIt    = " Look at the site, and settle it among the workflow's finished items."
	stepWaits   = "An earlier run sent its step %s, and the site has not confirmed that." + settleIt
	backupWaits = "The hub was restored from a backup, and it may have been done since." + settleIt
	partWaits   = "An earlier run did a part of it, and no run can go on from there." + settleIt
)

var (
	leftUndone  = sentence(CodePartial, "left_undone", "Items that were not done: {count}. The run did the rest.\n{items}")
	alsoSkipped = sentence("", "also_left", "{cause}\n{left}")
)

// LeftItem is an item that a run has neither done nor found finished.
type LeftItem struct {
	Item string `json:"item"`
	Why  string `json:"why"`
}

func (p *Progress) leave(item, why string) {
	left := LeftItem{Item: words.Shorten(item, shownRunes), Why: why}
	if slices.Contains(p.Left, left) {
		return
	}
	p.LeftCount++
	if len(p.Left) < keptLeft {
		p.Left = append(p.Left, left)
	}
}

func whyItWaits(item FinishedItem) string {
	switch {
	case item.Restored:
		return backupWaits
	case item.Step != "":
		return fmt.Sprintf(stepWaits, item.Step)
	}
	return partWaits
}

func (p *Progress) leftLines() (lines []string) {
	for _, left := range p.Left {
		lines = append(lines, fmt.Sprintf("- %s: %s", left.Item, left.Why))
	}
	if p.LeftCount > len(lines) {
		lines = append(lines, "- …")
	}
	return lines
}

// leftAsStop keeps a run that has left items from passing for a success. It adds to what else the run ends with.
func (p *Progress) leftAsStop(ending error) error {
	if p.LeftCount == 0 {
		return ending
	}
	left := stop(leftUndone, "count", p.LeftCount, "items", strings.Join(p.leftLines(), "\n"))
	if other := asStop(ending); other != nil {
		return stop(alsoSkipped, "cause", other.Failure, "left", left.Failure)
	}
	return left
}

// itemNotes is for a run that has reached its end. It has then met all that a restore has put in doubt.
func (p *Player) itemNotes(ctx context.Context) (notes []string, err error) {
	if p.Before > 0 && p.Rehearsal != nil {
		notes = append(notes, fmt.Sprintf("(Items that earlier runs had finished: %d.)", p.Before))
	}
	if p.Busy > 0 {
		notes = append(notes, fmt.Sprintf("(Items that were left to another run, which was working on them: %d.)", p.Busy))
	}
	for _, id := range p.keyedWorkflows() {
		unmet, err := p.unmetItems(ctx, id)
		if err != nil {
			return nil, fmt.Errorf("read the finished items: %w", err)
		}
		if len(unmet) > 0 {
			notes = append(notes, fmt.Sprintf("(Earlier runs left these unconfirmed or partly done, and this one did not meet them: %s.%s)",
				strings.Join(unmet, "; "), settleIt))
		}
	}
	return notes, nil
}

func (p *Player) keyedWorkflows() (ids []string) {
	if len(keyedLoops(p.Definition.Steps)) > 0 {
		ids = append(ids, p.WorkflowID)
	}
	for id, callee := range p.Called {
		if len(keyedLoops(callee.Definition.Steps)) > 0 {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// unmetItems also takes away the mark of a restore.
func (p *Player) unmetItems(ctx context.Context, workflowID string) (keys []string, err error) {
	items, err := p.Ledger.UnfinishedItems(ctx, p.Session.OwnerID, workflowID)
	for _, item := range items {
		item.OwnerID = ""
		_, met := p.Met[shortDigest(item.ItemRef)]
		begun := item.State != ItemPartial || item.Sent != nil
		switch {
		case item.Key == "" && p.From == "":
			err = p.changeItem(ctx, &Claim{ItemRef: item.ItemRef}, func(*FinishedItem) *FinishedItem { return nil })
		case item.Key != "" && !met && begun && item.Shown().State != ItemRunning && len(keys) < keptLeft:
			keys = append(keys, words.Shorten(item.Key, shownRunes))
		}
	}
	return keys, err
}
