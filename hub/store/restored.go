package store

import (
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/failure"
	"errand/scheduler"
)

const sinceTheBackup = "The hub was restored from a backup, and does not know what was done after that was made."

var restored = failure.Define(tasks.CodeRestored, "restored", sinceTheBackup+" Look at the site before you run this again.")

var rowRestored = failure.Define(tasks.CodeRestored, "row_restored", sinceTheBackup+" Look at the site before you send a row again.")

// Halted counts the work that a restore has kept from going on.
type Halted struct{ Tasks, Batches, Schedules int }

// HaltWork readies a SQLite copy from a backup for use. What was under way or due in it has probably been done since,
// so none of that may go on by itself.
func (s *Store) HaltWork(ctx context.Context) (halted Halted, err error) {
	now := time.Now()
	err = s.write(ctx, "", func(tx *gorm.DB) error {
		// A panel that stayed open has a later position than any in the backup, and would hear of nothing.
		if err := raiseSerial(tx, "events", now.UnixMilli()); err != nil {
			return err
		}
		if halted.Batches, err = haltBatches(tx); err != nil {
			return err
		}
		if halted.Schedules, err = haltSchedules(tx, now); err != nil {
			return err
		}
		if err := doubtItems(tx, now); err != nil {
			return err
		}
		return tx.Exec("DELETE FROM deliveries").Error
	})
	if err != nil {
		return halted, err
	}
	unfinished, err := s.UnfinishedTasks(ctx)
	for i := 0; i < len(unfinished) && err == nil; i++ {
		task := &unfinished[i]
		task.Status = tasks.Failed
		task.WaitingFor = ""
		task.EndedAt = &now
		task.WaitingReason = nil
		task.Error = restored.New()
		err = s.SaveTask(ctx, task)
	}
	halted.Tasks = len(unfinished)
	if err != nil {
		return halted, err
	}
	return halted, s.write(ctx, "", func(tx *gorm.DB) error { return doubtContinuable(tx, unfinished) })
}

// doubtContinuable marks the tasks that were under way, and the replays that the user may have let go on since.
func doubtContinuable(tx *gorm.DB, unfinished []tasks.Task) error {
	ids := []string{""}
	for _, task := range unfinished {
		ids = append(ids, task.ID)
	}
	return tx.Model(&tasks.Task{}).
		Where("id IN ? OR (kind = ? AND status <> ? AND id IN (SELECT last_task_id FROM conversations))", ids, tasks.ReplayKind, tasks.Done).
		Where("kind <> ?", tasks.WatchKind).
		Updates(tasks.Task{Unconfirmed: &tasks.Unconfirmed{Restored: true}}).Error
}

// haltBatches puts in doubt every row that could have been run, or run again, since.
func haltBatches(tx *gorm.DB) (int, error) {
	open := []workflow.RowState{workflow.Held, workflow.Queued, workflow.RowRunning, workflow.RowFailed}
	reason := rowRestored.New()
	paused := tx.Model(&workflow.Batch{}).Where("id IN (SELECT batch_id FROM batch_rows WHERE state IN ?)", open).
		Updates(workflow.Batch{Reason: reason.Message, PausedFor: reason})
	if paused.Error != nil {
		return 0, paused.Error
	}
	// A try that was under way must not be found again under its key.
	if err := tx.Exec("UPDATE batch_rows SET tries = tries + 1 WHERE state = ?", workflow.RowRunning).Error; err != nil {
		return 0, err
	}
	doubted := tx.Model(&workflow.BatchRow{}).Where("state IN ?", open).Select("state", "result", "error", "choice", "task_id").
		Updates(workflow.BatchRow{State: workflow.RowUnconfirmed, Result: reason.Message, Error: reason})
	return int(paused.RowsAffected), doubted.Error
}

var scheduleRestored = failure.Define(tasks.CodeRestored, "schedule_restored", sinceTheBackup+" Resume it to go on from now.")

func haltSchedules(tx *gorm.DB, now time.Time) (int, error) {
	why := scheduleRestored.New()
	reason, err := json.Marshal(why)
	if err != nil {
		return 0, err
	}
	paused := tx.Exec(`UPDATE schedules SET paused = TRUE, paused_for = ?, paused_reason = ?, next_run_at = NULL
		WHERE next_run_at <= ? OR id IN (SELECT schedule_id FROM schedule_runs WHERE state = ?)`,
		why.Message, string(reason), now, scheduler.Waiting)
	if paused.Error != nil {
		return 0, paused.Error
	}
	return int(paused.RowsAffected), tx.Exec("UPDATE schedule_runs SET state = ?, reason = ?, ended_at = ? WHERE state = ?",
		scheduler.Missed, scheduler.Withdrawn, now, scheduler.Waiting).Error
}
