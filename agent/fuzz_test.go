package agent

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"errand/agent/plan"
	"errand/agent/tools"
)

func FuzzReadAction(f *testing.F) {
	for _, seed := range []string{
		`{"control": "Save [3]", "action": "click_element"}`, `{"action": "answer", "text": "Caf\u00e9 \ud83d`, "It is done.",
		"```json\n{name: 'navigate', arguments: {url: 'a.com'}}\n```", `{"tool": "x", "args": null}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		assert.True(t, utf8.ValidString(answerSoFar(reply)))
		text, calls := readAction(reply, 0)
		assert.False(t, text != "" && len(calls) > 0, "both an answer and a call")
		for _, call := range calls {
			assert.NotEmpty(t, call.Name)
			assert.Equal(t, byte('{'), call.Arguments[0], "the arguments %s are no object", call.Arguments)
		}
		assert.True(t, json.Valid([]byte(writeActions(Message{Content: text, Calls: calls}))), "the turn cannot be shown to the model again")
	})
}

func FuzzGoalAndPlan(f *testing.F) {
	for _, seed := range []string{
		`Open example.com, tick "A, B" and then press Save`, "vá para o site da Câmara", `{"summary": "Buy tea", "steps": [{"text": "Open it", "tool": "navigate"}]}`,
	} {
		f.Add(seed)
	}
	offered := tools.Browser(nil)
	f.Fuzz(func(t *testing.T, text string) {
		plan.Needed(text)
		plan.Clauses(text)
		for _, quoted := range plan.Quotes(text) {
			assert.Contains(t, text, quoted)
		}
		if to := plan.DestinationOf(text); to != nil && to.URL != "" {
			_, err := tools.WebAddress(to.URL)
			assert.NoError(t, err)
		}
		if parsed, err := plan.Parse(text, offered); err == nil {
			assert.NoError(t, parsed.Clone().Tidy(offered))
		}
	})
}
