package workflow_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

func awaitBoSent(r *Rig) {
	r.Until("the request", func() bool { return sentFor(r, "Bo") > 0 })
}

func TestWhatMayHaveBeenTakenIsNeitherSentAgainNorDone(t *testing.T) {
	for name, post := range map[string]Post{"a 504": {Status: 504}, "a cut connection": {Status: -1}, "no answer": {Takes: 20 * time.Hour}} {
		for tabs, changes := range map[string][]func(*tasks.Task){"same tab": nil, "new tab": {closingTabs}} {
			fail := func(t *testing.T, r *Rig, id string) string {
				guestForm(r, posting(post))
				task := r.Fails(r.Replay(id, bo, changes...), workflow.CodeUnconfirmed)
				require.NotNil(t, task.Unconfirmed)
				assert.Equal(t, []any{"2", "Add guest", 1}, []any{task.Unconfirmed.Step, task.Unconfirmed.Target, len(task.Unconfirmed.Requests)})
				guestForm(r, accepting)
				return r.Fails(r.GoOn(task.ID), workflow.CodeUnconfirmed).ID
			}
			both(t, name+", "+tabs+", taken", func(t *testing.T, r *Rig, id string) {
				task := r.Done(r.Choose(fail(t, r, id), tasks.Taken))
				assert.Equal(t, 1, sentFor(r, "Bo"))
				assert.Nil(t, task.Unconfirmed)
				assert.True(t, task.Sent)
			})
			both(t, name+", "+tabs+", again", func(t *testing.T, r *Rig, id string) {
				r.Done(r.Choose(fail(t, r, id), tasks.SendAgain))
				assert.Equal(t, 2, sentFor(r, "Bo"))
			})
		}
	}
}

func TestGoingOnFindsALateConfirmation(t *testing.T) {
	slow := posting(Post{Takes: time.Minute, Then: shows("Guest saved")})
	stop := func(t *testing.T, r *Rig, id string) {
		r.Runner.Stop(id)
		assert.NotNil(t, r.Await(id, tasks.Stopped).Unconfirmed)
	}
	for name, trouble := range map[string]func(*testing.T, *Rig, string){
		"stopped": stop,
		"asleep": func(t *testing.T, r *Rig, id string) {
			r.Browser.SetOnline(false)
			assert.NotNil(t, r.Await(id, tasks.Failed).Unconfirmed)
			r.Browser.SetOnline(true)
		},
	} {
		for _, changes := range [][]func(*tasks.Task){nil, {closingTabs}} {
			both(t, name, func(t *testing.T, r *Rig, id string) {
				guestForm(r, slow)
				run := r.Replay(id, bo, changes...)
				awaitBoSent(r)
				trouble(t, r, run)
				r.Done(r.GoOn(run))
				assert.Equal(t, 1, sentFor(r, "Bo"))
			})
		}
	}
	both(t, "the hub restarts", func(t *testing.T, r *Rig, id string) {
		guestForm(r, slow)
		run := r.Replay(id, bo)
		awaitBoSent(r)
		r.Restart()
		r.Done(run)
		assert.Equal(t, 1, sentFor(r, "Bo"))
	})
	both(t, "the browser restarts, and knows nothing", func(t *testing.T, r *Rig, id string) {
		guestForm(r, slow)
		run := r.Replay(id, bo)
		awaitBoSent(r)
		stop(t, r, run)
		r.Browser.Relaunch()
		again := r.Fails(r.GoOn(run), workflow.CodeUnconfirmed)
		assert.Equal(t, 1, sentFor(r, "Bo"))
		r.Done(r.Choose(again.ID, tasks.SendAgain))
		assert.Equal(t, "about:blank", r.Browser.OpenTabs()[0], "the user's tab is left alone")
	})
}

func TestAClickWhoseReplyIsLost(t *testing.T) {
	both(t, "its receipt tells", func(t *testing.T, r *Rig, id string) {
		guestForm(r, accepting)
		r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			result := run()
			if command.Op.Click != nil || command.Op.Fill != nil {
				return browser.Failure(browser.FaultUnknown, "It may or may not have happened."), nil
			}
			return result, nil
		})
		r.Done(r.Replay(id, bo))
		assert.Equal(t, 1, sentFor(r, "Bo"))
	})
}

func TestAnOlderExtensionGivesNoReceipts(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := teachGuest(t, r)
		rewriting(r, func(_ browser.Op, result *browser.Result) { result.Receipt = nil })
		r.Done(r.Replay(id, bo))
		guestForm(r, posting(Post{Then: prints("The list is full")}))
		assert.Contains(t, r.Fails(r.Replay(id, bo), workflow.CodeUnconfirmed).Error.Message, "The list is full")
	})
}

func TestAStopBeforeAStepIsApprovedSendsNothing(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveGuests(r, func() []*Control { return []*Control{Textbox("Name"), Button("Delete", accepting)} })
		run := r.Replay(imported(r, guests, enterName("Bo"), click("Delete")), nil)
		r.Approval(run)
		r.Runner.Stop(run)
		assert.Nil(t, r.Await(run, tasks.Stopped).Unconfirmed)

		next := r.GoOn(run)
		r.Answer(next, ask.Approved)
		r.Done(next)
		assert.Equal(t, []string{"Bo"}, r.Browser.Posted())
	})
}

