//go:build realservers

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/llm/llmtest"
)

type promptCount struct{ all, cached int }

// countedBy has a real llama-server read a request, and returns its own count.
func countedBy(t *testing.T, serverURL string, p prompt) promptCount {
	var request object
	require.NoError(t, json.Unmarshal(p.Body, &request))
	delete(request, "stream_options")
	// One constrained token, since random weights write bytes that the server refuses to return.
	request["stream"], request["max_tokens"] = false, 1
	if len(p.Tools) == 0 {
		request["response_format"] = object{"type": "json_object"}
	}
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Post(serverURL+"/chat/completions", "application/json", bytes.NewBufferString(encode(request)))
	require.NoError(t, err)
	defer response.Body.Close()
	var reply struct {
		Timings struct {
			Cached   int `json:"cache_n"`
			Computed int `json:"prompt_n"`
		}
	}
	require.NoError(t, json.NewDecoder(response.Body).Decode(&reply))
	require.Positive(t, reply.Timings.Computed, response.Status)
	return promptCount{reply.Timings.Cached + reply.Timings.Computed, reply.Timings.Cached}
}

// The steps are scripted, and llama-server reads every request, side requests too. Under .ci/real-model it is that
// command's server, with real weights and a template that takes tools.
func TestPromptCache(t *testing.T) {
	t.Parallel()
	serverURL, modes := os.Getenv("ERRAND_MODEL_URL"), []string{"json", "native"}
	if serverURL == "" {
		serverURL, modes = llmtest.Start(t, 32768).Llama.URL, modes[:1]
	}
	r := newRig(t).pair(t)
	var addresses []string
	var steps []any
	for i := range 4 {
		addresses = append(addresses, r.site.page(fmt.Sprint("shop", i), shoppingList+filler(i, 45)))
		steps = append(steps, step{Tool: "navigate", Args: object{"url": addresses[i]}}, fillTea, addIt)
	}
	run := func(t *testing.T, mode string, contextTokens int) (counts []promptCount, m *model) {
		var mu sync.Mutex
		replies := inTurn(steps[1:11]...)
		m = r.backend(t, func(p prompt) any {
			mu.Lock()
			defer mu.Unlock()
			counts = append(counts, countedBy(t, serverURL, p))
			return replies(p)
		}, object{"tool_mode": mode, "context_tokens": contextTokens})
		m.answerSideRequests(func(p prompt) any {
			countedBy(t, serverURL, p)
			return "A shop."
		})
		id := r.task(t, "Put green tea on each list", addresses[0])
		require.Eventually(t, func() bool {
			turns, _ := m.requests()
			return len(turns) > 10
		}, 9*time.Minute, 50*time.Millisecond, "the last turn, which real weights are slow to reach")
		r.finish(t, id)
		mu.Lock()
		defer mu.Unlock()
		require.Len(t, counts, 11)
		t.Logf("prompt tokens and cached tokens by turn: %v", counts)
		return counts, m
	}

	for _, mode := range modes {
		t.Run("at 16,384 most of a ten-step task is cached in "+mode+" mode", func(t *testing.T) {
			counts, _ := run(t, mode, 16384)
			var sum promptCount
			for _, count := range counts[1:] {
				sum.all, sum.cached = sum.all+count.all, sum.cached+count.cached
			}
			t.Logf("cached: %d of %d", sum.cached, sum.all)
			assert.GreaterOrEqual(t, sum.cached*100/sum.all, 80)
		})

		t.Run("at 4,096 the fixed prefix is computed once in "+mode+" mode", func(t *testing.T) {
			counts, m := run(t, mode, 4096)
			require.Contains(t, m.lastTurn().text(), "Done so far", "the history was never cut")
			var bare object
			require.NoError(t, json.Unmarshal(m.lastTurn().Body, &bare))
			turns, _ := m.requests()
			bare["messages"] = append(bare["messages"].([]any)[:len(turns[0].Messages)-1], object{"role": "user", "content": ""})
			prefix := countedBy(t, serverURL, prompt{Body: []byte(encode(bare)), Tools: turns[0].Tools}).all
			t.Logf("the fixed prefix, with an empty turn after it: %d", prefix)
			for _, count := range counts[1:] {
				assert.GreaterOrEqual(t, count.cached, prefix-16, "an empty turn's markup is under 16 tokens")
			}
		})
	}
}
