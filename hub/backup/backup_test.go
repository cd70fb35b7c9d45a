package backup

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"errand/agent/act"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/hub/store"
	"errand/hub/store/storetest"
)

const modelKey = "sk-only-the-key-opens-this"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newLocation(t *testing.T) store.Location {
	dir := t.TempDir()
	return store.Location{Dir: dir, URL: storetest.Database(t, dir)}
}

type data struct {
	*store.Store
	at      store.Location
	ownerID string
}

func open(t *testing.T, at store.Location) data {
	t.Helper()
	rows, err := at.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, rows.Close()) })
	hub, err := rows.EnsureHub(t.Context())
	require.NoError(t, err)
	return data{rows, at, hub.OwnerID}
}

func newData(t *testing.T) data {
	d := open(t, newLocation(t))
	require.NoError(t, d.AddBackend(t.Context(), &tasks.Backend{APIKey: modelKey}))
	return d
}

func (d data) backUp(t *testing.T, withKey bool) []byte {
	t.Helper()
	var archive bytes.Buffer
	require.NoError(t, Write(t.Context(), d.at, &archive, withKey))
	return archive.Bytes()
}

func (d data) modelKey(t *testing.T) string {
	t.Helper()
	backends, err := d.Backends(t.Context())
	require.NoError(t, err)
	require.Len(t, backends, 1)
	return backends[0].APIKey
}

func restore(t *testing.T, archive []byte, to store.Location, options Options) (Restored, error) {
	return Restore(t.Context(), bytes.NewReader(archive), to, options)
}

func unzipped(t *testing.T, archive []byte) []byte {
	packed, err := gzip.NewReader(bytes.NewReader(archive))
	require.NoError(t, err)
	plain, err := io.ReadAll(packed)
	require.NoError(t, err)
	return plain
}

func TestABackupOfABusyHubIsOfOneMoment(t *testing.T) {
	t.Parallel()
	d := newData(t)
	task := tasks.Task{ID: act.NewID(), OwnerID: d.ownerID, ThreadID: "thread", Status: tasks.Running}
	require.NoError(t, d.CreateTask(t.Context(), &task))
	var acknowledged atomic.Int64
	writing, stop := context.WithCancel(t.Context())
	failure, began := make(chan error, 1), make(chan struct{})
	go func(task tasks.Task) { // each step changes two tables, which must agree
		var err error
		for ; err == nil && writing.Err() == nil; time.Sleep(time.Millisecond) {
			task.Steps++
			err = d.SaveTask(writing, &task, tasks.Message{ID: act.NewID(), OwnerID: d.ownerID, TaskID: task.ID, ThreadID: "thread", Position: task.Steps, Role: llm.Assistant})
			if acknowledged.Add(1) == 1 {
				close(began)
			}
		}
		failure <- err
	}(task)
	<-began
	before := acknowledged.Load()
	archive := d.backUp(t, true)
	stop()
	require.NoError(t, <-failure)

	to := newLocation(t)
	restored, err := restore(t, archive, to, Options{})
	require.NoError(t, err)
	assert.Equal(t, store.Halted{Tasks: 1}, restored.Halted)
	copied := open(t, to)
	task, err = copied.Task(t.Context(), d.ownerID, task.ID)
	require.NoError(t, err)
	messages, err := copied.Messages(t.Context(), d.ownerID, "thread")
	require.NoError(t, err)
	assert.Len(t, messages, task.Steps)
	assert.GreaterOrEqual(t, int64(task.Steps), before)
	assert.Equal(t, modelKey, copied.modelKey(t))

	heard, err := d.LastSeq(t.Context(), d.ownerID)
	require.NoError(t, err)
	events, err := copied.Events(t.Context(), d.ownerID, task.ID, heard)
	require.NoError(t, err)
	require.Len(t, events, 1, "a panel that is ahead of the backup hears what follows")
	assert.Equal(t, tasks.CodeRestored, events[0].Task.Error.Code)
}

