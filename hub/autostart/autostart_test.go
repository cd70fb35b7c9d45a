package autostart

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var awkward = []string{"/opt/my apps/errand", "serve", "--data-dir", `/data/100% <R&D> $HOME\`}

func written(t *testing.T, system string) (Entry, string) {
	t.Helper()
	entry, err := For(system, t.TempDir(), t.TempDir())
	require.NoError(t, err)
	require.NoError(t, entry.Write([]string{"an older command"}))
	require.NoError(t, entry.Write(awkward))
	content, err := os.ReadFile(entry.Path)
	require.NoError(t, err)
	return entry, string(content)
}

func TestSystemdGetsAnEnabledUnit(t *testing.T) {
	entry, unit := written(t, "linux")
	assert.Contains(t, unit, `ExecStart=:"/opt/my apps/errand" "serve" "--data-dir" "/data/100%% <R&D> $HOME\\"`+"\n")
	wants := filepath.Join(filepath.Dir(entry.Path), "default.target.wants")
	target, err := os.Readlink(filepath.Join(wants, "errand.service"))
	require.NoError(t, err)
	assert.Equal(t, entry.Path, target)

	require.NoError(t, entry.Remove())
	require.NoError(t, entry.Remove())
	assert.NoFileExists(t, entry.Path)
	assert.NoError(t, os.Remove(wants), "it is empty")
}

func TestLaunchdGetsTheWordsAsTheyAre(t *testing.T) {
	entry, plist := written(t, "darwin")
	assert.Contains(t, entry.Note, "Local Network", "a program that launchd starts lacks the terminal's permission")
	var agent struct {
		Command []string `xml:"dict>array>string"`
	}
	require.NoError(t, xml.Unmarshal([]byte(plist), &agent))
	assert.Equal(t, awkward, agent.Command)
}

func TestWindowsGetsABatchFile(t *testing.T) {
	_, batch := written(t, "windows")
	assert.Contains(t, batch, `/min "/opt/my apps/errand" "serve" "--data-dir" "/data/100%% <R&D> $HOME\."`+"\r\n")
}

func TestWhatCannotBeWrittenIsRefused(t *testing.T) {
	entry, _ := written(t, "linux")
	assert.ErrorContains(t, entry.Write([]string{"/a\nExecStartPre=/b"}), "control character")
	_, err := For("plan9", "", "")
	assert.ErrorContains(t, err, "service manager")
}
