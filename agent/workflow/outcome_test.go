package workflow_test

import (
	"cmp"
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

var bo = values{"name": "Bo"}

func both(t *testing.T, name string, test func(*testing.T, *Rig, string)) {
	for how, keep := range map[string]func(*testing.T, *Rig) string{"taught": teachGuest, "imported": importGuest} {
		t.Run(name+", "+how, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) { test(t, r, keep(t, r)) })
		})
	}
}

func sentFor(r *Rig, name string) (times int) {
	for _, data := range r.Browser.Posted() {
		if data == name {
			times++
		}
	}
	return times
}

func TestARefusalFailsWithTheSitesWordsAndIsNeverPassedOver(t *testing.T) {
	for name, c := range map[string]struct {
		submit func(*Tab)
		words  string
	}{
		"an error status":  {posting(Post{Status: 422, Then: prints("Name is taken")}), `error 422. The site says: "Name is taken"`},
		"an error message": {posting(Post{Then: complains("Name is taken")}), `refused it. The site says: "Name is taken"`},
		"a script's check": {complains("Too short"), `"Too short"`},
		"saved too early": {func(tab *Tab) {
			tab.Show("Guest saved")
			tab.After(500*time.Millisecond, posting(Post{Status: 403, Takes: 3 * time.Second, Then: complains("Not allowed")}))
		}, `error 403. The site says: "Not allowed"`},
	} {
		both(t, name, func(t *testing.T, r *Rig, id string) {
			guestForm(r, c.submit)
			task := r.Fails(r.Replay(id, bo), workflow.CodeRefused)
			assert.Contains(t, task.Error.Message, `Step 2 (click button "Add guest")`)
			assert.Contains(t, task.Error.Message, c.words)
			assert.Nil(t, task.Unconfirmed)
			assert.False(t, task.Sent)

			again := r.Fails(r.GoOn(task.ID), workflow.CodeRefused)
			guestForm(r, accepting)
			before := sentFor(r, "Bo")
			r.Done(r.GoOn(again.ID))
			assert.Equal(t, before+1, sentFor(r, "Bo"), "the form is filled in again, and sent")
		})
	}
}

func TestTheBrowsersOwnValidationFailsAStep(t *testing.T) {
	both(t, "invalid", func(t *testing.T, r *Rig, id string) {
		guestForm(r, nil)
		rewriting(r, func(op browser.Op, result *browser.Result) {
			if op.Click != nil {
				result.Receipt.Messages = []browser.PageMessage{{Text: "Fill this in.", Field: "Name:", Error: true, Invalid: true}}
			}
		})
		assert.Contains(t, r.Fails(r.Replay(id, bo), workflow.CodeRefused).Error.Message, `"Name: Fill this in."`)
	})
}

func TestAStepThatSentMustSendAgain(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := teachGuest(t, r)
		guestForm(r, nil)
		assert.Nil(t, r.Fails(r.Replay(id, bo), workflow.CodeNotSent).Unconfirmed)

		guestForm(r, shows("Guest saved"))
		r.Fails(r.Replay(id, bo), workflow.CodeUnconfirmed)

		guestForm(r, posting(Post{URL: office + "/check", Then: shows("Guest saved")}))
		r.Fails(r.Replay(id, bo), workflow.CodeUnconfirmed)
	})
}

func TestASlowSiteGetsItsTime(t *testing.T) {
	both(t, "slow", func(t *testing.T, r *Rig, id string) {
		guestForm(r, posting(Post{Takes: 3 * time.Minute, Then: shows("Guest saved")}))
		assert.True(t, r.Done(r.Replay(id, bo)).Sent)
		assert.Equal(t, 1, sentFor(r, "Bo"))
	})
}

func TestWhatIsBesideAStepDoesNotFailIt(t *testing.T) {
	both(t, "another site's error, and a try that the page repeats", func(_ *testing.T, r *Rig, id string) {
		guestForm(r, func(tab *Tab) {
			tab.Post(Post{URL: "https://counter.test/hit", Status: 500})
			tab.Post(Post{Status: 401, Then: accepting})
		})
		r.Done(r.Replay(id, bo))
	})
}

