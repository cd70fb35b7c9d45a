package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/tasks"
	"errand/hub/api"
)

var tunnelOffline = refusal(http.StatusNotFound, "offline", "Ngrok-Error-Code", "ERR_NGROK_3200")

func always(reply any) script { return func(prompt) any { return reply } }

func TestBackendFaults(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList)

	t.Run("a dead tunnel is waited out until the new address is pasted", func(t *testing.T) {
		dead := r.backend(t, inTurn(fillTea, tunnelOffline, tunnelOffline, tunnelOffline, tunnelOffline, tunnelOffline), object{"api_key": "lasting-key"})
		id := r.task(t, "Put green tea on my list", list)
		assert.NotEmpty(t, r.await(t, id, tasks.WaitingBackend).WaitingFor)
		backends := items[api.Backend](t, r, "/backends")
		assert.Equal(t, "down", backends[len(backends)-1].Health.State)

		call[object](t, r, http.MethodPatch, "/backends/"+dead.id, object{"url": list})
		until(t, "the wrong address to be named", func() bool {
			return strings.Contains(r.await(t, id, tasks.WaitingBackend).WaitingFor, "is not a model's API")
		})

		revived := newModel(t, inTurn(addIt))
		pasted := " " + strings.TrimPrefix(revived.server.URL, "http://") + "/v1/chat/completions "
		call[object](t, r, http.MethodPatch, "/backends/"+dead.id, object{"url": pasted})
		r.finish(t, id)
		r.site.expectHits(t, "green tea")
		assert.Equal(t, "lasting-key", revived.lastTurn().Key)
	})

	t.Run("a task whose backend was removed goes on only with one that the user names", func(t *testing.T) {
		usual := r.backend(t, inTurn("From the default."))
		chosen := newModel(t, always(tunnelOffline))
		chosenID := r.admin().create(t, "/backends", object{"name": "private", "url": chosen.server.URL, "model": "scripted", "tool_mode": "native"})
		id := r.task(t, "What is on my list?", list, object{"backend_id": chosenID})
		r.await(t, id, tasks.WaitingBackend)
		r.admin().expect(t, http.StatusNoContent, http.MethodDelete, "/backends/"+chosenID, nil)
		assert.Equal(t, tasks.CodeNoBackend, r.await(t, id, tasks.Failed).Error.Code)
		r.admin().expect(t, http.StatusConflict, http.MethodPost, "/tasks/"+id+"/continue", nil)
		next := call[tasks.Task](t, r, http.MethodPost, "/tasks/"+id+"/continue", object{"backend_id": usual.id})
		assert.Equal(t, "From the default.", r.finish(t, next.ID).Answer)
	})
}
