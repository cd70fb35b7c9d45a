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

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tasks"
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
	Schedules(ctx context.Context, ownerID string) ([]Schedule, error)
	SchedulesWithNews(ctx context.Context) ([]Schedule, error)
	// Baseline returns nil if there is none.
	Baseline(ctx context.Context, scheduleID string) (*Baseline, error)
	// OpenRun returns nil if there is none.
	OpenRun(ctx context.Context, scheduleID string) (*Run, error)
	// SaveStep lets one row stand for a run and the one before it, where the run Repeats that.
	SaveStep(ctx context.Context, step Step) error
	RemoveSchedule(ctx context.Context, ownerID, id string) error
	HasBrowser(ctx context.Context, ownerID, id string) (bool, error)
	Task(ctx context.Context, ownerID, id string) (tasks.Task, error)
	Workflow(ctx context.Context, ownerID, id string) (workflow.Workflow, error)
	TaskFiles(ctx context.Context, task tasks.Task) ([]act.FileInfo, error)
}

// Tasks runs tasks.
type Tasks interface {
	Start(ctx context.Context, task tasks.Task) (tasks.Task, error)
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
	*Ledger
	Tasks  Tasks
	Actor  *act.Actor // for previews
	Folder Folder
	Now    func() time.Time

	saving sync.Mutex // held while files are written or removed, and taken before the ledger's
	clock  gocron.Scheduler
	stop   context.CancelFunc
}

// Start sweeps every second until Close, and does the further chores as often, each apart from the others.
func (s *Scheduler) Start(ctx context.Context, chores ...func(context.Context) error) (err error) {
	unseen, err := s.store.SchedulesWithNews(ctx)
	if err != nil {
		return err
	}
	for _, schedule := range unseen {
		s.announce(schedule, nil)
	}
	s.clock, err = gocron.NewScheduler()
	if err != nil {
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
