package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/hub/api"
	"errand/hub/bundle"
	"errand/hub/chromium"
)

// asOtherBrowsers takes from the worker what Opera lacks, and what Chrome lacks before version 140.
const asOtherBrowsers = `Object.defineProperty(chrome, "sidePanel", {value: undefined});
	chrome.storage.local.setAccessLevel = () => Promise.reject(new Error("not for this area"));`

func rewrite(t *testing.T, dir, name string, change func(string) string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(change(string(text))), 0o600))
}

func TestAnOlderExtensionSaysSoAndIsUpdatedWithItsPairing(t *testing.T) {
	t.Parallel()
	const older = "0.1.9"
	r := newRig(t).pair(t, func(options *chromium.Options) {
		options.Args = append(options.Args, "--remote-debugging-port=0", "--lang=en-US")
		for _, name := range []string{"manifest.json", "worker.js"} {
			rewrite(t, options.Extension, name, strings.NewReplacer(api.Version, older).Replace)
		}
		// Whoever has loaded an unpacked extension has switched this on, and Chromium reloads none without it.
		profile := filepath.Join(options.Profile, "Default")
		require.NoError(t, os.MkdirAll(profile, 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(profile, "Preferences"), []byte(`{"extensions":{"ui":{"developer_mode":true}}}`), 0o600))
	})
	comesBack := func() {
		until(t, "the same browser to be online, and up to date", func() bool {
			browsers := items[api.Browser](t, r, "/browsers")
			require.Len(t, browsers, 1)
			return browsers[0].Online && !browsers[0].Outdated && browsers[0].Version == api.Version
		})
	}
	until(t, "the notification", func() bool {
		return r.inWorker(t, `chrome.storage.local.get("told").then(({told}) => String(told))`) == "outdated-"+api.Version
	})
	launch(t, r.config.DataDir, nil, "doctor").fails(t, "Its extension, "+older+", is older than the hub")

	r.inWorker(t, `chrome.tabs.create({url: "panel.html"}).then(() => true)`)
	panel := r.inspect(t, "/panel.html")
	press := func(label string) {
		until(t, "the button "+label, func() bool {
			return panel.eval(t, fmt.Sprintf(`{
				const found = [...document.querySelectorAll("button")].find((button) => button.innerText.trim() === %q);
				setTimeout(() => found?.click());
				Boolean(found)
			}`, label)) == true
		})
	}
	press("Update the extension")
	press("Reload the extension")
	until(t, "the panel to ask for the files", func() bool {
		return panel.eval(t, `document.body.innerText.includes("still holds `+older+`")`) == true
	})
	require.NoError(t, bundle.Unpack(call[[]byte](t, r, http.MethodGet, "/extension", nil), r.options.Extension))
	press("Reload the extension")
	comesBack()

	t.Run("by the command, in a browser with no side panel and no private storage", func(t *testing.T) {
		r.chromium.Close()
		until(t, "the browser to be offline", func() bool { return !items[api.Browser](t, r, "/browsers")[0].Online })
		launch(t, r.config.DataDir, nil, "extension", "--out", r.options.Extension).says(t, "is updated. Press Reload")
		rewrite(t, r.options.Extension, "worker.js", func(worker string) string { return asOtherBrowsers + worker })
		r.openBrowser(t)
		comesBack()
		assert.NotContains(t, r.inWorker(t, `chrome.storage.local.get().then(JSON.stringify)`), "token")
	})
}
