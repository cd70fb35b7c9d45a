package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/hub/api"
)

func TestATestProbesTheModel(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	m := r.backend(t, func(prompt) any { return step{Tool: "navigate"} }, object{"tool_mode": "auto", "context_tokens": 0})
	m.answerSideRequests(func(prompt) any { return `{"ref": 1, "do": "click"}` })
	test := func(trial object) api.Diagnosis {
		return call[api.Diagnosis](t, r, http.MethodPost, "/backends/test", trial)
	}
	edit := func(fields object) api.Backend {
		return call[api.Backend](t, r, http.MethodPatch, "/backends/"+m.id, fields)
	}

	test(object{"id": m.id, "model": "another"})
	assert.Nil(t, edit(object{}).Probe, "the trial was of another model")

	found := test(object{"id": m.id})
	require.True(t, found.OK, found.Cause)
	assert.Equal(t, "json", found.ToolMode)
	assert.True(t, found.Hints)
	assert.False(t, found.Thinking)
	assert.Equal(t, 4096, found.AssumedContext)

	r.restart(t)
	kept := edit(object{"thinking": "on", "hints": "off", "context_tokens": 9000})
	require.NotNil(t, kept.Probe)
	assert.Equal(t, "scripted", kept.Probe.Model)
	found = test(object{"id": m.id})
	assert.True(t, found.Thinking)
	assert.False(t, found.Hints)
	assert.Zero(t, found.AssumedContext)

	assert.Nil(t, edit(object{"model": "another"}).Probe)
}
