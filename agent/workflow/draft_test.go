package workflow_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/workflow"
)

func choose(name, option string) Call {
	return Call{Tool: "select_option", On: name, Args: map[string]any{"option": option}}
}

func TestACheckHoldsNoData(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		desk := func(company string) string {
			return serveGuests(r, func() []*Control {
				return []*Control{
					Textbox("Name"), item("button", "Look up", prints(company)), item("button", "Open", shows("A letter from "+company)),
					Button("Add guest", posting(Post{Then: func(tab *Tab) {
						tab.Show("Loading...")
						tab.Show("Saved " + tab.Value("Name") + " as guest 7")
						prints(company + " has 3 guests")(tab)
					}})),
				}
			})
		}
		draft := teach(t, r, desk("Acme"), Fill("Name", "Ada"), Click("Look up"), Click("Add guest"), Click("Open"))
		assert.NotContains(t, string(draft.Export()), "Acme")
		assert.Equal(t, []string{"Saved ${name} as guest 7"}, draft.Steps[2].Effect.Shows)
		desk("Borealis")
		r.Done(r.Replay(draft.ID, bo))
	})
}

func TestALastStepThatSendsNothingKeepsItsMessage(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		id := teach(t, r, guestForm(r, prints("Guest added")), Fill("Name", "Ada"), Click("Add guest")).ID
		r.Done(r.Replay(id, bo))
		guestForm(r, prints("The list is full"))
		assert.Contains(t, r.Fails(r.Replay(id, bo), workflow.CodeUnconfirmed).Error.Message, `"The list is full"`)
	})
}

func TestADraftKeepsAStepWhateverItsToolReported(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveGuests(r, func() []*Control {
			return []*Control{Select("Label", "bug", "idea"), Button("Save", func(tab *Tab) { tab.Post(Post{Data: tab.Value("Label")}) })}
		})
		rewriting(r, func(op browser.Op, result *browser.Result) {
			if op.Select != nil && result.OK {
				*result = browser.Result{Fault: browser.FaultFill, Problem: &browser.Problem{Key: browser.ProblemNotChosen}}
			}
		})
		draft := teach(t, r, guests, choose("Label", "nothing"), choose("Label", "bug"), Click("Save"))
		assert.Equal(t, []workflow.Parameter{{Name: "label", Default: "bug", Options: []string{"bug", "idea"}}}, draft.Params)
		r.Done(r.Replay(draft.ID, values{"label": "idea"}))
		assert.Equal(t, []string{"bug", "idea"}, r.Browser.Posted())
	})
}

func TestAFillThatPickedFromAListIsReplayedAsAChoice(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		rewriting(r, func(op browser.Op, result *browser.Result) {
			if op.Fill != nil {
				result.Chosen = []browser.Field{{Ref: op.Fill.Fields[0].Ref, Value: "Ada", Listed: true}}
			}
		})
		draft := teach(t, r, guestForm(r, accepting), Fill("Name", "Ada"), Click("Add guest"))
		assert.Equal(t, workflow.Select, draft.Steps[0].Do)
	})
}

func TestATaskThatEndsRefusedLeavesNoDraft(t *testing.T) {
	for _, submit := range []func(*Tab){posting(Post{Status: 422}), posting(Post{Then: complains("No")}), complains("No")} {
		Run(t, func(t *testing.T, r *Rig) {
			r.Model.Plays(Fill("Name", "Ada"), Click("Add guest"))
			assert.Empty(t, r.Await(r.Goal("Add Ada", guestForm(r, submit))).WorkflowID)
		})
	}
}

