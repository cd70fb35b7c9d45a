package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/config"
	"errand/hub/api"
)

const linkPattern = `http://\S+/#setup=\w+`

func TestServeFromNothing(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "new folder #1")
	serving := launch(t, dir, nil, "serve")
	r := served(t, serving, dir)
	r.useLink(t, serving.says(t, linkPattern))
	serving.says(t, "No model is set up")
	for _, name := range []string{"", "errand.db", "key", "hub.json"} {
		file, err := os.Stat(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Zero(t, file.Mode().Perm()&0o077, "others can read %q", name)
	}

	launch(t, dir, nil, "serve").fails(t, "another hub is running on")
	launch(t, t.TempDir(), nil, "serve", "--listen", r.hub.Contact.URL[len("http://"):]).fails(t, "another program on that port")

	ada := r.useLink(t, launch(t, dir, nil, "invite", "Ada").says(t, linkPattern))
	r.useLink(t, launch(t, dir, nil, "password", "ada").says(t, linkPattern))
	ada.expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
	r.useLink(t, launch(t, dir, nil, "password").says(t, linkPattern)).expect(t, http.StatusOK, http.MethodGet, "/people", nil)
	launch(t, dir, nil, "password", "Bob").fails(t, `there are \["admin" "Ada"\]`)

	occupied := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(occupied, "manifest.json"), []byte("{}"), 0o600))
	launch(t, dir, nil, "extension", "--out", occupied).fails(t, "holds other files")

	serving.stop()
	launch(t, dir, nil, "password").fails(t, "no hub is running")
}

func TestDiscoveryAtTheStart(t *testing.T) {
	t.Parallel()
	empty := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"object": "list", "data": []}`)
	}))
	t.Cleanup(empty.Close)
	m, dir := newModel(t, inTurn()), t.TempDir()

	serving := launch(t, dir, nil, "serve", "--discover", empty.URL)
	serving.says(t, "has no chat model")
	serving.says(t, "No model was found. Start Ollama")
	serving.stop()
	launch(t, dir, nil, "serve", "--discover", empty.URL+","+m.server.URL).says(t, "Model: scripted")
}

func TestAModelThatStartsLaterIsFoundByTheNextTask(t *testing.T) {
	t.Parallel()
	late := http.NewServeMux()
	server := httptest.NewServer(late)
	t.Cleanup(server.Close)
	r := newRig(t, func(c *config.Config) { c.Discover = []string{server.URL} })
	ada := r.join(t, "Ada")
	task := object{"goal": "Look", "browser_id": ada.pairByHand(t, "").BrowserID}
	assert.Contains(t, ada.expect(t, http.StatusConflict, http.MethodPost, "/tasks", task).body, "Start Ollama")
	late.Handle("/", newModel(t, inTurn()))
	ada.expect(t, http.StatusCreated, http.MethodPost, "/tasks", task)
	r.admin().expect(t, http.StatusOK, http.MethodPost, "/backends/discover", nil)
	assert.Len(t, items[api.Backend](t, r, "/backends"), 1)
}

func TestServeForTheLAN(t *testing.T) {
	t.Parallel()
	dir, out := t.TempDir(), t.TempDir()
	serving := launch(t, dir, nil, "serve", "--lan")
	r := served(t, serving, dir)
	serving.says(t, "Plain HTTP can be read by others")
	printed, err := url.Parse(serving.says(t, `http://\S+`))
	require.NoError(t, err)
	assert.False(t, config.IsLoopback(printed.Hostname()), printed)

	local := r.bearer(r.hub.Contact.Token) // the address is only ever named, never dialled
	assert.Contains(t, local.with("Host", printed.Host).expect(t, http.StatusCreated, http.MethodPost, "/pairings", nil).body, printed.String()+"/#pair=")
	local.with("Host", "rebound.test").expect(t, http.StatusForbidden, http.MethodGet, "/me", nil)
	launch(t, dir, nil, "extension", "--out", out).says(t, "Load unpacked")
	bundled, err := os.ReadFile(filepath.Join(out, "pairing.json"))
	require.NoError(t, err)
	assert.Contains(t, string(bundled), printed.String()+"/#pair=")
}

func TestErrandsOwnBrowser(t *testing.T) {
	t.Parallel()
	dir, settings, site := t.TempDir(), []string{loopbackChromium(t)}, newSite(t)
	page := site.page("visits", `<script>hit(localStorage.visits = Number(localStorage.visits ?? 0) + 1)</script>`)
	serving := launch(t, dir, settings, "serve", "--browser")
	serving.says(t, "There is no display, so the paired browser is running without a window")
	first := served(t, serving, dir)
	first.awaitOnline(t)
	first.tool(t, "open_tab", object{"url": page})
	site.expectHits(t, "1")
	launch(t, dir, settings, "browser").fails(t, "already running")
	serving.stop()

	r := served(t, launch(t, dir, nil, "serve"), dir) // on another port
	opened := launch(t, dir, settings, "browser")
	r.awaitOnline(t)
	assert.Equal(t, first.browserID, r.browserID)
	assert.Len(t, items[api.Browser](t, r, "/browsers"), 1)
	r.tool(t, "open_tab", object{"url": page})
	site.expectHits(t, "2")

	call[[]byte](t, r, http.MethodDelete, "/browsers/"+r.browserID, nil)
	opened.stop()
	assert.Empty(t, items[api.Browser](t, r, "/browsers"))
	launch(t, dir, settings, "browser")
	r.awaitOnline(t)
	assert.NotEqual(t, first.browserID, r.browserID, "a revoked browser is paired anew")
}

