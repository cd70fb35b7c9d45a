package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/config"
	"errand/hub/store"
	"errand/scheduler"
	"errand/search"
)

var newFormat = flag.String("new-format", "", "TestStoredFormats first adds what this version stores, under this name")

const (
	formats        = "testdata/formats"
	storedModelKey = "sk-of-the-fixture"
)

// witness is what a hub said of its data before the fixture was made of it.
type witness struct {
	BrowserToken, BackendID string
	Replies                 map[string]any // by path
}

// A folder under formats is what users of one release have. It is never changed or removed.
func TestStoredFormats(t *testing.T) {
	t.Parallel()
	if *newFormat != "" {
		writeFormat(t, filepath.Join(formats, *newFormat))
	}
	releases, err := os.ReadDir(formats)
	require.NoError(t, err)
	require.NotEmpty(t, releases)
	for _, release := range releases {
		read := func(name string) []byte {
			data, err := os.ReadFile(filepath.Join(formats, release.Name(), name))
			require.NoError(t, err)
			return data
		}
		var said witness
		require.NoError(t, json.Unmarshal(read("witness.json"), &said))
		archive, err := filepath.Abs(filepath.Join(formats, release.Name(), "backup.tar.gz"))
		require.NoError(t, err)

		t.Run(release.Name()+"/its data folder", func(t *testing.T) {
			dir := t.TempDir()
			runIn(t, dir, exec.Command("tar", "-xzf", archive, store.DatabaseFile, store.KeyFile))
			said.check(t, dir)
		})
		t.Run(release.Name()+"/its backup", func(t *testing.T) {
			dir := t.TempDir()
			succeeds(t, dir, nil, "restore", archive)
			said.check(t, dir)
		})
		t.Run(release.Name()+"/its exports", func(t *testing.T) {
			r := newRig(t)
			id := r.admin().create(t, "/workflows/import", read("workflow.json"))
			r.admin().expect(t, http.StatusOK, http.MethodPost, "/memory/import", read("memories.json"))
			for name, path := range map[string]string{"workflow.json": "/workflows/" + id + "/export", "memories.json": "/memory/export"} {
				var before object
				require.NoError(t, json.Unmarshal(read(name), &before))
				delete(before, "version")
				delete(before, "exported_at")
				keeps(t, name, before, call[any](t, r, http.MethodGet, path, nil))
			}
		})
	}
}

func (w witness) check(t *testing.T, dir string) {
	rows, err := store.Location{Dir: dir}.Open(t.Context())
	require.NoError(t, err)
	sealed, unreadable, err := rows.SealedValues(t.Context())
	require.NoError(t, err)
	assert.Equal(t, [2]int{3, 0}, [2]int{sealed, unreadable}, "a model's key, a secret and a webhook")
	model := newModel(t, inTurn("Still here."))
	_, err = rows.ChangeBackend(t.Context(), w.BackendID, func(backend *tasks.Backend) error {
		backend.URL = model.server.URL + "/v1"
		return nil
	})
	require.NoError(t, err)
	require.NoError(t, rows.Close())

	r := newRig(t, func(c *config.Config) { c.DataDir, c.Database = dir, "" })
	for path, before := range w.Replies {
		keeps(t, path, before, call[any](t, r, http.MethodGet, path, nil))
	}
	until(t, "the index", func() bool { return len(r.admin().memories(t, "?q=fenetre")) == 1 })
	r.guest().loggedIn(t, r.guest().send(t, http.MethodPost, "/login", object{"name": "Ada", "password": goodPassword})).expect(t, http.StatusOK, http.MethodGet, "/me", nil)
	r.standInFor(t, w.BrowserToken, "A page")
	r.awaitOnline(t)
	assert.Equal(t, "Still here.", r.finish(t, r.task(t, "Are you there?", "")).Answer)
	assert.Equal(t, storedModelKey, model.lastTurn().Key)
}

