package agent_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/loop"
	"errand/agent/tasks"
)

const goal = "Put green tea on my list"

// list serves a form, and has the model fill it in and send it.
func list(r *Rig) string {
	r.Model.Plays(Fill("Item", "green tea"), Click("Add"))
	return r.Browser.Serve("https://shop.test/", func(string) *Page {
		add := Button("Add", func(tab *Tab) { tab.Post(Post{Data: tab.Value("Item")}) })
		return &Page{Controls: []*Control{Textbox("Item"), add}}
	})
}

// onClick puts something between the first click and its result.
func onClick(r *Rig, meanwhile func(context.Context) error) {
	r.Browser.Intercept(func(ctx context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
		result := run()
		if command.Op.Click == nil {
			return result, nil
		}
		r.Browser.Intercept(nil)
		return result, meanwhile(ctx)
	})
}

// hangInClick starts a task, and returns once its click has been made and has no result yet.
func hangInClick(r *Rig) string {
	clicked := make(chan struct{})
	onClick(r, func(ctx context.Context) error {
		close(clicked)
		<-ctx.Done()
		return context.Cause(ctx)
	})
	id := r.Goal(goal, list(r))
	<-clicked
	return id
}

func asking(r *Rig, startURL string) string {
	r.Model.Plays(Call{Tool: "ask_user", Args: map[string]any{"question": "Which tea?"}})
	id := r.Goal("Pick a tea", startURL)
	r.Approval(id)
	return id
}

func setFull(r *Rig, full bool) { r.Store.With(func(rows *Rows) { rows.Full = full }) }

func TestAClickUnderWayIsCollectedAfterARestart(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := hangInClick(r)
		r.Restart()
		assert.Nil(t, r.Done(id).Unconfirmed)
		assert.Equal(t, []string{"green tea"}, r.Browser.Posted())
	})
}

func TestAClickUnderWayCountsThoughTheTaskNeverGetsBackToIt(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := hangInClick(r)
		r.Store.With(func(rows *Rows) { rows.Backends = nil })
		r.Browser.Relaunch()
		r.Restart()
		assert.Equal(t, "Add", r.Fails(id, tasks.CodeNoBackend).Unconfirmed.Target)
	})
}

func TestStopInAClickFindsOutWhatBecameOfIt(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := hangInClick(r)
		r.Runner.Stop(id)
		task := r.Await(id, tasks.Stopped)
		assert.True(t, task.Sent)
		assert.Nil(t, task.Unconfirmed)
		r.Done(r.GoOn(id))
		turns, _ := r.Model.Requests()
		assert.Contains(t, turns[len(turns)-1].Last(), "interrupted")
	})
}

func TestAQuestionIsAskedOnceAndExpires(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := asking(r, "")
		before := r.Approval(id)
		r.Restart()
		assert.Equal(t, before, r.Approval(id))
		r.Fails(id, tasks.CodeNoAnswer)
		settled, err := r.Approvals.Settle(t.Context(), before)
		require.NoError(t, err)
		assert.False(t, settled)
	})
}

func TestATaskWaitsForItsBrowser(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.SetOnline(false)
		id := r.Goal(goal, list(r))
		r.Fails(id, tasks.CodeBrowserOffline)

		id = r.GoOn(id)
		r.Await(id, tasks.WaitingBrowser)
		assert.Equal(t, []string{id}, r.Runner.TasksIn(BrowserID))
		r.Browser.SetOnline(true)
		r.Done(id)
		assert.Equal(t, []string{"green tea"}, r.Browser.Posted())
	})
}

func TestABrowserThatKeepsLosingItsConnection(t *testing.T) {
	Run(t, func(_ *testing.T, r *Rig) {
		r.Browser.Intercept(func(context.Context, browser.Command, func() browser.Result) (browser.Result, error) {
			return browser.Result{}, browser.ErrLost
		})
		r.Fails(r.Goal(goal, list(r)), tasks.CodeBrowserOffline)
	})
}

func TestATaskWhoseTabIsGoneSaysSo(t *testing.T) {
	Run(t, func(_ *testing.T, r *Rig) {
		id := asking(r, list(r))
		r.Model.Plays(Click("Add"))
		r.Browser.Relaunch()
		r.Answer(id, ask.Approved)
		r.Fails(id, tasks.CodeNoTab)
	})
}

func TestATaskWaitsForATabThatAnotherHolds(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		first := asking(r, "")
		second := r.Goal("And this?", "")
		r.Until("the second to wait", func() bool { return r.Await(second, tasks.Pending).WaitingReason != nil })
		assert.Equal(t, 2, r.Runner.Count())
		r.Runner.Stop(first)
		ended, err := r.Runner.AwaitEnd(t.Context(), Owner, second)
		require.NoError(t, err)
		assert.Equal(t, tasks.Done, ended.Status)
	})
}

func TestRevokingABrowserEndsItsTasks(t *testing.T) {
	Run(t, func(_ *testing.T, r *Rig) {
		id := asking(r, "")
		r.Runner.Abandon(BrowserID)
		r.Fails(id, tasks.CodeBrowserRevoked)
	})
}

func TestAnOutageOfTheStore(t *testing.T) {
	for lasts, want := range map[time.Duration]tasks.Status{time.Minute: tasks.Done, 2 * Patience: tasks.Failed} {
		Run(t, func(t *testing.T, r *Rig) {
			onClick(r, func(context.Context) error {
				setFull(r, true)
				time.AfterFunc(lasts, func() { setFull(r, false) })
				return nil
			})
			task := r.Await(r.Goal(goal, list(r)), want)
			assert.True(t, task.Sent || task.Unconfirmed != nil)
			assert.Equal(t, []string{"green tea"}, r.Browser.Posted())
			assert.Equal(t, tasks.CodeStorage, r.Browser.Notices()[0].Reason)
		})
	}
}

func TestAPanicEndsOnlyItsTask(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Follows(func(context.Context, Prompt) any { panic("a bug") })
		assert.Contains(t, r.Fails(r.Goal(goal, ""), tasks.CodeInternal).Error.Message, "a bug")
		r.Done(r.Goal(goal, list(r)))
	})
}

func TestARunKeyStartsOneTask(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		task := loop.NewTask(tasks.Task{OwnerID: Owner, BrowserID: BrowserID, Goal: goal, RunKey: "once", WithoutMemory: true}, loop.Options{})
		first, err := r.Runner.StartOnce(t.Context(), task)
		require.NoError(t, err)
		second, err := r.Runner.StartOnce(t.Context(), task)
		require.NoError(t, err)
		assert.Equal(t, first.ID, second.ID)
	})
}
