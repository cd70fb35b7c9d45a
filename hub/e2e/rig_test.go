package e2e

import (
	"context"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"errand/agent/ask"
	"errand/agent/tasks"
	"errand/config"
	"errand/hub"
	"errand/hub/api"
	"errand/hub/chromium"
	"errand/hub/client"
	"errand/hub/store/storetest"
)

const (
	adminToken = "an-admin-token-for-tests"
	patience   = 60 * time.Second // a bound for a loaded machine, never a measure
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.Cleanup(removeBinary))
}

// rig is a hub with a data folder and a site of its own. Its methods take the test, so that subtests can share it.
type rig struct {
	config    config.Config
	hub       *hub.Hub
	client    *client.Client
	site      *site
	browserID string
	chromium  *chromium.Browser
	options   chromium.Options
}

func newRig(t *testing.T, changes ...func(*config.Config)) *rig {
	t.Helper()
	r := &rig{site: newSite(t), config: config.Config{
		Folder: config.Folder{DataDir: t.TempDir()}, Listen: "127.0.0.1:0", AdminToken: adminToken,
		Discover: []string{"off"}, Patience: patience,
	}}
	r.config.Database = storetest.Database(t, r.config.DataDir)
	for _, change := range changes {
		change(&r.config)
	}
	r.start(t)
	t.Cleanup(func() { r.stop(t) })
	return r
}

func (r *rig) start(t *testing.T) {
	t.Helper()
	var err error
	r.hub, err = hub.Start(context.Background(), r.config)
	require.NoError(t, err)
	r.config.Listen = strings.TrimPrefix(r.hub.Contact.URL, "http://")
	r.client = client.New(config.Contact{URL: r.hub.Contact.URL, Token: adminToken})
}

func (r *rig) stop(t *testing.T) {
	t.Helper()
	r.client.Close()
	require.NoError(t, r.hub.Close())
}

func (r *rig) restart(t *testing.T) {
	t.Helper()
	r.stop(t)
	r.start(t)
}

// stillness spares the processor from drawing the overlay's pulse and the browser's own animations, which no GPU does here.
const stillness = "--force-prefers-reduced-motion"

func testBrowser(t *testing.T) chromium.Options {
	dir := t.TempDir()
	return chromium.Options{
		Profile: filepath.Join(dir, "profile"), Extension: filepath.Join(dir, "extension"), Headless: true, Loopback: true,
		Args: []string{stillness},
	}
}

// pair starts a headless Chromium with a paired extension, and waits until it is online.
func (r *rig) pair(t *testing.T, changes ...func(*chromium.Options)) *rig {
	t.Helper()
	r.options = testBrowser(t)
	require.NoError(t, r.client.WriteExtension(t.Context(), r.options.Extension, api.NewPairing{Local: true}))
	for _, change := range changes {
		change(&r.options)
	}
	r.openBrowser(t)
	return r
}

func (r *rig) openBrowser(t *testing.T) {
	t.Helper()
	program, err := chromium.Find(t.Context(), "")
	require.NoError(t, err)
	r.chromium, err = program.Start(context.Background(), r.options)
	require.NoError(t, err)
	t.Cleanup(r.chromium.Close)
	r.awaitOnline(t)
}

func (r *rig) awaitOnline(t *testing.T) {
	t.Helper()
	until(t, "a browser to be online", func() bool {
		for _, browser := range items[api.Browser](t, r, "/browsers") {
			if browser.Online {
				r.browserID = browser.ID
				return true
			}
		}
		return false
	})
}

// until looks less often the longer it has waited, since looking takes the processor from what it waits for.
func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(min(20*time.Millisecond+time.Since(began)/4, 200*time.Millisecond)) {
		require.Less(t, time.Since(began), patience, "gave up waiting for %s", what)
	}
}

type object = map[string]any

func call[T any](t *testing.T, r *rig, method, path string, body any) (reply T) {
	t.Helper()
	require.NoError(t, r.client.Do(t.Context(), method, path, body, &reply), "%s %s", method, path)
	return reply
}

func items[T any](t *testing.T, r *rig, path string) []T {
	t.Helper()
	return call[api.List[T]](t, r, http.MethodGet, path, nil).Items
}

// tool makes a direct call.
func (r *rig) tool(t *testing.T, name string, arguments object) api.ToolResult {
	t.Helper()
	if arguments == nil {
		arguments = object{}
	}
	return call[api.ToolResult](t, r, http.MethodPost, "/browsers/"+r.browserID+"/tools/"+name, arguments)
}

// task starts an autonomous task. Its settings are further fields of the request.
func (r *rig) task(t *testing.T, goal, startURL string, settings ...object) string {
	t.Helper()
	body := object{"goal": goal, "browser_id": r.browserID, "mode": "autonomous", "start_url": startURL}
	for _, fields := range settings {
		for name, value := range fields {
			body[name] = value
		}
	}
	return call[tasks.Task](t, r, http.MethodPost, "/tasks", body).ID
}

// await returns the task once it has one of the statuses, or has ended.
func (r *rig) await(t *testing.T, id string, statuses ...tasks.Status) (task tasks.Task) {
	t.Helper()
	until(t, "the task", func() bool {
		task = call[tasks.Task](t, r, http.MethodGet, "/tasks/"+id, nil)
		return task.Status.Ended() || slices.Contains(statuses, task.Status)
	})
	if len(statuses) > 0 {
		require.Contains(t, statuses, task.Status, "error: %v", task.Error)
	}
	return task
}

func (r *rig) finish(t *testing.T, id string) tasks.Task {
	t.Helper()
	return r.await(t, id, tasks.Done)
}

// approval returns the task's pending approval, once it waits for one.
func (r *rig) approval(t *testing.T, taskID string) ask.Approval {
	t.Helper()
	r.await(t, taskID, tasks.WaitingUser)
	pending := slices.DeleteFunc(items[ask.Approval](t, r, "/approvals"), func(a ask.Approval) bool { return a.TaskID != taskID })
	require.Len(t, pending, 1)
	return pending[0]
}
