package localmodel

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"errand/agent/tasks"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const patience, glance = time.Minute, 10 * time.Millisecond

// rows is a Store in memory.
type rows struct {
	mu       sync.Mutex
	backends []tasks.Backend
}

func (r *rows) Backends(context.Context) ([]tasks.Backend, error) { return r.all(), nil }

func (r *rows) all() []tasks.Backend {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.backends)
}

func (r *rows) AddBackend(_ context.Context, backend *tasks.Backend) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	backend.ID = fmt.Sprint(len(r.backends))
	r.backends = append(r.backends, *backend)
	return nil
}

func (r *rows) ChangeBackend(_ context.Context, id string, change func(*tasks.Backend) error) (tasks.Backend, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.backends, func(b tasks.Backend) bool { return b.ID == id })
	err := change(&r.backends[i])
	return r.backends[i], err
}

func supplier(t *testing.T, config Config) *Supplier {
	config.Added = func(context.Context, tasks.Backend) {}
	s := New(config)
	t.Cleanup(s.Close)
	return s
}

func reaches(t *testing.T, s *Supplier, holds func(ModelDownload) bool) (download ModelDownload) {
	t.Helper()
	require.Eventually(t, func() bool {
		download = *s.Offer(t.Context()).Download
		return holds(download)
	}, patience, glance)
	return download
}

func ends(t *testing.T, s *Supplier) ModelDownload {
	t.Helper()
	return reaches(t, s, func(d ModelDownload) bool { return d.Stage != Downloading })
}

// pullingOllama streams the lines that it is sent, as Ollama answers a pull, until it is sent an empty one.
func pullingOllama(t *testing.T) (address string, lines chan<- string) {
	queue := make(chan string, 16)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/ps", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"models":[]}`) })
	mux.HandleFunc("POST /api/pull", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.JSONEq(t, `{"model":"qwen3.5:4b"}`, string(body))
		w.Header().Set("Content-Type", "application/x-ndjson")
		for line := `{"status":"pulling manifest"}`; line != ""; {
			fmt.Fprintln(w, line)
			w.(http.Flusher).Flush()
			select {
			case line = <-queue:
			case <-r.Context().Done():
				return
			}
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/v1", queue
}

var qwen = ModelWish{Model: "qwen3.5-4b"}

func TestAPullThroughOllama(t *testing.T) {
	address, lines := pullingOllama(t)
	lmStudio := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"error":"Unexpected endpoint or method."}`)
	}))
	defer lmStudio.Close()
	store := &rows{}
	s := supplier(t, Config{Store: store, Servers: []string{lmStudio.URL + "/v1", address}, Program: "off"})
	assert.Equal(t, Ollama, s.Offer(t.Context()).Runner)

	require.NoError(t, s.Get(t.Context(), qwen))
	assert.ErrorIs(t, s.Get(t.Context(), qwen), ErrBusy)
	lines <- `{"status":"pulling aaaaaaaaaaaa","digest":"sha256:aaaa","total":1000}`
	lines <- `{"status":"pulling aaaaaaaaaaaa","digest":"sha256:aaaa","total":1000,"completed":1000}`
	lines <- `{"status":"pulling bbbbbbbbbbbb","digest":"sha256:bbbb","total":50,"completed":20}`
	assert.EqualValues(t, 1050, reaches(t, s, func(d ModelDownload) bool { return d.Bytes == 1020 }).Total)
	assert.Empty(t, store.all())

	for _, status := range []string{"verifying sha256 digest", "writing manifest", "success"} {
		lines <- `{"status":"` + status + `"}`
	}
	assert.Equal(t, Ready, ends(t, s).Stage)
	require.Len(t, store.all(), 1)
	assert.Equal(t, address, store.all()[0].URL)
	assert.Equal(t, "qwen3.5:4b", store.all()[0].Model)
}

func TestAPullThatDoesNotSucceedAddsNothing(t *testing.T) {
	for line, want := range map[string]string{
		`{"error":"pull model manifest: file does not exist"}`: "file does not exist",
		"": "broke off",
	} {
		address, lines := pullingOllama(t)
		store := &rows{}
		s := supplier(t, Config{Store: store, Servers: []string{address}, Program: "off"})
		require.NoError(t, s.Get(t.Context(), qwen))
		lines <- line
		assert.ErrorContains(t, ends(t, s).Failure, want)

		require.NoError(t, s.Get(t.Context(), qwen))
		s.Cancel()
		assert.Nil(t, s.Offer(t.Context()).Download)
		assert.Empty(t, store.all())
	}
}

func TestWishesThatAreRefused(t *testing.T) {
	notes := filepath.Join(t.TempDir(), "notes.gguf")
	require.NoError(t, os.WriteFile(notes, []byte("plain text"), 0o600))
	bare := supplier(t, Config{Program: "off"})
	assert.Equal(t, NoRunner, bare.Offer(t.Context()).Runner)
	assert.ErrorIs(t, bare.Get(t.Context(), qwen), ErrNoRunner)
	assert.ErrorIs(t, bare.Get(t.Context(), ModelWish{File: notes}), ErrNoLlama)

	s := supplier(t, Config{Program: os.Args[0]}) // which is never run
	for wish, want := range map[ModelWish]error{
		{}:                               ErrUnknown,
		{Model: "--host=0.0.0.0"}:        ErrUnknown,
		{Model: qwen.Model, File: notes}: ErrUnknown,
		{File: "--host=0.0.0.0"}:         ErrNotGGUF,
		{File: notes}:                    ErrNotGGUF,
		{File: filepath.Dir(notes)}:      ErrNotGGUF,
	} {
		assert.ErrorIs(t, s.Get(t.Context(), wish), want, wish)
	}
}

func TestRecommendationsFitTheMemory(t *testing.T) {
	for memory, want := range map[uint64][]string{
		2e9:    {"smollm2-1.7b"},
		7.7e9:  {"qwen3.5-4b", "qwen3.5-2b", "smollm2-1.7b"},
		16.4e9: {"qwen3.5-9b", "qwen3.5-4b", "qwen3.5-2b"},
		128e9:  {"gemma4-26b", "qwen3.5-9b", "qwen3.5-4b"},
	} {
		var ids []string
		for _, model := range recommend(memory, Ollama) {
			ids = append(ids, model.ID)
		}
		assert.Equal(t, want, ids)
	}
	for _, model := range catalogue {
		assert.Regexp(t, `^[\w.-]+:[\w.-]+$`, model.Ollama.Name)
		assert.Regexp(t, `^\w[\w-]*/[\w.-]+:\w+$`, model.LlamaCpp.Name)
		assert.Less(t, max(model.Ollama.GB, model.LlamaCpp.GB), model.MemoryGB*0.6, model.ID)
	}
}
