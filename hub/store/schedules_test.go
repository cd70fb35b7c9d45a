package store_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/hub/store"
	"errand/hub/store/storetest"
	"errand/internal/failure"
	"errand/scheduler"
	"errand/scheduler/timing"
)

// bench is a scheduler on a real database. Its clock, its browser and its tasks are in the test's hands.
type bench struct {
	*store.Store
	*testing.T
	scheduler       *scheduler.Scheduler
	now             time.Time
	ownerID, id     string
	online, revoked bool
	full            bool        // of tasks
	crashes         func() bool // around each write
}

var errCrashed = errors.New("the hub was killed")

func newBench(t *testing.T, wish scheduler.Wish) *bench {
	t.Parallel()
	dir := t.TempDir()
	rows, err := store.Location{Dir: dir, URL: storetest.Database(t, dir)}.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, rows.Close()) })
	hub, err := rows.EnsureHub(t.Context())
	require.NoError(t, err)
	b := &bench{
		Store: rows, T: t, ownerID: hub.OwnerID, online: true,
		now: time.Date(2027, 11, 5, 12, 0, 0, 0, time.UTC), crashes: func() bool { return false },
	}
	b.scheduler = &scheduler.Scheduler{Ledger: scheduler.NewLedger(b, b), Tasks: b, Now: func() time.Time { return b.now }}
	wish.Name, wish.Goal = "tea", "Make tea"
	made, err := b.scheduler.Create(t.Context(), b.ownerID, wish)
	require.NoError(t, err)
	b.id = made.ID
	return b
}

func (b *bench) Online(string) bool            { return b.online }
func (b *bench) Notify(string, browser.Notice) {}
func (b *bench) Stop(string)                   {}

func (b *bench) HasBrowser(context.Context, string, string) (bool, error) { return !b.revoked, nil }

func (b *bench) mayCrash() {
	if b.crashes() {
		panic(errCrashed)
	}
}

func (b *bench) Start(ctx context.Context, task tasks.Task) (tasks.Task, error) {
	if b.full {
		return task, tasks.ErrTooMany
	}
	b.mayCrash()
	defer b.mayCrash()
	task.ID, task.Status = act.NewID(), tasks.Running
	return task, b.CreateTask(ctx, &task)
}

func (b *bench) SaveStep(ctx context.Context, step scheduler.Step) error {
	b.mayCrash()
	defer b.mayCrash()
	return b.Store.SaveStep(ctx, step)
}

func (b *bench) sweepAfter(pause time.Duration) {
	defer func() {
		if fault := recover(); fault != nil && fault != any(errCrashed) {
			panic(fault)
		}
	}()
	b.now = b.now.Add(pause)
	require.NoError(b, b.scheduler.Sweep(b.Context()))
}

func (b *bench) endTask(failure *failure.Failure) {
	started, err := b.UnfinishedTasks(b.Context())
	require.NoError(b, err)
	require.LessOrEqual(b, len(started), 1, "runs overlap")
	for _, task := range started {
		if task.Status, task.Error, task.EndedAt = tasks.Done, failure, new(b.now); failure != nil {
			task.Status = tasks.Failed
		}
		require.NoError(b, b.SaveTask(b.Context(), &task))
	}
}

func (b *bench) runs() []scheduler.Run {
	runs, err := b.ScheduleRuns(b.Context(), b.ownerID, b.id, store.Window{Limit: 10_000})
	require.NoError(b, err)
	slices.Reverse(runs)
	return runs
}

func (b *bench) expect(wanted ...string) {
	b.Helper()
	var history []string
	for _, run := range b.runs() {
		history = append(history, fmt.Sprintf("%s %s%s x%d", run.DueAt.UTC().Format("15:04"), run.State, " "+run.Reason, run.Times))
	}
	require.Equal(b, wanted, history)
}

func (b *bench) schedule() scheduler.Schedule {
	schedule, err := b.Schedule(b.Context(), b.ownerID, b.id)
	require.NoError(b, err)
	return schedule
}

var hourly = scheduler.Wish{Rule: timing.Rule{Cron: "@hourly"}}

func TestOneCatchUpAfterTheHubWasDown(t *testing.T) {
	b := newBench(t, hourly)
	b.sweepAfter(5*time.Hour + 10*time.Minute)
	b.sweepAfter(time.Second)
	b.expect("13:00 missed hub_down x4", "17:00 running  x1")
}

func TestOneCatchUpWhenTheBrowserReturns(t *testing.T) {
	b := newBench(t, hourly)
	b.online = false
	for range 4 {
		b.sweepAfter(time.Hour)
	}
	b.expect("13:00 missed browser_away x3", "16:00 waiting  x1")
	b.online = true
	b.sweepAfter(20 * time.Minute)
	b.expect("13:00 missed browser_away x3", "16:00 running  x1")
}

