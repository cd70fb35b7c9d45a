package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/internal/failure"
)

// execute works until the task ends or the hub shuts down. Its error means that the end could not be stored.
// It calls stalled if the work is over and its end has to wait for the database.
func (e *Env) execute(ctx context.Context, stalled func()) error {
	var result Result
	err := e.throughOutages(ctx, func() (err error) {
		result, err = e.Runner.jobs[e.Task.Kind].Run(ctx, e)
		return err
	})
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if errors.Is(err, browser.ErrSuspended) {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	e.releaseTab(ctx, err == nil && !result.KeepTabs)
	status := e.conclude(result, err)
	defer e.ShowPartial("", "") // only once the task's row has it, so that it is never missing
	if err := e.storeEnd(ctx, status, stalled); err != nil {
		return err
	}
	if status == tasks.Done && result.After != nil {
		_ = e.contained(func() error { // the task has ended, whatever becomes of this
			result.After(ctx)
			return nil
		})
	}
	return nil
}

// conclude writes the outcome of the work into the task, and returns its last status.
func (e *Env) conclude(result Result, err error) tasks.Status {
	task := e.Task
	task.EndedAt = new(time.Now())
	task.Answer = result.Answer
	task.Phrases = result.Phrases.In(result.Answer)
	task.UnfinishedReply = e.partial()
	reason, known := errors.AsType[*failure.Failure](err)
	switch {
	case err == nil:
		return tasks.Done
	case errors.Is(err, ErrStopped):
		return tasks.Stopped
	case known:
		task.Error = reason
	case errors.Is(err, browser.ErrLost):
		task.Error = browserLost.New()
	default:
		slog.Error("a task failed inside the hub", "task", task.ID, "kind", task.Kind, "error", err)
		task.Error = hubFailed.New("detail", err)
	}
	return tasks.Failed
}

// contained turns a panic into an error, since one task's fault must not end every other.
func (e *Env) contained(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			slog.Error("a task panicked", "task", e.Task.ID, "stack", string(debug.Stack()))
			err = fmt.Errorf("%v", fault)
		}
	}()
	return work()
}
