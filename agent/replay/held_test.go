package replay_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/evidence"
	"errand/agent/gate"
	"errand/agent/replay"
	"errand/agent/risk"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

// tidying is a page whose harmless button deletes, after a pause if one is given.
func tidying(r *Rig, pause time.Duration) string {
	return r.Browser.Serve("https://office.test/notes/7", func(string) *Page {
		deletes := func(tab *Tab) { tab.Delete(Post{Data: "gone", Then: func(tab *Tab) { tab.Show("Tidied") }}) }
		return &Page{Controls: []*Control{Button("Tidy up", func(tab *Tab) {
			if pause == 0 {
				deletes(tab)
			} else {
				tab.After(pause, deletes)
			}
		})}}
	})
}

// oldWorkflow is as a release stored it that saw no concern in the step.
func oldWorkflow(r *Rig, pause time.Duration) workflow.Workflow {
	return r.Keep("Tidy", workflow.Definition{StartURL: tidying(r, pause), Steps: []workflow.Step{{
		Do: workflow.Click, Target: &workflow.Target{Role: "button", Name: "Tidy up"}, Site: "office.test",
		Effect: &workflow.Effect{Shows: []string{"Tidied"}},
	}}})
}

func atOnceAndLate(t *testing.T, test func(*testing.T, *Rig, time.Duration)) {
	for _, pause := range []time.Duration{0, time.Second} {
		t.Run(pause.String(), func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) { test(t, r, pause) })
		})
	}
}

func TestAHeldRequestOfAReplayIsSentOnceOrNotAtAll(t *testing.T) {
	atOnceAndLate(t, func(t *testing.T, r *Rig, pause time.Duration) {
		old := oldWorkflow(r, pause)
		refused := r.Replay(old.ID, nil)
		r.Answer(refused, ask.Refused)
		ended := r.Fails(refused, gate.CodeBlocked)
		assert.Nil(t, ended.Unconfirmed)
		assert.False(t, ended.Sent)

		unanswered := r.GoOn(refused)
		r.Approval(unanswered)
		assert.Nil(t, r.Fails(unanswered, gate.CodeBlocked).Unconfirmed)
		assert.Empty(t, r.Browser.Posted())
		assert.Empty(t, r.Browser.Held())

		approved := r.GoOn(unanswered)
		r.Approval(approved)
		time.Sleep(workflow.AnswerPatience + time.Minute)
		r.Answer(approved, ask.Approved)
		assert.True(t, r.Done(approved).Sent)
		assert.Equal(t, []string{"gone"}, r.Browser.Posted())
	})
}

func TestAHeldRequestOutlastsARestartAndALostBrowser(t *testing.T) {
	atOnceAndLate(t, func(t *testing.T, r *Rig, pause time.Duration) {
		id := r.Replay(oldWorkflow(r, pause).ID, nil)
		asked := r.Approval(id)
		r.Restart()
		time.Sleep(time.Minute)
		r.Browser.SetOnline(false)
		assert.Equal(t, asked.ID, r.Answer(id, ask.Approved).ID)
		r.Await(id, tasks.WaitingBrowser)
		r.Browser.SetOnline(true)
		r.Done(id)
		assert.Equal(t, []string{"gone"}, r.Browser.Posted())
	})
}

func TestAScheduleAsksOnceForWhatItsConsentDidNotShow(t *testing.T) {
	atOnceAndLate(t, func(t *testing.T, r *Rig, pause time.Duration) {
		old := oldWorkflow(r, pause)
		scheduled := func(id string) func(*tasks.Task) { return func(task *tasks.Task) { task.ScheduleID = id } }
		first := r.Replay(old.ID, nil, scheduled("nightly"))
		assert.True(t, r.Answer(first, ask.Approved).Action.Lasting)
		r.Done(first)
		r.Restart()
		r.Done(r.Replay(old.ID, nil, scheduled("nightly")))
		assert.Equal(t, []string{"gone", "gone"}, r.Browser.Posted())

		for _, other := range []string{"weekly", ""} {
			id := r.Replay(old.ID, nil, scheduled(other))
			assert.Equal(t, other != "", r.Answer(id, ask.Refused).Action.Lasting)
			r.Fails(id, gate.CodeBlocked)
		}
	})
}

func TestABatchAsksOnceForWhatItsConsentDidNotShow(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		old := oldWorkflow(r, 0)
		for row := range 2 {
			task, err := replay.NewRowTask(old, nil, workflow.Batch{ID: "batch"})
			require.NoError(t, err)
			id := r.Start(task)
			if row == 0 {
				r.Answer(id, ask.Approved)
			}
			r.Done(id)
		}
		assert.Len(t, r.Browser.Posted(), 2)
	})
}

func TestAGoalIsNotDoneWhileItsLastRequestIsHeld(t *testing.T) {
	atOnceAndLate(t, func(t *testing.T, r *Rig, pause time.Duration) {
		turns := InTurn(Click("Tidy up"))
		r.Model.Follows(func(ctx context.Context, prompt Prompt) any {
			time.Sleep(2 * time.Second)
			return turns(ctx, prompt)
		})
		id := r.Goal("Tidy up my notes", tidying(r, pause))
		assert.Equal(t, []risk.Concern{risk.Delete}, r.Answer(id, ask.Refused).Action.Concerns)
		assert.False(t, r.Fails(id, evidence.CodeCutShort).Sent)
		assert.Empty(t, r.Browser.Posted())
	})
}

func TestAModelsValueInAStartAddressIsJudged(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		var opened []string
		mail := r.Browser.Serve("https://mail.test/", func(string) *Page { return &Page{Text: []string{"Your code is 4711"}} })
		shop := r.Browser.Serve("https://shop.test/search", func(address string) *Page {
			opened = append(opened, address)
			return &Page{Controls: []*Control{Button("Show more", func(*Tab) {})}}
		})
		r.Keep("Search", workflow.Definition{
			StartURL: shop + "?q=${q}", Params: []workflow.Parameter{{Name: "q", Default: "mug"}},
			Steps: []workflow.Step{{Do: workflow.Click, Target: &workflow.Target{Role: "button", Name: "Show more"}}},
		})
		searches := func(value string) string {
			r.Model.Plays(Call{Tool: workflow.ReplayTool, Args: map[string]any{
				"name": "Search", "params": []map[string]string{{"name": "q", "value": value}},
			}})
			return r.Goal("Look for a kettle", mail)
		}

		leaking := searches("4711")
		var run string
		r.Until("the workflow's run", func() bool {
			r.Store.With(func(rows *Rows) { run = rows.Tasks[len(rows.Tasks)-1].ID })
			return run != leaking
		})
		assert.Equal(t, []risk.Concern{risk.Flow}, r.Answer(run, ask.Refused).Action.Concerns)
		r.Await(leaking)
		again := r.GoOn(run)
		r.Answer(again, ask.Refused)
		r.Fails(again, gate.CodeBlocked)
		assert.Empty(t, opened)

		r.Done(searches("kettle"))
		assert.Equal(t, []string{shop + "?q=kettle"}, opened)
	})
}