func TestEarlierStepsAreNotSentAgain(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		full := true
		guestForm(r, func(tab *Tab) {
			if tab.Value("Name") == "Cy" && full {
				tab.ShowError("The list is full")
				return
			}
			accepting(tab)
		})
		id := imported(r, guests, enterName("Bo"), click("Add guest"), enterName("Cy"), click("Add guest"))
		task := r.Fails(r.Replay(id, nil), workflow.CodeRefused)
		assert.True(t, task.Sent)
		r.Browser.With(func() { full = false })
		r.Done(r.GoOn(task.ID))
		assert.Equal(t, []string{"Bo", "Cy"}, r.Browser.Posted())
	})
}

func TestAFormIsNeverSentHalfFilled(t *testing.T) {
	form := func(r *Rig, submit func(*Tab)) string {
		return serveGuests(r, func() []*Control {
			return []*Control{Textbox("Name"), item("button", "More", nil), Button("Add guest", submit)}
		})
	}
	t.Run("a click that is known to send nothing is done again", func(t *testing.T) {
		Run(t, func(t *testing.T, r *Rig) {
			id := teach(t, r, form(r, accepting), Fill("Name", "Ada"), Click("More"), Click("Add guest")).ID
			form(r, complains("Closed"))
			task := r.Fails(r.Replay(id, bo), workflow.CodeRefused)
			form(r, accepting)
			r.Done(r.GoOn(task.ID))
			assert.Equal(t, []string{"Ada", "Bo"}, r.Browser.Posted())
		})
	})
	t.Run("any other stops the run", func(t *testing.T) {
		Run(t, func(t *testing.T, r *Rig) {
			id := imported(r, form(r, complains("Closed")), enterName("Bo"), click("More"), click("Add guest"))
			task := r.Fails(r.Replay(id, nil), workflow.CodeRefused)
			form(r, accepting)
			assert.False(t, task.Sent)
			assert.Contains(t, r.Fails(r.GoOn(task.ID), workflow.CodeFailed).Error.Message, "cannot be filled in again")
			assert.Empty(t, r.Browser.Posted())
		})
	})
}

func TestLookingAtTheSiteConfirmsNothing(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		toList := func(tab *Tab) { tab.Go(office + "/list") }
		id := teach(t, r, guestForm(r, posting(Post{Then: toList})), Fill("Name", "Ada"), Click("Add guest")).ID
		var own *Tab
		guestForm(r, posting(Post{Then: func(tab *Tab) { own = tab }}))
		task := r.Fails(r.Replay(id, bo), workflow.CodeUnconfirmed)
		r.Browser.With(func() { toList(own) })
		r.Fails(r.GoOn(task.ID), workflow.CodeUnconfirmed)
	})
}

func TestARequestThatTheBrowserHasForgottenIsNotSentAgain(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := teachGuest(t, r)
		guestForm(r, func(tab *Tab) { tab.After(time.Second, posting(Post{Takes: time.Hour})) })
		run := r.Replay(id, bo)
		awaitBoSent(r)
		r.Runner.Stop(run)
		r.Await(run)
		r.Browser.Relaunch()
		r.Fails(r.GoOn(r.Fails(r.GoOn(run), workflow.CodeUnconfirmed).ID), workflow.CodeUnconfirmed)
		assert.Equal(t, 1, sentFor(r, "Bo"))
	})
}

func TestGoingOnOpensNoPageWhoseQueryIsUnknown(t *testing.T) {
	for ledTo, wanted := range map[string]int{"/guest": 1, "/guest?name=Bo": 0} {
		Run(t, func(t *testing.T, r *Rig) {
			seated := 0
			r.Browser.Serve(office+"/guest", func(string) *Page {
				return &Page{Controls: []*Control{Button("Seat", func(*Tab) { seated++ })}}
			})
			guestForm(r, posting(Post{Takes: time.Second, LedTo: office + ledTo, Then: func(tab *Tab) { tab.Go(office + ledTo) }}))
			run := r.Replay(imported(r, guests, enterName("${name}"), click("Add guest"), click("Seat")), nil, closingTabs)
			awaitBoSent(r)
			r.Runner.Stop(run)
			r.Await(run, tasks.Stopped)
			time.Sleep(time.Minute)

			if next := r.GoOn(run); wanted == 0 {
				r.Fails(next, workflow.CodeFailed)
			} else {
				r.Done(next)
			}
			assert.Equal(t, wanted, seated)
			assert.Equal(t, 1, sentFor(r, "Bo"))
		})
	}
}

func TestAnAddressThatWritesIsNotOpenedAgain(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		saves := 0
		r.Browser.Serve(office+"/save", func(string) *Page {
			saves++
			return &Page{Text: []string{"Guest saved"}}
		})
		save := click("Add guest")
		save.Effect = &workflow.Effect{Shows: []string{"Guest saved"}}
		id := imported(r, guestForm(r, func(tab *Tab) { tab.Go(office + "/save?name=Bo") }), save, click("Close"))
		withoutModel(r)
		r.Fails(r.GoOn(r.Fails(r.Replay(id, nil, closingTabs), workflow.CodeNoTarget).ID), workflow.CodeNoTarget)
		assert.Equal(t, 1, saves)
	})
}
