package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"errand/agent/workflow"
)

const isLive = "EXISTS (SELECT 1 FROM tasks WHERE tasks.id = finished_items.task_id AND tasks.ended_at IS NULL)"

// inUse holds for an item that a run under way may be sending.
const inUse = "(state <> 'finished' AND thread_id <> '' AND " + isLive + ")"

const isWaiting = "state IN ('unconfirmed', 'running') AND NOT " + inUse

func itemsOf(db *gorm.DB, ownerID, workflowID string) *gorm.DB {
	return owned(db.Model(&workflow.FinishedItem{}), ownerID).Where("workflow_id = ?", workflowID)
}

func findItems(query *gorm.DB) ([]workflow.FinishedItem, error) {
	return all[workflow.FinishedItem](query.Select("finished_items.*, " + isLive + " AS live"))
}

func findItem(db *gorm.DB, ref workflow.ItemRef) (*workflow.FinishedItem, error) {
	found, err := findItems(itemsOf(db, ref.OwnerID, ref.WorkflowID).Where("ledger = ? AND item_key = ?", ref.Ledger, ref.Key))
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], err
}

// FinishedItem returns nil if there is none.
func (s *Store) FinishedItem(ctx context.Context, ref workflow.ItemRef) (*workflow.FinishedItem, error) {
	return findItem(s.read(ctx), ref)
}

// UnfinishedItems lists those of a workflow, with the mark that a restore has left.
func (s *Store) UnfinishedItems(ctx context.Context, ownerID, workflowID string) ([]workflow.FinishedItem, error) {
	return findItems(itemsOf(s.read(ctx), ownerID, workflowID).Where("state <> ?", workflow.ItemFinished).Order("id"))
}

// ChangeItem stores what change makes of an item, unless its workflow is gone. On both sides, nil is none.
func (s *Store) ChangeItem(ctx context.Context, ref workflow.ItemRef, change func(*workflow.FinishedItem) *workflow.FinishedItem) error {
	return s.write(ctx, ref.OwnerID, func(tx *gorm.DB) error {
		found, err := findItem(tx, ref)
		if err != nil {
			return err
		}
		changed := change(found)
		if changed == found {
			return nil
		}
		var workflows int64
		err = owned(tx.Model(&workflow.Workflow{}), ref.OwnerID).Where("id = ?", ref.WorkflowID).Count(&workflows).Error
		if err != nil || workflows == 0 {
			return err
		}
		return replaceItem(tx, found, changed)
	})
}

func replaceItem(tx *gorm.DB, old, changed *workflow.FinishedItem) error {
	if old != nil {
		if err := tx.Delete(old).Error; err != nil {
			return err
		}
	}
	if changed == nil {
		return nil
	}
	changed.UpdatedAt = time.Now()
	return tx.Create(changed).Error
}

// FinishedItems lists a workflow's items, newest first: "all", those that are "finished", or those "waiting" for the user.
func (s *Store) FinishedItems(ctx context.Context, ownerID, workflowID, which string, window Window) ([]workflow.FinishedItem, error) {
	query := itemsOf(s.read(ctx), ownerID, workflowID).Where("item_key <> ''")
	switch which {
	case "finished":
		query = query.Where("state = ?", workflow.ItemFinished)
	case "waiting":
		query = query.Where(isWaiting)
	}
	items, err := findItems(window.over(query, "id"))
	for i := range items {
		items[i] = items[i].Shown()
	}
	return items, err
}

// ClearItems forgets all of a workflow's items, but for those that a run is working on.
func (s *Store) ClearItems(ctx context.Context, ownerID, workflowID string) error {
	return s.writeList(ctx, ownerID, WorkflowList, func(tx *gorm.DB) error {
		return itemsOf(tx, ownerID, workflowID).Where("NOT " + inUse).Delete(&workflow.FinishedItem{}).Error
	})
}

func idleItem(tx *gorm.DB, ownerID, workflowID, id string) (workflow.FinishedItem, error) {
	found, err := findItems(itemsOf(tx, ownerID, workflowID).Where("id = ?", id))
	switch {
	case err != nil:
		return workflow.FinishedItem{}, err
	case len(found) == 0:
		return workflow.FinishedItem{}, notFound("item", id)
	case found[0].Shown().State == workflow.ItemRunning:
		return found[0], conflict(itemInUse)
	}
	return found[0], nil
}

// ClearItem forgets one item.
func (s *Store) ClearItem(ctx context.Context, ownerID, workflowID, id string) error {
	return s.writeList(ctx, ownerID, WorkflowList, func(tx *gorm.DB) error {
		item, err := idleItem(tx, ownerID, workflowID, id)
		if err != nil {
			return err
		}
		return replaceItem(tx, &item, nil)
	})
}

// SettleItems takes the user's word on an item that is not finished or, without an id, on all that wait for it.
func (s *Store) SettleItems(ctx context.Context, ownerID, workflowID, id string, taken bool) error {
	return s.writeList(ctx, ownerID, WorkflowList, func(tx *gorm.DB) error {
		items, err := itemsToSettle(tx, ownerID, workflowID, id)
		for i := 0; i < len(items) && err == nil; i++ {
			err = replaceItem(tx, &items[i], items[i].Settled(taken))
		}
		return err
	})
}

// itemsToSettle takes along the items of the loops around an item's, and within it, that wait for the same step.
func itemsToSettle(tx *gorm.DB, ownerID, workflowID, id string) ([]workflow.FinishedItem, error) {
	if id == "" {
		return findItems(itemsOf(tx, ownerID, workflowID).Where("item_key <> '' AND " + isWaiting))
	}
	item, err := idleItem(tx, ownerID, workflowID, id)
	switch {
	case err != nil:
		return nil, err
	case item.State == workflow.ItemFinished:
		return nil, conflict(itemFinished)
	case item.ActionID == "":
		return []workflow.FinishedItem{item}, nil
	}
	return findItems(owned(tx.Model(&workflow.FinishedItem{}), ownerID).Where("action_id = ?", item.ActionID))
}

// doubtItems is for a restore. Any item that the backup does not have as finished may have been done since.
func doubtItems(tx *gorm.DB, now time.Time) error {
	err := tx.Exec(`UPDATE finished_items SET state = ?, restored = TRUE, step = '', thread_id = '', action_id = ''
		WHERE state <> ?`, workflow.ItemUnconfirmed, workflow.ItemFinished).Error
	if err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO finished_items (id, owner_id, workflow_id, ledger, item_key, state, restored, updated_at)
		SELECT id, owner_id, id, '', '', ?, TRUE, ? FROM workflows WHERE steps LIKE '%"key":%' ON CONFLICT DO NOTHING`,
		workflow.ItemUnconfirmed, now).Error
}
