package agent

import (
	"context"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/internal/wake"
)

const (
	busyTabPause   = 500 * time.Millisecond
	releaseTimeout = 2 * time.Second
	maxBegins      = 5 // that a dying worker cuts short
)

// Session is how the task acts in its browser. A job may narrow it.
func (e *Env) Session() act.Session {
	task := e.Task
	return act.Session{
		OwnerID: task.OwnerID, BrowserID: task.BrowserID, TaskID: task.ID, ActionPrefix: task.ID,
		ConversationID: task.ConversationID, UserWords: task.Goal, MaxChars: browser.MaxReadingChars,
		AwaitBrowser: e.awaitBrowser, Waiting: e.waitingOnGate,
	}
}

// Beginning is the tab that the task's row asks for.
func (e *Env) Beginning() browser.Begin {
	return browser.Begin{URL: e.Task.StartURL, After: e.Task.ContinuesID, CloseAfter: e.Task.ClosesTabs()}
}

// Begin gets the task its tab, unless it has one. It waits while another task works there.
func (e *Env) Begin(ctx context.Context, session act.Session) error {
	return e.BeginAs(ctx, session, e.Beginning())
}

// BeginAs is Begin for a job that knows better which tab it needs.
func (e *Env) BeginAs(ctx context.Context, session act.Session, begin browser.Begin) error {
	task := e.Task
	for interrupted := 0; !task.Progress.Begun; {
		result, err := e.Actor.Look(ctx, session, browser.Op{Begin: &begin})
		switch {
		case err != nil:
			return err
		case result.OK:
			task.Progress.Begun = true
			return e.Save(ctx, tasks.Running)
		case result.Fault == browser.FaultBlocked:
			return startBlocked.New("cause", act.Why(result))
		case result.Fault == browser.FaultUnknown && interrupted < maxBegins:
			interrupted++ // the extension takes up the tab that it has opened, if it got that far
			continue
		case result.Fault != browser.FaultBusy:
			return startFailed.New("cause", act.Why(result))
		}
		if err := e.awaitTab(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (e *Env) awaitTab(ctx context.Context) error {
	progress := &e.Task.Progress
	if progress.WaitUntil == nil {
		if _, err := e.Wait(ctx, tasks.Pending, tabBusy.New()); err != nil {
			return err
		}
	}
	if time.Now().After(*progress.WaitUntil) {
		return tabKept.New("duration", e.Runner.patience)
	}
	return wake.Sleep(ctx, busyTabPause, nil)
}

func (e *Env) awaitBrowser(ctx context.Context) error {
	before := e.Task.Status
	deadline, err := e.Wait(ctx, tasks.WaitingBrowser, browserOffline.New())
	if err != nil {
		return err
	}
	waiting, cancel := context.WithDeadlineCause(ctx, deadline, browserAway.New("duration", e.Runner.patience))
	defer cancel()
	if e.Runner.browsers.Await(waiting, e.Task.BrowserID) != nil {
		return context.Cause(waiting)
	}
	if before != tasks.WaitingTool {
		before = tasks.Running
	}
	return e.Save(ctx, before)
}

// releaseTab does not wait for a browser that is away: it learns which tasks have ended when it returns.
func (e *Env) releaseTab(ctx context.Context, spent bool) {
	var end browser.End
	if spent {
		end.Tabs = browser.CloseTabs
	}
	ctx, cancel := context.WithTimeout(ctx, releaseTimeout)
	defer cancel()
	_, _ = e.Actor.Look(ctx, e.Session().WithoutWaiting(), browser.Op{End: &end})
}
