package agent

import (
	"context"
	"errors"
	"sync"
	"time"

	"errand/agent/act"
	"errand/agent/tasks"
)

var (
	// ErrNotListening means that a task has given its answer, or has no model to tell.
	ErrNotListening = errors.New("the task takes no remarks")
	// ErrRemarked means that work was given up because a remark is waiting.
	ErrRemarked = errors.New("the user has added a remark")
)

// inbox orders a task's remarks against its answer: one that is accepted is read before the task is done.
type inbox struct {
	mu        sync.Mutex
	read      bool // the job has had every stored remark
	closed    bool
	interrupt context.CancelCauseFunc // of the latest request to the model
}

// Tell stores a remark for a task's next turn. A reply in the making is given up, since it was written without it.
func (r *Runner) Tell(ctx context.Context, task tasks.Task, text string) (tasks.Remark, error) {
	text, err := r.actor.Gate.Redact(ctx, task.OwnerID, text)
	if err != nil {
		return tasks.Remark{}, err
	}
	live := r.liveTask(task.ID)
	if live == nil || !r.jobs[task.Kind].TakesRemarks() {
		return tasks.Remark{}, ErrNotListening
	}
	box := &live.inbox
	box.mu.Lock()
	defer box.mu.Unlock()
	if box.closed {
		return tasks.Remark{}, ErrNotListening
	}
	remark := tasks.Remark{
		ID: act.NewID(), OwnerID: task.OwnerID, TaskID: task.ID, ThreadID: task.ThreadID, Text: text, CreatedAt: time.Now(),
	}
	if err := r.store.AddRemark(ctx, remark); err != nil {
		return tasks.Remark{}, err
	}
	box.read = false
	if box.interrupt != nil {
		box.interrupt(ErrRemarked)
	}
	return remark, nil
}

// ReadRemarks hands over all of the thread's remarks, oldest first, if any may be new.
func (e *Env) ReadRemarks(ctx context.Context, read func([]tasks.Remark) error) error {
	box := &e.live.inbox
	box.mu.Lock()
	defer box.mu.Unlock()
	if box.read {
		return nil
	}
	remarks, err := e.Runner.store.Remarks(ctx, e.Task.OwnerID, e.Task.ThreadID)
	if err != nil {
		return err
	}
	if err := read(remarks); err != nil {
		return err
	}
	box.read = true
	return nil
}

// StopListening reports false, and listens on, if a remark is waiting.
func (e *Env) StopListening() bool {
	box := &e.live.inbox
	box.mu.Lock()
	defer box.mu.Unlock()
	box.closed = box.read
	return box.closed
}

// UntilRemark does work, and fails with ErrRemarked as soon as a remark is waiting.
func (e *Env) UntilRemark(ctx context.Context, work func(context.Context) error) error {
	ctx, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	box := &e.live.inbox
	box.mu.Lock()
	waiting := !box.read
	box.interrupt = interrupt
	box.mu.Unlock()
	if waiting {
		return ErrRemarked
	}
	err := work(ctx)
	if errors.Is(context.Cause(ctx), ErrRemarked) {
		e.ShowPartial("", "")
		return ErrRemarked
	}
	return err
}
