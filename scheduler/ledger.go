package scheduler

import (
	"context"
	"errors"
	"sync"

	"errand/agent/browser"
)

// Ledger makes every change to a schedule, one at a time. The Scheduler and the WatchJob share one.
type Ledger struct {
	store    Store
	browsers Browsers
	mu       sync.Mutex // held from reading a schedule to saving it
}

// NewLedger returns the Ledger of a store.
func NewLedger(store Store, browsers Browsers) *Ledger {
	return &Ledger{store: store, browsers: browsers}
}

// announce shows a schedule's news in its browser, in the place of what it said before.
func (l *Ledger) announce(schedule Schedule, before *Schedule) {
	if before != nil && before.News != nil {
		if schedule.News != nil && schedule.News.ID == before.News.ID && schedule.BrowserID == before.BrowserID {
			return
		}
		l.browsers.Notify(before.BrowserID, browser.Notice{TaskID: before.News.ID})
	}
	if news := schedule.News; news != nil {
		l.browsers.Notify(schedule.BrowserID, browser.Notice{
			TaskID: news.ID, ScheduleID: schedule.ID, Reason: string(news.Event), Title: schedule.Name, Text: news.Message,
			Failure: news.Wording,
		})
	}
}

// change hands a schedule and its open run to decide, and saves what that makes of the schedule, with the runs that it
// returns. If it returns errUnchanged, nothing is saved.
func (l *Ledger) change(ctx context.Context, ownerID, id string, decide func(*Schedule, *Run) ([]Run, error)) (Schedule, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before, err := l.store.Schedule(ctx, ownerID, id)
	if err != nil {
		return before, err
	}
	open, err := l.store.OpenRun(ctx, id)
	if err != nil {
		return before, err
	}
	schedule := before
	step := Step{Schedule: &schedule}
	step.Runs, err = decide(&schedule, open)
	if errors.Is(err, errUnchanged) {
		return before, nil
	}
	if err != nil {
		return before, err
	}
	if schedule.News != before.News {
		step.News = schedule.News
	}
	if err := l.store.SaveStep(ctx, step); err != nil {
		return before, err
	}
	l.announce(schedule, &before)
	return schedule, nil
}

var errUnchanged = errors.New("there is nothing to save")
