//go:build linux

package load

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/hub/api"
)

var (
	longHistory = flag.Int("history", 100_000, "how many tasks the longer history of BenchmarkHistory has")
	histories   = flag.String("histories", "", "a folder in which BenchmarkHistory keeps its data for later runs on the same day")
)

// views are what the side panel and the admin page list. {task} and {conversation} lie in the middle of the history.
var views = []string{
	"/conversations", "/conversations?before={task}", "/conversations/{conversation}",
	"/tasks", "/tasks?before={task}", "/tasks/{task}/messages", "/tasks/{task}/trace", "/usage",
	"/activity", "/activity?before={task}.look0", "/activity?task_id={task}",
	"/activity?site=shop7.test", "/activity?tool=click_element", "/activity?state=failed", "/activity/filters",
	"/workflows", "/workflows?kind=draft", "/workflows?kind=kept", "/workflows/{task}/runs", "/auto-runs",
	"/memories", "/memories?type=preference", "/memories?site=shop7.test", "/memories?site=unvisited.test", "/memory/sites",
	"/memories?q=order+1000007", "/conversations?q=order", "/conversations?q=1000007",
	"/approvals", "/browsers", "/schedules", "/files", "/grants",
}

// BenchmarkHistory compares a hub's start and its list views at two lengths of history. The two hubs take turns.
func BenchmarkHistory(b *testing.B) {
	const starts, looks = 7, 21
	errand, sizes := program(b), []int{*longHistory / 10, *longHistory}
	dirs := []string{history(b, errand, sizes[0]), history(b, errand, sizes[1])}
	compare := func(what string, rounds int, measure func(side int) time.Duration) {
		var times [2][]time.Duration
		for began := time.Now(); len(times[0]) < rounds && (len(times[0]) < 3 || time.Since(began) < 5*time.Second); {
			for side := range times {
				times[side] = append(times[side], measure(side))
			}
		}
		short, long := percentile(times[0], 50), percentile(times[1], 50)
		fmt.Printf("%-48s %9.2f %9.2f %6.2f\n", what, short, long, long/short)
	}
	fmt.Printf("%-48s %9d %9d %6s\n", "Median ms, with so many tasks", sizes[0], sizes[1], "ratio")
	compare("start-up", starts, func(side int) time.Duration {
		h := startHub(b, errand, dirs[side])
		defer h.end(syscall.SIGTERM)
		return h.ready
	})

	var hubs [2]hubProcess
	var middles [2]*strings.Replacer
	for side, size := range sizes {
		hubs[side] = startHub(b, errand, dirs[side])
		defer hubs[side].end(syscall.SIGTERM)
		hubs[side].awaitMemoryIndex(b)
		middle := call[api.List[tasks.Task]](b, hubs[side], http.MethodGet, fmt.Sprintf("/tasks?limit=1&before=%08x", size/2), nil).Items[0]
		middles[side] = strings.NewReplacer("{task}", middle.ID, "{conversation}", middle.ConversationID)
	}
	for _, view := range views {
		compare(view, looks, func(side int) time.Duration {
			var body []byte
			began := time.Now()
			require.NoError(b, hubs[side].client.Do(b.Context(), http.MethodGet, middles[side].Replace(view), nil, &body), view)
			return time.Since(began)
		})
	}
	var tasks [2]func() error
	for side, h := range hubs {
		h.useModel(b, startModel(b, script{steps: actionsInTask - 1, tokens: 5}))
		browsers, p := h.pair(b, 1), h.openPanel(b)
		launch(b, h.process, browsers, 10)
		order := firstOrder // the model counts its turns by order, so each round needs a new one
		tasks[side] = func() error {
			order--
			return p.run(b.Context(), order, browsers[0].BrowserID, shopURL)
		}
	}
	compare("a whole task", looks, func(side int) time.Duration {
		began := time.Now()
		require.NoError(b, tasks[side]())
		return time.Since(began)
	})
	b.ReportMetric(hubs[0].resident(b)/mib, "MiB-short")
	b.ReportMetric(hubs[1].resident(b)/mib, "MiB-long")
	b.ReportMetric(0, "ns/op")
}

// history returns a data folder with so many tasks, which a hub has indexed and left in good order.
func history(b *testing.B, errand string, tasks int) string {
	dir := b.TempDir()
	if *histories != "" {
		dir = filepath.Join(*histories, strconv.Itoa(tasks))
	}
	stamp := filepath.Join(dir, "seeded")
	if _, err := os.Stat(stamp); err != nil {
		require.NoFileExists(b, filepath.Join(dir, "errand.db"), "remove that folder, which was left half made")
		seedHistory(b, errand, dir, tasks)
		require.NoError(b, os.WriteFile(stamp, nil, 0o600))
	}
	h := startHub(b, errand, dir)
	h.awaitMemoryIndex(b)
	h.end(syscall.SIGTERM)
	return dir
}
