package workflow

import (
	"context"
	"fmt"
	"strings"
	"time"

	"errand/agent/act"
	"errand/internal/words"
)

// maxKeyRunes keeps a key within what a database can index.
const maxKeyRunes = 200

// ItemRef names an item of a loop that has a key.
type ItemRef struct {
	OwnerID    string `json:"-"`
	WorkflowID string `json:"workflow_id"`
	Ledger     string `json:"ledger,omitempty" doc:"That of its loop."`
	Key        string `json:"key" gorm:"column:item_key"`
}

// ItemState is how far an item has been done.
type ItemState string

// The states. An item with none has had nothing sent.
const (
	ItemRunning     ItemState = "running"     // a run has it; if that has ended all the same, nobody knows how far it got
	ItemPartial     ItemState = "partial"     // the next run goes on after what was sent
	ItemUnconfirmed ItemState = "unconfirmed" // it waits for the user
	ItemFinished    ItemState = "finished"
)

// FinishedItem is what the runs of a workflow have done with an item.
type FinishedItem struct {
	ID string `json:"id"`
	ItemRef
	State     ItemState `json:"state" enum:"finished,partial,unconfirmed,running"`
	Step      string    `json:"step,omitempty" doc:"The number of the step that the site has not confirmed. Without it, that is said of the whole item."`
	TaskID    string    `json:"task_id" doc:"The run that had it last."`
	Restored  bool      `json:"restored,omitempty" doc:"The hub was restored from a backup, and does not know whether it was done since."`
	UpdatedAt time.Time `json:"updated_at"`

	ThreadID string     `json:"-"`                        // the run that may go on with it, with its continuations
	ActionID string     `json:"-"`                        // that is unconfirmed
	Sent     *ItemPlace `json:"-" gorm:"serializer:json"` // just after the last step that the site took
	IfTaken  *ItemPlace `json:"-" gorm:"serializer:json"` // just after the unconfirmed step
	Live     bool       `json:"-" gorm:"->"`              // its task has not ended
}

// LedgerStore keeps finished items.
type LedgerStore interface {
	// FinishedItem returns nil if there is none.
	FinishedItem(ctx context.Context, ref ItemRef) (*FinishedItem, error)
	// UnfinishedItems lists those of a workflow, with its RestoreMark.
	UnfinishedItems(ctx context.Context, ownerID, workflowID string) ([]FinishedItem, error)
	// ChangeItem stores what change makes of an item, in one transaction with reading it. On both sides, nil is none.
	// It stores nothing for a workflow that is gone.
	ChangeItem(ctx context.Context, ref ItemRef, change func(*FinishedItem) *FinishedItem) error
}

// RestoreMark is the ref of the row that a restore leaves for a workflow, until a run has been through its lists. No
// item has its empty key.
func RestoreMark(ownerID, workflowID string) ItemRef {
	return ItemRef{OwnerID: ownerID, WorkflowID: workflowID}
}

// Shown is the item as the user is to take it.
func (item FinishedItem) Shown() FinishedItem {
	switch {
	case item.State == ItemFinished:
	case item.Live && item.ThreadID != "":
		item.State = ItemRunning
	case item.State == ItemRunning:
		item.State = ItemUnconfirmed
	}
	return item
}

// Settled is the item once the user has said whether the site has it. One that is partial with nothing sent is to be
// done from its start.
func (item FinishedItem) Settled(taken bool) *FinishedItem {
	place := item.Sent
	switch {
	case item.Step == "":
		place = nil
	case taken:
		place = item.IfTaken
	}
	settled := &FinishedItem{ID: item.ID, ItemRef: item.ItemRef, TaskID: item.TaskID, State: ItemPartial, Sent: place}
	if taken && (place == nil || place.Last) {
		settled.State = ItemFinished
		settled.Sent = nil
	}
	return settled
}

// MarkFinished notes that the items of a workflow's loop which have these keys have been done in some other way.
func MarkFinished(ctx context.Context, store LedgerStore, saved Workflow, loop Step, keys []string) error {
	for _, key := range keys {
		ref := ItemRef{OwnerID: saved.OwnerID, WorkflowID: saved.ID, Ledger: loop.Ledger, Key: tidyKey(key)}
		if ref.Key == "" {
			continue
		}
		finish := func(*FinishedItem) *FinishedItem {
			return &FinishedItem{ID: act.NewID(), ItemRef: ref, State: ItemFinished}
		}
		if err := store.ChangeItem(ctx, ref, finish); err != nil {
			return fmt.Errorf("mark an item as finished: %w", err)
		}
	}
	return nil
}

// tidyKey lets a page change its spacing, and tells long keys apart by their digests.
func tidyKey(key string) string {
	key = words.Line(strings.ToValidUTF8(strings.ReplaceAll(key, "\x00", " "), " "))
	if len([]rune(key)) <= maxKeyRunes {
		return key
	}
	return words.Shorten(key, maxKeyRunes) + " " + shortDigest(key)
}
