package loop_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/evidence"
	"errand/agent/gate"
	"errand/agent/loop"
	"errand/agent/risk"
	"errand/agent/tasks"
)

var (
	once     = []string{"green tea"}
	twice    = []string{"green tea", "green tea"}
	enterTea = Call{Tool: "fill_input", On: "Item", Args: args{"value": "green tea", "submit": true}}
)

func awaitPost(r *Rig) { r.Until("the post", func() bool { return len(r.Browser.Posted()) > 0 }) }

// leftOpen is a task whose submission got a server's error.
func leftOpen(r *Rig) tasks.Task {
	r.Model.Plays(fillTea, addIt)
	return r.Fails(r.Goal(tea, list(r, Post{Status: 502})), tasks.CodeUnconfirmed)
}

func warned(t *testing.T, r *Rig, id string, answer ask.State) {
	t.Helper()
	approval := r.Answer(id, answer)
	require.True(t, approval.Action.Resend)
	assert.Contains(t, approval.Summary, "may have been sent already")
	assert.Equal(t, []ask.Scope{ask.Once}, approval.Action.Scopes)
}

func TestASlowSite(t *testing.T) {
	scene(t, "is waited for, also across a restart, and the model gets its answer", func(t *testing.T, r *Rig) {
		r.Model.Plays(fillTea, addIt)
		id := r.Goal(tea, list(r, Post{Takes: 50 * time.Second, Then: func(tab *Tab) { tab.Show("Added at last.") }}))
		awaitPost(r)
		r.Restart()
		task := r.Done(id)
		assert.Contains(t, lastTurn(r).Last(), "Added at last.")
		assert.True(t, task.Sent)
		assert.Nil(t, task.Unconfirmed)
		assert.Equal(t, once, r.Browser.Posted())
	})

	scene(t, "may refuse late", func(t *testing.T, r *Rig) {
		r.Model.Plays(fillTea, addIt)
		cutShort(t, r, r.Goal(tea, list(r, Post{Takes: 50 * time.Second, Status: 422})), "422")
	})

	scene(t, "that answers after a Stop confirms it for the continuation", func(t *testing.T, r *Rig) {
		r.Model.Plays(fillTea, addIt)
		id := r.Goal(tea, list(r, Post{Takes: time.Minute}))
		awaitPost(r)
		r.Runner.Stop(id)
		assert.Equal(t, "Add to list", r.Await(id, tasks.Stopped).Unconfirmed.Target)
		time.Sleep(2 * time.Minute)
		assert.True(t, r.Done(r.GoOn(id)).Sent)
		assert.Contains(t, lastTurn(r).Last(), "do not send it again")
	})
}

func TestWhatIsNotConfirmedIsNeverDone(t *testing.T) {
	answers := map[string]Post{"a server's error": {Status: 500}, "a cut connection": {Status: -1}, "no answer": {Takes: time.Hour}}
	for name, answer := range answers {
		scene(t, name, func(t *testing.T, r *Rig) {
			r.Model.Plays(fillTea, addIt)
			task := r.Fails(r.Goal(tea, list(r, answer)), tasks.CodeUnconfirmed)
			assert.Equal(t, "Finished.", task.Answer)
			assert.Len(t, task.Unconfirmed.Requests, 1)
			assert.Empty(t, task.WorkflowID)
			assert.Contains(t, lastTurn(r).Last(), "Do not send it again.")
		})
	}

	scene(t, "a browser that falls asleep", func(t *testing.T, r *Rig) {
		r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			result := run()
			if command.Op.Click != nil {
				r.Browser.SetOnline(false)
				return browser.Result{}, browser.ErrLost
			}
			return result, nil
		})
		r.Model.Plays(fillTea, addIt)
		assert.NotNil(t, r.Fails(r.Goal(tea, list(r)), tasks.CodeBrowserOffline).Unconfirmed)
	})

	scene(t, "a browser that restarts in the click", func(_ *testing.T, r *Rig) {
		r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			result := run()
			if command.Op.Click != nil && !command.Repeat {
				r.Browser.Relaunch()
				return browser.Result{}, browser.ErrLost
			}
			return result, nil
		})
		r.Model.Plays(fillTea, addIt)
		r.Fails(r.Goal(tea, list(r)), tasks.CodeUnconfirmed)
	})

	scene(t, "a worker that is killed before it hears of the request", func(_ *testing.T, r *Rig) {
		r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			result := run()
			if command.Op.Click != nil {
				result = browser.Failure(browser.FaultUnknown, "It may have happened.")
			}
			if command.Op.Click != nil || command.Op.Receipt != nil {
				result.Receipt = &browser.Receipt{}
			}
			return result, nil
		})
		r.Model.Plays(fillTea, addIt)
		r.Fails(r.Goal(tea, list(r)), tasks.CodeUnconfirmed)
	})

	scene(t, "a dialog's OK counts as the click that opened it", func(t *testing.T, r *Rig) {
		add := Button("Add to list", func(tab *Tab) { tab.Confirm("Sure?", func(tab *Tab) { tab.Post(Post{Status: 500}) }) })
		r.Model.Plays(addIt, Call{Tool: "handle_dialog", Args: args{"accept": true}}, addIt)
		id := r.Goal(tea, page(r, shop, nil, add))
		warned(t, r, id, ask.Refused)
		assert.Equal(t, "Add to list", r.Fails(id, tasks.CodeUnconfirmed).Unconfirmed.Target)
	})
}