func TestABackupWithoutItsKey(t *testing.T) {
	t.Parallel()
	d := newData(t)
	archive, keyFile := d.backUp(t, false), filepath.Join(d.at.Dir, store.KeyFile)
	key, err := os.ReadFile(keyFile)
	require.NoError(t, err)
	for _, secret := range [][]byte{bytes.TrimSpace(key), []byte(modelKey)} {
		assert.False(t, bytes.Contains(unzipped(t, archive), secret))
	}

	to := newLocation(t)
	for keyFile, complaint := range map[string]string{
		"": "--key-file", filepath.Join(newData(t).at.Dir, store.KeyFile): "no key here opens", keyFile + ".missing": "read the key",
	} {
		_, err = restore(t, archive, to, Options{KeyFile: keyFile})
		require.ErrorContains(t, err, complaint)
	}
	_, err = restore(t, archive, to, Options{KeyFile: keyFile})
	require.NoError(t, err)
	assert.Equal(t, modelKey, open(t, to).modelKey(t))

	to = newLocation(t)
	require.NoError(t, os.WriteFile(filepath.Join(to.Dir, store.KeyFile), key, 0o600))
	_, err = restore(t, archive, to, Options{})
	require.NoError(t, err)
	assert.Equal(t, modelKey, open(t, to).modelKey(t), "the folder's own key is used")

	to = newLocation(t)
	restored, err := restore(t, archive, to, Options{WithoutKey: true})
	require.NoError(t, err)
	assert.Equal(t, 1, restored.Unreadable)
	assert.Empty(t, open(t, to).modelKey(t))
}

func archiveOf(t *testing.T, namesAndContents ...string) []byte {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive := tar.NewWriter(packed)
	for file := range slices.Chunk(namesAndContents, 2) {
		require.NoError(t, archive.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))}))
		_, err := io.WriteString(archive, file[1])
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	require.NoError(t, packed.Close())
	return out.Bytes()
}

func TestARestoreLosesNothingThatWasThere(t *testing.T) {
	t.Parallel()
	archive := newData(t).backUp(t, true)
	d := open(t, store.Location{Dir: t.TempDir()})
	require.NoError(t, d.AddBackend(t.Context(), &tasks.Backend{APIKey: "the one before"}))
	require.NoError(t, d.Close())

	_, err := restore(t, archive, d.at, Options{})
	require.ErrorContains(t, err, "--replace")
	unlock, err := d.at.Lock()
	require.NoError(t, err)
	_, err = restore(t, archive, d.at, Options{Replace: true})
	require.ErrorContains(t, err, "hub is running")
	require.NoError(t, unlock())

	described := func(version int) string { return fmt.Sprintf(`{"format": %q, "version": %d}`, formatName, version) }
	wrongSum := slices.Clone(archive)
	wrongSum[len(wrongSum)-6]++
	for _, bad := range []struct {
		complaint string
		archive   []byte
	}{
		{"not a file that", nil},
		{"not a file that", archiveOf(t, "notes.txt", "tea")},
		{"not a file that", archiveOf(t, manifestFile, described(1))},
		{"not a file that", archiveOf(t, manifestFile, described(1), "../key", "x")},
		{"update Errand", archiveOf(t, manifestFile, described(2))},
		{"not a database", archiveOf(t, manifestFile, described(1), store.DatabaseFile, "These are no rows, only some words.")},
		{"no hub's rows", archiveOf(t, manifestFile, described(1), store.DatabaseFile, "")},
		{"damaged or cut short", archive[:len(archive)/2]},
		{"damaged or cut short", wrongSum},
	} {
		_, err := restore(t, bad.archive, d.at, Options{Replace: true})
		assert.ErrorContains(t, err, bad.complaint)
	}

	restored, err := restore(t, archive, d.at, Options{Replace: true})
	require.NoError(t, err)
	assert.Equal(t, modelKey, open(t, d.at).modelKey(t))
	assert.Equal(t, "the one before", open(t, store.Location{Dir: restored.SetAside}).modelKey(t))
	leftovers, err := filepath.Glob(filepath.Join(d.at.Dir, "scratch-*"))
	require.NoError(t, err)
	assert.Empty(t, leftovers)
}

func TestThereIsNoBackupOfNothing(t *testing.T) {
	t.Parallel()
	assert.Regexp(t, "there is none|no hub has run", Write(t.Context(), newLocation(t), io.Discard, true))
}
