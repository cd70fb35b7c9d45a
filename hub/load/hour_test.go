//go:build linux

package load

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	hubsHour     = flag.Int("hub-hour", 3600, "how many tasks make the hub's hour in BenchmarkHour")
	browsersHour = flag.Int("browser-hour", 120, "how many tasks make one browser's hour in BenchmarkHour")
)

// BenchmarkHour runs an hour's tasks with no pause and a model that takes no time, and prints the memory after each
// ten minutes' worth.
func BenchmarkHour(b *testing.B) {
	const parts = 6
	s := script{steps: 4, tokens: 5}
	b.Run("hub", func(b *testing.B) {
		const atOnce = 4
		h := startProbedHub(b, b.TempDir())
		h.useModel(b, startModel(b, s))
		browsers := h.pair(b, atOnce)
		launch(b, h.process, browsers, itemsOnPage)
		p, share := h.openPanel(b), *hubsHour/parts
		fmt.Println("Tasks  Resident MiB  Live heap KiB  Goroutines")
		for part := range parts {
			each(b, share, atOnce, func(i int) error { return p.run(b.Context(), part*share+i, browsers[i%atOnce].BrowserID, shopURL) })
			resident := h.resident(b)
			heap, goroutines := h.live(b)
			fmt.Printf("%5d  %12.1f  %13.0f  %10.0f\n", (part+1)*share, resident/mib, heap/kib, goroutines)
		}
		h.requireAllActionsDone(b)
		h.end(syscall.SIGTERM)
		b.ReportMetric(0, "ns/op")
	})
	// Every other task opens a tab, which is then closed. The rest share one tab that stays open.
	b.Run("extension", func(b *testing.B) {
		shop := httptest.NewServer(http.HandlerFunc(serveShop))
		defer shop.Close()
		h := startProbedHub(b, b.TempDir())
		h.useModel(b, startModel(b, s))
		c, browserID := startChromium(b, h, shop.URL+"/lasting")
		p, share := h.openPanel(b), *browsersHour/parts
		worker, view, lasting := c.target(b, "/worker.js"), c.openPanel(b), c.target(b, "/lasting")
		fmt.Println("Tasks  Worker KiB  Its storage, bytes  Panel KiB  Lasting tab KiB")
		for order := 1; order <= parts*share; order++ {
			c.command(b, "activate", lasting)
			if order%2 == 0 {
				require.NoError(b, p.run(b.Context(), order, browserID, ""))
			} else {
				require.NoError(b, p.run(b.Context(), order, browserID, fmt.Sprint(shop.URL, "/order", order)))
				c.command(b, "close", c.target(b, fmt.Sprint("/order", order)))
			}
			if order%share == 0 {
				fmt.Printf("%5d  %10.0f  %18.0f  %9.0f  %15.0f\n", order, worker.heap(b)/kib, worker.storage(b), view.heap(b)/kib, lasting.heap(b)/kib)
			}
		}
		h.requireAllActionsDone(b)
		b.ReportMetric(0, "ns/op")
	})
}

func serveShop(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, `<!doctype html><title>Orders</title><h1>Your order</h1><label>Note <input id="note"></label><p id="said"></p>`)
	for item := range itemsOnPage {
		fmt.Fprintf(w, `<p>Item %d: a linen shirt in size M <button onclick="said.textContent = 'Attached: ' + note.value">Attach to item %[1]d</button></p>`, item)
	}
}
