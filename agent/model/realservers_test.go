//go:build realservers

package model_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/llm"
	"errand/agent/llm/llmtest"
	"errand/agent/model"
	"errand/agent/tasks"
)

func TestAServerThatThinksByDefault(t *testing.T) {
	server := llmtest.Start(t, 4096).StartThinker(t, 4096)
	client, store := llm.NewClient(), NewStore()
	t.Cleanup(client.Close)
	request := model.Question("Click")
	request.Schema = json.RawMessage(`{"type":"object","properties":{"ref":{"enum":[4,7]}},"required":["ref"],"additionalProperties":false}`)
	backend := tasks.NewBackend()
	backend.ID, backend.URL, backend.Model = BackendID, server.URL, server.Model
	backend.Temperature, backend.MaxReplyTokens = 0, 100

	t.Run("spends the whole reply on it, if it is not told", func(t *testing.T) {
		_, err := client.Chat(t.Context(), backend.Endpoint(), request)
		var fault *llm.Error
		require.ErrorAs(t, err, &fault)
		assert.True(t, fault.InThought, fault)
	})

	for setting, requests := range map[tasks.Switch]int{tasks.Auto: 1, tasks.On: 2} {
		t.Run("answers with thinking set to "+string(setting), func(t *testing.T) {
			backend.Thinking = setting
			store.With(func(rows *Rows) { rows.Backends[0] = backend })
			var usage tasks.Usage
			m, err := model.NewPool(store, client).Load(t.Context(), model.User{Usage: &usage}, BackendID, "")
			require.NoError(t, err)
			reply, err := m.Chat(t.Context(), request)
			require.NoError(t, err)
			assert.Regexp(t, `^\{\s*"ref"\s*:\s*[47]\s*\}$`, reply.Text)
			assert.Empty(t, reply.Thinking)
			assert.Equal(t, requests, usage.ModelCalls)
		})
	}
}
