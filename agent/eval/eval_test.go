package eval

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Whole runs, with a hub and a browser, are tested in cmd/errand.

func TestLedgerSurvivesHalfALine(t *testing.T) {
	folder, setup := t.TempDir(), Setup{Model: "m"}
	for seed := range 2 {
		l, err := openLedger(folder, setup)
		require.NoError(t, err)
		require.Len(t, l.done, seed)
		require.NoError(t, l.add(Result{Task: "a", Seed: seed, Setup: setup}, ""))
		text, err := os.ReadFile(l.file())
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(l.file(), append(text, `{"task":"b`...), 0o600))
	}
	l, err := openLedger(folder, setup)
	require.NoError(t, err)
	assert.Len(t, l.done, 2)
}

func TestChoosingTasks(t *testing.T) {
	file := filepath.Join(t.TempDir(), "tasks")
	require.NoError(t, os.WriteFile(file, []byte("# two\ninbox, recipe # and\n"), 0o600))
	names, err := ReadTasks(file)
	require.NoError(t, err)
	episodes, err := Options{Source: Suite(), Tasks: names, Seeds: []int{1, 2, 1}, Turns: 1, Timeout: 1}.episodes()
	require.NoError(t, err)
	assert.Equal(t, []episodeKey{{"inbox", 1}, {"recipe", 1}, {"inbox", 2}, {"recipe", 2}}, episodes)

	_, err = Suite().choose([]string{"../episode"})
	require.ErrorContains(t, err, "has no task")
	_, err = MiniWoB(t.TempDir())
	require.ErrorContains(t, err, "pip install")
}

func TestOnlyTheStagedPageIsHeard(t *testing.T) {
	server, err := startPageServer(Suite())
	require.NoError(t, err)
	defer server.server.Close()
	earlier, _ := server.stage("inbox", 1)
	staged, address := server.stage("inbox", 2)
	for _, report := range []string{`{"id":"` + earlier.id + `","reward":1}`, `{"id":"` + staged.id + `","reward":-1}`, `{"id":"` + staged.id + `","reward":1}`} {
		response, err := http.Post(server.url+"/report", "", strings.NewReader(report))
		require.NoError(t, err)
		response.Body.Close()
	}
	assert.InDelta(t, -1, <-staged.reward, 0, "the first reward of this episode stands")

	response, err := http.Get(address)
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Regexp(t, `^<!doctype html><script>.*seed: 2`, string(page))
}

// cannedHub answers each path with fixed JSON, and keeps what was last posted.
type cannedHub struct {
	replies map[string]string
	posted  any
}

func (h *cannedHub) Do(_ context.Context, method, path string, body, reply any) error {
	if method == http.MethodPost {
		h.posted = body
		return nil
	}
	return json.Unmarshal([]byte(h.replies[path]), reply)
}

func TestApprovalsStayOnTheRunsOwnPages(t *testing.T) {
	const own = "http://127.0.0.1:5"
	for _, c := range []struct {
		summary, seen string
		approve       bool
	}{
		{"Submit the form", "Shop (" + own + "/a)", true},
		{"Submit the form", "Shop (" + own + "0/a)", false},
		{"Go to https://example.test/?q=1", "Shop (" + own + "/a)", false},
	} {
		hub := &cannedHub{replies: map[string]string{
			"/approvals":        `{"items":[{"task_id":"other","kind":"question"},{"task_id":"t","summary":"` + c.summary + `"}]}`,
			"/tasks/t/messages": `{"items":[{"content":"` + c.seen + `"}]}`,
		}}
		reason, err := (&runner{hub: hub, pages: &pageServer{url: own}}).answer(t.Context(), "t")
		require.NoError(t, err)
		assert.Empty(t, reason)
		assert.Equal(t, map[string]bool{"approve": c.approve}, hub.posted, c)
	}
}
