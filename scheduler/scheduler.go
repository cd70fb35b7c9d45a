// Package scheduler runs goals, workflows and watches at set times. gocron only wakes a sweep: the rows say what is due
// and what has run, so a restart at any moment neither loses an occurrence nor repeats one.
package scheduler

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/go-co-op/gocron/v2"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/workflow"
)

const sweepPeriod = time.Second

// Step is what one transaction changes.
type Step struct {
	Schedule *Schedule
	Runs     []Run // oldest first
	News     *News // for the owner's webhooks
}

// Store keeps schedules. It ties a new task that has a ScheduleID to that schedule's waiting run as it creates it, and
// refuses the task if there is no such run.
type Store interface {
	Schedule(ctx context.Context, ownerID, id string) (Schedule, error)
	// BusySchedules lists everybody's that are due or have an open run.
	BusySchedules(ctx context.Context, now time.Time) ([]Schedule, error)
	SchedulesWithNews(ctx context.Context) ([]Schedule, error)
	// Baseline returns nil if there is none.
	Baseline(ctx context.Context, scheduleID string) (*Baseline, error)
	// OpenRun returns nil if there is none.
	OpenRun(ctx context.Context, scheduleID string) (*Run, error)
	// SaveStep lets one row stand for a run and the one before it, where the run Repeats that.
	SaveStep(ctx context.Context, step Step) error
	RemoveSchedule(ctx context.Context, ownerID, id string) error
	HasBrowser(ctx context.Context, ownerID, id string) (bool, error)
	Task(ctx context.Context, ownerID, id string) (agent.Task, error)
	Workflow(ctx context.Context, ownerID, id string) (workflow.Workflow, error)
	TaskFiles(ctx context.Context, task agent.Task) ([]act.FileInfo, error)
}

// Tasks runs tasks.
type Tasks interface {
	Start(ctx context.Context, task agent.Task) (agent.Task, error)
	Stop(taskID string)
}

// Browsers are the paired browsers.
type Browsers interface {
	Online(browserID string) bool
	// Notify shows or withdraws a notice, now or when the browser is back.
	Notify(browserID string, notice browser.Notice)
}

// Scheduler keeps schedules going. Set its exported fields, then call Start.
type Scheduler struct {
	Store    Store
	Tasks    Tasks
	Browsers Browsers
	Folder   Folder
	Now      func() time.Time

	mu    sync.Mutex // held from reading a schedule to saving it
	clock gocron.Scheduler
	stop  context.CancelFunc
}

// Start sweeps every second until Close, and does the further chores as often, each apart from the others.
func (s *Scheduler) Start(ctx context.Context, chores ...func(context.Context) error) (err error) {
	unseen, err := s.Store.SchedulesWithNews(ctx)
	if err != nil {
		return err
	}
	for _, schedule := range unseen {
		s.announce(schedule, nil)
	}
	if s.clock, err = gocron.NewScheduler(); err != nil {
		return err
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	for _, chore := range append(chores, s.Sweep) {
		task := gocron.NewTask(func() {
			if err := chore(ctx); err != nil && ctx.Err() == nil {
				slog.Error("scheduled work failed, and is tried again", "error", err)
			}
		})
		_, err := s.clock.NewJob(gocron.DurationJob(sweepPeriod), task, gocron.WithSingletonMode(gocron.LimitModeReschedule))
		if err != nil {
			return errors.Join(err, s.Close())
		}
	}
	s.clock.Start()
	return nil
}

// Close returns once no sweep is under way.
func (s *Scheduler) Close() error {
	s.stop()
	return s.clock.Shutdown()
}

// announce shows a schedule's news in its browser, in the place of what it said before.
func (s *Scheduler) announce(schedule Schedule, before *Schedule) {
	if before != nil && before.News != nil {
		if schedule.News != nil && schedule.News.ID == before.News.ID && schedule.BrowserID == before.BrowserID {
			return
		}
		s.Browsers.Notify(before.BrowserID, browser.Notice{TaskID: before.News.ID})
	}
	if news := schedule.News; news != nil {
		s.Browsers.Notify(schedule.BrowserID, browser.Notice{
			TaskID: news.ID, ScheduleID: schedule.ID, Reason: string(news.Event), Title: schedule.Name, Text: news.Message,
		})
	}
}

// change hands a schedule and its open run to decide, and saves what that makes of the schedule, with the runs that it
// returns. If it returns errUnchanged, nothing is saved.
func (s *Scheduler) change(ctx context.Context, ownerID, id string, decide func(*Schedule, *Run) ([]Run, error)) (Schedule, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	before, err := s.Store.Schedule(ctx, ownerID, id)
	if err != nil {
		return before, err
	}
	open, err := s.Store.OpenRun(ctx, id)
	if err != nil {
		return before, err
	}
	schedule := before
	step := Step{Schedule: &schedule}
	if step.Runs, err = decide(&schedule, open); errors.Is(err, errUnchanged) {
		return before, nil
	} else if err != nil {
		return before, err
	}
	if schedule.News != before.News {
		step.News = schedule.News
	}
	if err := s.Store.SaveStep(ctx, step); err != nil {
		return before, err
	}
	s.announce(schedule, &before)
	return schedule, nil
}

var errUnchanged = errors.New("there is nothing to save")
