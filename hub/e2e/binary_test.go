package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

var binaryDir string

var buildBinary = sync.OnceValues(func() (output []byte, err error) {
	if binaryDir, err = os.MkdirTemp("", "errand-binary-"); err != nil {
		return nil, err
	}
	return goTool("build", "-o", binaryDir, "errand/cmd/errand").CombinedOutput()
})

// goTool builds as a release does, so that all the binaries of a run share their compiled packages.
func goTool(args ...string) *exec.Cmd {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=-trimpath")
	return command
}

// binary builds the real program, once.
func binary(t *testing.T) string {
	t.Helper()
	output, err := buildBinary()
	require.NoError(t, err, string(output))
	return filepath.Join(binaryDir, "errand")
}

func removeBinary(exitCode int) {
	if binaryDir != "" {
		os.RemoveAll(binaryDir)
	}
	os.Exit(exitCode)
}
