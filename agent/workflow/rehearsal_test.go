package workflow_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/replay"
	"errand/agent/workflow"
)

func TestADryRunLogsInUnaskedAndSendsNothingElse(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		d := newDesk(r)
		own := d.teach(t)
		require.NoError(t, r.Store.AddWorkflow(t.Context(), new(workflow.New(Owner, "Login", own.Definition, true)), workflow.Imported))
		behind := r.Workflow(imported(r, guests, step{Do: workflow.Read}, enterName("${name}"), click("Add guest")))
		r.Store.With(func(rows *Rows) { rows.Grants = nil })

		for _, saved := range []workflow.Workflow{own, behind} {
			d.become("")
			before := len(r.Browser.Posted())
			task, err := replay.NewRun(saved, values{"name": "Cy"}, replay.Manner{DryRun: true})
			require.NoError(t, err)

			run := r.Done(r.Start(task, Supervised))

			assert.Equal(t, []string{"login"}, r.Browser.Posted()[before:])
			assert.Regexp(t, `(?s)enter "Cy".*click button "Add guest"`, run.Answer)
			assert.NotContains(t, run.Answer, "foreseen")
		}
	})
}
