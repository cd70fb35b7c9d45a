//go:build linux

package load

import (
	"flag"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/hub/api"
)

var browserCount = flag.Int("browsers", 10_000, "how many browsers BenchmarkBrowsers connects")

// BenchmarkBrowsers measures the memory for each connected browser, and how soon all are back after a restart.
func BenchmarkBrowsers(b *testing.B) {
	errand, dir := program(b), b.TempDir()
	h := startHub(b, errand, dir)
	browsers := h.pair(b, *browserCount)
	h.end(syscall.SIGTERM) // so that what pairing has left is not taken for the start's memory

	b.Run("floor", func(b *testing.B) {
		crowd(b, browsers, func() *process { return start(b, inRole("floor", b.TempDir())) })
	})
	b.Run("hub", func(b *testing.B) {
		crowd(b, browsers, func() *process {
			h = startHub(b, errand, dir)
			return h.process
		})
		listed := call[api.List[api.Browser]](b, h, http.MethodGet, "/browsers", nil).Items
		require.Len(b, listed, len(browsers))
		for _, browser := range listed {
			require.True(b, browser.Online, browser.Name)
		}
		h.end(syscall.SIGTERM)
	})
}

func crowd(b *testing.B, browsers []api.Paired, startServer func() *process) {
	server := startServer()
	empty := server.resident(b)
	f := launch(b, server, browsers, 0)
	time.Sleep(beatEvery + meanRetry) // every browser beats again
	require.EqualValues(b, len(browsers), f.online.Load())
	b.ReportMetric((server.resident(b)-empty)/kib/float64(len(browsers)), "KiB/browser")

	for _, way := range []struct {
		signal syscall.Signal
		unit   string
	}{{syscall.SIGTERM, "s-back-after-term"}, {syscall.SIGKILL, "s-back-after-kill"}} {
		began := time.Now()
		f.server.Store(nil)
		server.end(way.signal)
		f.awaitOnline(b, 0)
		server = startServer()
		f.server.Store(server)
		f.awaitOnline(b, len(browsers))
		b.ReportMetric(time.Since(began).Seconds(), way.unit)
	}
	b.ReportMetric(millis(server.processorTime(b))/float64(len(browsers)), "cpu-ms/return")
	b.ReportMetric(0, "ns/op")
}
