package e2e

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/agent/workflow/sheet"
	"errand/config"
	"errand/hub/store"
)

var newFormat = flag.String("new-format", "", "TestStoredFormats first adds what this version stores, under this name")

const (
	formats        = "testdata/formats"
	storedModelKey = "sk-of-the-fixture"
	// underWayArchive is a second backup, with two tasks cut short. It is apart because a restore halts them.
	underWayArchive = "under-way.tar.gz"
)

// witness is what a hub said of its data before the fixture was made of it.
type witness struct {
	BrowserToken, BackendID string
	Replies                 map[string]any // by path
	Sealed                  int            // the values under the key; 0.1.0 did not say, and has three
	GoalID, LoopID          string         // the tasks in underWayArchive, which 0.1.0 lacks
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

		t.Run(release.Name()+"/its data folder", func(t *testing.T) { said.check(t, unpacked(t, archive)) })
		t.Run(release.Name()+"/its backup", func(t *testing.T) {
			dir := t.TempDir()
			succeeds(t, dir, nil, "restore", archive)
			said.check(t, dir, "unconfirmed", "step") // a restore puts in doubt every run and item that could go on
		})
		if said.LoopID != "" {
			t.Run(release.Name()+"/its tasks under way", func(t *testing.T) {
				said.checkUnderWay(t, unpacked(t, filepath.Join(filepath.Dir(archive), underWayArchive)))
			})
		}
		t.Run(release.Name()+"/its exports", func(t *testing.T) {
			r := newRig(t)
			r.admin().expect(t, http.StatusOK, http.MethodPost, "/memory/import", read("memories.json"))
			exports := map[string]string{"memories.json": "/memory/export"}
			workflows, err := fs.Glob(os.DirFS(filepath.Dir(archive)), "workflow*.json")
			require.NoError(t, err)
			require.NotEmpty(t, workflows)
			for _, name := range workflows {
				exports[name] = "/workflows/" + r.admin().create(t, "/workflows/import", read(name)) + "/export"
			}
			for name, path := range exports {
				var before object
				require.NoError(t, json.Unmarshal(read(name), &before))
				delete(before, "version")
				delete(before, "exported_at")
				keeps(t, name, before, call[any](t, r, http.MethodGet, path, nil))
			}
		})
	}
}

func unpacked(t *testing.T, archive string) (dir string) {
	dir = t.TempDir()
	runIn(t, dir, exec.Command("tar", "-xzf", archive, store.DatabaseFile, store.KeyFile))
	return dir
}

// open starts a hub on the data, with a model in the place of the one that has gone.
func (w witness) open(t *testing.T, dir string) (*rig, *model) {
	rows, err := store.Location{Dir: dir}.Open(t.Context())
	require.NoError(t, err)
	sealed, unreadable, err := rows.SealedValues(t.Context())
	require.NoError(t, err)
	assert.Equal(t, [2]int{cmp.Or(w.Sealed, 3), 0}, [2]int{sealed, unreadable}, "models' keys, secrets and webhooks")
	model := newModel(t, inTurn("Still here."))
	_, err = rows.ChangeBackend(t.Context(), w.BackendID, func(backend *tasks.Backend) error {
		backend.URL = model.server.URL + "/v1"
		return nil
	})
	require.NoError(t, err)
	require.NoError(t, rows.Close())
	return newRig(t, func(c *config.Config) { c.DataDir, c.Database = dir, "" }), model
}

func (w witness) check(t *testing.T, dir string, changed ...string) {
	r, model := w.open(t, dir)
	for path, before := range w.Replies {
		keeps(t, path, without(before, changed...), call[any](t, r, http.MethodGet, path, nil))
	}
	until(t, "the index", func() bool { return len(r.admin().memories(t, "?q=fenetre")) == 1 })
	r.guest().loggedIn(t, r.guest().send(t, http.MethodPost, "/login", object{"name": "Ada", "password": goodPassword})).expect(t, http.StatusOK, http.MethodGet, "/me", nil)
	r.standInFor(t, w.BrowserToken, "A page")
	r.awaitOnline(t)
	assert.Equal(t, "Still here.", r.finish(t, r.task(t, "Are you there?", "")).Answer)
	assert.Equal(t, storedModelKey, model.lastTurn().Key)
}

func (w witness) checkUnderWay(t *testing.T, dir string) {
	r, model := w.open(t, dir)
	r.standInFor(t, w.BrowserToken, "A page")
	assert.Equal(t, "Still here.", r.finish(t, w.GoalID).Answer)
	assert.Contains(t, string(model.lastTurn().Body), `"name":"find_in_page","arguments"`, "the turn before the stop")
	r.finish(t, w.LoopID)
	file := r.admin().expect(t, http.StatusOK, http.MethodGet, "/standing-files/visits.csv", nil).body
	assert.Equal(t, sheet.ByteOrderMark+"Page\nfirst\nsecond\nthird\n", file, "each item once")
}

// without copies a JSON value, and leaves out those fields at every depth.
func without(value any, names ...string) any {
	switch value := value.(type) {
	case object:
		kept := object{}
		for name, field := range value {
			if !slices.Contains(names, name) {
				kept[name] = without(field, names...)
			}
		}
		return kept
	case []any:
		kept := make([]any, len(value))
		for i, item := range value {
			kept[i] = without(item, names...)
		}
		return kept
	}
	return value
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
