package model

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"

	"errand/agent/budget"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/internal/failure"
	"errand/internal/wake"
	"errand/search"
)

// Removed says that a task's backend is no longer there.
var Removed = failure.Define(tasks.CodeNoBackend, "backend_removed", "The task's backend has been removed.")

// IsRemoved reports whether an error is Removed.
func IsRemoved(err error) bool {
	reason, _ := errors.AsType[*failure.Failure](err)
	return Removed.Is(reason)
}

// Store keeps backends, and who uses which.
type Store interface {
	Backend(ctx context.Context, id string) (tasks.Backend, error)
	ChangeBackend(ctx context.Context, id string, change func(*tasks.Backend) error) (tasks.Backend, error)
	Settings(ctx context.Context, ownerID string) (tasks.Settings, error)
}

// Client talks to backends. It is an *llm.Client outside tests.
type Client interface {
	Chat(ctx context.Context, backend llm.Backend, request llm.Request) (llm.Reply, error)
	Inspect(ctx context.Context, backend llm.Backend) llm.Traits
	Embed(ctx context.Context, backend llm.Backend, texts []string) ([][]float32, error)
	Forget(backendID string)
}

// Pool gives out models. It is safe for concurrent use.
type Pool struct {
	store  Store
	client Client
	edits  wake.Group

	mu      sync.Mutex
	lessons map[string]lesson
	probing map[string]chan struct{} // by backend; closed when its probe ends
}

// NewPool returns a Pool that has learnt nothing yet.
func NewPool(store Store, client Client) *Pool {
	return &Pool{store: store, client: client, lessons: map[string]lesson{}, probing: map[string]chan struct{}{}}
}

// Load reads the backend anew, so that an edit takes effect at the next request. override may be empty.
func (p *Pool) Load(ctx context.Context, user User, backendID string, override tasks.ToolMode) (Model, error) {
	backend, err := p.store.Backend(ctx, backendID)
	if errors.Is(err, tasks.ErrNotFound) {
		return Model{}, Removed.New()
	}
	if err != nil {
		return Model{}, fmt.Errorf("load the backend: %w", err)
	}
	backend.ToolMode = cmp.Or(override, backend.ToolMode)
	return p.modelOf(ctx, user, backend), nil
}

func (p *Pool) modelOf(ctx context.Context, user User, backend tasks.Backend) Model {
	traits := p.client.Inspect(ctx, backend.Endpoint())
	learnt := p.learnt(backend.ID)
	named := cmp.Or(backend.ContextTokens, traits.ContextTokens)
	size := cmp.Or(named, llm.AssumedContext(backend.URL))
	size = min(size, cmp.Or(traits.ContextTokens, size), cmp.Or(learnt.context, size))
	toolless := traits.Tools == llm.No
	if backend.Probe.Telling() {
		toolless = backend.Probe.ToolMode == tasks.JSONMode
	}
	return Model{
		Backend: backend,
		Window:  budget.NewWindow(size, backend.MaxReplyTokens, learnt.scale),
		JSON:    backend.ToolMode == tasks.JSONMode || backend.ToolMode == tasks.AutoMode && (toolless || learnt.noTools),
		Assumed: named == 0,
		traits:  traits, pool: p, user: user,
	}
}

// Edited forgets what was learnt of a backend, and has everybody's waiting tasks try again at once.
func (p *Pool) Edited(backendID string) {
	p.mu.Lock()
	delete(p.lessons, backendID)
	p.mu.Unlock()
	p.client.Forget(backendID)
	p.edits.Wake("")
}

// WatchEdits signals each edit of any backend, until done is called.
func (p *Pool) WatchEdits() (edited <-chan struct{}, done func()) { return p.edits.Watch("") }

// Embedder returns a person's embeddings backend, or nil if they have none. It is a search.Embedders.
func (p *Pool) Embedder(ctx context.Context, ownerID string) (*search.Embedder, error) {
	settings, err := p.store.Settings(ctx, ownerID)
	if err != nil || settings.EmbeddingsBackendID == "" {
		return nil, err
	}
	backend, err := p.store.Backend(ctx, settings.EmbeddingsBackendID)
	return &search.Embedder{
		// A server with one model answers to any name, so the name alone does not tell models apart.
		Model:   backend.ID + " " + backend.Model,
		Backend: fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", backend.Endpoint()))),
		Embed: func(ctx context.Context, texts []string) ([][]float32, error) {
			vectors, err := p.client.Embed(ctx, backend.Endpoint(), texts)
			return vectors, unaddressed(backend, err)
		},
	}, err
}
