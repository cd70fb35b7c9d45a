package scheduler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/internal/words"
)

const (
	maxFailures = 3
	newsRunes   = 900 // within ntfy's 4,096 bytes in any script
)

// settle closes a run whose task has ended.
func (s *Scheduler) settle(ctx context.Context, schedule *Schedule, open *Run) ([]Run, error) {
	if open == nil || open.State != Running {
		return nil, errUnchanged
	}
	task, err := s.store.Task(ctx, open.OwnerID, open.TaskID)
	switch {
	case errors.Is(err, tasks.ErrNotFound):
		return s.close(schedule, *open, Stopped, ""), nil
	case err != nil:
		return nil, err
	case !task.Status.Ended():
		return nil, errUnchanged
	}
	if open.Files, err = s.store.TaskFiles(ctx, task); err != nil {
		return nil, err
	}
	state, text := Done, task.Answer
	switch {
	case open.Finding != "": // the baseline has moved on, so this is the only chance to tell
		state, text = open.Finding, open.Text
	case task.Status == tasks.Stopped:
		state = Stopped
	case task.Error != nil:
		state, text = Failed, task.Error.Message
	case schedule.SaveFiles:
		if open.Saved, err = s.Folder.save(ctx, *schedule, *open); err != nil {
			state, text = Failed, fmt.Sprintf("The run finished, but its files could not be saved on the hub: %v. They are in its history.", err)
		}
	}
	return s.close(schedule, *open, state, text), nil
}

// close ends a run, and gives the schedule the news of it.
func (s *Scheduler) close(schedule *Schedule, run Run, state State, text string) []Run {
	run.State, run.Text, run.EndedAt = state, text, new(s.Now())
	wasLoggedOut := schedule.LoggedOut
	switch state {
	case Stopped:
		return []Run{run}
	case Failed:
		s.tell(schedule, run, RunFailed, text)
		if schedule.Failures++; schedule.Failures >= maxFailures && schedule.NextRunAt != nil {
			s.pauseItself(schedule, run, fmt.Sprintf("Paused after %d failures in a row. The last: %s", schedule.Failures, text))
		}
		return []Run{run}
	}
	schedule.Failures, schedule.LoggedOut = 0, state == LoggedOut
	switch {
	case state == LoggedOut && !wasLoggedOut:
		s.tell(schedule, run, RunLoggedOut, text)
	case state == Changed:
		s.tell(schedule, run, WatchChanged, text+"\n"+changedLines(run.Difference))
	case state == Done && schedule.Watch == nil && !schedule.Quiet:
		s.tell(schedule, run, RunDone, cmp.Or(text, "Done."))
	}
	return []Run{run}
}

func (s *Scheduler) pauseItself(schedule *Schedule, run Run, why string) {
	schedule.Paused, schedule.PausedFor, schedule.NextRunAt = true, words.Shorten(why, newsRunes), nil
	s.tell(schedule, run, PausedItself, why)
}

var headlines = map[Event]string{
	RunDone: "finished", RunFailed: "failed", RunLoggedOut: "logged out", WatchChanged: "changed", PausedItself: "paused",
	BatchDone: "batch finished", BatchPaused: "batch paused",
}

func (s *Scheduler) tell(schedule *Schedule, run Run, event Event, message string) {
	schedule.News = &News{
		ID: act.NewID(), Event: event, Title: schedule.Name + ": " + headlines[event], Message: brief(message),
		ScheduleID: schedule.ID, TaskID: run.TaskID, At: s.Now(),
	}
}

// ApprovalNews says that a task waits for the user's answer.
func ApprovalNews(approval ask.Approval) News {
	return News{
		ID: act.NewID(), Event: NeedsApproval, Title: "Errand needs you", Message: brief(approval.Summary),
		TaskID: approval.TaskID, ApprovalID: approval.ID, At: approval.CreatedAt,
	}
}

// WorkflowNews words a workflow's news as a schedule's is.
func WorkflowNews(news replay.News) News {
	return News{
		ID: news.ID, Event: Event(news.Event), Title: news.Name + ": " + headlines[Event(news.Event)], Message: brief(news.Message),
		WorkflowID: news.WorkflowID, TaskID: news.TaskID, At: time.Now(),
	}
}

// brief keeps the text's line breaks.
func brief(text string) string {
	if runes := []rune(text); len(runes) > newsRunes {
		return string(runes[:newsRunes-1]) + "…"
	}
	return text
}
