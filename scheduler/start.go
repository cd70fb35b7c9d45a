package scheduler

import (
	"cmp"
	"context"
	"errors"

	"errand/agent/gate"
	"errand/agent/loop"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/internal/failure"
)

const codeNotStarted = "not_started"

var (
	notStarted     = failure.Define(codeNotStarted, "run_not_started", "The run could not start: {cause}")
	noRoom         = failure.Define(codeNotStarted, "run_no_room", "Too many of your tasks are under way. The run starts when one ends.")
	browserRevoked = failure.Define(codeNotStarted, "schedule_browser_revoked", "Its browser was revoked. Choose another, and resume it.")
)

// begin starts a schedule's waiting run, if its browser is there. No other browser will do.
func (s *Scheduler) begin(ctx context.Context, ownerID, id string) error {
	_, err := s.change(ctx, ownerID, id, func(schedule *Schedule, open *Run) ([]Run, error) {
		if open == nil || open.State != Waiting {
			return nil, errUnchanged
		}
		if !s.browsers.Online(schedule.BrowserID) {
			return s.awaitBrowser(ctx, schedule, *open)
		}
		misfit, err := s.fit(ctx, schedule)
		if err != nil {
			return nil, err
		}
		if misfit != nil {
			return s.giveUp(schedule, *open, misfit), nil
		}
		err = s.start(ctx, schedule)
		switch {
		case err == nil:
			return nil, errUnchanged // the store has tied the run to its task
		case errors.Is(err, tasks.ErrTooMany):
			return s.awaitRoom(schedule, *open)
		}
		return s.fail(schedule, *open, notStarted.New("cause", causeOf(err))), nil
	})
	if errors.Is(err, tasks.ErrNotFound) {
		return nil
	}
	return err
}

func (s *Scheduler) awaitBrowser(ctx context.Context, schedule *Schedule, open Run) ([]Run, error) {
	paired, err := s.store.HasBrowser(ctx, schedule.OwnerID, schedule.BrowserID)
	switch {
	case err != nil:
		return nil, err
	case !paired:
		return s.giveUp(schedule, open, browserRevoked.New()), nil
	case s.tooLate(schedule, open):
		return []Run{open.missed(BrowserAway, 1, s.Now())}, nil
	}
	return nil, errUnchanged
}

func (s *Scheduler) awaitRoom(schedule *Schedule, open Run) ([]Run, error) {
	switch {
	case s.tooLate(schedule, open):
		return []Run{open.missed(Overlap, 1, s.Now())}, nil
	case noRoom.Is(open.Wording):
		return nil, errUnchanged
	}
	open.say(noRoom.New())
	return []Run{open}, nil
}

func (s *Scheduler) tooLate(schedule *Schedule, open Run) bool {
	return schedule.SkipMissed && s.Now().Sub(open.DueAt) > grace
}

func (s *Scheduler) fail(schedule *Schedule, run Run, why *failure.Failure) []Run {
	run.State = Failed
	run.say(why)
	return s.close(schedule, run)
}

// giveUp fails a run for a reason that every later one would meet too.
func (s *Scheduler) giveUp(schedule *Schedule, run Run, why *failure.Failure) []Run {
	runs := s.fail(schedule, run, why)
	s.pauseItself(schedule, run, why)
	return runs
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
		task, err = replay.NewTask(saved, schedule.Params, schedule.Granted)
		if err == nil {
			task.Replay.Timezone = schedule.Timezone
		}
		return task, err
	}
	return loop.NewTask(task, loop.Options{Timezone: schedule.Timezone}), nil
}
