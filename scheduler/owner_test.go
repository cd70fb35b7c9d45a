package scheduler

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/scheduler/timing"
)

func TestAPersonsSavedFilesGoWithThem(t *testing.T) {
	s := &Scheduler{Ledger: &Ledger{}, Folder: Folder{Path: t.TempDir(), Export: func(context.Context, string, string) (string, []byte, error) {
		return "orders.csv", []byte("tea"), nil
	}}}
	save := func(ownerID, name string) string {
		schedule := Schedule{ID: act.NewID(), OwnerID: ownerID, Wish: Wish{Name: name, Rule: timing.Rule{Cron: "@daily"}}, CreatedAt: time.Now()}
		saved, err := s.Folder.save(t.Context(), schedule, Run{OwnerID: ownerID, Files: []act.FileInfo{{Kind: act.Table}}})
		require.NoError(t, err)
		return filepath.Join(s.Folder.Path, saved[0])
	}
	orders, bills, bobs := save("ada", "Orders"), save("ada", "Bills"), save("bob", "Orders")
	operators := filepath.Join(s.Folder.Path, "notes.txt")
	require.NoError(t, os.WriteFile(operators, nil, 0o600))

	require.ErrorIs(t, s.RemoveOwner("ada", func() error { return assert.AnError }), assert.AnError)
	assert.NoDirExists(t, filepath.Dir(orders))
	assert.NoDirExists(t, filepath.Dir(bills))
	assert.FileExists(t, bobs)
	assert.FileExists(t, operators)
}
