package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/config"
	"errand/hub/api"
)

var tunnelOffline = refusal(http.StatusNotFound, "offline", "Ngrok-Error-Code", "ERR_NGROK_3200")

func always(reply any) script { return func(prompt) any { return reply } }

func TestBackendFaults(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList)

	t.Run("a failure that may pass is retried, not before Retry-After", func(t *testing.T) {
		times := make(chan time.Time, 2)
		replies := inTurn(refusal(http.StatusTooManyRequests, `{"error": {"message": "slow down"}}`, "Retry-After", "2"))
		r.backend(t, func(p prompt) any {
			times <- time.Now()
			return replies(p)
		})
		assert.Equal(t, 2, r.finish(t, r.task(t, "What is this?", list)).Usage.ModelCalls)
		first := <-times
		assert.GreaterOrEqual(t, (<-times).Sub(first), 2*time.Second)
	})

	t.Run("a lasting failure ends the task with its code, and no other backend is asked", func(t *testing.T) {
		other := r.backend(t, inTurn())
		r.backend(t, always(refusal(http.StatusUnauthorized, `{"error": {"message": "bad key"}}`)))
		assert.Equal(t, 1, r.endsWith(t, r.task(t, "What is this?", list), "auth").Usage.ModelCalls)
		turns, sides := other.requests()
		assert.Empty(t, append(turns, sides...))
	})

	t.Run("a dead tunnel is waited out until the new address is pasted", func(t *testing.T) {
		dead := r.backend(t, inTurn(fillTea, tunnelOffline, tunnelOffline, tunnelOffline, tunnelOffline, tunnelOffline), object{"api_key": "lasting-key"})
		id := r.task(t, "Put green tea on my list", list)
		assert.NotEmpty(t, r.await(t, id, tasks.WaitingBackend).WaitingFor)
		backends := items[api.Backend](t, r, "/backends")
		assert.Equal(t, "down", backends[len(backends)-1].Health.State)

		revived := newModel(t, inTurn(addIt))
		pasted := " " + strings.TrimPrefix(revived.server.URL, "http://") + "/v1/chat/completions "
		call[object](t, r, http.MethodPatch, "/backends/"+dead.id, object{"url": pasted})
		r.finish(t, id)
		r.site.expectHits(t, "green tea")
		assert.Equal(t, "lasting-key", revived.lastTurn().Key)
	})

	t.Run("fallbacks are tried in the user's order", func(t *testing.T) {
		last := r.backend(t, always("From the last."))
		second := r.backend(t, inTurn(fillTea, "From the second."))
		first := r.backend(t, always(refusal(http.StatusUnauthorized, `{"error": {"message": "bad key"}}`)))
		own := r.backend(t, always(tunnelOffline))
		call[object](t, r, http.MethodPatch, "/settings", object{"fallback_backend_ids": []string{first.id, second.id, last.id}})
		defer call[object](t, r, http.MethodPatch, "/settings", object{"fallback_backend_ids": []string{}})
		assert.Equal(t, "From the second.", r.finish(t, r.task(t, "Type green tea", list)).Answer)
		turns, _ := own.requests()
		assert.Len(t, turns, 2, "one retry, and none once a fallback works")
	})

	t.Run("an overflow makes the prompt smaller", func(t *testing.T) {
		long := r.site.page("long", strings.Repeat("<p>The quick brown fox jumps over the lazy dog again and again.</p>", 400))
		replies := inTurn(step{Tool: "read_page", Args: object{"part": 2}}, step{Tool: "read_page", Args: object{"part": 3}})
		model := r.backend(t, func(p prompt) any {
			if p.size() > 4*3000 {
				return refusal(http.StatusBadRequest, fmt.Sprintf(
					`{"error": {"type": "exceed_context_size_error", "message": "too long", "n_prompt_tokens": %d, "n_ctx": 3600}}`, p.size()/4))
			}
			return replies(p)
		})
		r.finish(t, r.task(t, "What is this page about?", long))
		turns, _ := model.requests()
		assert.Greater(t, len(turns), 3, "the backend never refused")
	})

	t.Run("a goal that cannot fit is refused rather than cut", func(t *testing.T) {
		model := r.backend(t, inTurn(), object{"context_tokens": 4096})
		r.endsWith(t, r.task(t, `Type "`+strings.Repeat("word ", 4000)+`"`, list), "context_overflow")
		turns, _ := model.requests()
		assert.Empty(t, turns)
	})

	t.Run("auto turns to json mode when tools are refused", func(t *testing.T) {
		replies := inTurn(fillTea, addIt)
		r.backend(t, func(p prompt) any {
			if len(p.Tools) > 0 {
				return refusal(http.StatusBadRequest, `{"error": {"message": "tiny does not support tools"}}`)
			}
			return replies(p)
		}, object{"tool_mode": "auto"})
		r.finish(t, r.task(t, "Put green tea on my list", list))
		r.site.expectHits(t, "green tea")
	})

	t.Run("a price gives a cost", func(t *testing.T) {
		r.backend(t, always(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			streamDelta(w, object{"content": "Hello."}, "")
			fmt.Fprint(w, `data: {"choices": [{"delta": {}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 900, "completion_tokens": 3, "cost": 0.25}}`+"\n\n")
		})))
		usage := r.finish(t, r.task(t, "What is this?", list)).Usage
		assert.Equal(t, tasks.Usage{ModelCalls: 1, PromptTokens: 900, CompletionTokens: 3, CostUSD: 0.25, ModelMillis: usage.ModelMillis}, usage)
	})
}

func TestWaitsHaveDeadlines(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(c *config.Config) { c.Patience = 500 * time.Millisecond }).pair(t)
	list := r.site.page("list", shoppingList)

	r.backend(t, always(tunnelOffline))
	r.endsWith(t, r.task(t, "What is this?", list), "tunnel_offline")

	r.backend(t, always(step{Tool: "ask_user", Args: object{"question": "Which?"}}))
	r.endsWith(t, r.task(t, "Pick one", list), tasks.CodeNoAnswer)

	r.chromium.Close()
	require.Contains(t, r.endsWith(t, r.task(t, "Pick one", list), tasks.CodeBrowserOffline).Error.Message, "offline")
}
