package scheduler_test

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/agent"
	"errand/agent/act"
	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/scheduler"
	"errand/scheduler/timing"
)

const address = "https://shop.test/kettle"

// rows holds one schedule, beside the rig's tasks.
type rows struct {
	*Store
	mu       sync.Mutex
	schedule scheduler.Schedule
	baseline []byte // as JSON, like the real store
	last     scheduler.Run
	news     []scheduler.News
}

func (s *rows) locked(use func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use()
}

func (s *rows) Schedule(context.Context, string, string) (schedule scheduler.Schedule, _ error) {
	s.locked(func() { schedule = s.schedule })
	return schedule, nil
}

func (s *rows) Schedules(ctx context.Context, _ string) ([]scheduler.Schedule, error) {
	schedule, err := s.Schedule(ctx, "", "")
	return []scheduler.Schedule{schedule}, err
}

func (s *rows) BusySchedules(ctx context.Context, _ time.Time) ([]scheduler.Schedule, error) {
	return s.Schedules(ctx, "")
}

func (s *rows) Baseline(context.Context, string) (baseline *scheduler.Baseline, err error) {
	s.locked(func() { err = json.Unmarshal(s.baseline, &baseline) })
	return baseline, err
}

func (s *rows) OpenRun(context.Context, string) (open *scheduler.Run, _ error) {
	s.locked(func() {
		if s.last.ID != "" && s.last.EndedAt == nil {
			open = new(s.last)
		}
	})
	return open, nil
}

func (s *rows) SaveStep(_ context.Context, step scheduler.Step) (err error) {
	s.locked(func() {
		s.schedule = *step.Schedule
		s.schedule.Baseline = nil
		if step.Schedule.Baseline != nil {
			s.baseline, err = json.Marshal(step.Schedule.Baseline)
		}
		for _, run := range step.Runs {
			s.last = run
		}
		if step.News != nil {
			s.news = append(s.news, *step.News)
		}
	})
	return err
}

func (s *rows) CreateTask(ctx context.Context, task *tasks.Task) error {
	s.locked(func() {
		s.last.State = scheduler.Running
		s.last.TaskID = task.ID
	})
	return s.Store.CreateTask(ctx, task)
}

func (*rows) SchedulesWithNews(context.Context) ([]scheduler.Schedule, error) { return nil, nil }
func (*rows) RemoveSchedule(context.Context, string, string) error            { return nil }
func (*rows) HasBrowser(context.Context, string, string) (bool, error)        { return true, nil }
func (*rows) TaskFiles(context.Context, tasks.Task) ([]act.FileInfo, error)   { return nil, nil }

// watching is a watch of a page whose content the test gives.
type watching struct {
	*Rig
	*scheduler.Scheduler
	rows *rows
	// shows gives the content of each reading, and at the address at which that ends up.
	shows func() browser.Content
	at    string
}

func watch(t *testing.T, how scheduler.Watch, test func(*testing.T, *watching)) {
	t.Helper()
	Run(t, func(t *testing.T, r *Rig) {
		w := &watching{Rig: r, rows: &rows{Store: r.Store, baseline: []byte("null")}}
		ledger := scheduler.NewLedger(w.rows, r.Browser)
		runner := agent.NewRunner(agent.Config{
			Store: w.rows, Browsers: r.Browser, Actor: r.Actor, Approvals: r.Approvals, Feed: &r.Store.Feed, Patience: Patience,
			Jobs: map[tasks.Kind]agent.Job{tasks.WatchKind: scheduler.WatchJob{Ledger: ledger, Models: r.Models}},
		})
		t.Cleanup(runner.Close)
		w.Scheduler = &scheduler.Scheduler{Ledger: ledger, Tasks: runner, Actor: r.Actor, Now: time.Now}
		r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			result := run()
			if command.Op.Whole != nil {
				result.Content = new(w.shows())
				result.Page.URL = cmp.Or(w.at, address)
			}
			return result, nil
		})
		job := scheduler.Job{BrowserID: BrowserID, StartURL: address, Watch: &how}
		_, err := w.Create(t.Context(), Owner, scheduler.Wish{Name: "Kettle", Rule: timing.Rule{Every: "30d"}, Job: job})
		require.NoError(t, err)
		test(t, w)
	})
}

func lines(texts ...string) browser.Content {
	content := browser.Content{Lines: texts}
	for _, text := range texts {
		content.Blocks = append(content.Blocks, browser.Block{Text: text})
	}
	return content
}

// sees runs a check, which must end in that state. Its readings get the contents in turn, and then the last.
func (w *watching) sees(state scheduler.State, contents ...browser.Content) scheduler.Run {
	w.T.Helper()
	w.shows = func() browser.Content {
		content := contents[0]
		contents = contents[min(1, len(contents)-1):]
		return content
	}
	_, err := w.RunNow(w.T.Context(), Owner, "")
	require.NoError(w.T, err)
	open, err := w.rows.OpenRun(w.T.Context(), "")
	require.NoError(w.T, err)
	w.Await(open.TaskID)
	require.NoError(w.T, w.Sweep(w.T.Context()))
	require.Equal(w.T, state, w.rows.last.State, w.rows.last.Text)
	return w.rows.last
}

// told returns the news since it was last asked.
func (w *watching) told() []scheduler.News {
	news := slices.Clone(w.rows.news)
	w.rows.news = nil
	return news
}