func TestACorrectedFieldIsOneParameter(t *testing.T) {
	form := func(r *Rig) string {
		return serveGuests(r, func() []*Control {
			return []*Control{Textbox("Name"), Textbox("Town"), Checkbox("Vegan"), Button("Add guest", func(tab *Tab) {
				if tab.Value("Name") == "Adda" {
					posting(Post{Status: 422, Then: complains("Unknown name")})(tab)
					return
				}
				accepting(tab)
			})}
		})
	}
	name, town, add := `enter "${name}" in textbox "Name"`, `enter "${town}" in textbox "Town"`, `click button "Add guest"`
	for title, c := range map[string]struct {
		calls []any
		steps []string
	}{
		"after other steps": {
			[]any{Fill("Name", "Adda"), Fill("Town", "Porto"), Click("Vegan"), Fill("Name", "Ada"), Click("Add guest")},
			[]string{name, town, `enter "${vegan}" in checkbox "Vegan"`, add},
		},
		"after a refusal": {
			[]any{Fill("Name", "Adda"), Fill("Town", "Porto"), Click("Add guest"), Fill("Name", "Ada"), Click("Add guest")},
			[]string{name, town, add},
		},
		"but not for a second record": {
			[]any{Fill("Name", "Ada"), Click("Add guest"), Fill("Name", "Cy"), Click("Add guest")},
			[]string{name, add, `enter "${name_2}" in textbox "Name"`, add},
		},
	} {
		t.Run(title, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				draft := teach(t, r, form(r), c.calls...)
				assert.Equal(t, c.steps, inWords(draft.Steps))
				assert.Equal(t, "Ada", draft.Params[0].Default)
			})
		})
	}
}

// chooser serves a form whose button "Host" opens a list of two pages.
func chooser(r *Rig, entry func(name string, pick func(*Tab)) *Control) string {
	return serveGuests(r, func() []*Control {
		var host string
		var form []*Control
		var show func(tab *Tab, names ...string)
		show = func(tab *Tab, names ...string) {
			tab.Page.Text = names
			tab.Page.Controls = slices.Clone(form)
			for _, name := range names {
				tab.Page.Controls = append(tab.Page.Controls, entry(name, func(tab *Tab) {
					host = name
					show(tab)
				}))
			}
			if slices.Contains(names, "Ann") {
				tab.Page.Controls = append(tab.Page.Controls, item("link", "Next", func(tab *Tab) { show(tab, "Yan", "Zoe") }))
			}
		}
		form = []*Control{
			item("button", "Host", func(tab *Tab) { show(tab, "Ann", "Ben") }),
			Button("Save", func(tab *Tab) { tab.Post(Post{Data: host}) }),
		}
		return form
	})
}

func TestAChoiceByAClickIsAParameter(t *testing.T) {
	link := func(name string, pick func(*Tab)) *Control { return item("link", name, pick) }
	row := func(name string, pick func(*Tab)) *Control { return item("button", "Choose", pick).InRow(name) }
	for title, c := range map[string]struct {
		entry  func(string, func(*Tab)) *Control
		calls  []any
		taught string
	}{
		"a link":               {link, []any{Click("Ben")}, "Ben"},
		"on the second page":   {link, []any{Click("Next"), Click("Yan")}, "Yan"},
		"a button in each row": {row, []any{Click("Choose")}, "Ben"},
	} {
		t.Run(title, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				draft := teach(t, r, chooser(r, c.entry), slices.Concat([]any{Click("Host")}, c.calls, []any{Click("Save")})...)
				require.Equal(t, []workflow.Parameter{{Name: "host_choice", Default: c.taught}}, draft.Params)
				withoutModel(r)
				r.Done(r.Replay(draft.ID, values{"host_choice": "Ann"}))
				r.Done(r.Replay(draft.ID, values{"host_choice": "Zoe"}))
				r.Fails(r.Replay(draft.ID, values{"host_choice": "Zo"}), workflow.CodeNoTarget)
				assert.Equal(t, []string{c.taught, "Ann", "Zoe"}, r.Browser.Posted())
			})
		})
	}
}

