package store

import (
	"context"

	"gorm.io/gorm"

	"errand/agent/workflow"
)

const rowsAtOnce = 500

func (s *Store) writeBatch(ctx context.Context, ownerID string, change func(tx *gorm.DB) error) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		if err := change(tx); err != nil {
			return err
		}
		return listChanged(tx, ownerID, BatchList)
	})
}

func rowsOf(db *gorm.DB, ownerID, batchID string) *gorm.DB {
	return owned(db.Model(&workflow.BatchRow{}), ownerID).Where("batch_id = ?", batchID)
}

// AddBatch stores a batch with its rows.
func (s *Store) AddBatch(ctx context.Context, batch workflow.Batch, rows []workflow.BatchRow) error {
	return s.writeBatch(ctx, batch.OwnerID, func(tx *gorm.DB) error {
		if err := tx.Create(&batch).Error; err != nil {
			return err
		}
		return tx.CreateInBatches(rows, rowsAtOnce).Error
	})
}

func (s *Store) countRows(ctx context.Context, batch *workflow.Batch) error {
	var counts []struct {
		State workflow.RowState
		Count int
	}
	err := rowsOf(s.read(ctx), batch.OwnerID, batch.ID).Select("state, count(*) AS count").Group("state").Scan(&counts).Error
	batch.Counts = map[workflow.RowState]int{}
	for _, counted := range counts {
		batch.Counts[counted.State] = counted.Count
	}
	return err
}

// Batch returns a batch.
func (s *Store) Batch(ctx context.Context, ownerID, id string) (workflow.Batch, error) {
	batch, err := one[workflow.Batch](s.read(ctx), "batch", ownerID, id)
	if err == nil {
		err = s.countRows(ctx, &batch)
	}
	return batch, err
}

// Batches lists a workflow's batches, newest first.
func (s *Store) Batches(ctx context.Context, ownerID, workflowID string, window Window) ([]workflow.Batch, error) {
	batches, err := all[workflow.Batch](window.over(owned(s.read(ctx), ownerID).Where("workflow_id = ?", workflowID), "id"))
	for i := 0; i < len(batches) && err == nil; i++ {
		err = s.countRows(ctx, &batches[i])
	}
	return batches, err
}

// BatchRows lists a batch's rows in order.
func (s *Store) BatchRows(ctx context.Context, ownerID, id string) ([]workflow.BatchRow, error) {
	return all[workflow.BatchRow](rowsOf(s.read(ctx), ownerID, id).Order("number"))
}

var activeRows = []workflow.RowState{workflow.Queued, workflow.RowRunning}

// ActiveBatches lists everybody's batches that are under way.
func (s *Store) ActiveBatches(ctx context.Context) ([]workflow.Batch, error) {
	return all[workflow.Batch](s.read(ctx).Where("id IN (SELECT batch_id FROM batch_rows WHERE state IN ?)", activeRows))
}

// ClaimRow returns the running row, or else makes the first queued one so.
func (s *Store) ClaimRow(ctx context.Context, batch workflow.Batch) (row *workflow.BatchRow, err error) {
	err = s.writeBatch(ctx, batch.OwnerID, func(tx *gorm.DB) error {
		rows, err := all[workflow.BatchRow](rowsOf(tx, batch.OwnerID, batch.ID).Where("state IN ?", activeRows).Order("state DESC, number").Limit(1))
		if err != nil || len(rows) == 0 {
			return err
		}
		row = &rows[0]
		row.Claim()
		return tx.Save(row).Error
	})
	return row, err
}

// SaveRow stores a row, and with a reason pauses its batch.
func (s *Store) SaveRow(ctx context.Context, row workflow.BatchRow, conversationID, pauseReason string) error {
	return s.writeBatch(ctx, row.OwnerID, func(tx *gorm.DB) error {
		if err := touched(tx.Select("*").Updates(&row), "batch", row.BatchID); err != nil {
			return err
		}
		if conversationID != "" {
			if err := tx.Model(&workflow.Batch{ID: row.BatchID}).Update("conversation_id", conversationID).Error; err != nil {
				return err
			}
		}
		if pauseReason == "" {
			return nil
		}
		return moveRows(tx, row.OwnerID, row.BatchID, workflow.Queued, workflow.Held, nil, pauseReason)
	})
}

// MoveRows gives a batch's rows of one state another: those with these numbers, or with none all.
func (s *Store) MoveRows(ctx context.Context, ownerID, id string, from, to workflow.RowState, numbers []int) error {
	return s.writeBatch(ctx, ownerID, func(tx *gorm.DB) error { return moveRows(tx, ownerID, id, from, to, numbers, "") })
}

func moveRows(tx *gorm.DB, ownerID, id string, from, to workflow.RowState, numbers []int, reason string) error {
	if err := touched(owned(tx.Model(&workflow.Batch{}), ownerID).Where("id = ?", id).Update("reason", reason), "batch", id); err != nil {
		return err
	}
	rows := rowsOf(tx, ownerID, id).Where("state = ?", from)
	if len(numbers) > 0 {
		rows = rows.Where("number IN ?", numbers)
	}
	return rows.Update("state", to).Error
}

// RemoveBatch removes a batch with its rows.
func (s *Store) RemoveBatch(ctx context.Context, ownerID, id string) error {
	return s.writeBatch(ctx, ownerID, func(tx *gorm.DB) error {
		return touched(owned(tx, ownerID).Where("id = ?", id).Delete(&workflow.Batch{}), "batch", id)
	})
}
