//go:build linux

package load

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"

	"errand/extension"
	"errand/hub/api"
	"errand/hub/chromium"
)

// devTools is the debugging port of a Chromium that a benchmark has started.
type devTools struct{ url string }

// target is a page or a worker.
type target struct{ ID, URL, WebSocketDebuggerURL string }

func startChromium(tb testing.TB, h hubProcess, page string) (_ devTools, browserID string) {
	tb.Helper()
	dir := tb.TempDir()
	options := chromium.Options{
		Profile: filepath.Join(dir, "profile"), Extension: filepath.Join(dir, "extension"), Headless: true, Loopback: true,
		URL: page, Args: []string{"--remote-debugging-port=0"},
	}
	require.NoError(tb, h.client.WriteExtension(tb.Context(), options.Extension, api.NewPairing{Local: true}))
	found, err := chromium.Find(tb.Context(), "")
	require.NoError(tb, err)
	running, err := found.Start(context.Background(), options)
	require.NoError(tb, err)
	tb.Cleanup(running.Close)
	until(tb, "the browser to be online", func() bool {
		for _, paired := range call[api.List[api.Browser]](tb, h, http.MethodGet, "/browsers", nil).Items {
			if paired.Online {
				browserID = paired.ID
			}
		}
		return browserID != ""
	})
	written, err := os.ReadFile(filepath.Join(options.Profile, "DevToolsActivePort"))
	require.NoError(tb, err)
	port, _, _ := strings.Cut(string(written), "\n")
	return devTools{"http://127.0.0.1:" + port}, browserID
}

func (d devTools) ask(tb testing.TB, path string, reply any) {
	tb.Helper()
	request, err := http.NewRequestWithContext(tb.Context(), http.MethodPut, d.url+"/json/"+path, nil)
	require.NoError(tb, err)
	response, err := (&http.Client{Timeout: patience}).Do(request)
	require.NoError(tb, err)
	defer response.Body.Close()
	require.Equal(tb, http.StatusOK, response.StatusCode, path)
	if reply != nil {
		require.NoError(tb, json.NewDecoder(response.Body).Decode(reply))
	}
}

func (d devTools) command(tb testing.TB, name string, t target) {
	tb.Helper()
	d.ask(tb, name+"/"+t.ID, nil)
}

// target finds one by the end of its address.
func (d devTools) target(tb testing.TB, ending string) target {
	tb.Helper()
	var targets []target
	d.ask(tb, "list", &targets)
	at := slices.IndexFunc(targets, func(t target) bool { return strings.HasSuffix(t.URL, ending) })
	require.GreaterOrEqual(tb, at, 0, "%s is not among %v", ending, targets)
	return targets[at]
}

// openPanel shows the side panel's page in a tab, since only a person's gesture opens the real one.
func (d devTools) openPanel(tb testing.TB) (opened target) {
	tb.Helper()
	d.ask(tb, "new?chrome-extension://"+extension.ID+"/panel.html", &opened)
	return opened
}

// send stays attached for one command only, since an inspector keeps objects and workers alive.
func (t target) send(tb testing.TB, method string, params object, result any) {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), patience)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, t.WebSocketDebuggerURL, nil) //nolint:bodyclose // the library closes it
	require.NoError(tb, err)
	defer conn.CloseNow() //nolint:errcheck // its work is done
	require.NoError(tb, wsjson.Write(ctx, conn, object{"id": 1, "method": method, "params": params}))
	reply := struct {
		ID            int
		Result, Error any
	}{Result: result}
	for reply.ID == 0 {
		require.NoError(tb, wsjson.Read(ctx, conn, &reply))
	}
	require.Nil(tb, reply.Error, method)
}

// heap is what a garbage collection leaves of the scripts' objects and of those that the browser keeps for them.
func (t target) heap(tb testing.TB) float64 {
	tb.Helper()
	t.send(tb, "HeapProfiler.collectGarbage", object{}, nil)
	var usage struct{ UsedSize, EmbedderHeapUsedSize float64 }
	t.send(tb, "Runtime.getHeapUsage", object{}, &usage)
	require.Positive(tb, usage.UsedSize)
	return usage.UsedSize + usage.EmbedderHeapUsedSize
}

func (t target) storage(tb testing.TB) float64 {
	tb.Helper()
	const total = `Promise.all([chrome.storage.session.getBytesInUse(), chrome.storage.local.getBytesInUse()]).then(([a, b]) => a + b)`
	var evaluated struct{ Result struct{ Value float64 } }
	t.send(tb, "Runtime.evaluate", object{"expression": total, "awaitPromise": true}, &evaluated)
	require.Positive(tb, evaluated.Result.Value)
	return evaluated.Result.Value
}
