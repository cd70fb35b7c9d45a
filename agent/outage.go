package agent

import (
	"context"
	"log/slog"
	"time"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/internal/wake"
)

const (
	firstStorePause   = 250 * time.Millisecond
	longestStorePause = 5 * time.Second
	endTries          = 3 // for a failure that is no outage
)

// throughOutages does the task's work. When the database takes no writes, as on a full disk, it waits, and then goes on
// from the task's rows, just as after a crash.
func (e *Env) throughOutages(ctx context.Context, work func() error) error {
	store := e.Runner.store
	var deadline time.Time
	var pause time.Duration
	for stalledAt := -1; ; {
		err := e.contained(work)
		if store.Outage(err) == nil {
			return err
		}
		e.reportOutage(err)
		if e.Task.Steps > stalledAt {
			stalledAt = e.Task.Steps
			deadline = time.Now().Add(e.Runner.patience)
			pause = firstStorePause
		}
		for ; store.Outage(err) != nil; pause = min(pause*2, longestStorePause) {
			if time.Now().After(deadline) {
				return storeDown.New("cause", store.Outage(err))
			}
			if err := wake.Sleep(ctx, pause, nil); err != nil {
				return err
			}
			err = e.reload(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// reload forgets all that was not stored, if the database takes a write again.
func (e *Env) reload(ctx context.Context) error {
	stored, err := e.Runner.store.Task(ctx, e.Task.OwnerID, e.Task.ID)
	if err != nil {
		return err
	}
	stored.Usage = e.Task.Usage // the model was asked, whether or not its reply was kept
	if err := e.Runner.store.SaveTask(ctx, &stored); err != nil {
		return err
	}
	*e.Task = stored
	e.state = nil
	return nil
}

// reportOutage tells the user through their browser, since the task's own row cannot say it.
func (e *Env) reportOutage(err error) {
	slog.Error("a task waits for the database to take writes again", "task", e.Task.ID, "error", err)
	outage := e.Runner.store.Outage(err)
	e.notify(browser.Notice{TaskID: e.Task.ID, Reason: tasks.CodeStorage, Text: outage.Message, Failure: outage})
}

// storeEnd outlasts an outage of any length, so that no task is left running. It calls stalled before it waits for one.
func (e *Env) storeEnd(ctx context.Context, status tasks.Status, stalled func()) error {
	tries := 0
	for pause := firstStorePause; ; pause = min(pause*2, longestStorePause) {
		err := e.contained(func() error { return e.Save(ctx, status) })
		if e.Runner.store.Outage(err) != nil {
			stalled()
		} else {
			tries++
		}
		if err == nil || tries == endTries {
			return err
		}
		select {
		case <-e.Runner.closing:
			return err
		case <-time.After(pause):
		}
	}
}
