// Package hub puts the parts together into a running server.
package hub

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/tools"
	"errand/config"
	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/link"
	"errand/hub/metrics"
	"errand/hub/store"
	"errand/search"
)

const (
	headerTimeout  = 10 * time.Second
	drainTimeout   = 5 * time.Second
	maxHeaderBytes = 64 << 10
)

// Hub is a running hub.
type Hub struct {
	Contact   config.Contact // for a client on this machine
	PublicURL string         // for browsers
	SetupURL  string         // makes the first admin; empty once that has been done
	Default   *agent.Backend // nil while there is none
	Modelless []llm.Found    // local servers that run without a model

	closers []func() error // in the order of opening
}

// Start opens the data folder, resumes its tasks and serves until Close.
func Start(ctx context.Context, settings config.Config) (_ *Hub, err error) {
	if settings, err = settings.Checked(); err != nil {
		return nil, err
	}
	h := &Hub{}
	defer func() {
		if err != nil {
			err = errors.Join(err, h.Close())
		}
	}()
	rows, err := h.openData(ctx, settings)
	if err != nil {
		return nil, err
	}
	listener, place, err := listen(settings)
	if err != nil {
		return nil, err
	}
	h.onClose(func() { _ = listener.Close() })
	h.PublicURL, h.Contact = place.publicURL, config.Contact{URL: place.localURL, Token: auth.NewSecret()}

	figures := metrics.New()
	server, err := h.assemble(settings, rows, place, figures)
	if err != nil {
		return nil, err
	}
	if err := h.monitor(server, figures, settings.MetricsListen); err != nil {
		return nil, err
	}
	if err := h.welcomeAdmin(ctx, server, settings.AdminToken); err != nil {
		return nil, err
	}
	if err := server.Runner.Resume(ctx); err != nil {
		return nil, fmt.Errorf("resume tasks: %w", err)
	}
	if err := h.startScheduler(ctx, server); err != nil {
		return nil, err
	}
	if err := server.Batches.Resume(ctx); err != nil {
		return nil, fmt.Errorf("resume batches: %w", err)
	}
	h.startPruning(rows, settings.Retention)
	h.serve(listener, routes(server, place, figures))
	h.closers = append(h.closers, func() error { return config.Withdraw(settings.DataDir) })
	return h, h.Contact.Leave(settings.DataDir)
}

func listen(settings config.Config) (net.Listener, place, error) {
	listener, err := net.Listen("tcp", settings.Listen)
	if err != nil {
		return nil, place{}, fmt.Errorf("%w; is another program on that port? Choose one with --listen", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	if settings.TLSCert == "" {
		return listener, placeOf(settings, bound, nil), nil
	}
	cert := &certificate{certFile: settings.TLSCert, keyFile: settings.TLSKey}
	loaded, err := cert.current(nil)
	if err != nil {
		return nil, place{}, errors.Join(err, listener.Close())
	}
	return withTLS(listener, cert), placeOf(settings, bound, loaded.Leaf), nil
}

func (h *Hub) assemble(settings config.Config, rows *store.Store, place place, figures *metrics.Metrics) (*api.Server, error) {
	models := llm.NewClient()
	discovery := &api.Discovery{Store: rows, Models: models}
	if len(settings.Discover) == 0 {
		discovery.URLs = llm.LocalURLs
	}
	for _, written := range slices.DeleteFunc(slices.Clone(settings.Discover), func(word string) bool { return word == "off" }) {
		address, err := llm.NormalizeURL(written)
		if err != nil {
			return nil, fmt.Errorf("--discover: %w", err)
		}
		discovery.URLs = append(discovery.URLs, address)
	}
	links := &link.Links{}
	approvals := &ask.Approvals{Store: rows, Patience: settings.Patience}
	counted := countedStore{rows, figures}
	runner := &agent.Runner{
		Store: counted, Workflows: rows, Browsers: links, Models: models, Feed: &rows.Feed, Patience: settings.Patience,
		Actor:     &act.Actor{Journal: counted, Gate: &gate.Gate{Store: rows, Approvals: approvals, IsHub: ownPages(place, links)}, Browsers: links},
		Approvals: approvals,
	}
	runner.Tools = append(tools.Browser(rows), runner.ReplayTool())
	server := &api.Server{
		Store: rows, Auth: &auth.Auth{Store: rows}, Links: links, Runner: runner, Discovery: discovery,
		PublicURL: place.publicURL, LocalURL: place.localURL, RateLimit: settings.RateLimit,
	}
	addScheduler(server, settings.FilesDir)
	links.Host = linkHost{server}
	h.onClose(models.Close)
	runner.Memory = &search.Library{Store: rows, Embedders: runner.Embedder, Redact: runner.Actor.Gate.Redact}
	if err := runner.Memory.Open(filepath.Join(settings.DataDir, "index")); err != nil {
		return nil, err
	}
	h.closers = append(h.closers, runner.Memory.Close)
	h.onClose(links.Close)
	h.onClose(runner.Close)
	server.Batches = &agent.Batches{Runner: runner, Store: rows}
	h.onClose(server.Batches.Close)
	return server, nil
}

// welcomeAdmin gives the first admin their ways in, and a model if this machine has one.
func (h *Hub) welcomeAdmin(ctx context.Context, server *api.Server, adminToken string) error {
	self, err := server.Store.EnsureHub(ctx)
	if err != nil {
		return err
	}
	admin, err := server.Store.User(ctx, self.OwnerID)
	if err != nil {
		return err
	}
	server.HubID = self.ID
	err = errors.Join(
		server.Auth.ReplaceToken(ctx, admin.ID, store.AdminToken, adminToken),
		server.Auth.ReplaceToken(ctx, admin.ID, store.LocalToken, h.Contact.Token))
	if err != nil {
		return err
	}
	if admin.PasswordHash == "" {
		link, err := server.Auth.NewLink(ctx, admin.ID, h.PublicURL, auth.SetupLife)
		if err != nil {
			return err
		}
		h.SetupURL = link.URL
	}
	backends, err := server.Store.Backends(ctx)
	if err == nil && len(backends) == 0 {
		backends, h.Modelless, err = server.Discovery.Run(ctx)
	}
	for _, backend := range backends {
		if h.Default == nil || backend.ID == self.Roles.Acting {
			h.Default = &backend
		}
	}
	return err
}

func (h *Hub) serve(listener net.Listener, handler http.Handler) {
	requests, suspend := context.WithCancelCause(context.Background())
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: headerTimeout, MaxHeaderBytes: maxHeaderBytes, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return requests },
	}
	go server.Serve(listener) //nolint:errcheck // it returns only once the listener is closed
	h.onClose(func() {
		suspend(browser.ErrSuspended) // ends the event streams, which never drain by themselves
		ctx, cancel := context.WithTimeout(context.Background(), drainTimeout)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
	})
}

func (h *Hub) onClose(step func()) {
	h.closers = append(h.closers, func() error {
		step()
		return nil
	})
}

// Close stops the hub. Its tasks are left where they are, and go on at the next start.
func (h *Hub) Close() (err error) {
	for _, step := range slices.Backward(h.closers) {
		err = errors.Join(err, step())
	}
	h.closers = nil
	return err
}
