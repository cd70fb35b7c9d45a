// Package llmtest starts real model servers for tests, on a tiny model with random weights.
//
// The model knows nothing and reads about one token a byte. It shows that a request, a schema or an error works on the
// real wire, and never that a task can be solved. .ci/model-servers installs the servers.
package llmtest

import (
	"cmp"
	_ "embed"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

//go:embed tiny_model.py
var tinyModel string

//go:embed thinking.jinja
var thinkingTemplate []byte

const (
	modelName    = "tiny:latest"
	startTimeout = 2 * time.Minute
)

// Server is a running model server. It ends with the test that started it.
type Server struct {
	URL   string // the base of its OpenAI-compatible API
	Model string
}

// Servers are the two real servers, on the same model.
type Servers struct {
	Ollama, Llama Server
	Weights       string // the model, as a GGUF file
}

// Start runs Ollama and llama-server with the given context for each request. It finds them through OLLAMA and
// LLAMA_SERVER, or on PATH, and fails the test if it cannot.
func Start(t testing.TB, contextTokens int) Servers {
	t.Helper()
	ollama := find(t, "OLLAMA", "ollama")
	folder, host := t.TempDir(), "127.0.0.1:"+freePort(t)
	env := append(os.Environ(), "HOME="+folder, "OLLAMA_MODELS="+filepath.Join(folder, "store"), "OLLAMA_HOST="+host,
		"OLLAMA_NO_CLOUD=1", "OLLAMA_CONTEXT_LENGTH="+strconv.Itoa(contextTokens))

	run(t, nil, "python3", "-c", tinyModel, folder)
	// One thread, since two that spin for each other crawl on a busy machine.
	require.NoError(t, os.WriteFile(filepath.Join(folder, "Modelfile"), []byte("FROM ./weights\nPARAMETER num_thread 1\n"), 0o600))
	serve(t, env, "http://"+host, ollama, "serve")
	run(t, env, ollama, "create", modelName, "--file", filepath.Join(folder, "Modelfile"))
	// Two slots, so that a slot's context differs from the server's.
	servers := Servers{Ollama: Server{"http://" + host + "/v1", modelName}, Weights: imported(t, folder)}
	servers.Llama = servers.startLlama(t, "--ctx-size", strconv.Itoa(2*contextTokens), "--parallel", "2")
	return servers
}

// StartThinker runs another llama-server, whose chat template starts each reply in thought unless it is told not to.
// Random weights never finish a thought.
func (s Servers) StartThinker(t testing.TB, contextTokens int) Server {
	t.Helper()
	template := filepath.Join(t.TempDir(), "thinking.jinja")
	require.NoError(t, os.WriteFile(template, thinkingTemplate, 0o600))
	return s.startLlama(t, "--ctx-size", strconv.Itoa(contextTokens), "--parallel", "1", "--chat-template-file", template)
}

func (s Servers) startLlama(t testing.TB, args ...string) Server {
	port := freePort(t)
	args = append(args, "--model", s.Weights, "--alias", modelName, "--host", "127.0.0.1", "--port", port, "--threads", "1")
	serve(t, nil, "http://127.0.0.1:"+port+"/health", LlamaServer(t), args...)
	return Server{"http://127.0.0.1:" + port + "/v1", modelName}
}

// LlamaServer is the path of that program.
func LlamaServer(t testing.TB) string { return find(t, "LLAMA_SERVER", "llama-server") }

func find(t testing.TB, variable, program string) string {
	path, err := exec.LookPath(cmp.Or(os.Getenv(variable), program))
	require.NoError(t, err, `%s is needed: put it on PATH, or run eval "$(.ci/model-servers)"`, program)
	return path
}

func freePort(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func run(t testing.TB, env []string, program string, args ...string) {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = env
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s: %s", program, output)
}

func serve(t testing.TB, env []string, readyURL, program string, args ...string) {
	var log strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env, command.Stdout, command.Stderr = env, &log, &log
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) } // so that Ollama ends its runner
	command.WaitDelay = 10 * time.Second
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		_ = command.Wait() // it was interrupted
		if text := log.String(); t.Failed() {
			t.Logf("the log of %s ends:\n%s", program, text[max(0, len(text)-2000):])
		}
	})
	client := http.Client{Timeout: 5 * time.Second}
	require.Eventually(t, func() bool {
		response, err := client.Get(readyURL)
		if err != nil {
			return false
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK
	}, startTimeout, 50*time.Millisecond, "%s did not start", program)
}

// imported finds the GGUF file that Ollama made of the weights.
func imported(t testing.TB, folder string) string {
	blobs, err := filepath.Glob(filepath.Join(folder, "store", "blobs", "*"))
	require.NoError(t, err)
	for _, blob := range blobs {
		if data, err := os.ReadFile(blob); err == nil && strings.HasPrefix(string(data), "GGUF") {
			return blob
		}
	}
	require.FailNow(t, "Ollama made no GGUF file")
	return ""
}
