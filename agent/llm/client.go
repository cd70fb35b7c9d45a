package llm

import (
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// Client talks to any number of backends. It is safe for concurrent use.
type Client struct {
	http *http.Client

	mu       sync.Mutex
	backends map[string]*backendState // by Backend.ID
	servers  map[serverKey]*serverState
	working  map[serverKey]Health // those whose last request went well, be it a test's before the backend was saved
}

type backendState struct {
	url        string
	queue      queue
	health     Health
	unanswered atomic.Pointer[Silence] // set while the server answers neither a request nor a check
}

// serverKey names what is learnt of a model on a server, so that an edited backend starts afresh.
type serverKey struct{ url, model, apiKey string }

type serverState struct {
	backendID   string
	replied     bool // so its address was right
	quirks      quirks
	traits      Traits
	staleAt     time.Time
	silentUntil time.Time // it let an inspection time out, and gets none until then or until it replies
}

const (
	dialTimeout = 10 * time.Second
	maxServers  = 256
	// maxIdlePerServer spares tasks that run side by side a new connection for each turn.
	maxIdlePerServer = 256
)

// NewClient returns a client. Close it when done.
func NewClient() *Client {
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: dialTimeout}).DialContext,
		TLSHandshakeTimeout: dialTimeout,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: maxIdlePerServer,
		IdleConnTimeout:     30 * time.Second,
	}
	return &Client{
		http: &http.Client{
			Transport:     transport,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }, // see send
		},
		backends: map[string]*backendState{},
		servers:  map[serverKey]*serverState{},
		working:  map[serverKey]Health{},
	}
}

// Close closes idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Chat makes one attempt, once the backend has room for it. The error is an *Error, or that of ctx.
// A reply may be empty.
func (c *Client) Chat(ctx context.Context, b Backend, request Request) (Reply, error) {
	state := c.backend(b)
	asking, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	watch := &silenceWatch{client: c, backend: b, state: state}
	stopWatching := watch.start(asking, request.OnSilence, giveUp)
	defer stopWatching()
	release, err := state.queue.enter(ctx, request.Party, max(b.Concurrency, 1))
	if err != nil {
		return Reply{}, err
	}
	defer release()

	watch.heard()
	reply, failure := c.negotiate(asking, b, request, watch.heard)
	if failure == nil {
		failure = c.silentCut(ctx, b, request, reply.Usage)
	}
	if ctx.Err() != nil {
		return Reply{}, ctx.Err()
	}
	c.record(b, state, failure)
	if failure != nil {
		return Reply{}, failure
	}
	return reply, nil
}

// negotiate sends the request, and sends it in another form for as long as the server names a part that it refuses.
func (c *Client) negotiate(ctx context.Context, b Backend, request Request, heard func()) (Reply, *Error) {
	known := c.recall(b)
	current := known.quirks | knownQuirks(b)
	for {
		reply, failure := c.stream(ctx, b, request, current, heard)
		if failure == nil {
			c.learn(b, func(server *serverState) {
				server.quirks = current
				server.replied = true
				server.silentUntil = time.Time{}
			})
			return reply, nil
		}
		if failure.noPage && known.replied { // frp and localtunnel answer so for a tunnel that has ended
			return Reply{}, passing(CodeUnreachable, addressGone.New(), cureGateway)
		}
		adapted := current.adapt(failure.refusal, request)
		if adapted == current {
			return Reply{}, failure
		}
		current = adapted
	}
}

// Health returns how a backend's last request went.
func (c *Client) Health(b Backend) Health {
	state := c.backend(b)
	c.mu.Lock()
	health := state.health
	if tested, works := c.working[serverKey{b.URL, b.Model, b.APIKey}]; works && health.CheckedAt == nil {
		health = tested
	}
	c.mu.Unlock()
	if silence := state.unanswered.Load(); silence != nil {
		health = healthAfter(silence.Why)
	}
	health.Running, health.Queued = state.queue.load()
	return health
}

// Forget drops what is known of a backend, after it was edited or deleted. Requests under way keep their places.
func (c *Client) Forget(backendID string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if state := c.backends[backendID]; state != nil {
		state.health = Health{State: "unknown"}
	}
	for key, server := range c.servers {
		if server.backendID == backendID {
			delete(c.servers, key)
		}
	}
}

// backend starts afresh at a new address, so that no request queues behind one that hangs at the old.
func (c *Client) backend(b Backend) *backendState {
	c.mu.Lock()
	defer c.mu.Unlock()
	if state := c.backends[b.ID]; state == nil || state.url != b.URL {
		c.backends[b.ID] = &backendState{url: b.URL, health: Health{State: "unknown"}}
	}
	return c.backends[b.ID]
}

func (c *Client) record(b Backend, state *backendState, failure *Error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	state.health = healthAfter(failure)
	key := serverKey{b.URL, b.Model, b.APIKey}
	delete(c.working, key)
	if len(c.working) >= maxServers {
		clear(c.working)
	}
	if state.health.State == "up" {
		c.working[key] = state.health
	}
}

func healthAfter(failure *Error) Health {
	health := Health{State: "up", CheckedAt: new(time.Now())}
	// An oversized prompt or a cut reply is the fault of one request, not of the backend.
	if failure != nil && failure.Code != CodeContextOverflow && (failure.Code != CodeTruncated || failure.MayPass) {
		health.State, health.Code, health.Message = "down", failure.Code, failure.Error()
		health.Failure = failure.Failure()
	}
	return health
}

func (c *Client) recall(b Backend) serverState {
	c.mu.Lock()
	defer c.mu.Unlock()
	if server := c.servers[serverKey{b.URL, b.Model, b.APIKey}]; server != nil {
		return *server
	}
	return serverState{}
}

func (c *Client) learn(b Backend, change func(*serverState)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := serverKey{b.URL, b.Model, b.APIKey}
	if c.servers[key] == nil {
		if len(c.servers) >= maxServers {
			clear(c.servers)
		}
		c.servers[key] = &serverState{}
	}
	c.servers[key].backendID = b.ID
	change(c.servers[key])
}
