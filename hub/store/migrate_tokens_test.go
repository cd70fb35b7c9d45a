package store

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/workflow"
)

func TestStoredWorkflowsLoseTheirTokensAndKeepTheirConsents(t *testing.T) {
	const (
		token = "9f86d081884c7d65"
		start = "https://wiki.test/?id=7&sid=" + token
		steps = `[{"do":"click","concerns":["delete"],"site":"wiki.test",
			"target":{"role":"link","name":"Delete","marks":{"href":"https://wiki.test/del?id=7&sectok=` + token + `"}}}]`
		consent = `{"digest":"0a1b2c","sites":["wiki.test"],"steps":` + steps + `}`
	)
	s := upgraded(t, func(insert func(string, columns)) {
		insert("workflows", columns{"id": "w", "version": 1, "start_url": start, "steps": steps, "expires_at": nil})
		insert("workflow_versions", columns{"workflow_id": "w", "number": 1, "start_url": start, "steps": steps})
		insert("conversations", columns{"id": "c"})
		insert("batches", columns{"id": "b", "workflow_id": "w", "conversation_id": "c", "approved": consent})
		insert("schedules", columns{"id": "s", "wish": `{"workflow_id":"w","consent":"0a1b2c"}`, "approved": consent})
	})
	saved, err := s.Workflow(t.Context(), "ada", "w")
	require.NoError(t, err)
	versions, err := s.Versions(t.Context(), "ada", "w")
	require.NoError(t, err)
	batch, err := s.Batch(t.Context(), "ada", "b")
	require.NoError(t, err)
	schedule, err := s.Schedule(t.Context(), "ada", "s")
	require.NoError(t, err)

	everything, err := json.Marshal([]any{saved, versions, batch, schedule.Granted})
	require.NoError(t, err)
	assert.NotContains(t, string(everything), token)
	assert.Equal(t, "https://wiki.test/?id=7", saved.StartURL)
	assert.Equal(t, "https://wiki.test/del?id=7", saved.Steps[0].Target.Marks["href"])
	now := workflow.ConsentFor(saved.Definition, nil)
	assert.Equal(t, &now, batch.Approved)
	assert.Equal(t, &now, schedule.Granted)
	assert.Equal(t, now.Digest, schedule.Consent)
}
