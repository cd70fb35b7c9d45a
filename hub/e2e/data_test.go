package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/config"
	"errand/hub/store"
	"errand/hub/store/storetest"
)

// succeeds runs the binary to its end, and returns what it printed.
func succeeds(t *testing.T, dir string, settings []string, args ...string) string {
	t.Helper()
	p := launch(t, dir, settings, args...)
	received(t, p.ended)
	require.NoError(t, p.err, p.output)
	return p.output.String()
}

// standInFor connects a browser that answers every command with one text.
func (r *rig) standInFor(t *testing.T, token, text string) {
	t.Helper()
	r.guest().connect(t, token).obey(browser.Result{Text: text})
}

func TestBackupAndRestore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	model := r.backend(t, inTurn("Green.", "Still green."), object{"api_key": "sk-sealed"})
	paired := r.admin().pairByHand(t, "Laptop")
	r.browserID = paired.BrowserID
	r.standInFor(t, paired.Token, "Tea")
	task := r.finish(t, r.task(t, "Which tea?", ""))
	r.admin().create(t, "/memories", object{"type": "conversation", "text": "The kettle is blue"})

	backups, source := t.TempDir(), []string{"ERRAND_DATABASE=" + r.config.Database}
	file, _, _ := strings.Cut(succeeds(t, r.config.DataDir, source, "backup", backups), "\n")
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	launch(t, r.config.DataDir, source, "backup", file).fails(t, "exists; name a new file")
	launch(t, r.config.DataDir, source, "restore", "--replace", file).fails(t, "hub is running")
	r.admin().create(t, "/memories", object{"type": "conversation", "text": "The kettle is red now"})

	r.stop(t)
	r.config.DataDir = filepath.Join(t.TempDir(), "new")
	r.config.Database = storetest.Database(t, r.config.DataDir)
	assert.Contains(t, succeeds(t, r.config.DataDir, []string{"ERRAND_DATABASE=" + r.config.Database}, "restore", file), "Restored the backup")
	r.start(t)
	assert.Equal(t, task, r.finish(t, task.ID))
	until(t, "the index", func() bool { return len(r.admin().memories(t, "?q=kettle")) == 1 })
	r.standInFor(t, paired.Token, "Tea")
	assert.Equal(t, "Still green.", r.finish(t, r.task(t, "And now?", "")).Answer)
	assert.Contains(t, model.lastTurn().Key, "sk-sealed")
}

func TestTheHubPrunesByItsSettings(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *config.Config) {
		c.Retention = config.Retention{KeepTaskDays: 9, KeepLogDays: 6, KeepScreenshotDays: 3}
	})
	r.stop(t)
	rows, err := store.Location{Dir: r.config.DataDir, URL: r.config.Database}.Open(t.Context())
	require.NoError(t, err)
	hub, err := rows.EnsureHub(t.Context())
	require.NoError(t, err)
	for _, days := range []int{10, 7, 4, 1} {
		then := time.Now().AddDate(0, 0, -days)
		task := tasks.Task{ID: act.NewID(), OwnerID: hub.OwnerID, Status: tasks.Done, CreatedAt: then, EndedAt: &then}
		picture := act.NewFile(hub.OwnerID, act.Screenshot, "screenshot.jpg", "image/jpeg", []byte{1})
		picture.CreatedAt = then
		require.NoError(t, rows.CreateTask(t.Context(), &task))
		require.NoError(t, rows.SaveAction(t.Context(), &act.Action{ID: act.NewID(), OwnerID: hub.OwnerID, TaskID: task.ID, CreatedAt: then, EndedAt: &then}, picture))
	}
	require.NoError(t, rows.Close())
	r.start(t)
	until(t, "the pruning", func() bool { return len(items[object](t, r, "/files?kind=screenshot")) == 1 })
	assert.Len(t, items[object](t, r, "/tasks"), 3)
	assert.Len(t, items[object](t, r, "/activity"), 2)
}

func TestRemovingAPersonRemovesTheirSavedFiles(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *config.Config) { c.FilesDir = t.TempDir() })
	r.backend(t, inTurn(step{Tool: "extract_data"}))
	ada := r.join(t, "Ada")
	paired := ada.pairByHand(t, "")
	r.guest().connect(t, paired.Token).obey(browser.Result{Table: &browser.Table{Name: "orders"}})
	path := "/schedules/" + ada.create(t, "/schedules", object{
		"name": "Orders", "goal": "Save the orders", "every": "1d", "save_files": true, "mode": "autonomous", "browser_id": paired.BrowserID,
	})
	ada.create(t, path+"/runs", nil)
	until(t, "the saved file", func() bool { return strings.Contains(ada.send(t, http.MethodGet, path+"/runs", nil).body, `"saved"`) })
	ada.expect(t, http.StatusNoContent, http.MethodDelete, path, nil)

	r.admin().expect(t, http.StatusNoContent, http.MethodDelete, "/people/"+ada.id, nil)
	left, err := os.ReadDir(r.config.FilesDir)
	require.NoError(t, err)
	assert.Empty(t, left)
}
