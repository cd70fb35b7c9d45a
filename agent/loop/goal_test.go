package loop_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/llm"
	"errand/agent/tasks"
)

func TestGoalsThatOnlyNavigate(t *testing.T) {
	private := func(r *Rig) string {
		page(r, "https://wikipedia.test/", []string{"canary-front-page"})
		return page(r, shop, []string{"canary-balance"}, Button("Settings", func(tab *Tab) { tab.Post(Post{Data: "settings"}) }))
	}

	scene(t, "an address needs no model, and its tab stays", func(t *testing.T, r *Rig) {
		task := r.Done(r.Goal("va sur https://lemonde.test/", private(r)))
		assert.Equal(t, "J’ai ouvert lemonde.test.", task.Answer)
		assert.Zero(t, task.Usage.ModelCalls)
		assert.Contains(t, r.Browser.OpenTabs(), "https://lemonde.test/")
	})

	scene(t, "a blocked one is no success, and can go on once it is allowed", func(t *testing.T, r *Rig) {
		r.Store.With(func(rows *Rows) { rows.Rules.Block = []string{"lemonde.test"} })
		id := r.Goal("Open https://lemonde.test/", private(r))
		cutShort(t, r, id, "blocked")
		r.Store.With(func(rows *Rows) { rows.Rules.Block = nil })
		r.Model.Plays(goTo("https://lemonde.test/"))
		assert.Contains(t, r.Done(r.GoOn(id)).Answer, "lemonde.test")
		assert.NotContains(t, lastTurn(r).Text(), "canary")
	})

	scene(t, "a name ends at the matching host", func(t *testing.T, r *Rig) {
		r.Model.Plays(goTo("https://wikipedia.other.test/"), goTo("https://notwikipedia.test/"), goTo("https://pt.wikipedia.test/"))
		assert.Equal(t, "Abri pt.wikipedia.test.", r.Done(r.Goal("Abra a Wikipédia", private(r))).Answer)
		assert.Len(t, turns(r), 3)
	})

	scene(t, "a weak model is told last where to go", func(t *testing.T, r *Rig) {
		backend(r, 4096, tasks.JSONMode)
		r.Model.Plays(goTo("https://wikipedia.test/"))
		assert.Equal(t, 1, r.Done(r.Goal("Open Wikipedia", private(r))).Usage.ModelCalls)
		assert.Regexp(t, `(?s)canary-balance.*Use navigate with its URL.$`, lastTurn(r).Last())
	})

	scene(t, "or at another site with that title", func(t *testing.T, r *Rig) {
		titled := func(string) *Page { return &Page{Title: "Harbour News - Today"} }
		r.Model.Plays(goTo(r.Browser.Serve("https://shop.test/tagged", titled)), goTo(r.Browser.Serve("https://hn.test/", titled)))
		assert.Equal(t, "Opened hn.test.", r.Done(r.Goal("Go to Harbour News", private(r))).Answer)
	})

	for _, goal := range []string{"Open Wikipedia", "Open the latest invoice", "Open setup.py", "Open Shop", "Don't forget: tick the terms box"} {
		scene(t, "no guess hides the page or ends the task: "+goal, func(t *testing.T, r *Rig) {
			assert.Equal(t, "Finished.", r.Done(r.Goal(goal, private(r))).Answer)
			assert.Contains(t, turns(r)[0].Text(), "canary-balance")
		})
	}

	scene(t, "a second job keeps the task going", func(t *testing.T, r *Rig) {
		r.Model.Plays(goTo("https://wikipedia.test/"))
		assert.Equal(t, "Finished.", r.Done(r.Goal("Open Wikipedia and summarise it", private(r))).Answer)
		assert.Contains(t, lastTurn(r).Text(), "canary-front-page")
	})

	scene(t, "a control of the page is no site", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Settings"))
		r.Done(r.Goal("open settings", private(r)))
		assert.Equal(t, []string{"settings"}, r.Browser.Posted())
	})
}