// keeps lets a later version add fields, and nothing else.
func keeps(t *testing.T, at string, before, now any) {
	t.Helper()
	switch before := before.(type) {
	case object:
		fields, _ := now.(object)
		for name, value := range before {
			keeps(t, at+"."+name, value, fields[name])
		}
	case []any:
		list, _ := now.([]any)
		require.Len(t, list, len(before), at)
		for i, value := range before {
			keeps(t, fmt.Sprint(at, ".", i), value, list[i])
		}
	default:
		assert.Equal(t, before, now, at)
	}
}

// writeFormat uses a hub in every way that leaves lasting rows. Nothing in it expires or falls due.
func writeFormat(t *testing.T, dir string) {
	require.NoError(t, os.Mkdir(dir, 0o755), "a format that is there must not change")
	r := newRig(t).pair(t)
	admin, list := r.admin(), r.site.page("list", shoppingList+`<table><tr><th>Tea<th>Price<tr><td>Sencha<td>6.50<tr><td>Assam<td>4.20</table>`)
	draft, model := r.teach(t, "Put green tea on my list", list, fillTea, addIt, step{Tool: "extract_data"}, "Added.")
	call[object](t, r, http.MethodPatch, "/backends/"+model.id, object{"api_key": storedModelKey})
	saved := "/workflows/" + draft.ID
	call[object](t, r, http.MethodPatch, saved, object{"name": "Note an item"})
	batch := "/batches/" + admin.create(t, saved+"/batches", object{
		"browser_id": r.browserID, "mode": "autonomous", "rows": []object{{"item": "thé"}, {"item": "绿茶"}},
	})
	until(t, "the batch", func() bool {
		return call[workflow.Batch](t, r, http.MethodGet, batch, nil).Counts[workflow.RowDone] == 2
	})
	paths := []string{saved, saved + "/versions", batch, batch + "/rows", "/settings", "/policy", "/secrets", "/webhooks", "/people", "/tokens",
		"/memories", "/memory/settings", "/tasks", "/activity", "/files", "/conversations"}
	for _, job := range []object{{"workflow_id": draft.ID}, {"start_url": list, "watch": object{"selector": "table"}}} {
		job["at"], job["cron"] = "2200-01-01T08:00:00Z", ""
		schedule := r.schedule(t, job)
		r.runNow(t, schedule, scheduler.Done)
		paths = append(paths, schedule, schedule+"/runs")
	}
	for _, task := range items[tasks.Task](t, r, "/tasks") {
		paths = append(paths, "/tasks/"+task.ID+"/messages")
	}
	r.join(t, "Ada")
	admin.create(t, "/tokens", object{"name": "script"})
	admin.create(t, "/secrets", object{"name": "door", "site": "shop.test", "value": "open sesame"})
	admin.create(t, "/memories", object{"type": "preference", "text": "Je préfère une place côté fenêtre", "pinned": true})
	call[object](t, r, http.MethodPatch, "/policy", object{"block": []string{"other.test"}})
	call[object](t, r, http.MethodPatch, "/memory/settings", object{"capture_sites": []string{"news.test"}, "keep_days": search.KeepDays{}})
	said := witness{admin.pairByHand(t, "Laptop").Token, model.id, object{}}
	r.chromium.Close()
	r.restart(t)
	admin = r.admin()
	admin.create(t, "/webhooks", object{"url": "https://hooks.test/errand"})
	for _, path := range paths {
		said.Replies[path] = call[any](t, r, http.MethodGet, path, nil)
	}
	for name, data := range map[string]string{
		"witness.json":  encode(said),
		"workflow.json": admin.send(t, http.MethodGet, saved+"/export", nil).body,
		"memories.json": admin.send(t, http.MethodGet, "/memory/export", nil).body,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o644))
	}
	archive, err := filepath.Abs(filepath.Join(dir, "backup.tar.gz"))
	require.NoError(t, err)
	succeeds(t, r.config.DataDir, nil, "backup", archive)
}