func TestSendingAgainAsks(t *testing.T) {
	scene(t, "in the task itself, by Enter too, whatever is granted", func(t *testing.T, r *Rig) {
		r.Store.With(func(rows *Rows) { rows.Grants = []gate.Grant{{Site: "shop.test", Concern: risk.Send}} })
		r.Model.Plays(fillTea, addIt, Click("Help"), goTo(shop), enterTea)
		id := r.Goal(tea, list(r, Post{Status: 502}))
		warned(t, r, id, ask.Approved)
		assert.Nil(t, r.Done(id).Unconfirmed)
		assert.Equal(t, twice, r.Browser.Posted())
	})

	for name, next := range map[string]struct {
		start func(*Rig, tasks.Task) string
		code  string
	}{
		"in its continuation": {func(r *Rig, task tasks.Task) string { return r.GoOn(task.ID) }, tasks.CodeUnconfirmed},
		"in a retry":          {func(r *Rig, task tasks.Task) string { return r.Start(loop.Retry(task)) }, evidence.CodeCutShort},
		"in a follow-up":      {func(r *Rig, task tasks.Task) string { return r.Goal("go on", "", after(task)) }, evidence.CodeCutShort},
	} {
		scene(t, name, func(t *testing.T, r *Rig) {
			task := leftOpen(r)
			r.Model.Plays(Fill("Item", "Green Tea"), addIt)
			id := next.start(r, task)
			warned(t, r, id, ask.Refused)
			r.Fails(id, next.code)
			assert.Equal(t, once, r.Browser.Posted())
		})
	}

	scene(t, "after other goals of the conversation, which are told and may succeed", func(t *testing.T, r *Rig) {
		task := leftOpen(r)
		assert.Nil(t, r.Done(r.Goal("What is this page?", "", after(task))).Unconfirmed)
		assert.Contains(t, lastTurn(r).Text(), `(not finished; sent but not confirmed, so not to be sent again: "Add to list")`)
		r.Model.Plays(enterTea)
		warned(t, r, r.Goal("go on", "", after(task)), ask.Refused)
	})

	scene(t, "unless the user chose to", func(t *testing.T, r *Rig) {
		task := leftOpen(r)
		r.Model.Plays(addIt)
		r.Done(r.Choose(task.ID, tasks.SendAgain))
		assert.Contains(t, lastTurn(r).Text(), "Send it again.")
		assert.Equal(t, twice, r.Browser.Posted())
	})

	scene(t, "also once the user has said that it was taken", func(t *testing.T, r *Rig) {
		task := leftOpen(r)
		r.Model.Plays(addIt)
		id := r.Choose(task.ID, tasks.Taken)
		warned(t, r, id, ask.Refused)
		assert.True(t, r.Done(id).Sent)
		assert.Contains(t, lastTurn(r).Text(), "That is done")
	})

	scene(t, "for the very thing that a stopped task had sent, and for nothing else", func(t *testing.T, r *Rig) {
		began := thinking(r, fillTea, addIt, nil, Fill("Item", "rye"), addIt, enterTea)
		id := r.Goal(tea, list(r))
		<-began
		r.Runner.Stop(id)
		task := r.Await(id, tasks.Stopped)
		assert.True(t, task.Sent)
		id = r.Goal("go on", "", after(task))
		warned(t, r, id, ask.Refused)
		r.Done(id)
		assert.Contains(t, lastTurn(r).Text(), `sent and taken, so not to be repeated: "Add to list"`)
		assert.Equal(t, []string{"green tea", "rye"}, r.Browser.Posted())
	})

	scene(t, "but not after a task that was done", func(t *testing.T, r *Rig) {
		r.Model.Plays(enterTea, "Added.", enterTea)
		r.Done(r.Goal("Once more", "", after(r.Done(r.Goal(tea, list(r))))))
		assert.Equal(t, twice, r.Browser.Posted())
	})
}
