package scheduler

import (
	"context"
	"errors"
	"fmt"
	"time"

	"errand/agent/act"
	"errand/agent/tasks"
)

const (
	// grace is how late a run may start and still be on time. It covers a restart, and a worker that Chrome has ended.
	grace = 2 * time.Minute
	// runsAtOnce keeps a browser that comes back to many catch-up runs from opening a tab for each.
	runsAtOnce = 4
)

// Sweep closes the runs whose tasks have ended, claims what has fallen due, and starts what can start.
func (s *Scheduler) Sweep(ctx context.Context) error {
	busy, err := s.store.BusySchedules(ctx, s.Now())
	if err != nil {
		return err
	}
	running := map[string]int{}
	var waiting []Schedule
	for _, schedule := range busy {
		open, fault := s.advance(ctx, schedule)
		switch {
		case fault != nil && !errors.Is(fault, tasks.ErrNotFound): // not found, it has just been removed
			err = errors.Join(err, fmt.Errorf("schedule %s: %w", schedule.ID, fault))
		case open == nil:
		case open.State == Running:
			running[schedule.BrowserID]++
		default:
			waiting = append(waiting, schedule)
		}
	}
	for _, schedule := range waiting {
		running[schedule.BrowserID]++
		if running[schedule.BrowserID] <= runsAtOnce || !s.browsers.Online(schedule.BrowserID) {
			err = errors.Join(err, s.begin(ctx, schedule.OwnerID, schedule.ID))
		}
	}
	return err
}

func (s *Scheduler) advance(ctx context.Context, schedule Schedule) (*Run, error) {
	err := s.settle(ctx, schedule)
	if err == nil {
		_, err = s.change(ctx, schedule.OwnerID, schedule.ID, s.claim)
	}
	if err != nil {
		return nil, err
	}
	return s.store.OpenRun(ctx, schedule.ID)
}

// claim turns every time that has passed into a run, and moves the schedule beyond them in the same step. Only the
// latest may still be run.
func (s *Scheduler) claim(schedule *Schedule, open *Run) (runs []Run, err error) {
	now := s.Now()
	if schedule.NextRunAt == nil || schedule.NextRunAt.After(now) {
		return nil, errUnchanged
	}
	times, err := schedule.Parse(schedule.CreatedAt)
	if err != nil {
		return nil, err
	}
	first := *schedule.NextRunAt
	last, count := times.Since(first, now)
	schedule.LastDueAt = last
	schedule.NextRunAt = times.Next(last)

	if open != nil && open.State == Running {
		return []Run{schedule.runAt(first).missed(Overlap, count, now)}, nil
	}
	if open != nil {
		reason := BrowserAway
		if s.browsers.Online(schedule.BrowserID) {
			reason = Overlap // it was queued behind other schedules
		}
		runs = append(runs, open.missed(reason, 1, now))
	}
	if schedule.SkipMissed && now.Sub(last) > grace {
		return append(runs, schedule.runAt(first).missed(HubDown, count, now)), nil
	}
	if count > 1 {
		runs = append(runs, schedule.runAt(first).missed(HubDown, count-1, now))
	}
	return append(runs, schedule.runAt(last)), nil
}

func (s *Schedule) runAt(due time.Time) Run {
	return Run{ID: act.NewID(), OwnerID: s.OwnerID, ScheduleID: s.ID, DueAt: due, State: Waiting, Times: 1}
}

func (r Run) missed(reason Reason, times int, now time.Time) Run {
	r.State = Missed
	r.Reason = reason
	r.Times = times
	r.EndedAt = &now
	r.Text = ""
	r.Wording = nil
	return r
}