func TestADialogsAnswerCompletesItsStep(t *testing.T) {
	asking := func(submit func(*Tab)) func(*Tab) { return func(tab *Tab) { tab.Confirm("Sure?", submit) } }
	accept := Call{Tool: "handle_dialog", Args: map[string]any{"accept": true}}
	byHand := func(_ *testing.T, r *Rig) string {
		add := click("Add guest")
		add.Effect = &workflow.Effect{Sends: []workflow.Sending{{Method: "POST", Address: "office.test/guests"}}}
		return imported(r, guests, enterName("${name}"), add, step{Do: workflow.Accept})
	}
	byGoal := func(t *testing.T, r *Rig) string {
		return teach(t, r, guests, Fill("Name", "Ada"), Click("Add guest"), accept).ID
	}
	for _, keep := range []func(*testing.T, *Rig) string{byHand, byGoal} {
		Run(t, func(t *testing.T, r *Rig) {
			guestForm(r, asking(accepting))
			id := keep(t, r)
			r.Done(r.Replay(id, bo))

			guestForm(r, asking(func(*Tab) {}))
			r.Fails(r.Replay(id, bo), workflow.CodeNotSent)

			guestForm(r, asking(posting(Post{Status: 409})))
			refused := r.Fails(r.Replay(id, values{"name": "Cy"}), workflow.CodeRefused)
			guestForm(r, asking(accepting))
			r.Done(r.GoOn(refused.ID))
			assert.Equal(t, 2, sentFor(r, "Cy"))
		})
	}
	both(t, "a dialog that no step answers", func(t *testing.T, r *Rig, id string) {
		guestForm(r, asking(accepting))
		task := r.Fails(r.Replay(id, bo), workflow.CodeNoEffect)
		assert.Contains(t, task.Error.Message, `"Sure?"`)
		guestForm(r, accepting)
		r.Done(r.GoOn(task.ID))
		assert.Equal(t, 1, sentFor(r, "Bo"))
	})
}

func TestARequestThatFollowsSavedAfterAPause(t *testing.T) {
	debounced := func(r *Rig, post func(*Tab)) string {
		rewriting(r, func(_ browser.Op, result *browser.Result) {
			for i := range cmp.Or(result.Receipt, &browser.Receipt{}).Requests {
				result.Receipt.Requests[i].Late = true
			}
		})
		return guestForm(r, func(tab *Tab) {
			tab.Show("Guest saved")
			tab.After(2*time.Second, post)
		})
	}
	t.Run("is judged though it was not recorded", func(t *testing.T) {
		Run(t, func(t *testing.T, r *Rig) {
			id := importGuest(t, r)
			debounced(r, posting(Post{}))
			assert.True(t, r.Done(r.Replay(id, bo)).Sent)
			assert.Equal(t, 1, sentFor(r, "Bo"))
			debounced(r, posting(Post{Status: 422}))
			assert.Contains(t, r.Fails(r.Replay(id, bo), workflow.CodeUnconfirmed).Error.Message, "error 422")
		})
	})
	t.Run("is required where it was", func(t *testing.T) {
		Run(t, func(_ *testing.T, r *Rig) {
			r.Model.Follows(pausingBeforeTheAnswer(Fill("Name", "Ada"), Click("Add guest")))
			id := r.Done(r.Goal("Add Ada", debounced(r, posting(Post{})))).WorkflowID
			r.Done(r.Replay(id, bo))
			debounced(r, posting(Post{Status: 422}))
			r.Fails(r.Replay(id, bo), workflow.CodeRefused)
			debounced(r, func(*Tab) {})
			r.Fails(r.Replay(id, bo), workflow.CodeUnconfirmed)
		})
	})
}

func pausingBeforeTheAnswer(calls ...any) Script {
	next := InTurn(calls...)
	return func(ctx context.Context, prompt Prompt) any {
		reply := next(ctx, prompt)
		if _, answers := reply.(string); answers {
			time.Sleep(5 * time.Second)
		}
		return reply
	}
}

