package workflow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/internal/failure"
	"errand/internal/words"
)

const keptLeft = 50

const settleIt = " Look at the site, and settle it among the workflow's finished items."

// Why an item was left.
var (
	emptyKey    = phrase("empty_key", "Its key is empty, so no run could tell whether it has been done.")
	sharedKey   = phrase("shared_key", `Another item, which differs from it, has its key "{key}". Choose a key that tells them apart.`)
	stepWaits   = phrase("step_waits", "An earlier run sent its step {number}, and the site has not confirmed that."+settleIt)
	backupWaits = phrase("backup_waits", "The hub was restored from a backup, and it may have been done since."+settleIt)
	partWaits   = phrase("part_waits", "An earlier run did a part of it, and no run can go on from there."+settleIt)
)

var (
	finishedBefore = phrase("finished_before", "Items that earlier runs had finished: {count}.")
	leftToAnother  = phrase("left_to_another", "Items that were left to another run, which was working on them: {count}.")
	notMet         = phrase("not_met", "Earlier runs left these unconfirmed or partly done, and this one did not meet them: {items}."+settleIt)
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

func (p *Progress) leave(item string, why *failure.Failure) {
	left := LeftItem{Item: words.Shorten(item, shownRunes), Why: why.Message}
	if slices.Contains(p.Left, left) {
		return
	}
	p.LeftCount++
	if len(p.Left) < keptLeft {
		p.Left = append(p.Left, left)
		p.Phrases.Add(why)
	}
}

func whyItWaits(item FinishedItem) *failure.Failure {
	switch {
	case item.Restored:
		return backupWaits.New()
	case item.Step != "":
		return stepWaits.New("number", item.Step)
	}
	return partWaits.New()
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
	left := stop(leftUndone, "count", p.LeftCount, "items", failure.Text(strings.Join(p.leftLines(), "\n"), p.Phrases))
	if other := asStop(ending); other != nil {
		return stop(alsoSkipped, "cause", other.Failure, "left", left.Failure)
	}
	return left
}

// itemNotes is for a run that has reached its end. It has then met all that a restore has put in doubt.
func (p *Player) itemNotes(ctx context.Context) (notes []string, err error) {
	if p.Before > 0 && p.Rehearsal != nil {
		notes = append(notes, p.aside(finishedBefore, "count", p.Before))
	}
	if p.Busy > 0 {
		notes = append(notes, p.aside(leftToAnother, "count", p.Busy))
	}
	for _, id := range p.keyedWorkflows() {
		unmet, err := p.unmetItems(ctx, id)
		if err != nil {
			return nil, fmt.Errorf("read the finished items: %w", err)
		}
		if len(unmet) > 0 {
			notes = append(notes, p.aside(notMet, "items", strings.Join(unmet, "; ")))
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
