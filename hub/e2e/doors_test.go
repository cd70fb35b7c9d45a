package e2e

import (
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/config"
	"errand/extension"
	"errand/hub/api"
)

const extensionOrigin = "chrome-extension://" + extension.ID

func TestTheFirstAdminNeedsThePrintedLink(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *config.Config) { c.AdminToken = "" })
	setUp := func(status int, secret string) httpReply {
		return r.guest().expect(t, status, http.MethodPost, "/setup", object{"secret": secret, "name": "Ada", "password": goodPassword})
	}
	assert.True(t, fetch[api.SetupState](t, r.guest(), http.MethodGet, "/setup", nil).Needed)
	setUp(http.StatusUnauthorized, "")
	r.guest().expect(t, http.StatusUnauthorized, http.MethodPost, "/login", object{"name": "admin", "password": ""})
	r.bearer("").expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
	r.bearer(secretOf(r.hub.SetupURL)).expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)

	earlier := r.hub.SetupURL
	r.restart(t)
	setUp(http.StatusUnauthorized, secretOf(earlier))
	r.guest().expect(t, http.StatusUnprocessableEntity, http.MethodPost, "/setup", object{"secret": secretOf(r.hub.SetupURL), "password": "short"})
	me := fetch[api.Me](t, r.guest().loggedIn(t, setUp(http.StatusNoContent, secretOf(r.hub.SetupURL))), http.MethodGet, "/me", nil)
	assert.True(t, me.Admin)
	assert.Equal(t, "Ada", me.Name)
	setUp(http.StatusUnauthorized, secretOf(r.hub.SetupURL))

	r.restart(t)
	assert.Empty(t, r.hub.SetupURL)
	assert.False(t, fetch[api.SetupState](t, r.guest(), http.MethodGet, "/setup", nil).Needed)
}

func TestHostAndOrigin(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *config.Config) { c.AllowHost = []string{"hub.test"} })
	port := r.config.Listen[strings.LastIndex(r.config.Listen, ":"):]
	for _, c := range []struct {
		host, origin string
		open         bool
	}{
		{"localhost" + port, "", true},
		{"[::1]" + port, "", true},
		{"HUB.test." + port, "", true},
		{"hub.test" + port, "http://hub.test" + port, true},
		{"localhost" + port, extensionOrigin, true},
		{"rebound.test" + port, "", false},
		{"rebound.test" + port, "http://rebound.test" + port, false},
		{"localhost.rebound.test" + port, "", false},
		{"0.0.0.0" + port, "", false},
		{"localhost" + port, "http://localhost:1", false},
		{"localhost" + port, "http://hub.test" + port, false},
		{"localhost" + port, "null", false},
		{"localhost" + port, "https://" + extension.ID, false},
		{"localhost" + port, "chrome-extension://" + strings.Repeat("a", 32), false},
	} {
		for _, path := range []string{"/me", "^/healthz", "^/link"} {
			reply := r.admin().with("Host", c.host).with("Origin", c.origin).send(t, http.MethodGet, path, nil)
			assert.Equal(t, c.open, reply.status != http.StatusForbidden, "%s with Host %s and Origin %q: %d", path, c.host, c.origin, reply.status)
			assert.Empty(t, reply.header.Get("Access-Control-Allow-Origin"))
		}
	}
	policy := r.guest().send(t, http.MethodGet, "^/", nil).header.Get("Content-Security-Policy")
	assert.Contains(t, policy, "frame-ancestors 'none'")
	assert.NotContains(t, policy, "unsafe")
}

func TestALoginWorksOnlyFromTheAdminPage(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.useLink(t, r.hub.SetupURL)
	reply := r.guest().expect(t, http.StatusNoContent, http.MethodPost, "/login", object{"name": " ADMIN ", "password": goodPassword})
	cookie, err := http.ParseSetCookie(reply.header.Get("Set-Cookie"))
	require.NoError(t, err)
	assert.True(t, cookie.HttpOnly)
	assert.Equal(t, http.SameSiteStrictMode, cookie.SameSite)
	assert.False(t, cookie.Secure, "a browser would drop it on a plain LAN address")

	page := r.guest().loggedIn(t, reply)
	for _, origin := range []string{"", "null", r.site.URL, extensionOrigin} {
		page.with("Origin", origin).expect(t, http.StatusForbidden, http.MethodPost, "/pairings", nil)
	}
	page.expect(t, http.StatusCreated, http.MethodPost, "/pairings", nil)
	r.bearer(cookie.Value).expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
	r.guest().expect(t, http.StatusUnauthorized, http.MethodGet, "/me?token="+adminToken+"&access_token="+adminToken, nil)

	stream := page.follow(t, "")
	page.expect(t, http.StatusNoContent, http.MethodPost, "/logout", nil)
	stream.upTo(t, nil)
	page.expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
}

