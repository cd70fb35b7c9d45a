package store

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/search"
)

// shelf is a library on a real database, with one person.
type shelf struct {
	*search.Library
	rows     *Store
	dir      string
	owner    string
	embedder *search.Embedder
}

func newShelf(t testing.TB, embedder *search.Embedder) *shelf {
	t.Helper()
	dir := t.TempDir()
	rows, err := locate(t, dir).Open(t.Context())
	require.NoError(t, err)
	hub, err := rows.EnsureHub(t.Context())
	require.NoError(t, err)
	s := &shelf{rows: rows, dir: filepath.Join(dir, "index"), owner: hub.OwnerID, embedder: embedder}
	s.open(t)
	t.Cleanup(func() {
		require.NoError(t, s.Close())
		require.NoError(t, rows.Close())
	})
	return s
}

func (s *shelf) open(t testing.TB) {
	t.Helper()
	s.Library = &search.Library{
		Store:     s.rows,
		Redact:    func(_ context.Context, _, text string) (string, error) { return text, nil },
		Embedders: func(context.Context, string) (*search.Embedder, error) { return s.embedder, nil },
	}
	require.NoError(t, s.Open(s.dir))
}

// settle waits until every memory is indexed, and has its vector unless the backend is down.
func (s *shelf) settle(t testing.TB) search.MemoryStatus {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		status, err := s.Status(t.Context(), s.owner)
		require.NoError(t, err)
		if status.Indexing == nil && (!status.Embedding || status.EmbeddingsError != "") {
			return status
		}
		require.True(t, time.Now().Before(deadline), "gave up waiting for the index")
	}
}

// fill writes rows behind the index's back, as a crash between the two would leave them, and returns their ids.
func (s *shelf) fill(t testing.TB, texts ...string) []string {
	t.Helper()
	now, memories := time.Now(), make([]*search.Memory, len(texts))
	for i, text := range texts {
		memories[i] = &search.Memory{OwnerID: s.owner, Type: search.Conversation, Text: text, Sites: []string{}, CreatedAt: now, UpdatedAt: now, StoredAt: now}
	}
	require.NoError(t, s.rows.ChangeMemories(t.Context(), s.owner, memories, nil))
	ids := make([]string, len(texts))
	for i, memory := range memories {
		ids[i] = memory.ID
	}
	return ids
}

func (s *shelf) find(t testing.TB, text string) []search.Hit {
	hits, err := s.Search(t.Context(), s.owner, search.Query{Text: text, Limit: 10})
	require.NoError(t, err)
	return hits
}
