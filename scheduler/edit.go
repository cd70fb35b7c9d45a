package scheduler

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/failure"
	"errand/internal/words"
	"errand/scheduler/timing"
)

// InvalidError is a fault in a Wish.
type InvalidError = timing.FieldError

// ErrRunning refuses a run that would overlap another.
var ErrRunning = errors.New("this schedule has a run under way; stop it or wait for it")

var (
	notOneJob  = failure.Define(failure.CodeInvalid, "schedule_one_job", "Give one of a goal, a workflow and a watch.")
	ownAddress = failure.Define(failure.CodeInvalid, "schedule_own_address", "A workflow opens its own page. Give no start page.")
	noAddress  = failure.Define(failure.CodeInvalid, "schedule_address",
		"Give the address of a web page, such as https://example.com/prices.")
	timePassed = failure.Define(failure.CodeInvalid, "schedule_time_passed", "That time has passed. Choose a later one.")
)

func (w *Wish) tidy() error {
	w.Name = words.Line(w.Name)
	return w.Job.tidy()
}

func (j *Job) tidy() error {
	j.Goal = strings.TrimSpace(j.Goal)
	if j.Watch != nil {
		trim := strings.TrimSpace
		j.Watch = &Watch{Selector: trim(j.Watch.Selector), Part: trim(j.Watch.Part), Condition: trim(j.Watch.Condition)}
	}
	given := slices.DeleteFunc([]bool{j.Goal != "", j.WorkflowID != "", j.Watch != nil}, func(is bool) bool { return !is })
	switch {
	case len(given) != 1:
		return timing.Invalid("goal, workflow_id, watch", notOneJob)
	case j.WorkflowID != "" && j.StartURL != "":
		return timing.Invalid("start_url", ownAddress)
	case j.StartURL == "" && j.Watch == nil:
		return nil
	}
	address, err := tools.WebAddress(j.StartURL)
	if err != nil {
		return timing.Invalid("start_url", noAddress)
	}
	j.StartURL = address.String()
	return nil
}

// plan sets the next time, counted from now.
func (s *Schedule) plan(now time.Time) error {
	times, err := s.Parse(s.CreatedAt)
	if err != nil {
		return err
	}
	if s.At != nil && s.Every == "" {
		now = now.Add(-grace) // the time may have passed while the user was saving
	}
	if s.LastDueAt.After(now) {
		now = s.LastDueAt
	}
	s.NextRunAt = times.Next(now)
	if s.NextRunAt == nil {
		return timing.Invalid("at", timePassed)
	}
	if s.Paused {
		s.NextRunAt = nil
	}
	return nil
}

// Create stores a new schedule. A watch takes its first look at once, to have something to compare with.
func (s *Scheduler) Create(ctx context.Context, ownerID string, wish Wish) (Schedule, error) {
	schedule := Schedule{ID: act.NewID(), OwnerID: ownerID, Wish: wish, CreatedAt: s.Now()}
	if err := schedule.tidy(); err != nil {
		return schedule, err
	}
	if err := schedule.plan(schedule.CreatedAt); err != nil {
		return schedule, err
	}
	step := Step{Schedule: &schedule}
	if schedule.Watch != nil {
		step.Runs = []Run{schedule.runAt(schedule.CreatedAt)}
	}
	return schedule, s.store.SaveStep(ctx, step)
}

// Replace gives a schedule a new Wish, and keeps its history.
func (s *Scheduler) Replace(ctx context.Context, ownerID, id string, wish Wish) (Schedule, error) {
	if err := wish.tidy(); err != nil {
		return Schedule{}, err
	}
	return s.change(ctx, ownerID, id, func(schedule *Schedule, _ *Run) ([]Run, error) {
		before := schedule.Wish
		schedule.Wish = wish
		if before.watched() != wish.watched() {
			schedule.LoggedOut = false
		}
		if before.At != nil && wish.At != nil && before.At.Equal(*wish.At) {
			before.At = wish.At
		}
		if reflect.DeepEqual(before.Rule, wish.Rule) {
			return nil, nil
		}
		return nil, schedule.plan(s.Now())
	})
}

// watched is equal for two jobs that look at the same thing.
func (j Job) watched() [4]string {
	if j.Watch == nil {
		return [4]string{}
	}
	return [4]string{j.BrowserID, j.StartURL, j.Watch.Selector, j.Watch.Part}
}

// Pause lets a run that has started go on, and withdraws one that has not.
func (s *Scheduler) Pause(ctx context.Context, ownerID, id string) (Schedule, error) {
	return s.change(ctx, ownerID, id, func(schedule *Schedule, open *Run) (runs []Run, _ error) {
		schedule.Paused = true
		schedule.NextRunAt = nil
		if open != nil && open.State == Waiting {
			runs = append(runs, open.missed(Withdrawn, 1, s.Now()))
		}
		return runs, nil
	})
}

// Resume goes on from now. The times that passed during the pause are not made up for.
func (s *Scheduler) Resume(ctx context.Context, ownerID, id string) (Schedule, error) {
	return s.change(ctx, ownerID, id, func(schedule *Schedule, _ *Run) ([]Run, error) {
		if !schedule.Paused {
			return nil, errUnchanged
		}
		schedule.Paused = false
		schedule.PausedFor = ""
		schedule.PausedReason = nil
		schedule.Failures = 0
		return nil, schedule.plan(s.Now())
	})
}

// Seen withdraws a schedule's news.
func (s *Scheduler) Seen(ctx context.Context, ownerID, id string) (Schedule, error) {
	return s.change(ctx, ownerID, id, func(schedule *Schedule, _ *Run) ([]Run, error) {
		schedule.News = nil
		return nil, nil
	})
}

// RunNow adds a run, even to a paused schedule, and leaves its times as they are. It returns the run's id.
func (s *Scheduler) RunNow(ctx context.Context, ownerID, id string) (runID string, err error) {
	_, err = s.change(ctx, ownerID, id, func(schedule *Schedule, open *Run) ([]Run, error) {
		switch {
		case !s.browsers.Online(schedule.BrowserID):
			return nil, browser.ErrOffline
		case open != nil && open.State == Running:
			return nil, ErrRunning
		case open != nil:
			runID = open.ID
			return nil, errUnchanged
		}
		run := schedule.runAt(s.Now())
		runID = run.ID
		return []Run{run}, nil
	})
	if err != nil {
		return "", err
	}
	return runID, s.begin(ctx, ownerID, id)
}

// Remove stops a schedule's run, and removes it with its history. Its tasks and saved files stay.
func (s *Scheduler) Remove(ctx context.Context, ownerID, id string) error {
	var taskID string
	_, err := s.change(ctx, ownerID, id, func(schedule *Schedule, open *Run) ([]Run, error) {
		if err := s.store.RemoveSchedule(ctx, ownerID, id); err != nil {
			return nil, err
		}
		if open != nil {
			taskID = open.TaskID
		}
		s.announce(Schedule{}, schedule)
		return nil, errUnchanged
	})
	s.Tasks.Stop(taskID) // outside the lock, which a check needs in order to end
	return err
}