// failUntilSlowed repeats a failing request until the hub says to slow down, and returns how many were plainly refused.
func failUntilSlowed(t *testing.T, v visitor, method, path string, body any) (refused int) {
	t.Helper()
	for ; ; refused++ {
		reply := v.send(t, method, path, body)
		if reply.status == http.StatusTooManyRequests {
			return refused
		}
		require.Equal(t, http.StatusUnauthorized, reply.status)
		require.Less(t, refused, 50)
	}
}

func TestFailuresAreSlowedAndAValidTokenNever(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.useLink(t, r.hub.SetupURL)
	ada, paired := r.join(t, "Ada"), r.admin().pairByHand(t, "")

	assert.GreaterOrEqual(t, failUntilSlowed(t, r.bearer("wrong"), http.MethodGet, "/me", nil), 10)
	forged := r.bearer("wrong").with("X-Forwarded-For", "192.0.2.7")
	assert.Less(t, failUntilSlowed(t, forged, http.MethodGet, "/me", nil), 10, "a header that anyone can write gives no new allowance")
	r.admin().expect(t, http.StatusOK, http.MethodGet, "/me", nil)
	ada.expect(t, http.StatusOK, http.MethodGet, "/me", nil)
	r.guest().connect(t, paired.Token)
	r.admin().pairByHand(t, "")

	until(t, "guesses at a password to go unread", func() bool {
		for range 11 {
			r.guest().send(t, http.MethodPost, "/login", object{"name": "Ada", "password": "a guess"})
		}
		return r.guest().send(t, http.MethodPost, "/login", object{"name": "Ada", "password": goodPassword}).status == http.StatusTooManyRequests
	})
	r.guest().expect(t, http.StatusNoContent, http.MethodPost, "/login", object{"name": "admin", "password": goodPassword})
}

func TestNoSecretIsStoredInTheClear(t *testing.T) {
	t.Parallel()
	const key = "sk-a-model-key-0123456789"
	r := newRig(t)
	m := r.backend(t, inTurn(), object{"api_key": key})
	ada := r.join(t, "Ada")
	paired := ada.pairByHand(t, "")
	secrets := []string{
		key, adminToken, goodPassword, secretOf(r.hub.SetupURL), secretOf(ada.header.Get("Cookie")), ada.pairingSecret(t), paired.Token,
		fetch[api.Token](t, ada.visitor, http.MethodPost, "/tokens", object{"name": "script"}).Token,
	}
	require.NoError(t, filepath.WalkDir(r.config.DataDir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		assert.False(t, slices.ContainsFunc(secrets, func(secret string) bool { return bytes.Contains(data, []byte(secret)) }), path)
		return err
	}))

	r.restart(t)
	edited := r.admin().expect(t, http.StatusOK, http.MethodPatch, "/backends/"+m.id, object{"name": "renamed"})
	assert.NotContains(t, edited.body+r.admin().send(t, http.MethodGet, "/backends", nil).body, key)
	r.admin().expect(t, http.StatusOK, http.MethodPost, "/backends/test", object{"id": m.id})
	assert.Equal(t, key, m.lastTurn().Key, "the key outlasts a restart and an edit")
}

func TestAChangedAdminTokenEndsTheOldOne(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	local := r.hub.Contact.Token
	r.config.AdminToken = "another-admin-token-for-tests"
	r.restart(t)
	r.admin().expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
	r.bearer(local).expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
	r.bearer(r.config.AdminToken).expect(t, http.StatusOK, http.MethodGet, "/people", nil)
}

func TestLimitsRefuseClearly(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	padded := func(size int) []byte {
		request := `{"name": "script"}`
		return []byte(request + strings.Repeat(" ", size-len(request)))
	}
	asking := r.admin().with("Expect", "100-continue")
	asking.transport = &http.Transport{DisableKeepAlives: true, ExpectContinueTimeout: patience}

	asking.expect(t, http.StatusCreated, http.MethodPost, "/tokens", padded(1<<20))
	assert.Contains(t, asking.expect(t, http.StatusRequestEntityTooLarge, http.MethodPost, "/tokens", padded(1<<20+1)).body, "up to 1 MiB")
	asking.expect(t, http.StatusCreated, http.MethodPost, "/files?name=a.bin", make([]byte, 25<<20))
	assert.Contains(t, asking.expect(t, http.StatusRequestEntityTooLarge, http.MethodPost, "/files?name=a.bin", make([]byte, 25<<20+1)).body, "up to 25 MiB")

	r.admin().with("Padding", strings.Repeat("x", 80<<10)).expect(t, http.StatusRequestHeaderFieldsTooLarge, http.MethodGet, "/me", nil)

	r.config.RateLimit = 1
	r.restart(t)
	ada := r.join(t, "Ada")
	var reply httpReply
	until(t, "the rate limit", func() bool {
		reply = ada.send(t, http.MethodGet, "/me", nil)
		return reply.status != http.StatusOK
	})
	assert.Equal(t, http.StatusTooManyRequests, reply.status)
	assert.Contains(t, reply.body, "--rate-limit")
	assert.NotEmpty(t, reply.header.Get("Retry-After"))
	r.admin().expect(t, http.StatusOK, http.MethodGet, "/me", nil)
}
