package agenttest

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/internal/site"
	"errand/search"
)

// Remember gives the rig a memory. Its index lies on disk, so the rig must come from New, outside Run.
func (r *Rig) Remember() {
	r.T.Helper()
	library := &search.Library{Store: &memories{}, Embedders: r.Models.Embedder, Redact: r.Actor.Gate.Redact}
	require.NoError(r.T, library.Open(r.T.TempDir()))
	r.Memory = library
	r.Restart()
	r.T.Cleanup(func() {
		r.close() // a task stores its memories after its end
		require.NoError(r.T, library.Close())
	})
}

// memories is a search.Store with no vectors, in which nothing expires.
type memories struct {
	mu     sync.Mutex
	rows   []search.Memory // the newest first
	traces []search.Trace
}

func (m *memories) Memories(_ context.Context, _ string, selection search.Selection) ([]search.Memory, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	found := slices.DeleteFunc(slices.Clone(m.rows), func(row search.Memory) bool { return !selects(selection, row) })
	found = found[min(selection.Offset, len(found)):]
	return found[:min(cmp.Or(selection.Limit, len(found)), len(found))], nil
}

func selects(selection search.Selection, row search.Memory) bool {
	if selection.IDs != nil {
		return slices.Contains(selection.IDs, row.ID)
	}
	onSite := slices.ContainsFunc(row.Sites, func(host string) bool { return site.Covers(selection.Site, host) })
	return cmp.Or(selection.Type, row.Type) == row.Type && cmp.Or(selection.RepeatKey, row.RepeatKey) == row.RepeatKey &&
		(selection.Site == "" || onSite) && selection.ExpiredBefore.IsZero()
}

func (m *memories) ChangeMemories(_ context.Context, _ string, saved []*search.Memory, removedIDs []string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.rows = slices.DeleteFunc(m.rows, func(row search.Memory) bool { return slices.Contains(removedIDs, row.ID) })
	for _, memory := range saved {
		memory.ID = cmp.Or(memory.ID, act.NewID())
		m.rows = slices.DeleteFunc(m.rows, func(row search.Memory) bool { return row.ID == memory.ID })
		m.rows = slices.Insert(m.rows, 0, stored(*memory))
	}
	return nil
}

func (m *memories) MemoryVersions(context.Context) (versions []search.Version, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, row := range m.rows {
		versions = append(versions, search.Version{ID: row.ID, OwnerID: row.OwnerID, Revision: row.Revision})
	}
	return versions, nil
}

func (m *memories) Traces(context.Context, string) ([]search.Trace, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.traces), nil
}

func (m *memories) ChangeTraces(_ context.Context, _ string, saved []search.Trace, removedKeys []string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.traces = slices.DeleteFunc(m.traces, func(trace search.Trace) bool { return slices.Contains(removedKeys, trace.RepeatKey) })
	m.traces = append(m.traces, saved...)
	return nil
}

func (*memories) MemoryOwners(context.Context) ([]string, error) { return []string{Owner}, nil }

func (*memories) MemorySettings(context.Context, string) (search.MemorySettings, error) {
	return search.MemorySettings{}, nil
}

func (*memories) Vectors(context.Context, string, string) ([]search.Vector, error) { return nil, nil }

func (*memories) Unembedded(context.Context, string, string, int) ([]search.Memory, error) {
	return nil, nil
}

func (*memories) SaveVectors(context.Context, string, string, []search.Vector) error { return nil }
