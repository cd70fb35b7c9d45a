package store

import (
	"context"
	"encoding/json"
	"strconv"

	"gorm.io/gorm"

	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/failure"
)

const rowsAtOnce = 500

func rowsOf(db *gorm.DB, ownerID, batchID string) *gorm.DB {
	return owned(db.Model(&workflow.BatchRow{}), ownerID).Where("batch_id = ?", batchID)
}

// AddBatch stores a batch with its rows.
func (s *Store) AddBatch(ctx context.Context, batch workflow.Batch, rows []workflow.BatchRow) error {
	return s.writeList(ctx, batch.OwnerID, BatchList, func(tx *gorm.DB) error {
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

// ClaimRow returns a running row that is not one of busy, or else makes the first queued one so.
func (s *Store) ClaimRow(ctx context.Context, batch workflow.Batch, busy []int) (row *workflow.BatchRow, err error) {
	err = s.writeList(ctx, batch.OwnerID, BatchList, func(tx *gorm.DB) error {
		open := rowsOf(tx, batch.OwnerID, batch.ID).Where("state IN ?", activeRows)
		if len(busy) > 0 {
			open = open.Where("number NOT IN ?", busy)
		}
		rows, err := all[workflow.BatchRow](open.Order("state DESC, number").Limit(1))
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
func (s *Store) SaveRow(ctx context.Context, row workflow.BatchRow, conversationID string, pause *failure.Failure) error {
	return s.writeList(ctx, row.OwnerID, BatchList, func(tx *gorm.DB) error {
		if err := touched(tx.Select("*").Updates(&row), "batch", row.BatchID); err != nil {
			return err
		}
		if conversationID != "" {
			if err := tx.Model(&workflow.Batch{ID: row.BatchID}).Update("conversation_id", conversationID).Error; err != nil {
				return err
			}
		}
		if pause == nil {
			return nil
		}
		hold := workflow.RowMove{From: []workflow.RowState{workflow.Queued}, To: workflow.Held}
		return moveRows(tx, row.OwnerID, row.BatchID, hold, pause)
	})
}

// Twins lists the rows of the workflow's other batches that have the values of a row.
func (s *Store) Twins(ctx context.Context, batch workflow.Batch, row workflow.BatchRow) ([]workflow.BatchRow, error) {
	params, err := json.Marshal(row.Params) // as it is stored: a map's keys are sorted
	if err != nil {
		return nil, err
	}
	others := owned(s.read(ctx).Model(&workflow.Batch{}), batch.OwnerID).Select("id").Where("workflow_id = ? AND id <> ?", batch.WorkflowID, batch.ID)
	return all[workflow.BatchRow](s.read(ctx).Where("batch_id IN (?) AND params = ?", others, string(params)))
}

// MoveRows gives some of a batch's rows another state.
func (s *Store) MoveRows(ctx context.Context, ownerID, id string, move workflow.RowMove) error {
	return s.writeList(ctx, ownerID, BatchList, func(tx *gorm.DB) error { return moveRows(tx, ownerID, id, move, nil) })
}

func moveRows(tx *gorm.DB, ownerID, id string, move workflow.RowMove, pause *failure.Failure) error {
	paused := workflow.Batch{ID: id, PausedFor: pause}
	if pause != nil {
		paused.Reason = pause.Message
	}
	if err := touched(owned(tx, ownerID).Select("reason", "paused_for").Updates(&paused), "batch", id); err != nil {
		return err
	}
	rows := rowsOf(tx, ownerID, id).Where("state IN ?", move.From)
	if len(move.Numbers) > 0 {
		rows = rows.Where("number IN ?", move.Numbers)
	}
	return rows.Updates(workflow.BatchRow{State: move.To, Choice: move.Choice}).Error
}

// CorrectRow changes the values of a row that has failed or is held.
func (s *Store) CorrectRow(ctx context.Context, ownerID, id string, number int, params workflow.Values) error {
	return s.writeList(ctx, ownerID, BatchList, func(tx *gorm.DB) error {
		rows, err := all[workflow.BatchRow](rowsOf(tx, ownerID, id).Where("number = ?", number))
		switch {
		case err != nil:
			return err
		case len(rows) == 0:
			return notFound("row", strconv.Itoa(number))
		case rows[0].State != workflow.RowFailed && rows[0].State != workflow.Held:
			return conflict(rowSettled, "row", number)
		}
		rows[0].Params = params
		return tx.Save(&rows[0]).Error
	})
}

// followRow has a row run with the task that the user has continued its own with, so that the row tells how that ends.
func followRow(tx *gorm.DB, task *tasks.Task) error {
	if task.ContinuesID == "" {
		return nil
	}
	followed := owned(tx.Model(&workflow.BatchRow{}), task.OwnerID).Where("task_id = ?", task.ContinuesID).
		Updates(map[string]any{"state": workflow.RowRunning, "task_id": task.ID, "result": "", "error": nil})
	if followed.Error != nil || followed.RowsAffected == 0 {
		return followed.Error
	}
	return listChanged(tx, task.OwnerID, BatchList)
}

// RemoveBatch removes a batch with its rows.
func (s *Store) RemoveBatch(ctx context.Context, ownerID, id string) error {
	return s.writeList(ctx, ownerID, BatchList, func(tx *gorm.DB) error {
		return removeOne[workflow.Batch](tx, "batch", ownerID, id)
	})
}