func TestNoCatchUpIfTheUserChoseSo(t *testing.T) {
	b := newBench(t, scheduler.Wish{Rule: hourly.Rule, SkipMissed: true})
	b.sweepAfter(2*time.Hour + 30*time.Minute)
	b.online = false
	b.sweepAfter(30 * time.Minute)
	b.sweepAfter(30 * time.Minute)
	b.online = true
	b.sweepAfter(time.Minute)
	b.expect("13:00 missed hub_down x2", "15:00 missed browser_away x1")
	b.sweepAfter(30 * time.Minute)
	b.expect("13:00 missed hub_down x2", "15:00 missed browser_away x1", "16:00 running  x1")
}

func TestRunsNeverOverlap(t *testing.T) {
	b := newBench(t, hourly)
	for range 3 {
		b.sweepAfter(time.Hour)
	}
	_, err := b.scheduler.RunNow(t.Context(), b.ownerID, b.id)
	require.ErrorIs(t, err, scheduler.ErrRunning)
	_, err = b.Start(t.Context(), tasks.Task{OwnerID: b.ownerID, ScheduleID: b.id})
	require.ErrorIs(t, err, tasks.ErrNotFound, "a run got a second task")
	b.endTask(nil)
	b.sweepAfter(time.Hour)
	b.expect("13:00 done  x1", "14:00 missed overlap x2", "16:00 running  x1")
}

func TestThreeFailuresInARowPauseIt(t *testing.T) {
	b := newBench(t, hourly)
	broken := &failure.Failure{Code: "stuck", Message: "It is stuck."}
	for _, failure := range []*failure.Failure{broken, broken, nil, broken, broken, broken} {
		require.False(t, b.schedule().Paused)
		b.sweepAfter(time.Hour)
		b.endTask(failure)
		b.sweepAfter(0)
	}
	assert.Equal(t, "Paused after 3 failures in a row. The last: It is stuck.", b.schedule().PausedFor)
	assert.Equal(t, scheduler.PausedItself, b.schedule().News.Event)
	b.sweepAfter(5 * time.Hour)
	resumed, err := b.scheduler.Resume(t.Context(), b.ownerID, b.id)
	require.NoError(t, err)
	assert.WithinDuration(t, b.now.Add(time.Hour), *resumed.NextRunAt, 0)
	assert.Len(t, b.runs(), 6)
}

func TestARevokedBrowserPausesIt(t *testing.T) {
	b := newBench(t, hourly)
	b.online, b.revoked = false, true
	b.sweepAfter(time.Hour)
	b.expect("13:00 failed  x1")
	assert.Contains(t, b.schedule().PausedFor, "revoked")
}

func TestAClockSetBackRepeatsNothing(t *testing.T) {
	b := newBench(t, hourly)
	b.sweepAfter(time.Hour)
	b.endTask(nil)
	b.sweepAfter(-10 * time.Minute)
	_, err := b.scheduler.Pause(t.Context(), b.ownerID, b.id)
	require.NoError(t, err)
	_, err = b.scheduler.Resume(t.Context(), b.ownerID, b.id)
	require.NoError(t, err)
	b.sweepAfter(20 * time.Minute)
	b.expect("13:00 done  x1")
}

// The hub dies before or after any write, the browser comes and goes, and New York's clocks go back on the way.
func TestEveryOccurrenceIsAccountedForOnce(t *testing.T) {
	b := newBench(t, scheduler.Wish{Rule: timing.Rule{Cron: "30 * * * *", Timezone: "America/New_York"}})
	random, began := rand.New(rand.NewPCG(3, 11)), b.now
	b.crashes = func() bool { return random.IntN(4) == 0 }
	for range 200 {
		b.online = random.IntN(4) > 0
		b.sweepAfter(time.Duration(random.ExpFloat64()*30) * time.Minute)
		if random.IntN(2) == 0 {
			b.endTask(nil)
		}
	}
	b.crashes = func() bool { return false }
	b.sweepAfter(0)

	occurrences, started := 0, map[time.Time]bool{}
	for _, run := range b.runs() {
		if occurrences += run.Times; run.TaskID != "" {
			started[run.DueAt] = true
		}
	}
	assert.EqualValues(t, (b.now.Sub(began)+30*time.Minute)/time.Hour, occurrences)
	made, err := b.Tasks(t.Context(), b.ownerID, store.Window{Limit: 10_000})
	require.NoError(t, err)
	assert.Len(t, made, len(started))
	assert.Greater(t, len(made), 10)
}
