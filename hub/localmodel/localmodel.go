// Package localmodel gets a model onto the hub's machine: through a running Ollama, or with llama-server as a child.
package localmodel

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync"

	"github.com/pbnjay/memory"

	"errand/agent/tasks"
	"errand/internal/failure"
)

// Runner is the program that downloads and runs a model.
type Runner string

// The runners.
const (
	NoRunner    Runner = "none"
	Ollama      Runner = "ollama"
	LlamaServer Runner = "llamacpp"
)

// The stages of a download.
const (
	Downloading = "downloading"
	Ready       = "ready"
	Failed      = "failed"
)

// Why a wish is refused.
var (
	ErrBusy     error = failure.Refusal("wish_busy", "A model is already on its way; wait for it, or cancel it.").New()
	ErrNoRunner error = failure.Refusal("wish_no_runner", "Neither a running Ollama nor llama-server was found on the hub's machine; install one.").New()
	ErrUnknown  error = failure.Refusal("wish_unknown_model", "Name one of the recommended models, or a file.").New()
	ErrNotGGUF  error = failure.Refusal("wish_not_gguf", "Give the whole path of a GGUF file on the hub's machine.").New()
	ErrNoLlama  error = failure.Refusal("wish_no_llama", "A file is run by llama-server, which was not found on the hub's machine; install llama.cpp.").New()
)

var notStored = failure.Define("download", "download_not_stored", "The model is there, but its backend could not be stored. Try again.")

// Store keeps backends.
type Store interface {
	Backends(ctx context.Context) ([]tasks.Backend, error)
	AddBackend(ctx context.Context, backend *tasks.Backend) error
	ChangeBackend(ctx context.Context, id string, change func(*tasks.Backend) error) (tasks.Backend, error)
}

// Config is what a Supplier stands on.
type Config struct {
	Store   Store
	Servers []string // the only addresses at which it looks for Ollama
	Program string   // llama-server: a path, "off", or empty to look for it
	Folder  string   // where llama-server keeps what it downloads
	// Added is called with each new backend, and may take its time.
	Added func(ctx context.Context, backend tasks.Backend)
}

// ModelOffer is what can be had on this machine.
type ModelOffer struct {
	MemoryBytes uint64           `json:"memory_bytes"`
	Runner      Runner           `json:"runner" enum:"none,ollama,llamacpp" doc:"What would download and run a model."`
	TakesFile   bool             `json:"takes_file" doc:"llama-server is installed."`
	Models      []Recommendation `json:"models" doc:"The strongest first."`
	Installs    []InstallCommand `json:"installs"`
	Download    *ModelDownload   `json:"download,omitempty" doc:"The latest since the hub started."`
}

// ModelWish names a recommended model or a file.
type ModelWish struct {
	Model string `json:"model,omitempty" maxLength:"80" doc:"The id of a recommended model."`
	File  string `json:"file,omitempty" maxLength:"4096" doc:"The whole path of a GGUF file on the hub's machine."`
}

// ModelDownload is how far a model has come.
type ModelDownload struct {
	Name      string           `json:"name"`
	Stage     string           `json:"stage" enum:"downloading,ready,failed"`
	Bytes     int64            `json:"bytes"`
	Total     int64            `json:"total" doc:"0 when there is nothing to download."`
	BackendID string           `json:"backend_id,omitempty"`
	Failure   *failure.Failure `json:"failure,omitempty"`
}

// Supplier gets one model at a time, and keeps the children running. It is safe for concurrent use.
type Supplier struct {
	config Config
	life   context.Context
	end    context.CancelFunc
	work   sync.WaitGroup

	mu       sync.Mutex
	download *ModelDownload
	cancel   func() // ends the download, and waits for that

	tending  sync.Mutex
	children map[string]*child // by backend
}

// New returns a Supplier that runs nothing yet. Close it when done.
func New(config Config) *Supplier {
	life, end := context.WithCancel(context.Background())
	return &Supplier{config: config, life: life, end: end, cancel: func() {}, children: map[string]*child{}}
}

// Close ends any download, and stops the children.
func (s *Supplier) Close() {
	s.end()
	s.work.Wait()
	s.tending.Lock()
	defer s.tending.Unlock()
	for _, running := range s.children {
		running.stop()
	}
}

