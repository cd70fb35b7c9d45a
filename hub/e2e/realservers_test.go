//go:build realservers

package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/llm/llmtest"
	"errand/agent/tasks"
	"errand/config"
	"errand/hub/api"
)

// The model's weights are random and it reads a token a byte, so this shows what the servers accept, not what it solves.
func TestTheLoopOnRealServers(t *testing.T) {
	t.Parallel()
	servers := llmtest.Start(t, 6144)
	r := newRig(t, func(c *config.Config) { c.Discover = []string{servers.Ollama.URL, servers.Llama.URL} }).pair(t)
	list := r.site.page("list", shoppingList)
	backends := items[api.Backend](t, r, "/backends")
	require.Len(t, backends, 2)

	for _, backend := range backends {
		call[object](t, r, http.MethodPatch, "/backends/"+backend.ID, object{"temperature": 0, "max_reply_tokens": 200})
		settings := object{"backend_id": backend.ID, "step_limit": 1, "without_memory": true}

		t.Run(backend.Name+" has no room for a goal that seemed to fit, and nothing is done on half of it", func(t *testing.T) {
			task := r.endsWith(t, r.task(t, `Type "`+strings.Repeat("word ", 1000)+`"`, list, settings), "context_overflow")
			assert.Positive(t, task.Usage.ModelCalls)
			assert.Zero(t, task.Steps)
		})

		t.Run(backend.Name+" is found, and holds the model to the page's schema", func(t *testing.T) {
			task := r.await(t, r.task(t, "Put green tea on my list", list, settings))
			if task.Steps == 0 { // random weights may never close a string
				require.Equal(t, "truncated", task.Error.Code, task.Error.Message)
				return
			}
			turn := items[tasks.Message](t, r, "/tasks/"+task.ID+"/messages")[1]
			for _, made := range turn.Calls {
				assert.True(t, strings.HasPrefix(made.ID, "json"), "auto chose native calls")
				assert.NotEqual(t, "none", made.Name)
			}
		})
	}
}