func TestARecordingByHand(t *testing.T) {
	element := func(role, name string) []browser.Element {
		return []browser.Element{{Role: role, Name: name, Meaning: &browser.Meaning{}}}
	}
	saved := &browser.Receipt{Requests: []browser.Request{
		{Method: "POST", URL: guests, State: browser.RequestAnswered, Status: 302, Form: true, Then: guests},
	}}
	definition, err := workflow.FromRecording(office, []workflow.RecordedAction{
		{Do: workflow.Open, Value: guests, Before: guests},
		{Do: workflow.Click, Elements: element("link", "Help"), Before: guests, After: office + "/help"},
		{Do: workflow.Open, Value: "back", Before: office + "/help"},
		{Do: workflow.Click, Elements: element("textbox", "Day"), Before: guests},
		{Do: workflow.Click, Elements: element("button", "15"), Before: guests},
		{Do: workflow.Click, Elements: element("button", "Delete"), Before: guests, After: guests + "?done", Receipt: saved},
	}, workflow.Known{})
	require.NoError(t, err)
	assert.Equal(t, guests, definition.StartURL)
	assert.Equal(t, []string{`click textbox "Day"`, `click button "${day_choice}"`, `click button "Delete"`}, inWords(definition.Steps))
	assert.Equal(t, []workflow.Sending{{Method: "POST", Address: "office.test/guests", Redirects: true}}, definition.Steps[2].Effect.Sends)
	assert.Equal(t, definition.Steps[2:], workflow.ConsentFor(definition.Definition, nil).Steps)

	Run(t, func(t *testing.T, r *Rig) {
		serveGuests(r, func() []*Control { return []*Control{Textbox("Name"), Button("Save", posting(Post{}))} })
		save := click("Save")
		save.Effect = definition.Steps[2].Effect
		task := r.Fails(r.Replay(imported(r, guests, save), nil), workflow.CodeUnconfirmed)
		assert.Contains(t, task.Error.Message, "did not lead on")
	})
}

func TestWhatAPageSendsByTheWayIsNotRequired(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		form := func(aside func(*Tab)) string {
			search := Button("Search", func(tab *Tab) {
				aside(tab)
				tab.Go(guests + "?q=" + tab.Value("Name"))
			})
			return serveGuests(r, func() []*Control {
				return []*Control{Textbox("Name"), search, item("button", "More", aside), Button("Add guest", accepting)}
			})
		}
		id := teach(t, r, form(func(tab *Tab) { tab.Post(Post{URL: office + "/ping"}) }),
			Fill("Name", "Ada"), Click("Search"), Fill("Name", "Ada"), Click("More"), Click("Add guest")).ID
		form(func(*Tab) {})
		r.Done(r.Replay(id, nil))
	})
}

func TestOnlyAQuestionGetsAModelStep(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		mail := func(text string) string {
			return serveGuests(r, func() []*Control { return []*Control{item("button", "Inbox", prints(text))} })
		}
		r.Model.Plays(Click("Inbox"), "Lunch.")
		id := r.Done(r.Goal("Summarise my mail", mail("Lunch is at noon"))).WorkflowID
		mail("The train is late")
		r.Model.Aside(InTurn("It is late."))
		assert.Regexp(t, `(?s)^It is late.*Written by the model`, r.Done(r.Replay(id, nil)).Answer)
		withoutModel(r)
		assert.Regexp(t, `(?s)The train is late.*model step was left out`, r.Done(r.Replay(id, nil)).Answer)
	})
}

func TestATaskThatOnlyReadsLeavesNoDraft(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays(Call{Tool: "read_page"})
		assert.Empty(t, r.Done(r.Goal("What is this?", guestForm(r, nil))).WorkflowID)
	})
}

func TestAFieldsNameOrValueAsksForNoAnswer(t *testing.T) {
	for goal, steps := range map[string]int{"Save it with the summary Why not?": 2, "Summarise the page, and save it": 4} {
		Run(t, func(t *testing.T, r *Rig) {
			form := serveGuests(r, func() []*Control { return []*Control{Textbox("Edit summary"), Button("Save", nil)} })
			r.Model.Plays(Fill("Edit summary", "Why not?"), Click("Save"))
			assert.Len(t, r.Workflow(r.Done(r.Goal(goal, form)).WorkflowID).Steps, steps, goal)
		})
	}
}