func TestPlans(t *testing.T) {
	const goal = "Write green tea in the field, then add it to the list, then tell me what happened"
	const goodPlan = "```json\n" + `{"summary": "Add tea", "estimate_seconds": 20, "steps": [
		{"text": "Type green tea", "tool": "fill_input", "reversible": true},
		{"text": "Add it", "tool": "click", "depends_on": [1, 7], "reversible": false},
		{"text": "See what happened", "tool": "read_page", "reversible": true}]}` + "\n```"
	ticks := func(task tasks.Task) (done []bool) {
		for _, step := range task.Plan.Steps {
			done = append(done, step.Done)
		}
		return done
	}

	scene(t, "a planning backend sees no page, and the user edits and approves", func(t *testing.T, r *Rig) {
		backends(r, map[string]Script{BackendID: InTurn(), "planner": nil})
		r.Store.With(func(rows *Rows) { rows.Settings.PlanningBackendID = "planner" })
		r.Model.Aside(InTurn(&llm.Error{Code: llm.CodeLoading, MayPass: true}, goodPlan))
		id := r.Goal(goal, list(r), Supervised)
		proposal := r.Answer(id, ask.Approved, func(a *ask.Approval) { a.Plan.Steps[1].Text = "Leave the button alone" })
		assert.Equal(t, "click_element", proposal.Plan.Steps[1].Tool)
		assert.Equal(t, []int{1}, proposal.Plan.Steps[1].DependsOn)
		r.Done(id)
		assert.Contains(t, lastTurn(r).Text(), "2. Leave the button alone")
		_, asked := r.Model.Requests()
		assert.Equal(t, "planner", asked[1].BackendID)
		assert.NotContains(t, asked[1].Text(), "shopping list")
	})

	scene(t, "a rejected plan does nothing", func(t *testing.T, r *Rig) {
		r.Model.Aside(always(goodPlan))
		id := r.Goal(goal, list(r), Supervised)
		r.Answer(id, ask.Refused)
		assert.Zero(t, r.Await(id, tasks.Stopped).Steps)
	})

	for name, reply := range map[string]any{"prose": "Sure, I can help.", "a failure": badKey} {
		scene(t, name+" for a plan leaves the plain loop", func(t *testing.T, r *Rig) {
			r.Model.Aside(always(reply))
			assert.Nil(t, r.Done(r.Goal(goal, list(r), Supervised)).Plan)
		})
	}

	for name, c := range map[string]struct {
		answer  Post
		replies []any
		want    []bool
	}{
		"on evidence":                          {Post{}, []any{fillTea, addIt, readPage}, []bool{true, true, true}},
		"not by a tool's name":                 {Post{}, []any{fillTea, Click("Help"), readPage}, []bool{true, false, false}},
		"not by a later one":                   {Post{}, []any{addIt}, []bool{false, true, false}},
		"not if the site refused it":           {Post{Status: 400}, []any{fillTea, addIt}, []bool{true, false, false}},
		"not if the site has not confirmed it": {Post{Status: 500}, []any{fillTea, addIt}, []bool{true, false, false}},
	} {
		scene(t, "a step is ticked "+name, func(t *testing.T, r *Rig) {
			r.Model.Aside(always(goodPlan))
			r.Model.Plays(c.replies...)
			assert.Equal(t, c.want, ticks(r.Await(r.Goal(goal, list(r, c.answer)))))
		})
	}

	scene(t, "a step is ticked when the hub opens the goal's address itself", func(t *testing.T, r *Rig) {
		r.Model.Aside(always(`{"steps": [{"text": "Open the shop", "tool": "navigate"}, {"text": "Add tea", "tool": "click"}]}`))
		task := r.Await(r.Goal("Open "+list(r)+", then write tea, then add it", "about:blank"))
		assert.Equal(t, []bool{true, false}, ticks(task))
	})

	scene(t, "a step is not ticked if the user refused it, or it changed nothing", func(t *testing.T, r *Rig) {
		r.Model.Aside(always(`{"steps": [{"text": "Review", "tool": "click", "reversible": true}, {"text": "Pay now", "tool": "click"}]}`))
		r.Model.Plays(Click("Review"), Click("Pay now"))
		id := r.Goal(goal, page(r, shop, nil, Button("Review", nil), Button("Pay now", nil)))
		r.Answer(id, ask.Refused)
		assert.Equal(t, []bool{false, false}, ticks(r.Await(id)))
	})
}
