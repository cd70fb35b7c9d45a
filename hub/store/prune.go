package store

import (
	"context"
	"time"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

// Pruning takes many short turns at writing, so that running tasks hardly wait.
const (
	tasksPrunedAtOnce = 25
	rowsPrunedAtOnce  = 200
	filesPrunedAtOnce = 10
)

// Cutoffs are the times before which history is removed. A zero one removes nothing.
type Cutoffs struct{ Tasks, Logs, Screenshots time.Time }

// Pruned counts what was removed.
type Pruned struct{ Conversations, Logs, DirectCalls, Runs, Files int }

// Prune removes everybody's old history, and nothing that work under way needs.
func (s *Store) Prune(ctx context.Context, before Cutoffs) (pruned Pruned, err error) {
	owners, err := s.Users(ctx)
	for i := 0; i < len(owners) && err == nil; i++ {
		p := pruning{s, owners[i].ID, &pruned}
		err = p.prune(ctx, before)
	}
	return pruned, err
}

type pruning struct {
	*Store
	ownerID string
	count   *Pruned
}

func (p pruning) prune(ctx context.Context, before Cutoffs) error {
	if err := p.conversations(ctx, before.Tasks, "TRUE", p.removeConversation); err != nil {
		return err
	}
	if err := p.conversations(ctx, before.Logs, "c.pruned_task_id <> c.last_task_id", p.removeLog); err != nil {
		return err
	}
	if err := p.directCalls(ctx, later(before.Tasks, before.Logs)); err != nil {
		return err
	}
	err := p.rows(ctx, &p.count.Runs, "schedule_runs", rowsPrunedAtOnce, before.Tasks, "ended_at < ?")
	if err != nil {
		return err
	}
	// A file is spared while a task that began before it is under way, or has yet to be settled by its schedule.
	const unneeded = `created_at < ? AND kind IN ? AND NOT EXISTS (SELECT 1 FROM tasks WHERE owner_id = files.owner_id AND ended_at IS NULL AND created_at <= files.created_at)
		AND NOT EXISTS (SELECT 1 FROM schedule_runs WHERE owner_id = files.owner_id AND ended_at IS NULL AND task_id <> '' AND due_at <= files.created_at)`
	if err := p.rows(ctx, &p.count.Files, "files", filesPrunedAtOnce, before.Tasks, unneeded, []act.FileKind{act.Table, act.Download}); err != nil {
		return err
	}
	return p.rows(ctx, &p.count.Files, "files", filesPrunedAtOnce, later(before.Tasks, before.Screenshots), unneeded, []act.FileKind{act.Screenshot})
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// conversations changes those whose last task ended before a time. One is spared while a schedule or a batch has yet
// to note that end, since it would otherwise lose the result, or run the row again.
func (p pruning) conversations(ctx context.Context, before time.Time, condition string, change func(tx *gorm.DB, id string) error) error {
	old := func(db *gorm.DB) *gorm.DB {
		return db.Table("conversations c").Joins("JOIN tasks t ON t.id = c.last_task_id").
			Where("c.owner_id = ? AND c.created_at < ? AND t.ended_at < ?", p.ownerID, before, before).Where(condition).
			Where("NOT EXISTS (SELECT 1 FROM schedule_runs r WHERE r.schedule_id = t.schedule_id AND r.ended_at IS NULL AND r.task_id = t.id)").
			Where("NOT EXISTS (SELECT 1 FROM batches b JOIN batch_rows r ON r.batch_id = b.id WHERE b.workflow_id = t.workflow_id AND r.state = ?)", workflow.RowRunning)
	}
	for after := ""; !before.IsZero() && ctx.Err() == nil; {
		var lastTasks []string
		err := old(p.read(ctx)).Where("c.last_task_id > ?", after).Order("c.last_task_id").Limit(tasksPrunedAtOnce).Pluck("c.last_task_id", &lastTasks).Error
		if err != nil || len(lastTasks) == 0 {
			return err
		}
		after = lastTasks[len(lastTasks)-1]
		err = p.write(ctx, "", func(tx *gorm.DB) error {
			var ids []string // found again, since one may have got a new task meanwhile
			err := old(tx).Where("c.last_task_id IN ?", lastTasks).Pluck("c.id", &ids).Error
			p.changed.add(ids...)
			for i := 0; i < len(ids) && err == nil; i++ {
				err = change(tx, ids[i])
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (p pruning) removeConversation(tx *gorm.DB, id string) error {
	p.count.Conversations++
	return deleteConversation(tx, id)
}

func (p pruning) removeLog(tx *gorm.DB, id string) error {
	if err := removeSteps(tx, id); err != nil {
		return err
	}
	p.count.Logs++
	return tx.Exec("UPDATE conversations SET pruned_task_id = last_task_id WHERE id = ?", id).Error
}

func removeSteps(tx *gorm.DB, conversationID string) error {
	for _, table := range []string{"events", "messages", "actions", "approvals"} {
		if err := tx.Exec("DELETE FROM "+table+" WHERE task_id IN (SELECT id FROM tasks WHERE conversation_id = ?)", conversationID).Error; err != nil {
			return err
		}
	}
	return nil
}

func (p pruning) directCalls(ctx context.Context, before time.Time) error {
	if err := p.rows(ctx, &p.count.DirectCalls, "actions", rowsPrunedAtOnce, before, "created_at < ? AND task_id = '' AND ended_at IS NOT NULL"); err != nil {
		return err
	}
	return p.rows(ctx, new(int), "approvals", rowsPrunedAtOnce, before, "expires_at < ? AND task_id = ''")
}

// rows removes a table's rows that meet a condition, whose first value is the time, with their events.
func (p pruning) rows(ctx context.Context, count *int, table string, atOnce int, before time.Time, condition string, values ...any) error {
	for !before.IsZero() && ctx.Err() == nil {
		var ids []string
		err := owned(p.read(ctx).Table(table), p.ownerID).Where(condition, append([]any{before}, values...)...).Limit(atOnce).Pluck("id", &ids).Error
		if err != nil || len(ids) == 0 {
			return err
		}
		err = p.write(ctx, "", func(tx *gorm.DB) error {
			if err := tx.Exec("DELETE FROM events WHERE kind IN ? AND subject_id IN ?", []string{actionEvent, approvalEvent}, ids).Error; err != nil {
				return err
			}
			return tx.Exec("DELETE FROM "+table+" WHERE id IN ?", ids).Error
		})
		if err != nil {
			return err
		}
		*count += len(ids)
	}
	return ctx.Err()
}

// mayGoOn refuses to go on with a task whose steps are gone: it would do them again.
func mayGoOn(tx *gorm.DB, task *tasks.Task) error {
	if task.ContinuesID == "" {
		return nil
	}
	var successors, pruned int64
	err := owned(tx.Model(&tasks.Task{}), task.OwnerID).Where("run_key = ? AND run_key <> ''", task.RunKey).Count(&successors).Error
	if err != nil {
		return err
	}
	if successors > 0 {
		return conflict(alreadyContinued)
	}
	err = tx.Model(&Conversation{}).Where("id = ? AND pruned_task_id >= ?", task.ConversationID, task.ContinuesID).Count(&pruned).Error
	if pruned > 0 {
		return conflict(stepsPruned)
	}
	return err
}
