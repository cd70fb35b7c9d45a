package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/ask"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/scheduler"
	"errand/search"
)

// shell runs commands that find their hub through its data folder.
type shell struct{ dir, input string }

func (s shell) run(t *testing.T, args []string) (stdout, stderr string, err error) {
	t.Helper()
	var out, notes bytes.Buffer
	command := exec.CommandContext(t.Context(), binary(t), args...)
	command.Env, command.Stdin, command.Stdout, command.Stderr = []string{"ERRAND_DATA_DIR=" + s.dir}, strings.NewReader(s.input), &out, &notes
	err = command.Run()
	return strings.TrimSpace(out.String()), notes.String(), err
}

func (s shell) says(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, err := s.run(t, args)
	require.NoError(t, err, "%q: %s", args, stderr)
	return stdout
}

func (s shell) refuses(t *testing.T, why string, args ...string) {
	t.Helper()
	_, stderr, err := s.run(t, args)
	assert.Error(t, err, args)
	assert.Contains(t, stderr, why, args)
}

func printed[T any](t *testing.T, s shell, args ...string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(s.says(t, append(args, "--json")...)), &value), args)
	return value
}

func TestTheCommandLine(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	sh, list := shell{dir: r.config.DataDir}, r.site.page("list", shoppingList)
	model := newModel(t, inTurn(fillTea, addIt, "Added.", step{Tool: "ask_user", Args: object{"question": "Which list?"}}, "Thanks."))

	t.Run("browsers, pairing and tokens", func(t *testing.T) {
		sh.says(t, "browser", "rename", r.browserID, "Laptop")
		assert.Regexp(t, `Laptop +yes`, sh.says(t, "browser", "list"))
		assert.True(t, strings.HasPrefix(sh.says(t, "pair"), r.hub.Contact.URL+"/#"))
		r.admin().pairByHand(t, "Spare")
		sh.says(t, "browser", "revoke", "spare")
		assert.Len(t, printed[api.List[api.Browser]](t, sh, "browser", "list").Items, 1)
		sh.refuses(t, `"Laptop"`, "browser", "revoke", "Desktop")

		remote := []string{"task", "list", "--url", r.hub.Contact.URL, "--token", sh.says(t, "token", "create", "editor")}
		shell{dir: t.TempDir()}.says(t, remote...)
		sh.says(t, "token", "revoke", "editor")
		sh.refuses(t, "token", remote...)
		assert.Contains(t, sh.says(t, "health"), api.Version)
	})

	t.Run("backends", func(t *testing.T) {
		added := printed[api.Backend](t, shell{sh.dir, "sk-piped\r\n"}, "backend", "add", "Home", model.server.URL, "--key-file", "-")
		assert.Equal(t, "scripted", added.Model)
		sh.says(t, "backend", "edit", "Home", "--tool-mode", "native", "--context-tokens", "32768")
		sh.refuses(t, "say what to change", "backend", "edit", "Home")
		assert.Contains(t, sh.says(t, "backend", "models", "Home"), "scripted")
		sh.says(t, "backend", "add", "Other", model.server.URL, "--model", "other")
		sh.says(t, "backend", "use", "Other")
		assert.Regexp(t, `Other +other +yes`, sh.says(t, "backend", "list"))
		sh.says(t, "backend", "use", "Home")
		sh.says(t, "backend", "remove", "Other")
	})

	t.Run("tasks and workflows", func(t *testing.T) {
		task := printed[tasks.Task](t, sh, "run", "--start-url", list, "Put green tea on my list")
		r.site.expectHits(t, "green tea")
		assert.Equal(t, "sk-piped", model.lastTurn().Key)
		assert.Regexp(t, `(?s)Status: done.*Added\.$`, sh.says(t, "task", "show", task.ID))
		sh.says(t, "workflow", "keep", task.WorkflowID, "--name", "Note an item")
		copied := shell{sh.dir, sh.says(t, "workflow", "export", "Note an item")}.says(t, "workflow", "import", "-")
		sh.refuses(t, copied, "workflow", "remove", "Note an item")
		sh.says(t, "workflow", "remove", task.WorkflowID)
		sh.says(t, "workflow", "run", "Note an item", "--param", "item=rye, sliced")
		r.site.expectHits(t, "rye, sliced")
		sh.refuses(t, "need --table", "workflow", "run", "Note an item", "--try")

		caller := `{"kind": "errand-workflow", "format": 2, "name": "Caller", "start_url": "` + list + `",
			"steps": [{"do": "call", "value": "` + copied + `"}]}`
		shell{sh.dir, caller}.says(t, "workflow", "import", "-")
		assert.Contains(t, sh.says(t, "workflow", "export", "Caller"), `"name": "Note an item"`, "the workflow that it calls")
		sh.says(t, "workflow", "remove", "Caller")

		asking := sh.says(t, "run", "--detach", "--start-url", list, "Add the usual")
		question := r.approval(t, asking)
		assert.Contains(t, sh.says(t, "approval", "list"), "Which list?")
		assert.Equal(t, question.ID, printed[ask.Approval](t, sh, "approval", "approve", question.ID, "--answer", "Mine").ID)
		assert.Contains(t, sh.says(t, "task", "follow", asking), "Thanks.")
		assert.Len(t, printed[api.List[tasks.Task]](t, sh, "task", "list", "--limit", "2").Items, 2)
	})

	t.Run("schedules", func(t *testing.T) {
		sh.refuses(t, "--timezone", "schedule", "add", "News", "--cron", "0 8 * * *", "--goal", "Read")
		added := printed[scheduler.Schedule](t, sh, "schedule", "add", "Bread", "--at", "2100-01-31 08:00", "--timezone", "Asia/Tokyo",
			"--workflow", "Note an item", "--param", "item=bread")
		assert.Equal(t, "2100-01-30 23:00", added.NextRunAt.UTC().Format("2006-01-02 15:04"))
		sh.says(t, "schedule", "run", "Bread")
		r.site.expectHits(t, "bread")
		until(t, "the run's end", func() bool { return strings.Contains(sh.says(t, "schedule", "runs", "Bread"), "done") })
		sh.says(t, "schedule", "pause", "Bread")
		assert.Contains(t, sh.says(t, "schedule", "list"), "paused")
		assert.Contains(t, sh.says(t, "schedule", "resume", "Bread"), "runs next")
		sh.says(t, "schedule", "remove", "Bread")
		assert.JSONEq(t, `{"items": []}`, sh.says(t, "schedule", "list", "--json"))
	})

	t.Run("memory", func(t *testing.T) {
		id := sh.says(t, "memory", "add", "I prefer a\nwindow \x1b[2Jseat")
		assert.Len(t, strings.Split(sh.says(t, "memory", "search", "window"), "\n"), 2, "a heading and one row")
		assert.NotContains(t, sh.says(t, "memory", "show", id), "\x1b")
		exported := sh.says(t, "memory", "export")
		sh.says(t, "memory", "remove", id)
		assert.Equal(t, 1, printed[search.Imported](t, shell{sh.dir, exported}, "memory", "import", "-").Added)
	})
}

func TestTheConfigFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write := func(text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "errand.toml"), []byte(text), 0o600))
	}
	for text, message := range map[string]string{
		`pateince = "1m"`:                "pateince: there is no such key; did you mean patience?",
		`patience = "soon"`:              "errand.toml: patience: ",
		`admin-token = "short"`:          "errand.toml: admin-token: ",
		`public-url = ["a", "b"]`:        "public-url: give one value",
		`keep-task-days = -1`:            "errand.toml: keep-task-days: ",
		"[serve]\nlan = true":            "no sections",
		"rate-limit = 1\nrate_limit = 2": "rate-limit: it is given twice",
		"\npatience = 5m":                "errand.toml:2: patience: ",
	} {
		write(text)
		p := launch(t, dir, nil, "serve")
		p.fails(t, "errand: .*")
		assert.Contains(t, p.output.String(), message)
	}

	write("\ufeffpublic-url = 'http://file.test'\r\nadmin_token = 'a-token-from-the-file'\r\n")
	for wanted, given := range map[string]struct{ settings, flags []string }{
		"file":     {},
		"variable": {settings: []string{"ERRAND_PUBLIC_URL=http://variable.test"}},
		"flag":     {[]string{"ERRAND_PUBLIC_URL=http://variable.test"}, []string{"--public-url", "http://flag.test"}},
	} {
		p := launch(t, dir, given.settings, append([]string{"serve"}, given.flags...)...)
		assert.Equal(t, "running at http://"+wanted+".test", p.says(t, `running at \S+\.test`))
		shell{dir: t.TempDir()}.says(t, "browser", "list", "--url", served(t, p, dir).hub.Contact.URL, "--token", "a-token-from-the-file")
		p.stop()
	}
}
