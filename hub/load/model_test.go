//go:build linux

package load

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

const modelName = "scripted"

// script is how the model answers every task.
type script struct {
	steps  int // calls before the answer, which type and click in turn
	tokens int // of text, streamed in each turn
	turn   time.Duration
	// afterToken may hold the stream up.
	afterToken func(token int)
}

// model is a scripted model server. It times its caller from the end of one turn to the whole request for the next.
type model struct {
	script
	tb  testing.TB
	url string

	mu           sync.Mutex
	orders       map[int]progress
	gaps         []time.Duration
	requestBytes int // of the requests that ended a gap
}

type progress struct {
	turns   int
	endedAt time.Time
}

func goalOf(order int) string { return fmt.Sprintf("Add my notes to order %d", order) }

var orderInGoal = regexp.MustCompile(`Task: Add my notes to order (\d+)`)

func startModel(tb testing.TB, s script) *model {
	m := &model{script: s, tb: tb, orders: map[int]progress{}}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/chat/completions", m.chat)
	routes.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"data":[{"id":%q}]}`, modelName)
	})
	server := httptest.NewServer(routes)
	tb.Cleanup(server.Close)
	m.url = server.URL + "/v1"
	return m
}

func (m *model) chat(w http.ResponseWriter, r *http.Request) {
	body := bytes.NewBuffer(make([]byte, 0, r.ContentLength+bytes.MinRead))
	_, err := body.ReadFrom(r.Body)
	arrived, goal := time.Now(), orderInGoal.FindSubmatch(body.Bytes())
	if !assert.NoError(m.tb, err) || !assert.NotNil(m.tb, goal, "the script has no answer to %.300s", body) {
		return
	}
	order, _ := strconv.Atoi(string(goal[1]))
	turn := m.begin(order, arrived, body.Len())

	w.Header().Set("Content-Type", "text/event-stream")
	for token := 1; token <= m.tokens; token++ {
		writeChunk(w, fmt.Sprintf(`{"content":"word%d "}`, token), "null")
		_ = http.NewResponseController(w).Flush() // a caller that has gone fails its task
		if m.afterToken != nil {
			m.afterToken(token)
		}
		time.Sleep(time.Until(arrived.Add(m.turn * time.Duration(token) / time.Duration(m.tokens))))
	}
	m.finish(order, turn)
	const call = `{"tool_calls":[{"index":0,"id":"call%d","type":"function","function":{"name":%q,"arguments":%q}}]}`
	switch {
	case turn == m.steps:
		writeChunk(w, fmt.Sprintf(`{"content":"Order %d has your notes."}`, order), `"stop"`)
	case turn%2 == 0:
		writeChunk(w, fmt.Sprintf(call, turn, "fill_input", fmt.Sprintf(`{"text":"Note","value":"Note %d of order %d"}`, turn, order)), `"tool_calls"`)
	default:
		writeChunk(w, fmt.Sprintf(call, turn, "click_element", fmt.Sprintf(`{"text":"Attach to item %d"}`, turn)), `"tool_calls"`)
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func writeChunk(w io.Writer, delta, finish string) {
	fmt.Fprintf(w, `data: {"id":"c","object":"chat.completion.chunk","model":%q,"choices":[{"index":0,"delta":%s,"finish_reason":%s}]}`+"\n\n",
		modelName, delta, finish)
}

func (m *model) begin(order int, arrived time.Time, size int) (turn int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.orders[order]
	if before.turns > 0 {
		m.gaps, m.requestBytes = append(m.gaps, arrived.Sub(before.endedAt)), m.requestBytes+size
	}
	return before.turns
}

func (m *model) finish(order, turn int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.orders[order] = progress{turn + 1, time.Now()}
}

// timed returns the time of each step between two turns, and the mean size of a request.
func (m *model) timed() (gaps []time.Duration, requestBytes int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.gaps), m.requestBytes / max(len(m.gaps), 1)
}
