package agent

import (
	"cmp"
	"context"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/internal/failure"
)

// ShowSilence shows why a request to the model has had no word, or with nil that it has had one again. If the server
// seems away, the task shows as waiting for its backend. The job calls it from within that request, in the middle of
// its work, so its state is not stored.
func (e *Env) ShowSilence(ctx context.Context, reason *failure.Failure, away bool) error {
	task := e.Task
	waitsOutOutage := task.Status == tasks.WaitingBackend && task.Progress.WaitUntil != nil
	switch {
	case task.Status.Ended(), waitsOutOutage && !away:
		return nil
	case away && task.Status != tasks.WaitingBackend:
		e.beforeSilence = task.Status
		task.Status = tasks.WaitingBackend
		e.notify(browser.Notice{TaskID: task.ID, Reason: string(task.Status), Text: reason.Message, Failure: reason})
	case !away && task.Status == tasks.WaitingBackend:
		task.Status = cmp.Or(e.beforeSilence, tasks.Running)
		e.withdrawNotice()
	}
	task.WaitingReason = reason
	task.WaitingFor = cmp.Or(reason, &failure.Failure{}).Message
	return e.Runner.store.SaveTask(context.WithoutCancel(ctx), task)
}
