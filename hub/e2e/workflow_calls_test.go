package e2e

import (
	"bytes"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/workflow"
)

func TestAWorkflowTravelsWithThoseThatItCalls(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	file, err := os.ReadFile("../../agent/workflow/testdata/format-2.json")
	require.NoError(t, err)
	caller := call[workflow.Workflow](t, r, http.MethodPost, "/workflows/import", file)
	callee := r.workflow(t, caller.Steps[4].Steps[1].Steps[0].Value)
	edit := func(saved workflow.Workflow) error {
		return r.client.Do(t.Context(), http.MethodPatch, "/workflows/"+saved.ID, object{"definition": saved.Definition}, nil)
	}

	t.Run("importing its export adds no second copy of them", func(t *testing.T) {
		export := call[[]byte](t, r, http.MethodGet, "/workflows/"+caller.ID+"/export", nil)
		again := call[workflow.Workflow](t, r, http.MethodPost, "/workflows/import", export)
		assert.True(t, again.Calls(callee.ID))
		assert.Equal(t, 2, r.workflow(t, again.ID).Format)
		assert.Len(t, items[object](t, r, "/workflows"), 3)
	})

	t.Run("a file with a mistake adds nothing", func(t *testing.T) {
		wrong := bytes.Replace(file, []byte(`"name": "text", "default"`), []byte(`"name": "words", "default"`), 1)
		wrong = bytes.Replace(wrong, []byte("${text}"), []byte("${words}"), 1)
		err := r.client.Do(t.Context(), http.MethodPost, "/workflows/import", wrong, nil)
		require.EqualError(t, err, `file: step 5.2.1 gives "Add a note" the parameter "text", which it does not have`)
		assert.Len(t, items[object](t, r, "/workflows"), 3)
	})

	t.Run("a called workflow cannot be taken from its callers", func(t *testing.T) {
		require.ErrorContains(t, r.client.Do(t.Context(), http.MethodDelete, "/workflows/"+callee.ID, nil, nil), `It is called by "Copy large orders"`)

		changed := r.workflow(t, callee.ID)
		changed.Steps[0].Value = "always the same"
		require.ErrorContains(t, edit(changed), `With this change, "Copy large orders" could not run`)

		changed.Steps = append(changed.Steps, workflow.Step{Do: workflow.Call, Value: caller.ID})
		changed.Steps[0].Value = "${text}"
		assert.ErrorContains(t, edit(changed), "would never end")
	})

	t.Run("an edit's mistake names its step", func(t *testing.T) {
		changed := r.workflow(t, caller.ID)
		changed.Steps[4].Steps[1].Else[0].Target.Row = []string{"${line.No}"}
		assert.ErrorContains(t, edit(changed), `step 5.2.else.1 has a mistake: ${line.No}: nothing is called "line"`)
	})
}
