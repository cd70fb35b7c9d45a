//go:build linux

package load

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/hub/api"
)

var (
	tasksAtOnce = flag.Int("tasks", 200, "how many tasks BenchmarkSteps runs at once")
	stepsInTask = flag.Int("steps", 12, "how many steps each of them takes")
)

// itemsOnPage make a reading of about 5,000 characters, near the most that one holds.
const itemsOnPage = 56

// BenchmarkSteps measures the time from the end of a model's turn to the request for its next, while every task has a
// browser of its own and a panel follows them all. The tasks start within one turn of each other, or all in one moment.
func BenchmarkSteps(b *testing.B) {
	errand := program(b)
	s := script{steps: *stepsInTask, tokens: 20, turn: time.Second}
	for _, arrival := range []struct {
		name   string
		spread time.Duration
	}{{"spread", s.turn}, {"together", 0}} {
		measure := func(b *testing.B, server *process, m *model, run func(order int) error) {
			before := server.processorTime(b)
			each(b, *tasksAtOnce, *tasksAtOnce, func(i int) error {
				time.Sleep(arrival.spread * time.Duration(i) / time.Duration(*tasksAtOnce))
				return run(i)
			})
			gaps, _ := m.timed()
			require.Len(b, gaps, *tasksAtOnce*s.steps)
			b.ReportMetric(percentile(gaps, 50), "ms-p50")
			b.ReportMetric(percentile(gaps, 99), "ms-p99")
			b.ReportMetric(millis(server.processorTime(b)-before)/float64(len(gaps)), "cpu-ms/step")
			b.ReportMetric(0, "ns/op")
		}
		var requestBytes int
		b.Run(arrival.name+"/hub", func(b *testing.B) {
			m, h := startModel(b, s), startHub(b, errand, b.TempDir())
			h.useModel(b, m)
			browsers := h.pair(b, *tasksAtOnce)
			launch(b, h.process, browsers, itemsOnPage)
			p, before := h.openPanel(b), h.commits(b)
			measure(b, h.process, m, func(order int) error { return p.run(b.Context(), order, browsers[order].BrowserID, shopURL) })
			_, requestBytes = m.timed()
			b.ReportMetric(float64(requestBytes)/kib, "KiB/request")
			b.ReportMetric(float64(h.commits(b)-before)/float64(*tasksAtOnce*s.steps), "commits/step")
			b.ReportMetric(h.resident(b)/mib, "MiB")
			h.requireAllActionsDone(b)
			h.end(syscall.SIGTERM)
		})
		b.Run(arrival.name+"/floor", func(b *testing.B) {
			m, server := startModel(b, s), start(b, inRole("floor", "-tasks", fmt.Sprint(*tasksAtOnce), b.TempDir()))
			launch(b, &process{url: server.url + "/worker"}, make([]api.Paired, *tasksAtOnce), itemsOnPage)
			measure(b, server, m, func(order int) error { return runOnFloor(server, floorTask{order, s.steps, requestBytes, m.url}) })
		})
	}
}

// requireAllActionsDone looks at the latest, since a task whose actions are refused would be quick, and done all the same.
func (h hubProcess) requireAllActionsDone(tb testing.TB) {
	tb.Helper()
	actions := call[api.List[struct{ State, Text string }]](tb, h, http.MethodGet, "/activity?limit=500", nil).Items
	require.NotEmpty(tb, actions)
	for _, action := range actions {
		require.Equal(tb, "done", action.State, action.Text)
	}
}

func runOnFloor(server *process, task floorTask) error {
	body, err := json.Marshal(task)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: patience}).Post(server.url+"/tasks", "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the floor answered %s", response.Status)
	}
	return nil
}

func TestStreamedTokensAreNotCommitted(t *testing.T) {
	const tokens = 300
	goOn := make(chan struct{})
	m := startModel(t, script{tokens: tokens, afterToken: func(token int) {
		if token == 1 || token == tokens {
			select {
			case <-goOn:
			case <-t.Context().Done():
			}
		}
	}})
	h := startProbedHub(t, t.TempDir())
	h.useModel(t, m)
	browsers := h.pair(t, 1)
	launch(t, h.process, browsers, 1)
	p, ended := h.openPanel(t), make(chan error, 1)
	go func() { ended <- p.run(t.Context(), 1, browsers[0].BrowserID, shopURL) }()

	until(t, "the first token", func() bool { return p.hasDraftWith("word1") })
	before := h.commits(t)
	goOn <- struct{}{}
	until(t, "the last tokens", func() bool { return p.hasDraftWith(fmt.Sprint("word", tokens-1)) })
	streamed := h.commits(t)
	require.Less(t, streamed-before, 5, "only the hub's own upkeep may commit meanwhile")

	close(goOn) // an answer with no action behind it is followed by a side request
	require.NoError(t, <-ended)
	require.Greater(t, h.commits(t), streamed, "the whole turn is committed")
}
