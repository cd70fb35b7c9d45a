package e2e

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/hub/api"
	"errand/hub/bundle"
	"errand/hub/chromium"
	"errand/hub/link"
)

// bareHub is a hub's sockets alone, so that a test can send the real extension any command.
type bareHub struct {
	link.Links
	profile string
}

const onlyBrowser = "the browser"

func (*bareHub) Identify(context.Context, string, string) (link.Peer, error) {
	return link.Peer{ID: onlyBrowser}, nil
}
func (*bareHub) Saw(context.Context, link.Peer) error  { return nil }
func (*bareHub) Sessions(link.Peer) []string           { return []string{} }
func (*bareHub) SettleHeld(context.Context, link.Peer) {}
func (*bareHub) Stop(link.Peer, string)                {}

func newBareHub(t *testing.T) *bareHub {
	t.Helper()
	h := &bareHub{profile: t.TempDir()}
	mux := http.NewServeMux()
	mux.HandleFunc("/link", func(w http.ResponseWriter, r *http.Request) { h.Accept(h, w, r) })
	mux.HandleFunc("/api/v1/pairings/redeem", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, encode(object{"hub_id": "bare", "browser_id": onlyBrowser, "token": "any"}))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Cleanup(h.Close)

	options := chromium.Options{Profile: h.profile, Extension: t.TempDir(), Headless: true, Loopback: true, Args: []string{"--remote-debugging-port=0"}}
	archive, err := bundle.Zip(server.URL + "/#pair=any")
	require.NoError(t, err)
	require.NoError(t, bundle.Unpack(archive, options.Extension))
	program, err := chromium.Find(t.Context(), "")
	require.NoError(t, err)
	running, err := program.Start(context.Background(), options)
	require.NoError(t, err)
	t.Cleanup(running.Close)
	return h
}

func (h *bareHub) try(ctx context.Context, command browser.Command) (browser.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*patience)
	defer cancel()
	if err := h.Await(ctx, onlyBrowser); err != nil {
		return browser.Result{}, err
	}
	command.Session, command.MaxChars = browser.DirectSession, browser.MaxReadingChars
	if command.TimeoutMS == 0 {
		command.TimeoutMS = int(patience.Milliseconds())
	}
	return h.Send(ctx, onlyBrowser, command)
}

func (h *bareHub) run(t *testing.T, command browser.Command) browser.Result {
	t.Helper()
	result, err := h.try(t.Context(), command)
	require.NoError(t, err)
	return result
}

func (h *bareHub) killWorker(t *testing.T) {
	t.Helper()
	written, err := os.ReadFile(filepath.Join(h.profile, "DevToolsActivePort"))
	require.NoError(t, err)
	devtools := visitor{"http://127.0.0.1:" + strings.Fields(string(written))[0], http.Header{}, &http.Transport{DisableKeepAlives: true}}
	for _, target := range fetch[[]struct{ ID, URL string }](t, devtools, http.MethodGet, "^/json/list", nil) {
		if target.URL == extensionOrigin+"/worker.js" {
			devtools.expect(t, http.StatusOK, http.MethodGet, "^/json/close/"+target.ID, nil)
			return
		}
	}
	require.Fail(t, "the worker is not running")
}

func TestTheExtensionActsOnce(t *testing.T) {
	t.Parallel() // it mostly waits for Chrome's alarm
	h, site := newBareHub(t), newSite(t)
	arrived := make(chan struct{}, 8)
	site.HandleFunc("/hang", func(_ http.ResponseWriter, request *http.Request) {
		arrived <- struct{}{}
		<-request.Context().Done()
	})
	t.Cleanup(func() {
		_, _ = h.try(context.Background(), browser.Command{ID: "leave", Op: browser.Op{CloseTab: &browser.OnTab{}}})
	})
	page := site.page("order", `<button onclick="hit('order')">Order</button>`)
	require.True(t, h.run(t, browser.Command{ID: "open", Op: browser.Op{OpenTab: &browser.Navigate{URL: page}}}).OK)
	ref := refIn(h.run(t, browser.Command{ID: "read", Op: browser.Op{Read: &browser.Read{Part: 1}}}).Text, "Order")
	click := browser.Command{ID: "click", Once: true, Op: browser.Op{Click: &browser.Click{Ref: ref}}}
	hang := browser.Command{ID: "hang", Once: true, Op: browser.Op{Navigate: &browser.Navigate{URL: site.URL + "/hang"}}}

	first := h.run(t, click)
	require.True(t, first.OK, first.Text)
	click.Repeat = true
	h.Retire(onlyBrowser)
	assert.Equal(t, first, h.run(t, click), "over a new socket")

	lost := make(chan error, 1)
	go func() {
		_, err := h.try(t.Context(), hang)
		lost <- err
	}()
	received(t, arrived)
	h.killWorker(t)
	require.ErrorIs(t, received(t, lost), browser.ErrLost)
	assert.Equal(t, first, h.run(t, click), "from a new worker")
	hang.Repeat = true
	assert.Equal(t, browser.FaultUnknown, h.run(t, hang).Fault)
	assert.Empty(t, arrived)
	site.expectHits(t, "order")

	late := h.run(t, browser.Command{ID: "late", TimeoutMS: 300, Op: browser.Op{OpenTab: &browser.Navigate{URL: site.URL + "/hang?late"}}})
	assert.False(t, late.OK, "a command ends at its deadline")
}

func TestALastingProfileRunsTheUpdatedWorker(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	r.chromium.Close()
	path := filepath.Join(r.options.Extension, "worker.js")
	worker, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, bytes.ReplaceAll(worker, []byte(api.Version), []byte("99.0.0")), 0o600))
	r.openBrowser(t)
	until(t, "the updated worker", func() bool { return items[api.Browser](t, r, "/browsers")[0].Version == "99.0.0" })
}

func TestAPageReachesNeitherHubNorExtension(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	r.restart(t)
	r.awaitOnline(t) // by itself
	paired := items[struct{ ID string }](t, r, "/browsers")
	require.Len(t, paired, 1)

	secret := r.admin().pairingSecret(t)
	page := r.site.page("prying", fmt.Sprintf(`<button onclick="pry()">Pry</button><script>
		const hub = %q, extension = %q, outcome = (work) => work.then(() => "open", () => "shut");
		async function pry() {
			await fetch(hub + "/api/v1/pairings/redeem", {method: "POST", mode: "no-cors", body: new Blob([%q])}).catch(() => {});
			hit([
				await outcome(fetch(hub + "/healthz")),
				await outcome(new Promise((opened, failed) => Object.assign(new WebSocket(hub.replace("http", "ws") + "/link"), {onopen: opened, onerror: failed}))),
				await outcome(fetch(extension + "/pairing.json")),
				window.chrome?.runtime ? "open" : "shut",
			].join());
		}</script>`, r.hub.Contact.URL, extensionOrigin, encode(object{"secret": secret})))
	require.True(t, r.tool(t, "open_tab", object{"url": page}).OK)
	require.True(t, r.tool(t, "click_element", object{"text": "Pry"}).OK)
	r.site.expectHits(t, "shut,shut,shut,shut")
	assert.Equal(t, paired, items[struct{ ID string }](t, r, "/browsers"))

	manifest, err := os.ReadFile(filepath.Join(r.options.Extension, "manifest.json"))
	require.NoError(t, err)
	for _, bridge := range []string{"externally_connectable", "web_accessible_resources", "unsafe-"} {
		assert.NotContains(t, string(manifest), bridge)
	}
	assert.Contains(t, string(manifest), "default-src 'none'; script-src 'self';")
}
