//go:build realservers

package localmodel

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/llm"
	"errand/agent/llm/llmtest"
	"errand/agent/tasks"
)

// modelHost stands for Hugging Face, with one file in every repository. It counts its requests.
func modelHost(t *testing.T, weights string) *atomic.Int32 {
	var requests atomic.Int32
	commit := strings.Repeat("a", 40)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch path := r.URL.Path; {
		case strings.HasSuffix(path, "/refs"):
			fmt.Fprintf(w, `{"branches":[{"name":"main","targetCommit":%q}]}`, commit)
		case strings.HasSuffix(path, "/tree/"+commit):
			fmt.Fprintf(w, `[{"type":"file","path":"tiny-Q4_K_M.gguf","lfs":{"oid":%q}}]`, strings.Repeat("b", 64))
		case strings.HasSuffix(path, ".gguf"):
			http.ServeFile(w, r, weights)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	t.Setenv("MODEL_ENDPOINT", server.URL+"/")
	return &requests
}

func TestTheRealLlamaServerAsAChild(t *testing.T) {
	servers := llmtest.Start(t, 4096)
	requests := modelHost(t, servers.Weights)
	t.Setenv("LLAMA_ARG_THREADS", "1")
	models := llm.NewClient()
	t.Cleanup(models.Close)
	codeOf := func(backend tasks.Backend) llm.Code {
		return models.Diagnose(t.Context(), backend.Endpoint(), "json", 0).Code
	}
	answers := func(t *testing.T, backend tasks.Backend) {
		require.Eventually(t, func() bool { return codeOf(backend) == "" }, patience, 10*glance)
	}
	fresh := func(t *testing.T) (Config, *rows) {
		store := &rows{}
		return Config{Store: store, Program: llmtest.LlamaServer(t), Folder: t.TempDir()}, store
	}

	t.Run("downloads a model, ends with the hub and comes back with it, offline", func(t *testing.T) {
		config, store := fresh(t)
		s := supplier(t, config)
		require.NoError(t, s.Get(t.Context(), qwen))
		require.Nil(t, ends(t, s).Failure)
		backend := store.all()[0]
		answers(t, backend)
		assert.Positive(t, sizeOf(config.Folder))
		keyless := backend
		keyless.APIKey = ""
		assert.Equal(t, llm.CodeAuth, codeOf(keyless))

		s.Close()
		assert.Equal(t, llm.CodeUnreachable, codeOf(backend))
		squatter, err := net.Listen("tcp", net.JoinHostPort(loopback, portOf(backend)))
		require.NoError(t, err)
		defer squatter.Close()
		requests.Store(0)
		supplier(t, config).Tend()
		assert.NotEqual(t, backend.URL, store.all()[0].URL, "its port was taken")
		answers(t, store.all()[0])
		assert.Zero(t, requests.Load())
	})

	t.Run("runs a file whatever its name, until its backend is gone", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), `--port 1; $(my) "model".gguf`)
		weights, err := os.ReadFile(servers.Weights)
		require.NoError(t, errors.Join(err, os.WriteFile(file, weights, 0o600)))
		config, store := fresh(t)
		s := supplier(t, config)
		require.NoError(t, s.Get(t.Context(), ModelWish{File: file}))
		require.Nil(t, ends(t, s).Failure)
		backend := store.all()[0]
		s.Tend()
		assert.Empty(t, codeOf(backend))

		store.backends = nil
		s.Tend()
		assert.Equal(t, llm.CodeUnreachable, codeOf(backend))
	})

	t.Run("says why a file does not load", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "broken.gguf")
		require.NoError(t, os.WriteFile(file, []byte("GGUF and no more"), 0o600))
		config, store := fresh(t)
		s := supplier(t, config)
		require.NoError(t, s.Get(t.Context(), ModelWish{File: file}))
		assert.ErrorContains(t, ends(t, s).Failure, "load")
		assert.Empty(t, store.all())
	})

	t.Run("the real Ollama is preferred", func(t *testing.T) {
		config, _ := fresh(t)
		config.Servers = []string{servers.Llama.URL, servers.Ollama.URL}
		runner, address := supplier(t, config).runner(t.Context())
		assert.Equal(t, Ollama, runner)
		assert.Equal(t, servers.Ollama.URL, address)
	})
}
