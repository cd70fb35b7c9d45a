package localmodel

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"errand/agent/tasks"
	"errand/config"
	"errand/internal/wake"
	"errand/internal/words"
)

const (
	contextTokens = "8192"

	stopTime     = 5 * time.Second
	firstPause   = time.Second
	longestPause = 5 * time.Minute
)

// child is a llama-server, which is started again whenever it ends.
type child struct {
	backend  tasks.Backend
	failures chan string // the last words of the first run that ended by itself
	stop     func()      // returns once it has ended
}

// start runs llama-server for a backend. Unless it is online, it makes do with what it has downloaded before.
func (s *Supplier) start(backend tasks.Backend, online bool) *child {
	ctx, cancel := context.WithCancel(s.life)
	ended := make(chan struct{})
	started := &child{backend: backend, failures: make(chan string, 1), stop: func() {
		cancel()
		<-ended
	}}
	go func() {
		defer close(ended)
		for pause := firstPause; ; pause = min(2*pause, longestPause) {
			began := time.Now()
			said := s.run(ctx, backend, online)
			if ctx.Err() != nil {
				return
			}
			slog.Warn("llama-server has ended", "model", backend.Model, "said", said)
			select {
			case started.failures <- said:
			default:
			}
			if time.Since(began) > longestPause {
				pause = firstPause
			}
			if wake.Sleep(ctx, pause, nil) != nil {
				return
			}
		}
	}()
	return started
}

// run returns once llama-server has ended, with its last words.
func (s *Supplier) run(ctx context.Context, backend tasks.Backend, online bool) string {
	program := s.program()
	if program == "" {
		return "it is not installed, or --llama-server is off"
	}
	var log tail
	command := exec.CommandContext(ctx, program, arguments(backend, online)...)
	command.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, config.EnvPrefix+"_") })
	// The key goes by the environment, since other users of the machine can read a command line.
	command.Env = append(command.Env, "LLAMA_API_KEY="+backend.APIKey, "LLAMA_CACHE="+s.cacheOf(backend))
	command.Stdout, command.Stderr, command.WaitDelay = &log, &log, stopTime
	if runtime.GOOS != "windows" {
		command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	}
	err := runTied(command)
	return cmp.Or(log.String(), fmt.Sprint(err))
}

func arguments(backend tasks.Backend, online bool) []string {
	args := []string{"--host", loopback, "--port", portOf(backend), "--ctx-size", contextTokens, "--parallel", "1", "--jinja", "--no-webui"}
	if filepath.IsAbs(backend.ServedFrom) {
		return append(args, "--model", backend.ServedFrom)
	}
	args = append(args, "--hf-repo", backend.ServedFrom, "--no-mmproj")
	if !online {
		args = append(args, "--offline")
	}
	return args
}

// tail keeps the end of what is written to it.
type tail struct{ end []byte }

func (t *tail) Write(more []byte) (int, error) {
	t.end = append(t.end, more...)
	t.end = t.end[max(0, len(t.end)-maxSaidRunes):]
	return len(more), nil
}

// String returns its whole lines, as one.
func (t *tail) String() string {
	text := string(t.end)
	if _, rest, _ := strings.Cut(text, "\n"); len(t.end) == maxSaidRunes && strings.TrimSpace(rest) != "" {
		text = rest
	}
	return words.Line(strings.ToValidUTF8(text, ""))
}
