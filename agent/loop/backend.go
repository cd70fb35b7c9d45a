package loop

import (
	"context"
	"log/slog"
	"time"

	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/internal/failure"
	"errand/internal/wake"
)

var awaitsDefault = failure.Define(tasks.CodeNoBackend, "awaits_default",
	"The task's backend has been removed. The task goes on once another is the default.")

func (r *run) loadModel(ctx context.Context, backendID string, override tasks.ToolMode) (model.Model, error) {
	return r.job.Models.Load(ctx, r.modelUser(ctx), backendID, override)
}

// modelUser is the task as a model's user, who is shown when a request has gone silent.
func (r *run) modelUser(ctx context.Context) model.User {
	user := model.UserOf(r.task)
	if r.task.Progress.OnDefault {
		user.DefaultID = r.task.BackendID
	}
	user.OnSilence = func(silence *llm.Silence) {
		var reason *failure.Failure
		if silence != nil {
			reason = silence.Why.Failure()
		}
		if err := r.env.ShowSilence(ctx, reason, silence.Away()); err != nil {
			slog.Warn("a backend's silence was not stored", "task", r.task.ID, "error", err)
		}
	}
	return user
}

// loadOwnModel loads the task's backend. If that was the default and has been removed, it waits for the next default.
func (r *run) loadOwnModel(ctx context.Context) error {
	edited, done := r.job.Models.WatchEdits()
	defer done()
	for {
		m, err := r.loadModel(ctx, r.task.BackendID, r.task.ToolMode)
		if err == nil {
			r.model = m
		}
		if !model.IsRemoved(err) || !r.task.Progress.OnDefault {
			return err
		}
		moved, err := r.followDefault(ctx)
		if err == nil && !moved {
			err = r.awaitDefault(ctx, edited)
		}
		if err != nil {
			return err
		}
	}
}

func (r *run) awaitDefault(ctx context.Context, edited <-chan struct{}) error {
	deadline, err := r.env.Wait(ctx, tasks.WaitingBackend, awaitsDefault.New())
	if err != nil {
		return err
	}
	if !time.Now().Before(deadline) {
		return model.Removed.New()
	}
	return wake.Sleep(ctx, min(longestPause, time.Until(deadline)), edited)
}

// takeUpChanges gives a task whose backend was away whatever the user has done about that.
func (r *run) takeUpChanges(ctx context.Context) error {
	before := r.model.Backend
	err := r.loadOwnModel(ctx)
	if err == nil && r.model.SameModel(before) { // a mended backend comes before a new default
		var moved bool
		if moved, err = r.followDefault(ctx); moved {
			err = r.loadOwnModel(ctx)
		}
	}
	if err != nil || r.task.Status != tasks.WaitingBackend || r.model.SameModel(before) {
		return err
	}
	_, err = r.env.Wait(ctx, tasks.WaitingBackend, llm.Superseded().Failure())
	return err
}

// followDefault moves a task that began on the default backend to the one that the user has made the default since.
// It is for a task whose backend is away. One that was given another backend stays: the default might be hosted.
func (r *run) followDefault(ctx context.Context) (moved bool, err error) {
	settings, err := r.job.Store.Settings(ctx, r.task.OwnerID)
	next := settings.ActingBackendID
	if err != nil || !r.task.Progress.OnDefault || next == "" || next == r.task.BackendID {
		return false, err
	}
	r.task.BackendID = next
	return true, nil
}
