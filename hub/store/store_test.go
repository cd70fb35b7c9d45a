package store

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent"
	"errand/agent/act"
)

func openIn(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dir)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func TestANewerDatabaseIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, openIn(t, dir).writer.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, 1)").Error)
	_, err := Open(t.Context(), dir)
	assert.ErrorContains(t, err, "update Errand")
}

func TestEveryRowGoesWithItsOwner(t *testing.T) {
	var ownerless []string
	require.NoError(t, openIn(t, t.TempDir()).reader.Raw(`
		SELECT name FROM sqlite_schema AS t WHERE type = 'table' AND NOT EXISTS
		(SELECT 1 FROM pragma_foreign_key_list(t.name) WHERE "from" = 'owner_id' AND "table" = 'users' AND on_delete = 'CASCADE')`).Scan(&ownerless).Error)
	assert.ElementsMatch(t, []string{"users", "hubs", "goose_db_version", "sqlite_sequence"}, ownerless)
}

func TestTasksUnderWayAreLimited(t *testing.T) {
	s := openIn(t, t.TempDir())
	hub, err := s.EnsureHub(t.Context())
	require.NoError(t, err)
	tasks, conversations := make([]agent.Task, maxTasksUnderWay-1), make([]Conversation, maxTasksUnderWay-1)
	for i := range tasks {
		conversations[i] = Conversation{ID: act.NewID(), OwnerID: hub.OwnerID}
		tasks[i] = agent.Task{ID: act.NewID(), OwnerID: hub.OwnerID, ConversationID: conversations[i].ID}
	}
	require.NoError(t, s.writer.CreateInBatches(conversations, 20).Error)
	require.NoError(t, s.writer.CreateInBatches(tasks, 20).Error)
	start := func() error { return s.CreateTask(t.Context(), &agent.Task{ID: act.NewID(), OwnerID: hub.OwnerID}) }
	require.NoError(t, start())
	require.ErrorIs(t, start(), ErrConflict)
	ended := tasks[0]
	ended.Status, ended.EndedAt = agent.Done, new(time.Now())
	require.NoError(t, s.SaveTask(t.Context(), &ended))
	assert.NoError(t, start())
}

func TestAMislaidKeyFileLosesNothing(t *testing.T) {
	dir := t.TempDir()
	keyFile := filepath.Join(dir, "key")
	s := openIn(t, dir)
	_, err := s.EnsureHub(t.Context())
	require.NoError(t, err)
	backend := agent.Backend{APIKey: "sk-secret"}
	require.NoError(t, s.AddBackend(t.Context(), &backend))
	keyOf := func(s *Store) string {
		changed, err := s.ChangeBackend(t.Context(), backend.ID, func(b *agent.Backend) error { b.Name += "x"; return nil })
		require.NoError(t, err)
		return changed.APIKey
	}

	require.NoError(t, os.Rename(keyFile, keyFile+".away"))
	assert.Empty(t, keyOf(openIn(t, dir)))
	require.NoError(t, os.WriteFile(keyFile, []byte("damaged"), 0o600))
	_, err = Open(t.Context(), dir)
	require.ErrorContains(t, err, "is damaged")
	require.NoError(t, os.Rename(keyFile+".away", keyFile))
	assert.Equal(t, "sk-secret", keyOf(openIn(t, dir)))
}
