package scheduler

import (
	"context"
	"errors"
	"slices"

	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/failure"
)

const maxFailures = 3

var (
	notConfirmed = failure.Define(tasks.CodeUnconfirmed, "run_unconfirmed",
		"The run sent something that the site has not confirmed. Look at the site: this run is not repeated.")
	notSaved = failure.Define(CodeDownload, "run_files_unsaved",
		"The run finished, but its files could not be saved on the hub: {cause}. They are in its history.")
	failedTooOften = failure.Define("", "schedule_failed_often", "Paused after {count} failures in a row. The last: {cause}")
)

// settle closes a schedule's run if its task has ended. It saves the run's files before it takes the ledger's lock.
func (s *Scheduler) settle(ctx context.Context, schedule Schedule) error {
	run, err := s.store.OpenRun(ctx, schedule.ID)
	if err != nil || run == nil || run.State != Running {
		return err
	}
	task, err := s.store.Task(ctx, run.OwnerID, run.TaskID)
	switch {
	case errors.Is(err, tasks.ErrNotFound):
		run.State = Stopped
	case err != nil || !task.Status.Ended():
		return err
	default:
		run, err = s.outcome(ctx, schedule, task)
		if err != nil || run == nil {
			return err
		}
	}
	_, err = s.change(ctx, schedule.OwnerID, schedule.ID, func(now *Schedule, open *Run) ([]Run, error) {
		if open == nil || open.ID != run.ID {
			return nil, errUnchanged
		}
		return s.close(now, *run), nil
	})
	return err
}

// outcome reads the open run anew, since a check writes into it until its task ends.
func (s *Scheduler) outcome(ctx context.Context, schedule Schedule, task tasks.Task) (*Run, error) {
	run, err := s.store.OpenRun(ctx, schedule.ID)
	if err != nil || run == nil || run.TaskID != task.ID {
		return nil, err
	}
	run.Files, err = s.store.TaskFiles(ctx, task)
	if err != nil {
		return nil, err
	}
	run.endAs(task)
	if schedule.SaveFiles && (run.State == Done || isPartial(run.Wording)) {
		run.Saved, err = s.saveFiles(ctx, schedule, *run)
		if err != nil {
			run.State = Failed
			run.say(notSaved.New("cause", err))
		}
	}
	return run, nil
}

func (r *Run) endAs(task tasks.Task) {
	switch {
	case r.Finding != "": // the baseline has moved on, so this is the only chance to tell
		r.State = r.Finding
	case task.Unconfirmed != nil:
		r.State = Unconfirmed
		r.say(notConfirmed.New())
	case task.Error != nil && task.Status != tasks.Stopped:
		r.State = Failed
		r.say(task.Error)
	default:
		r.State = Done
		if task.Status == tasks.Stopped {
			r.State = Stopped
		}
		answer := flaggedAnswer(task)
		r.say(answer)
		if len(answer.Phrases) == 0 {
			r.Wording = nil
		}
	}
}

// flaggedAnswer puts a task's flags before its answer, since a notification shows only the start.
func flaggedAnswer(task tasks.Task) *failure.Failure {
	phrases := slices.Clone(task.Phrases)
	var warnings string
	for _, flag := range task.Flags {
		warnings += phrases.Add(&flag) + "\n\n"
	}
	return failure.Text(warnings+task.Answer, phrases)
}

func isPartial(wording *failure.Failure) bool {
	return wording != nil && wording.Code == workflow.CodePartial
}

// close ends a run in the state that it has, and gives the schedule the news of it.
func (s *Scheduler) close(schedule *Schedule, run Run) []Run {
	run.EndedAt = new(s.Now())
	switch {
	case run.State == Stopped:
	case run.State == Unconfirmed:
		s.tell(schedule, run, RunUnconfirmed)
	case run.Finding == Failed: // the part is still gone, which has been told
		schedule.LoggedOut = false
	case run.State == Failed:
		s.closeFailed(schedule, run)
	default:
		s.closeWorked(schedule, run)
	}
	return []Run{run}
}

func (s *Scheduler) closeFailed(schedule *Schedule, run Run) {
	s.tell(schedule, run, RunFailed)
	if isPartial(run.Wording) {
		return // some rows are better than none
	}
	schedule.Failures++
	if schedule.Failures >= maxFailures && schedule.NextRunAt != nil {
		s.pauseItself(schedule, run, failedTooOften.New("count", schedule.Failures, "cause", run.Wording))
	}
}

func (s *Scheduler) closeWorked(schedule *Schedule, run Run) {
	switch {
	case run.State == LoggedOut && !schedule.LoggedOut:
		s.tell(schedule, run, RunLoggedOut)
	case run.State == Changed:
		run.say(changeNews(run))
		s.tell(schedule, run, WatchChanged)
	case run.State == Done && schedule.Watch == nil && !schedule.Quiet:
		if run.Text == "" {
			run.say(finished.New())
		}
		s.tell(schedule, run, RunDone)
	}
	schedule.Failures = 0
	schedule.LoggedOut = run.State == LoggedOut
}

func (s *Scheduler) pauseItself(schedule *Schedule, run Run, why *failure.Failure) {
	schedule.Paused = true
	schedule.PausedFor = brief(why.Message)
	schedule.PausedReason = why
	schedule.NextRunAt = nil
	run.say(why)
	s.tell(schedule, run, PausedItself)
}

// causeOf is an error as a failure's {cause}: a failure where it is one, so that it translates.
func causeOf(err error) any {
	if typed, is := errors.AsType[*failure.Failure](err); is {
		return typed
	}
	return err
}
