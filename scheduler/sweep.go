package scheduler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"errand/agent/act"
	"errand/agent/gate"
	"errand/agent/loop"
	"errand/agent/replay"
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
		if running[schedule.BrowserID]++; running[schedule.BrowserID] <= runsAtOnce || !s.browsers.Online(schedule.BrowserID) {
			err = errors.Join(err, s.begin(ctx, schedule.OwnerID, schedule.ID))
		}
	}
	return err
}

func (s *Scheduler) advance(ctx context.Context, schedule Schedule) (*Run, error) {
	_, err := s.change(ctx, schedule.OwnerID, schedule.ID, func(schedule *Schedule, open *Run) ([]Run, error) {
		return s.settle(ctx, schedule, open)
	})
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
	schedule.LastDueAt, schedule.NextRunAt = last, times.Next(last)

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
	r.State, r.Reason, r.Times, r.EndedAt = Missed, reason, times, &now
	return r
}

// begin starts a schedule's waiting run, if its browser is there. No other browser will do.
func (s *Scheduler) begin(ctx context.Context, ownerID, id string) error {
	_, err := s.change(ctx, ownerID, id, func(schedule *Schedule, open *Run) ([]Run, error) {
		if open == nil || open.State != Waiting {
			return nil, errUnchanged
		}
		if !s.browsers.Online(schedule.BrowserID) {
			return s.keepWaiting(ctx, schedule, *open)
		}
		if err := s.start(ctx, schedule); err != nil {
			return s.close(schedule, *open, Failed, fmt.Sprintf("The run could not start: %v", err)), nil
		}
		return nil, errUnchanged // the store has tied the run to its task
	})
	if errors.Is(err, tasks.ErrNotFound) {
		return nil
	}
	return err
}

func (s *Scheduler) keepWaiting(ctx context.Context, schedule *Schedule, open Run) ([]Run, error) {
	switch paired, err := s.store.HasBrowser(ctx, schedule.OwnerID, schedule.BrowserID); {
	case err != nil:
		return nil, err
	case !paired:
		runs := s.close(schedule, open, Failed, "Its browser was revoked.")
		s.pauseItself(schedule, open, "Its browser was revoked. Choose another, and resume it.")
		return runs, nil
	case schedule.SkipMissed && s.Now().Sub(open.DueAt) > grace:
		return []Run{open.missed(BrowserAway, 1, s.Now())}, nil
	}
	return nil, errUnchanged
}

// start runs a workflow as it is now, under what was approved when the schedule was saved.
func (s *Scheduler) start(ctx context.Context, schedule *Schedule) error {
	task, err := s.taskOf(ctx, schedule)
	if err != nil {
		return err
	}
	task.ScheduleID = schedule.ID
	task.BrowserID = schedule.BrowserID
	task.BackendID = schedule.BackendID
	task.Mode = cmp.Or(task.Mode, schedule.Mode)
	task.Progress.KeepDownloads = schedule.SaveFiles
	_, err = s.Tasks.Start(ctx, task)
	return err
}

func (s *Scheduler) taskOf(ctx context.Context, schedule *Schedule) (tasks.Task, error) {
	task := tasks.Task{OwnerID: schedule.OwnerID, Goal: schedule.Goal, StartURL: schedule.StartURL}
	switch {
	case schedule.Watch != nil:
		task.Kind = tasks.WatchKind
		task.Goal = schedule.Name
		task.Mode = gate.Assistive
		return task, nil
	case schedule.WorkflowID != "":
		saved, err := s.store.Workflow(ctx, schedule.OwnerID, schedule.WorkflowID)
		if err != nil {
			return task, err
		}
		return replay.NewTask(saved, schedule.Params, schedule.Granted)
	}
	return loop.NewTask(task, loop.Options{}), nil
}
