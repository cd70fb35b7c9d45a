package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

func TestTheTextsOfAnUnfinishedTaskGetTheirTypes(t *testing.T) {
	const reading = "Shop (https://shop.test/) part 1 of 2\n# Teas\n[3] button \"Add\""
	s := upgraded(t, func(insert func(string, columns)) {
		for id, status := range map[string]string{"stopped": "stopped", "finished": "done"} {
			insert("conversations", columns{"id": id})
			insert("tasks", columns{"id": id, "conversation_id": id, "thread_id": id, "status": status})
			insert("messages", columns{
				"id": id + ".0", "task_id": id, "thread_id": id, "role": "user",
				"content": reading + "\nNamed in the task: Add [3]", "outcome": `{"navigated":true}`,
			})
			insert("messages", columns{
				"id": id + ".1", "task_id": id, "thread_id": id, "role": "tool", "position": 1,
				"content": "The user says: Sencha", "outcome": `{"tool":"ask_user","trusted":true}`,
			})
			insert("files", columns{"id": id, "kind": "table", "data": []byte(`{"columns":["Tea"]}`)})
			insert("actions", columns{"id": id, "task_id": id, "text": reading, "files": `[{"id":"` + id + `"}]`})
		}
	})
	lines := browser.Lines{{Text: "Teas", Heading: 1}, {Text: "Add", Refs: []int{3}}}

	messages, err := s.Messages(t.Context(), "ada", "stopped")
	require.NoError(t, err)
	look := messages[0].Outcome
	assert.True(t, look.Navigated)
	assert.Equal(t, 2, look.Parts)
	assert.Equal(t, lines, look.Lines)
	assert.Equal(t, []browser.Control{{Ref: 3, Role: "button", Name: "Add"}}, look.Controls)
	assert.Equal(t, "Sencha", messages[1].Outcome.Said)

	action, err := s.FindAction(t.Context(), "ada", "stopped")
	require.NoError(t, err)
	assert.Equal(t, lines, action.Lines)
	assert.Equal(t, []string{"Tea"}, action.Columns)

	action, err = s.FindAction(t.Context(), "ada", "finished")
	require.NoError(t, err)
	assert.Empty(t, action.Lines)
}