func TestTheOwnBrowserIsLoggedInOnceAndOffItsCommandLine(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	start := func() (r *rig, setupLink, arguments string, stop func()) {
		record := filepath.Join(t.TempDir(), "arguments")
		settings := []string{"DISPLAY=none", "ERRAND_CHROMIUM=" + shellProgram(t, `echo "$@" > '`+record+"'")}
		serving := launch(t, dir, settings, "serve", "--browser")
		serving.says(t, "The browser has been closed")
		recorded, err := os.ReadFile(record)
		require.NoError(t, err)
		return served(t, serving, dir), regexp.MustCompile(linkPattern).FindString(serving.output.String()), string(recorded), serving.stop
	}
	loginSecret := func() object {
		page, err := os.ReadFile(filepath.Join(dir, "browser", "start.html"))
		require.NoError(t, err)
		return object{"secret": string(regexp.MustCompile(`#login=(\w+)`).FindSubmatch(page)[1])}
	}

	r, _, arguments, stop := start()
	first := loginSecret()
	assert.Contains(t, arguments, "start.html")
	assert.NotContains(t, arguments, first["secret"])
	admin := r.guest().loggedIn(t, r.guest().send(t, http.MethodPost, "/login/link", first))
	admin.expect(t, http.StatusOK, http.MethodGet, "/people", nil)
	r.guest().expect(t, http.StatusUnauthorized, http.MethodPost, "/login/link", first)
	stop()

	r, link, _, stop := start()
	r.guest().expect(t, http.StatusUnauthorized, http.MethodPost, "/login/link", object{"secret": secretOf(link)})
	r.useLink(t, link)
	r.guest().expect(t, http.StatusUnauthorized, http.MethodPost, "/login/link", loginSecret()) // a password ends it
	stop()

	r, _, arguments, _ = start()
	assert.Contains(t, arguments, r.hub.Contact.URL+"/#/start")
}

// Like Ubuntu's, this stand-in calls itself a snap, and fails on a profile in a hidden folder.
func TestASnapGetsAFolderThatItMayUse(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	dir := filepath.Join(home, ".config", "errand")
	served(t, launch(t, dir, nil, "serve"), dir)
	confined := func(version string) []string {
		return []string{"HOME=" + home, "ERRAND_CHROMIUM=" + shellProgram(t, `case "$*" in
			--version) echo "`+version+`";;
			*"$HOME/."*) echo "Failed to create SingletonLock: Permission denied (13)" >&2; exit 21;;
			esac`)}
	}
	launch(t, dir, confined("Chromium 150.0.1"), "browser").fails(t, `exit status 21, after saying:\s+Failed to create SingletonLock`)

	opened := launch(t, dir, confined("Chromium 150.0.1 snap"), "browser")
	received(t, opened.ended)
	require.NoError(t, opened.err, opened.output)
	written, _ := filepath.Glob(filepath.Join(home, "snap", "chromium", "common", "errand-*", "extension", "pairing.json"))
	assert.Len(t, written, 1)

	telling := shellProgram(t, `[ "$1" = --version ] && echo "Chromium 150.0.1 snap" || { echo "$@" >&2; exit 21; }`)
	launch(t, dir, []string{"HOME=" + home, "ERRAND_CHROMIUM=" + telling}, "eval", "--model-url", newModel(t, inTurn()).server.URL).
		fails(t, `--load-extension=\S+/snap/chromium/common/errand-\w+/extension`)
	kept, _ := filepath.Glob(filepath.Join(home, "snap", "chromium", "common", "errand-*"))
	assert.Len(t, kept, 1, "eval leaves no profile behind")
}

func TestBrandedChromeIsWalkedThrough(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	served(t, launch(t, dir, nil, "serve"), dir)
	chrome := "ERRAND_CHROMIUM=" + shellProgram(t, `echo "Google Chrome 150.0.1"`)
	launch(t, dir, []string{chrome}, "browser", "--headless").fails(t, "needs a window")
	launch(t, dir, []string{chrome, "DISPLAY=none"}, "browser").says(t, `Load unpacked" and choose \S+browser/extension`)
	assert.FileExists(t, filepath.Join(dir, "browser", "extension", "pairing.json"))
	launch(t, dir, nil, "browser", "--chromium", filepath.Join(dir, "missing")).fails(t, "there is no program")

	bare := launch(t, t.TempDir(), []string{"PATH=", "CHROMIUM="}, "serve", "--browser")
	bare.says(t, `(?s)found no Chromium.*The hub goes on.*open `+linkPattern)
}
