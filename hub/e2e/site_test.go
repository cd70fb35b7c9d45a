package e2e

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// site serves pages under two site names. Pages report what happened to them by calling hit(what).
type site struct {
	*http.ServeMux
	URL, OtherURL string

	mu    sync.Mutex
	pages map[string]string
	hits  []string
}

func newSite(t *testing.T) *site {
	s := &site{ServeMux: http.NewServeMux(), pages: map[string]string{}}
	server := httptest.NewUnstartedServer(s)
	// Requests end with the test, since Close would wait for ever on one that a browser still holds open.
	server.Config.BaseContext = func(net.Listener) context.Context { return t.Context() }
	server.Start()
	t.Cleanup(server.Close)
	s.URL, s.OtherURL = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	s.HandleFunc("/hit", func(_ http.ResponseWriter, r *http.Request) {
		what, _ := url.PathUnescape(r.URL.RawQuery)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.hits = append(s.hits, what)
	})
	s.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		page, found := s.pages[r.URL.Path]
		if !found {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprint(w, page)
	})
	return s
}

// page serves a body under a name, which is also its title, and returns its address.
func (s *site) page(name, body string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages["/"+name] = `<!doctype html><meta charset="utf-8"><title>` + name + `</title>` +
		`<script>const hit = (what) => fetch("/hit?" + encodeURIComponent(what), {mode: "no-cors", keepalive: true})</script>` + body
	return s.URL + "/" + name
}

func (s *site) seen() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.hits)
}

// expectHits waits for that many hits, checks them and forgets them.
func (s *site) expectHits(t *testing.T, wanted ...string) {
	t.Helper()
	until(t, fmt.Sprintf("the hits %q", wanted), func() bool { return len(s.seen()) >= len(wanted) })
	s.mu.Lock()
	defer s.mu.Unlock()
	hits := s.hits
	s.hits = nil
	require.Equal(t, wanted, hits)
}
