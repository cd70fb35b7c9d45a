package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"errand/config"
	"errand/hub"
	"errand/hub/chromium"
	"errand/hub/client"
)

// program is a run of the real binary.
type program struct {
	output  *sharedLog
	process *os.Process
	stop    func()
	ended   chan struct{}
	err     error
}

// launch runs the binary on a data folder, with no display and no discovery unless settings (NAME=value) say otherwise.
func launch(t *testing.T, dir string, settings []string, args ...string) *program {
	t.Helper()
	return launchProgram(t, binary(t), dir, settings, args...)
}

func launchProgram(t *testing.T, path, dir string, settings []string, args ...string) *program {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, path, args...)
	command.Dir = t.TempDir() // away from the checkout
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "ERRAND_") })
	command.Env = slices.Concat(inherited, []string{
		"DISPLAY=", "WAYLAND_DISPLAY=", "ERRAND_DATA_DIR=" + dir, "ERRAND_LISTEN=127.0.0.1:0", "ERRAND_DISCOVER=off",
	}, settings)
	p := &program{output: &sharedLog{}, ended: make(chan struct{})}
	command.Stdout, command.Stderr, command.WaitDelay = p.output, p.output, patience
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	require.NoError(t, command.Start())
	p.process = command.Process
	go func() {
		defer close(p.ended)
		p.err = command.Wait()
	}()
	p.stop = func() { cancel(); <-p.ended }
	t.Cleanup(p.stop)
	return p
}

// says waits for the program to print something, and returns the match.
func (p *program) says(t *testing.T, pattern string) (found string) {
	t.Helper()
	until(t, "the program to say "+pattern, func() bool {
		ended := false
		select {
		case <-p.ended:
			ended = true
		default:
		}
		found = regexp.MustCompile(pattern).FindString(p.output.String())
		require.False(t, ended && found == "", "it ended without saying %s: %s", pattern, p.output)
		return found != ""
	})
	return found
}

func (p *program) fails(t *testing.T, pattern string) {
	t.Helper()
	p.says(t, pattern)
	received(t, p.ended)
	require.Error(t, p.err)
}

// served is a rig around the hub that a program runs on a data folder.
func served(t *testing.T, p *program, dir string) *rig {
	t.Helper()
	p.says(t, "Errand is running at")
	contact, err := config.Client{Folder: config.Folder{DataDir: dir}}.Contact()
	require.NoError(t, err)
	r := &rig{hub: &hub.Hub{Contact: contact}, client: client.New(contact)}
	t.Cleanup(r.client.Close)
	return r
}

func shellProgram(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "browser")
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700))
	return path
}

// loopbackChromium is the setting for a Chromium that reaches no other machine.
func loopbackChromium(t *testing.T) string {
	t.Helper()
	found, err := chromium.Find(t.Context(), "")
	require.NoError(t, err)
	return "ERRAND_CHROMIUM=" + shellProgram(t, "exec '"+found.Path+"' '"+strings.Join(chromium.LoopbackArgs, "' '")+`' "$@"`)
}
