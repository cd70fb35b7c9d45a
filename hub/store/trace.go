package store

import (
	"context"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/loop"
	"errand/agent/tasks"
)

// Trace is all that is kept of one task, oldest first, as it stood at one moment.
type Trace struct {
	Task      tasks.Task      `json:"task"`
	Messages  []tasks.Message `json:"messages" doc:"What the model saw and said, starting with the tasks that this one goes on from."`
	Digested  int             `json:"digested" doc:"How many of the first messages no longer fitted in the prompt."`
	Digest    string          `json:"digest,omitempty" doc:"What the model was given in their place."`
	Actions   []act.Action    `json:"actions"`
	Approvals []ask.Approval  `json:"approvals"`
}

// Trace returns a task with its rows.
func (s *Store) Trace(ctx context.Context, ownerID, taskID string) (t Trace, err error) {
	err = s.read(ctx).Transaction(func(tx *gorm.DB) (err error) {
		if t.Task, err = one[tasks.Task](tx, "task", ownerID, taskID); err != nil {
			return err
		}
		t.Digested, t.Digest = loop.DigestOf(t.Task)
		rows := func(condition string, values ...any) *gorm.DB {
			return ownedAmong(tx, ownerID).Where(condition, values...)
		}
		if t.Messages, err = all[tasks.Message](rows("thread_id = ? AND task_id <= ?", t.Task.ThreadID, taskID).Order("position")); err != nil {
			return err
		}
		if t.Actions, err = all[act.Action](rows("task_id = ?", taskID).Order("created_at")); err != nil {
			return err
		}
		t.Approvals, err = all[ask.Approval](rows("task_id = ?", taskID).Order("created_at"))
		return err
	})
	return t, err
}