func TestAnAlertDoesNotEndTheWaitForAnAnswer(t *testing.T) {
	Run(t, func(_ *testing.T, r *Rig) {
		guestForm(r, func(tab *Tab) {
			posting(Post{Status: 403, Takes: 10 * time.Second})(tab)
			tab.Confirm("Saved", func(*Tab) {})
		})
		r.Fails(r.Replay(imported(r, guests, click("Add guest"), step{Do: workflow.Accept}), nil), workflow.CodeRefused)
	})
}

func TestAnErrorPageIsNoSuccess(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := imported(r, guestForm(r, nil), step{Do: workflow.Open, Value: office + "/report"}, step{Do: workflow.Read})
		rewriting(r, func(op browser.Op, result *browser.Result) {
			if op.Navigate != nil || op.Receipt != nil {
				result.Receipt.FailedReads = []browser.Request{{Method: "GET", URL: office + "/report", Form: true, Status: 404}}
			}
		})
		assert.Contains(t, r.Fails(r.Replay(id, nil), workflow.CodeFailed).Error.Message, "error 404")
	})
}

func TestAnOptionIsPickedExactly(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveGuests(r, func() []*Control { return []*Control{Select("Unit", "Sales", "Non-Legal")} })
		id := imported(r, guests, step{Do: workflow.Select, Target: on("select", "Unit"), Value: "Legal"})
		task := r.Fails(r.Replay(id, nil), workflow.CodeFailed)
		assert.Contains(t, task.Error.Message, `There is no option "Legal". The options are: "Sales", "Non-Legal".`)
		for _, command := range r.Browser.Commands() {
			assert.True(t, command.Op.Select == nil || command.Op.Select.Exact)
		}
		r.Fails(r.GoOn(task.ID), workflow.CodeFailed)
	})
}

func TestARunMustDownloadAgainAndNamesTheFile(t *testing.T) {
	link := []browser.Element{{Role: "link", Name: "List", Meaning: &browser.Meaning{}}}
	recorded, err := workflow.FromRecording(guests, []workflow.RecordedAction{
		{Do: workflow.Click, Elements: link, Before: guests, Receipt: &browser.Receipt{Downloads: []string{"old.csv"}}},
	}, workflow.Known{})
	require.NoError(t, err)
	Run(t, func(t *testing.T, r *Rig) {
		fetch := click("Add guest")
		fetch.Effect = recorded.Steps[0].Effect
		id := imported(r, guestForm(r, nil), fetch)
		assert.Contains(t, r.Await(r.Replay(id, nil), tasks.Failed).Error.Message, "No file was downloaded")

		rewriting(r, func(op browser.Op, result *browser.Result) {
			if op.Click != nil || op.Receipt != nil {
				result.Receipt.Downloads = []string{"guests.csv"}
			}
		})
		assert.Contains(t, r.Done(r.Replay(id, nil)).Answer, `Downloaded "guests.csv".`)
	})
}

func TestAnErrorThatFollowsSavedIsNoSuccess(t *testing.T) {
	both(t, "a second after the answer", func(t *testing.T, r *Rig, id string) {
		guestForm(r, func(tab *Tab) {
			tab.Show("Guest saved")
			posting(Post{})(tab)
			tab.After(time.Second, complains("Could not save"))
		})
		task := r.Await(r.Replay(id, bo), tasks.Failed)
		assert.Contains(t, task.Error.Message, "Could not save")
	})
}

func TestRowsAreNotTakenFromAPageWhoseSearchFailed(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Serve(guests, func(string) *Page {
			table := &browser.Table{Columns: []string{"Name"}, Rows: [][]string{{"Ada"}, {"Bo"}}}
			return &Page{Table: table, Controls: []*Control{Textbox("Name"), Button("Search", prints("Filtered"))}}
		})
		id := imported(r, guests, enterName("${name}"), click("Search"), step{Do: workflow.Extract})
		r.Done(r.Replay(id, bo))

		rewriting(r, func(op browser.Op, result *browser.Result) {
			if op.Click != nil || op.Receipt != nil {
				result.Receipt.FailedReads = []browser.Request{{Method: "GET", URL: office + "/search", Status: 500}}
			}
		})
		task := r.Fails(r.Replay(id, bo), workflow.CodeFailed)
		assert.Contains(t, task.Error.Message, "error 500")
		assert.Nil(t, task.Unconfirmed)
	})
}
