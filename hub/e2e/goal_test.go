package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/ask"
	"errand/agent/tasks"
)

func TestGoalsThatOnlyNavigate(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	private := r.site.page("private", `<p>canary-balance</p><button onclick="hit('settings')">Settings</button>`)
	r.site.page("", "<p>canary-front-page</p>")
	named := func(host string) string { return strings.Replace(r.site.URL, "127.0.0.1", host, 1) + "/" }

	t.Run("an address needs no model", func(t *testing.T) {
		r.backend(t, inTurn())
		task := r.finish(t, r.task(t, "va sur "+named("lemonde.test"), private))
		assert.Equal(t, "J’ai ouvert lemonde.test.", task.Answer)
		assert.Zero(t, task.Usage.ModelCalls)
	})

	t.Run("a name ends at the matching host, and no page text is sent", func(t *testing.T) {
		model := r.backend(t, visits(named("wikipedia.other.test"), named("notwikipedia.test"), named("pt.wikipedia.test"), named("too-far.test")))
		task := r.finish(t, r.task(t, "Abra a Wikipédia", private))
		assert.Equal(t, "Abri pt.wikipedia.test.", task.Answer)
		assert.Equal(t, 3, task.Usage.ModelCalls)
		assert.NotContains(t, model.lastTurn().text(), "canary")
	})

	t.Run("a second job keeps the task going", func(t *testing.T) {
		model := r.backend(t, visits(named("wikipedia.test")))
		assert.Equal(t, "Finished.", r.finish(t, r.task(t, "Open Wikipedia and summarise it", private)).Answer)
		assert.Contains(t, model.lastTurn().text(), "canary-front-page")
	})

	t.Run("a control of the page is no site", func(t *testing.T) {
		r.backend(t, inTurn(step{Tool: "click_element", On: "Settings"}))
		r.finish(t, r.task(t, "open settings", private))
		r.site.expectHits(t, "settings")
	})
}

func TestPlans(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList+"<p>canary-page</p>")
	const goal = "Write green tea in the field, then add it to the list, then tell me what happened"
	const goodPlan = "```json\n" + `{"summary": "Add tea", "estimate_seconds": 20, "steps": [
		{"text": "Type it", "tool": "fill_input", "reversible": true},
		{"text": "Add it", "tool": "click", "depends_on": [1, 7], "reversible": false}]}` + "\n```"
	supervised := object{"mode": "supervised"}

	t.Run("the user edits and approves it, and sees its progress", func(t *testing.T) {
		planner := r.backend(t, inTurn())
		planner.answerSideRequests(always(goodPlan))
		call[object](t, r, http.MethodPatch, "/settings", object{"planning_backend_id": planner.id})
		defer call[object](t, r, http.MethodPatch, "/settings", object{"planning_backend_id": ""})
		actor := r.backend(t, inTurn(fillTea))

		id := r.task(t, goal, list, supervised)
		proposal := r.approval(t, id)
		require.Equal(t, ask.PlanKind, proposal.Kind)
		assert.Equal(t, "click_element", proposal.Plan.Steps[1].Tool)
		assert.Equal(t, []int{1}, proposal.Plan.Steps[1].DependsOn)
		proposal.Plan.Steps[1].Text = "Leave the button alone"
		call[object](t, r, http.MethodPost, "/approvals/"+proposal.ID, object{"approve": true, "plan": proposal.Plan})

		task := r.finish(t, id)
		assert.Contains(t, actor.lastTurn().text(), "2. Leave the button alone")
		assert.Equal(t, []bool{true, false}, []bool{task.Plan.Steps[0].Done, task.Plan.Steps[1].Done})
		_, asked := planner.requests()
		require.Len(t, asked, 1)
		assert.NotContains(t, asked[0].text(), "canary-page")
	})

	t.Run("a rejected plan does nothing", func(t *testing.T) {
		r.backend(t, inTurn(fillTea, addIt)).answerSideRequests(always(goodPlan))
		id := r.task(t, goal, list, supervised)
		call[object](t, r, http.MethodPost, "/approvals/"+r.approval(t, id).ID, object{"approve": false})
		assert.Zero(t, r.await(t, id, tasks.Stopped).Steps)
	})

	t.Run("autonomous mode does not ask", func(t *testing.T) {
		r.backend(t, inTurn()).answerSideRequests(always(goodPlan))
		assert.NotNil(t, r.finish(t, r.task(t, goal, list)).Plan)
	})

	for name, reply := range map[string]any{"prose": "Sure, I can help.", "a failure": refusal(http.StatusInternalServerError, "")} {
		t.Run(name+" for a plan leaves the plain loop", func(t *testing.T) {
			r.backend(t, inTurn(fillTea, addIt)).answerSideRequests(always(reply))
			assert.Nil(t, r.finish(t, r.task(t, goal, list, supervised)).Plan)
			r.site.expectHits(t, "green tea")
		})
	}
}
