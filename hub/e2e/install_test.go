package e2e

import (
	"archive/zip"
	"debug/elf"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/hub/api"
)

const checkout = "../.."

func runIn(t *testing.T, dir string, command *exec.Cmd) string {
	t.Helper()
	command.Dir = dir
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s: %s", command, output)
	return string(output)
}

// doesAnErrand takes a program from nothing to a finished task, with its own commands alone.
func doesAnErrand(t *testing.T, program string) {
	t.Helper()
	dir, site, model := t.TempDir(), newSite(t), newModel(t, inTurn(fillTea, addIt, "Added."))
	r := served(t, launchProgram(t, program, dir, []string{loopbackChromium(t)}, "serve", "--browser"), dir)
	r.awaitOnline(t)
	for _, args := range [][]string{
		{"backend", "add", "Home", model.server.URL, "--tool-mode", "native"},
		{"run", "--start-url", site.page("list", shoppingList), "Put green tea on my list"},
	} {
		p := launchProgram(t, program, dir, nil, args...)
		received(t, p.ended)
		require.NoError(t, p.err, p.output)
	}
	site.expectHits(t, "green tea")
}

func TestInstallFromARelease(t *testing.T) {
	t.Parallel()
	out, home := t.TempDir(), t.TempDir()
	runIn(t, checkout, goTool("run", "./cmd/release", "-targets", runtime.GOOS+"/"+runtime.GOARCH, "-out", out))
	name, extension := "errand_"+api.Version+"_"+runtime.GOOS+"_"+runtime.GOARCH, "errand-extension_"+api.Version+".zip"
	assert.Equal(t, name+".tar.gz: OK\n"+extension+": OK\n", runIn(t, out, exec.Command("sha256sum", "-c", "SHA256SUMS")))
	runIn(t, home, exec.Command("tar", "-xzf", filepath.Join(out, name+".tar.gz")))

	program := filepath.Join(home, name, "errand")
	if runtime.GOOS == "linux" {
		linked, err := elf.Open(program)
		require.NoError(t, err)
		defer linked.Close()
		assert.Nil(t, linked.Section(".interp"), "it is static")
	}
	notices, err := os.ReadFile(filepath.Join(home, name, "NOTICES.txt"))
	require.NoError(t, err)
	for _, part := range []string{"\nreact-dom ", "\ntailwindcss ", "\nGo\n", "\ngithub.com/blevesearch/bleve/v2 ", "Apache License"} {
		assert.Contains(t, string(notices), part)
	}
	assert.Equal(t, 1, strings.Count(string(notices), "\nGo\n"))

	forStore, err := zip.OpenReader(filepath.Join(out, extension))
	require.NoError(t, err)
	defer forStore.Close()
	manifest, err := fs.ReadFile(forStore, "manifest.json")
	require.NoError(t, err)
	assert.Contains(t, string(manifest), `"service_worker": "worker.js"`)
	assert.NotContains(t, string(manifest), `"key"`)

	doesAnErrand(t, program)
}

// It installs the last commit, so a file that the build needs and git lacks fails it.
func TestInstallFromAClone(t *testing.T) {
	t.Parallel()
	origin, err := filepath.Abs(checkout)
	require.NoError(t, err)
	clone, bin := t.TempDir(), t.TempDir()
	runIn(t, clone, exec.Command("git", "clone", "--depth", "1", "file://"+origin, "."))
	install := goTool("install", "./cmd/errand")
	install.Env = append(install.Env, "GOBIN="+bin)
	runIn(t, clone, install)
	require.NoError(t, os.RemoveAll(clone))
	doesAnErrand(t, filepath.Join(bin, "errand"))
}
