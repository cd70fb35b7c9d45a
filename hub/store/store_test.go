package store

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/hub/store/storetest"
)

// locate puts a data folder's rows in the kind of database that this run of the tests is for.
func locate(t testing.TB, dir string) Location {
	return Location{Dir: dir, URL: storetest.Database(t, dir)}
}

func openAt(t testing.TB, at Location) *Store {
	t.Helper()
	s, err := at.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func openIn(t testing.TB, dir string) *Store {
	t.Helper()
	return openAt(t, locate(t, dir))
}

// Two slashes begin the path of a share on Windows. Other systems read them as one.
func TestAPathThatBeginsLikeASharesOpens(t *testing.T) {
	pool, err := sqliteFile("/" + filepath.Join(t.TempDir(), DatabaseFile)).pool(writing)
	require.NoError(t, err)
	defer pool.Close()
	assert.NoError(t, pool.PingContext(t.Context()))
}

func TestANewerDatabaseIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	s := openIn(t, dir)
	require.NoError(t, s.writer.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, TRUE)").Error)
	require.NoError(t, s.Close())
	_, err := locate(t, dir).Open(t.Context())
	assert.ErrorContains(t, err, "it has format 99999")
	assert.ErrorContains(t, err, "update Errand")
}

func TestEveryRowGoesWithItsOwner(t *testing.T) {
	var ownerless []string
	require.NoError(t, openAt(t, Location{Dir: t.TempDir()}).reader.Raw(`
		SELECT name FROM sqlite_schema AS t WHERE type = 'table' AND NOT EXISTS
		(SELECT 1 FROM pragma_foreign_key_list(t.name) WHERE "from" = 'owner_id' AND "table" = 'users' AND on_delete = 'CASCADE')`).Scan(&ownerless).Error)
	assert.ElementsMatch(t, []string{"users", "hubs", "goose_db_version", "sqlite_sequence"}, ownerless)
}

func TestTasksUnderWayAreLimited(t *testing.T) {
	s := openIn(t, t.TempDir())
	hub, err := s.EnsureHub(t.Context())
	require.NoError(t, err)
	underWay, conversations := make([]tasks.Task, maxTasksUnderWay-1), make([]Conversation, maxTasksUnderWay-1)
	for i := range underWay {
		conversations[i] = Conversation{ID: act.NewID(), OwnerID: hub.OwnerID}
		underWay[i] = tasks.Task{ID: act.NewID(), OwnerID: hub.OwnerID, ConversationID: conversations[i].ID}
	}
	require.NoError(t, s.writer.CreateInBatches(conversations, 20).Error)
	require.NoError(t, s.writer.CreateInBatches(underWay, 20).Error)
	start := func() error { return s.CreateTask(t.Context(), &tasks.Task{ID: act.NewID(), OwnerID: hub.OwnerID}) }
	require.NoError(t, start())
	require.ErrorIs(t, start(), ErrConflict)
	ended := underWay[0]
	ended.Status, ended.EndedAt = tasks.Done, new(time.Now())
	require.NoError(t, s.SaveTask(t.Context(), &ended))
	assert.NoError(t, start())
}

func TestAMislaidKeyFileLosesNothing(t *testing.T) {
	dir := t.TempDir()
	keyFile := filepath.Join(dir, "key")
	s := openIn(t, dir)
	_, err := s.EnsureHub(t.Context())
	require.NoError(t, err)
	backend := tasks.Backend{APIKey: "sk-secret"}
	require.NoError(t, s.AddBackend(t.Context(), &backend))
	keyOf := func(s *Store) string {
		changed, err := s.ChangeBackend(t.Context(), backend.ID, func(b *tasks.Backend) error { b.Name += "x"; return nil })
		require.NoError(t, err)
		require.NoError(t, s.Close())
		return changed.APIKey
	}
	require.Equal(t, "sk-secret", keyOf(s))

	require.NoError(t, os.Rename(keyFile, keyFile+".away"))
	assert.Empty(t, keyOf(openIn(t, dir)))
	require.NoError(t, os.WriteFile(keyFile, []byte("damaged"), 0o600))
	_, err = locate(t, dir).Open(t.Context())
	require.ErrorContains(t, err, "is damaged")
	require.NoError(t, os.Rename(keyFile+".away", keyFile))
	assert.Equal(t, "sk-secret", keyOf(openIn(t, dir)))
}

// PostgreSQL refuses both in text, and a page or a model may send either.
func TestTextWithNULAndBrokenUTF8IsStored(t *testing.T) {
	s := openIn(t, t.TempDir())
	hub, err := s.EnsureHub(t.Context())
	require.NoError(t, err)
	task := tasks.Task{ID: act.NewID(), OwnerID: hub.OwnerID, Goal: "a\x00b\xffc", CreatedAt: time.Now().In(time.FixedZone("Tokyo", 9*60*60))}
	require.NoError(t, s.CreateTask(t.Context(), &task))
	stored, err := s.Task(t.Context(), hub.OwnerID, task.ID)
	require.NoError(t, err)
	assert.Regexp(t, "^a.b.c$", stored.Goal)
	assert.Equal(t, task.CreatedAt.UTC().Format(time.RFC3339), stored.CreatedAt.Format(time.RFC3339))
	_, err = s.Task(t.Context(), hub.OwnerID, "\x00\xff")
	assert.ErrorIs(t, err, tasks.ErrNotFound)
}