// Offer looks at the machine anew.
func (s *Supplier) Offer(ctx context.Context) ModelOffer {
	runner, _ := s.runner(ctx)
	offer := ModelOffer{MemoryBytes: memory.TotalMemory(), Runner: runner, TakesFile: s.program() != "", Installs: installCommands(runtime.GOOS)}
	offer.Models = recommend(offer.MemoryBytes, runner)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.download != nil {
		offer.Download = new(*s.download)
	}
	return offer
}

// runner prefers Ollama, which unloads a model that is idle. With it comes Ollama's address.
func (s *Supplier) runner(ctx context.Context) (Runner, string) {
	if address := findOllama(ctx, s.config.Servers); address != "" {
		return Ollama, address
	}
	if s.program() != "" {
		return LlamaServer, ""
	}
	return NoRunner, ""
}

// getter is the work of getting one model. It returns the model's backend once that is stored.
type getter func(ctx context.Context, report progress) (tasks.Backend, error)

// progress is told the bytes so far, and how many there are to be.
type progress func(bytes, total int64)

// Get starts getting a model. Offer tells how far it has come.
func (s *Supplier) Get(ctx context.Context, wish ModelWish) error {
	download, get, err := s.plan(ctx, wish)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.download != nil && s.download.Stage == Downloading {
		return ErrBusy
	}
	download.Stage = Downloading
	ctx, cancel := context.WithCancel(s.life)
	ended := make(chan struct{})
	s.download = &download
	s.cancel = func() {
		cancel()
		<-ended
	}
	s.work.Go(func() {
		backend, ok := s.follow(ctx, &download, get)
		cancel()
		close(ended)
		if ok {
			s.config.Added(s.life, backend)
		}
	})
	return nil
}

func (s *Supplier) plan(ctx context.Context, wish ModelWish) (ModelDownload, getter, error) {
	if wish.File != "" && wish.Model == "" {
		if s.program() == "" {
			return ModelDownload{}, nil, ErrNoLlama
		}
		name, err := modelIn(wish.File)
		return ModelDownload{Name: name}, s.serving(name, build{Name: wish.File}), err
	}
	i := slices.IndexFunc(catalogue, func(e entry) bool { return e.ID == wish.Model })
	if i < 0 || wish.File != "" {
		return ModelDownload{}, nil, ErrUnknown
	}
	model := catalogue[i]
	runner, address := s.runner(ctx)
	download := ModelDownload{Name: model.Name, Total: model.buildFor(runner).bytes()}
	switch runner {
	case Ollama:
		return download, s.pulling(address, model.Ollama.Name), nil
	case LlamaServer:
		return download, s.serving(model.ID, model.LlamaCpp), nil
	}
	return download, nil, ErrNoRunner
}

// follow keeps a download up to date until it has ended.
func (s *Supplier) follow(ctx context.Context, download *ModelDownload, get getter) (tasks.Backend, bool) {
	backend, err := get(ctx, func(bytes, total int64) {
		s.mu.Lock()
		defer s.mu.Unlock()
		download.Bytes, download.Total = bytes, max(bytes, total)
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	why, worded := errors.AsType[*failure.Failure](err)
	switch {
	case err == nil:
		download.Stage, download.BackendID = Ready, backend.ID
	case ctx.Err() != nil:
		s.download = nil
	case worded:
		download.Stage, download.Failure = Failed, why
	default:
		slog.Error("a model's backend was not stored", "error", err)
		download.Stage, download.Failure = Failed, notStored.New()
	}
	return backend, err == nil
}

// Cancel ends the download, if there is one. Its runner keeps what it has, and goes on from there the next time.
func (s *Supplier) Cancel() {
	s.mu.Lock()
	cancel := s.cancel
	s.mu.Unlock()
	cancel()
}

// stored returns the first backend that matches, if any.
func (s *Supplier) stored(ctx context.Context, matches func(tasks.Backend) bool) (backend tasks.Backend, found bool, err error) {
	backends, err := s.config.Store.Backends(ctx)
	if i := slices.IndexFunc(backends, matches); i >= 0 {
		return backends[i], true, err
	}
	return backend, false, err
}
