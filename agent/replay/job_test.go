package replay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/workflow"
)

func guestForm(r *Rig, answer Post) string {
	return r.Browser.Serve("https://office.test/guests", func(string) *Page {
		add := Button("Add guest", func(tab *Tab) {
			post := answer
			post.Data = tab.Value("Name")
			tab.Post(post)
		})
		return &Page{Title: "Guests", Controls: []*Control{Textbox("Name"), add}}
	})
}

func saved(tab *Tab) { tab.Show("Guest saved") }

func TestAGoalLeavesAWorkflowThatRunsWithNoModel(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays(Fill("Name", "Ada"), Click("Add guest"))
		taught := r.Done(r.Goal("Add Ada as a guest", guestForm(r, Post{Then: saved})))

		run := r.Done(r.Replay(taught.WorkflowID, workflow.Values{"name": "Bo"}))

		assert.Equal(t, []string{"Ada", "Bo"}, r.Browser.Posted())
		assert.Zero(t, run.Usage.ModelCalls)
	})
}
