//go:build realservers

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/llm/llmtest"
)

type promptCount struct{ all, cached int }

// countedBy has a real llama-server read a request's prompt, and returns its own count. It takes the two steps of a
// chat request apart, because the server refuses to give a chat reply that random weights wrote.
func countedBy(t *testing.T, serverURL string, request []byte) promptCount {
	post := func(path string, body []byte, reply any) {
		client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
		response, err := client.Post(strings.TrimSuffix(serverURL, "/v1")+path, "application/json", bytes.NewReader(body))
		if assert.NoError(t, err) {
			defer response.Body.Close()
			assert.Equal(t, http.StatusOK, response.StatusCode, path)
			assert.NoError(t, json.NewDecoder(response.Body).Decode(reply))
		}
	}
	var templated struct{ Prompt string }
	post("/apply-template", request, &templated)
	var reply struct {
		Timings struct {
			Cached   int `json:"cache_n"`
			Computed int `json:"prompt_n"`
		}
	}
	post("/completion", []byte(encode(object{"prompt": templated.Prompt, "n_predict": 1, "grammar": `root ::= "aa"`})), &reply)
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
			counts = append(counts, countedBy(t, serverURL, p.Body))
			return replies(p)
		}, object{"tool_mode": mode, "context_tokens": contextTokens})
		m.answerSideRequests(func(p prompt) any {
			countedBy(t, serverURL, p.Body)
			return "A shop."
		})
		id := r.task(t, "Put green tea on each list, and sum up the shops", addresses[0], object{"without_memory": true})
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
			require.Positive(t, sum.all)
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
			prefix := countedBy(t, serverURL, []byte(encode(bare))).all
			t.Logf("the fixed prefix, with an empty turn after it: %d", prefix)
			for _, count := range counts[1:] {
				assert.GreaterOrEqual(t, count.cached, prefix-16, "an empty turn's markup is under 16 tokens")
			}
		})
	}
}
