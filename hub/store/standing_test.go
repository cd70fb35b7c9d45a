package store

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/workflow/logbook"
)

func TestAStandingFileTakesEachEntryOnceAndOutlastsPruning(t *testing.T) {
	s, ctx := openIn(t, t.TempDir()), t.Context()
	hub, err := s.EnsureHub(ctx)
	require.NoError(t, err)
	var appending sync.WaitGroup
	for i := range 20 {
		id := fmt.Sprint(i % 10)
		entry := logbook.Entry{ID: id, OwnerID: hub.OwnerID, File: "a.csv", Columns: []string{"No"}, Cells: []logbook.Cell{{Text: id}}}
		appending.Go(func() { assert.NoError(t, s.AppendRow(ctx, entry)) })
	}
	appending.Wait()
	later := time.Now().Add(time.Hour)
	_, err = s.Prune(ctx, Cutoffs{Tasks: later, Logs: later, Screenshots: later})
	require.NoError(t, err)

	file, rows, err := s.StandingFile(ctx, hub.OwnerID, "A.CSV")
	require.NoError(t, err)
	assert.Equal(t, 10, file.RowCount)
	assert.Len(t, rows, 10)
}
