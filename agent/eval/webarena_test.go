package eval

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// imitationArena writes a folder that is laid out as WebArena-Infinity is.
func imitationArena(t *testing.T) string {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"index.html": `<!DOCTYPE html><script src="js/lamp.js"></script>`,
		"js/lamp.js": "// lamp",
		taskList: `[{"id": "task_e1", "instruction": "Turn the lamp on.", "verify": "checks/on.py"},
			{"id": "task_e2", "verify": "checks/broken.py"}, {"id": "task_m1", "verify": "checks/on.py"}]`,
		"checks/broken.py": "import no_such_module",
		"checks/on.py": `import json, urllib.request
def verify(address):
    print("looking", end="")
    return json.load(urllib.request.urlopen(address + "/api/state")).get("on"), "The lamp is off."`,
	} {
		file := filepath.Join(folder, "apps", "lamp", name)
		require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o700))
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	}
	return folder
}

func TestAnApplicationIsJudgedByItsChecker(t *testing.T) {
	source, err := WebArena(t.Context(), imitationArena(t), "python3")
	require.NoError(t, err)
	chosen, err := source.choose([]string{"*.e?"})
	require.NoError(t, err)
	assert.Equal(t, []string{"lamp.e1", "lamp.e2"}, chosen)

	server, err := startPageServer(source)
	require.NoError(t, err)
	defer server.server.Close()
	call := func(method, path, body string) string {
		request, err := http.NewRequestWithContext(t.Context(), method, server.url+path, strings.NewReader(body))
		require.NoError(t, err)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return string(text)
	}
	judge := func() verdict {
		judged, err := source.applications.judge(t.Context(), "lamp.e1", server.url, "it stopped")
		require.NoError(t, err)
		return judged
	}

	server.stage("lamp.e1", 1)
	assert.Contains(t, call(http.MethodGet, "/", ""), "localStorage.clear()")
	assert.NotContains(t, call(http.MethodGet, "/", ""), "localStorage.clear()", "a reload must keep the episode's work")
	assert.Equal(t, "// lamp", call(http.MethodGet, "/js/lamp.js", ""))
	for _, hidden := range []string{"/checks/on.py", "/checks/", "/" + taskList} {
		assert.Contains(t, call(http.MethodGet, hidden, ""), "not found")
	}
	call(http.MethodPut, "/api/state", `{"on": true}`)
	assert.Equal(t, verdict{reward: 1}, judge())

	server.stage("lamp.e1", 2)
	assert.Equal(t, verdict{reason: "it stopped; the checker says: The lamp is off."}, judge())
	_, err = source.applications.judge(t.Context(), "lamp.e2", server.url, "")
	require.ErrorContains(t, err, "no_such_module", "a checker that cannot run is a fault of the set-up")
}

func TestWebArenaSaysWhatIsMissing(t *testing.T) {
	_, err := WebArena(t.Context(), t.TempDir(), "python3")
	require.ErrorContains(t, err, "name a checkout")
	_, err = WebArena(t.Context(), imitationArena(t), filepath.Join(t.TempDir(), "python"))
	require.ErrorContains(t, err, "--python")
}
