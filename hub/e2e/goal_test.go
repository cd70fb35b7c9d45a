package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/ask"
)

func TestPlans(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList+"<p>canary-page</p>")
	const goal = "Write green tea in the field, then add it to the list, then tell me what happened"
	const goodPlan = "```json\n" + `{"summary": "Add tea", "estimate_seconds": 20, "steps": [
		{"text": "Type the item", "tool": "fill_input", "reversible": true},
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
		assert.Empty(t, task.Plan.Summary, "it told of the step as it was")
		assert.Equal(t, []bool{true, false}, []bool{task.Plan.Steps[0].Done, task.Plan.Steps[1].Done})
		_, asked := planner.requests()
		require.Len(t, asked, 1)
		assert.NotContains(t, asked[0].text(), "canary-page")
	})
}
