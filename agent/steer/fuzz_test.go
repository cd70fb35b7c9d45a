package steer

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"errand/agent/tasks"
)

func FuzzReadAction(f *testing.F) {
	for _, seed := range []string{
		`{"control": "Save [3]", "action": "click_element"}`, `{"action": "answer", "text": "Caf\u00e9 \ud83d`, "It is done.",
		"```json\n{name: 'navigate', arguments: {url: 'a.com'}}\n```", `{"tool": "x", "args": null}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		assert.True(t, utf8.ValidString(AnswerSoFar(reply)))
		text, calls := ReadAction(reply, 0)
		assert.False(t, text != "" && len(calls) > 0, "both an answer and a call")
		for _, call := range calls {
			assert.NotEmpty(t, call.Name)
			assert.Equal(t, byte('{'), call.Arguments[0], "the arguments %s are no object", call.Arguments)
		}
		assert.True(t, json.Valid([]byte(WriteActions(tasks.Message{Content: text, Calls: calls}))), "the turn cannot be shown to the model again")
	})
}
