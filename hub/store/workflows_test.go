package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/agent/workflow"
)

func TestADraftThatNobodyKeepsExpires(t *testing.T) {
	s, ctx := openIn(t, t.TempDir()), t.Context()
	hub, err := s.EnsureHub(ctx)
	require.NoError(t, err)
	draft := func(name string) string {
		saved := workflow.New(hub.OwnerID, name, workflow.Definition{Params: []workflow.Parameter{}, Steps: []workflow.Step{}}, false)
		require.WithinDuration(t, time.Now().AddDate(0, 0, 7), *saved.ExpiresAt, 2*time.Hour)
		require.NoError(t, s.AddWorkflow(ctx, &saved, workflow.FromGoal))
		return saved.ID
	}
	kept, forgotten := draft("kept"), draft("forgotten")
	_, err = s.KeepWorkflow(ctx, hub.OwnerID, kept)
	require.NoError(t, err)
	require.NoError(t, s.writer.Exec("UPDATE workflows SET expires_at = ? WHERE expires_at IS NOT NULL", time.Now().UTC().Add(-time.Minute)).Error)

	listed, err := s.Workflows(ctx, hub.OwnerID, nil, Window{Limit: 10})
	require.NoError(t, err)
	require.Len(t, listed, 1)
	assert.Equal(t, kept, listed[0].ID)
	_, err = s.KeepWorkflow(ctx, hub.OwnerID, forgotten)
	require.ErrorIs(t, err, tasks.ErrNotFound)

	fresh := draft("fresh")
	var stored []string
	require.NoError(t, s.reader.Raw("SELECT id FROM workflows UNION SELECT workflow_id FROM workflow_versions").Scan(&stored).Error)
	assert.ElementsMatch(t, []string{kept, fresh}, stored, "what was typed in it is still on the disk")
}
