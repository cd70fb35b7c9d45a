package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/workflow"
)

func TestAChangeInWordsIsSavedOnlyOnceAccepted(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.backend(t, inTurn()).answerSideRequests(inTurn(`{"edits": [{"edit": "make_optional", "step": "1"}]}`, "Sorry.", "Sorry."))
	saved := call[workflow.Workflow](t, r, http.MethodPost, "/workflows/import", []byte(`{
		"kind": "errand-workflow", "format": 1, "name": "Enter", "start_url": "http://site.test/", "params": [],
		"steps": [{"do": "click", "target": {"role": "button", "name": "Accept cookies"}}]}`))
	path, wish := "/workflows/"+saved.ID, object{"words": "skip the cookie banner"}

	proposed := call[workflow.ProposedChange](t, r, http.MethodPost, path+"/proposals", wish)
	require.Len(t, proposed.Changes, 2)
	assert.Equal(t, saved.Steps, call[workflow.Workflow](t, r, http.MethodGet, path, nil).Steps)
	assert.Contains(t, r.admin().expect(t, http.StatusUnprocessableEntity, http.MethodPost, path+"/proposals", wish).body, "a mistake twice")

	accepted := call[workflow.Workflow](t, r, http.MethodPatch, path, object{"definition": proposed.Definition, "version": proposed.Version})
	assert.Equal(t, 2, accepted.Version)
	assert.Equal(t, []workflow.Step{proposed.Changes[1].Step}, accepted.Steps)
	assert.True(t, accepted.Steps[0].Optional)
}
