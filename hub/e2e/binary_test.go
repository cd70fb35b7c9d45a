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
	return exec.Command("go", "build", "-o", binaryDir, "errand/cmd/errand").CombinedOutput()
})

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
