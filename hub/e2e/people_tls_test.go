package e2e

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/config"
	"errand/hub/api"
	"errand/hub/store"
)

// certify writes a certificate for hub.test, and returns a visitor who trusts it alone.
func (r *rig) certify(t *testing.T) visitor {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{DNSNames: []string{"hub.test"}, NotAfter: time.Now().Add(time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	r.config.TLSCert, r.config.TLSKey = filepath.Join(r.config.DataDir, "cert.pem"), filepath.Join(r.config.DataDir, "key.pem")
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	require.NoError(t, os.WriteFile(r.config.TLSCert, certPEM, 0o600))
	require.NoError(t, os.WriteFile(r.config.TLSKey, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}), 0o600))

	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certPEM)
	_, port, _ := net.SplitHostPort(r.config.Listen)
	return visitor{"https://hub.test:" + port, http.Header{}, &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, r.config.Listen)
		},
	}}
}

func TestTLSFromFiles(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	secure := r.certify(t)
	r.restart(t)
	assert.Equal(t, secure.base, r.hub.PublicURL)
	silent, err := net.Dial("tcp", r.config.Listen)
	require.NoError(t, err)
	defer silent.Close()

	reply := secure.expect(t, http.StatusNoContent, http.MethodPost, "/setup", object{"secret": secretOf(r.hub.SetupURL), "password": goodPassword})
	assert.Contains(t, reply.header.Get("Set-Cookie"), "Secure")
	page := secure.loggedIn(t, reply)
	assert.Contains(t, page.send(t, http.MethodPost, "/pairings", nil).body, secure.base+"/#pair=")
	secure.connect(t, page.pairByHand(t, "").Token)
	paired := items[api.Browser](t, r, "/browsers")[0] // the command line needs no certificate
	assert.True(t, paired.Online)
	assert.False(t, paired.Unencrypted)

	plain := r.admin().with("Host", "hub.test")
	assert.Contains(t, plain.expect(t, http.StatusForbidden, http.MethodGet, "/me", nil).body, secure.base)
	assert.Equal(t, secure.base, plain.send(t, http.MethodGet, "^/", nil).header.Get("Location"))

	renewed := r.certify(t)
	renewed.transport.ForceAttemptHTTP2 = true
	stream := renewed.loggedIn(t, reply).follow(t, "")
	r.admin().pairByHand(t, "")
	stream.upTo(t, func(event store.Event) bool { return event.Changed == store.BrowserList })
	require.NoError(t, os.WriteFile(r.config.TLSCert, []byte("half written"), 0o600))
	renewed.expect(t, http.StatusOK, http.MethodGet, "^/healthz", nil)
}

func TestBehindAReverseProxy(t *testing.T) {
	t.Parallel()
	var target *url.URL
	proxy := httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(request *httputil.ProxyRequest) {
		request.SetURL(target)
		request.SetXForwarded()
		request.Out.Header.Set("X-Forwarded-For", request.In.Header.Get("X-Forwarded-For")+", "+request.In.Header.Get("Pretend-Address"))
	}, Transport: &http.Transport{DisableKeepAlives: true}})
	t.Cleanup(proxy.Close)
	r := newRig(t, func(c *config.Config) { c.PublicURL = proxy.URL })
	target = &url.URL{Scheme: "http", Host: r.config.Listen}
	from := func(address string) visitor {
		return visitor{proxy.URL, http.Header{}, proxy.Client().Transport.(*http.Transport)}.with("Pretend-Address", address)
	}

	reply := from("192.0.2.1").expect(t, http.StatusNoContent, http.MethodPost, "/setup", object{"secret": secretOf(r.hub.SetupURL), "password": goodPassword})
	assert.Contains(t, reply.header.Get("Set-Cookie"), "Secure")
	page := from("192.0.2.1").loggedIn(t, reply)
	assert.False(t, fetch[api.Me](t, page, http.MethodGet, "/me", nil).Unencrypted)
	assert.Contains(t, page.send(t, http.MethodPost, "/pairings", nil).body, proxy.URL+"/#pair=")
	from("192.0.2.1").connect(t, page.pairByHand(t, "").Token)

	refusals := func(v visitor) int {
		return failUntilSlowed(t, v.with("Authorization", "Bearer wrong"), http.MethodGet, "/me", nil)
	}
	assert.GreaterOrEqual(t, refusals(from("192.0.2.1")), 10)
	assert.GreaterOrEqual(t, refusals(from("2001:db8::1")), 10, "each client has its own allowance")
	assert.Less(t, refusals(from("2001:db8::2")), 10)
	assert.Less(t, refusals(from("192.0.2.1").with("X-Forwarded-For", "192.0.2.9")), 10, "what the client itself wrote is not believed")
}

type sharedLog struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *sharedLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(data)
}

func (l *sharedLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func TestPlainHTTPOverTheLANIsWarnedOf(t *testing.T) {
	logged := &sharedLog{} // the log is the whole process's, so this test runs alone
	log.SetOutput(logged)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	r := newRig(t, func(c *config.Config) { c.AllowHost = []string{"hub.test"} })
	far, near := r.admin().pairByHand(t, "far"), r.admin().pairByHand(t, "near")
	overLAN := r.guest().with("Host", "hub.test").with("X-Forwarded-Proto", "https")
	overLAN.connect(t, far.Token)
	overLAN.connect(t, far.Token)
	r.guest().connect(t, near.Token)

	for _, paired := range items[api.Browser](t, r, "/browsers") {
		assert.Equal(t, paired.Name == "far", paired.Unencrypted, paired.Name)
	}
	assert.True(t, fetch[api.Me](t, overLAN.with("Authorization", "Bearer "+far.Token), http.MethodGet, "/me", nil).Unencrypted)
	assert.False(t, fetch[api.Me](t, r.admin(), http.MethodGet, "/me", nil).Unencrypted)
	assert.Equal(t, 1, strings.Count(logged.String(), "without TLS"))
	assert.Contains(t, logged.String(), "browser=far")
}
