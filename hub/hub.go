// Package hub puts the parts together into a running server.
package hub

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"

	"errand/agent/browser"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/config"
	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/metrics"
	"errand/hub/store"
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
	// LoginSecret logs the hub's own browser in as the first admin, once. It is empty when they have a password.
	LoginSecret string
	Default     *tasks.Backend // nil while there is none
	Modelless   []llm.Found    // local servers that run without a model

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
	h.PublicURL = place.publicURL
	h.Contact = config.Contact{URL: place.localURL, Token: auth.NewSecret()}

	self, err := rows.EnsureHub(ctx)
	if err != nil {
		return nil, err
	}
	figures := metrics.New()
	server, err := h.assemble(ctx, settings, countedStore{rows, figures}, place, self.ID)
	if err != nil {
		return nil, err
	}
	if err := h.monitor(server, figures, settings.MetricsListen); err != nil {
		return nil, err
	}
	if err := h.welcomeAdmin(ctx, server, self, settings.AdminToken); err != nil {
		return nil, err
	}
	if err := h.resume(ctx, server); err != nil {
		return nil, err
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

// welcomeAdmin gives the first admin their ways in, and a model if this machine has one.
func (h *Hub) welcomeAdmin(ctx context.Context, server *api.Server, self store.Hub, adminToken string) error {
	admin, err := server.Store.User(ctx, self.OwnerID)
	if err != nil {
		return err
	}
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
		if h.LoginSecret, err = server.Auth.NewLoginSecret(ctx, admin.ID); err != nil {
			return err
		}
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
