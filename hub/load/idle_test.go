//go:build linux

package load

import (
	"syscall"
	"testing"
	"time"

	"errand/hub/api"
)

// BenchmarkIdle measures the first start, and the memory of a hub that has a model and a browser and nothing to do.
func BenchmarkIdle(b *testing.B) {
	errand := program(b)
	report := func(b *testing.B, server *process, browsers []api.Paired) {
		launch(b, server, browsers, 0)
		before := server.processorTime(b)
		time.Sleep(beatEvery)
		b.ReportMetric(millis(server.ready), "ms-ready")
		b.ReportMetric(server.resident(b)/mib, "MiB")
		b.ReportMetric(millis(server.processorTime(b)-before)/beatEvery.Seconds(), "cpu-ms/s")
		b.ReportMetric(0, "ns/op")
		server.end(syscall.SIGTERM)
	}
	b.Run("floor", func(b *testing.B) { report(b, start(b, inRole("floor", b.TempDir())), make([]api.Paired, 1)) })
	b.Run("hub", func(b *testing.B) {
		h := startHub(b, errand, b.TempDir())
		h.useModel(b, startModel(b, script{}))
		report(b, h.process, h.pair(b, 1))
	})
}
