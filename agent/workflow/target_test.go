package workflow_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/replay"
	"errand/agent/workflow"
)

func origins(r *Rig) (list []workflow.Origin) {
	r.Store.With(func(rows *Rows) {
		for _, version := range rows.Versions {
			list = append(list, version.Origin)
		}
	})
	return list
}

func formWith(r *Rig, name string, identity browser.Identity) string {
	return serveGuests(r, func() []*Control {
		return []*Control{Textbox("Name"), meaning(Button(name, accepting), func(m *browser.Meaning) { m.Identity = &identity })}
	})
}

func TestARenamedTargetIsFoundWithNoModel(t *testing.T) {
	byID := browser.Identity{ID: "save"}
	inForm := browser.Identity{ID: "save", Action: guests, Place: 1, Of: 2}
	for _, c := range []struct {
		name          string
		recorded, now browser.Identity
		found         bool
	}{
		{"Save changes", byID, byID, true},
		{"Apply", byID, byID, true},
		{"Enrol", inForm, inForm, true},
		{"Enrol", byID, byID, false},
		{"Delete", inForm, inForm, false},
		{"Archive", inForm, inForm, false},
		{"Do not save", inForm, inForm, false},
		{"Save and publish", inForm, inForm, false},
		{"Apply", byID, browser.Identity{ID: "other"}, false},
		{"Apply", inForm, browser.Identity{ID: "save", Action: guests, Place: 2, Of: 2}, false},
		{"Apply", inForm, browser.Identity{ID: "save", Action: office + "/drafts", Place: 1, Of: 2}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				id := teach(t, r, formWith(r, "Save", c.recorded), Fill("Name", "Ada"), Click("Save")).ID
				withoutModel(r)
				formWith(r, c.name, c.now)
				if !c.found {
					r.Fails(r.Replay(id, bo), workflow.CodeNoTarget)
					assert.Zero(t, sentFor(r, "Bo"))
					return
				}
				assert.Zero(t, r.Done(r.Replay(id, bo)).Replay.Mended)
				assert.Equal(t, c.name, r.Workflow(id).Steps[1].Target.Name)
				assert.Equal(t, []workflow.Origin{workflow.FromGoal, workflow.AfterRename}, origins(r))
			})
		})
	}
}

func TestConsentDoesNotCoverARenamedTarget(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		identity := browser.Identity{ID: "post"}
		saved := teach(t, r, formWith(r, "Publish", identity), Fill("Name", "Ada"), Click("Publish"))
		consent := workflow.ConsentFor(saved.Definition, nil)
		start := func() string {
			task, err := replay.NewTask(saved, bo, &consent)
			require.NoError(t, err)
			return r.Start(task, Supervised)
		}
		r.Done(start())

		formWith(r, "Publish now", identity)
		run := start()
		r.Answer(run, ask.Refused)
		assert.Contains(t, r.Fails(run, gate.CodeBlocked).Error.Message, "You refused this.")
		assert.Equal(t, 1, sentFor(r, "Bo"))
	})
}

func TestTheModelMendsAStepOnce(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := teachGuest(t, r)
		formWith(r, "Enrol", browser.Identity{})
		r.Model.Aside(InTurn(`{"choice": 0}`, `{"choice": 1}`))
		task := r.Fails(r.Replay(id, bo), workflow.CodeNoTarget)
		assert.Contains(t, task.Error.Message, "The model found nothing")
		assert.Equal(t, 1, r.Done(r.GoOn(task.ID)).Replay.Mended)
		assert.Zero(t, r.Done(r.Replay(id, bo)).Usage.ModelCalls)
		assert.Equal(t, []workflow.Origin{workflow.FromGoal, workflow.AfterMend}, origins(r))
	})
}

func TestWhatPassesDoesNotMakeAReplayMiss(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		page := func(token, section string) string {
			under := func(control *Control) *Control {
				return meaning(control, func(m *browser.Meaning) { m.Section = section })
			}
			return serveGuests(r, func() []*Control {
				return []*Control{
					under(item("button", "Watch", nil)),
					Link("Export", office+"/export?as=pdf&sectok="+token), Link("Export", office+"/export?as=csv&sectok="+token),
				}
			})
		}
		id := teach(t, r, page("ab12", "ops wrote 1 minute ago"), Click("Watch"), Click("Export")).ID
		page("cd34", "eve wrote yesterday")
		withoutModel(r)
		r.Done(r.Replay(id, nil))
		var last string
		r.Store.With(func(rows *Rows) { last = rows.Actions[len(rows.Actions)-1].Page.URL })
		assert.Equal(t, office+"/export?as=csv&sectok=cd34", last)
	})
}

func TestTabsAreFollowed(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Visit(guestForm(r, accepting))
		id := imported(r, guests, step{Do: workflow.OpenTab, Value: office + "/help"}, step{Do: workflow.Wait, Limit: 1},
			step{Do: workflow.SwitchTab, Value: guests}, enterName("${name}"), step{Do: workflow.Press, Value: "Enter"})
		r.Done(r.Replay(id, nil))
		assert.Equal(t, []string{"Bo"}, r.Browser.Posted())
		r.Fails(r.Replay(imported(r, office+"/help", step{Do: workflow.SwitchTab, Value: office + "/none"}), nil), workflow.CodeNoTarget)
	})
}
