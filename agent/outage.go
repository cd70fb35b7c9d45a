package agent

import (
	"context"
	"log/slog"
	"time"

	"errand/agent/browser"
)

// CodeStorage is the error code of a task whose steps the hub could not store for longer than it waits.
const CodeStorage = "storage"

const (
	firstStorePause   = 250 * time.Millisecond
	longestStorePause = 5 * time.Second
	endTries          = 3 // for a failure that is no outage
)

// throughOutages does the task's work. When the database takes no writes, as on a full disk, it waits, and then goes on
// from the task's rows, just as after a crash.
func (r *run) throughOutages(ctx context.Context, work func() error) error {
	var deadline time.Time
	var pause time.Duration
	for stalledAt := -1; ; {
		err := r.contained(work)
		if r.Store.Outage(err) == "" {
			return err
		}
		r.reportOutage(err)
		if r.task.Steps > stalledAt {
			stalledAt, deadline, pause = r.task.Steps, time.Now().Add(r.Patience), firstStorePause
		}
		for ; r.Store.Outage(err) != ""; pause = min(pause*2, longestStorePause) {
			if time.Now().After(deadline) {
				return failure(CodeStorage, "%s Then let the task go on.", r.Store.Outage(err))
			}
			if err := sleep(ctx, pause, nil); err != nil {
				return err
			}
			err = r.reload(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// reload forgets all that was not stored, if the database takes a write again.
func (r *run) reload(ctx context.Context) error {
	stored, err := r.Workflows.Task(ctx, r.task.OwnerID, r.task.ID)
	if err != nil {
		return err
	}
	stored.Usage = r.task.Usage // the model was asked, whether or not its reply was kept
	if err := r.Store.SaveTask(ctx, &stored); err != nil {
		return err
	}
	*r.task, r.messages = stored, nil
	return nil
}

// reportOutage tells the user through their browser, since the task's own row cannot say it.
func (r *run) reportOutage(err error) {
	slog.Error("a task waits for the database to take writes again", "task", r.task.ID, "error", err)
	r.noticed = true
	r.Browsers.Notify(r.task.BrowserID, browser.Notice{TaskID: r.task.ID, Reason: CodeStorage, Text: r.Store.Outage(err)})
}

// storeEnd outlasts an outage of any length, so that no task is left running. It calls stalled before it waits for one.
func (r *run) storeEnd(ctx context.Context, status Status, stalled func()) error {
	for tries, pause := 0, firstStorePause; ; pause = min(pause*2, longestStorePause) {
		err := r.contained(func() error { return r.end(ctx, status) })
		if r.Store.Outage(err) != "" {
			stalled()
		} else if tries++; err == nil || tries == endTries {
			return err
		}
		select {
		case <-r.closing:
			return err
		case <-time.After(pause):
		}
	}
}
