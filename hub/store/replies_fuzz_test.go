package store

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
)

// parrot is a browser that gives one result to every command.
type parrot []byte

func (p parrot) Send(context.Context, string, browser.Command) (result browser.Result, err error) {
	return result, json.Unmarshal(p, &result)
}

// Whatever a browser replies, the gate and the tools bring the action to an end that can be stored.
func FuzzReply(f *testing.F) {
	calls := [][2]string{
		{"click_element", `{"ref": 1}`}, {"fill_input", `{"ref": 1, "value": "tea", "submit": true}`}, {"press_key", `{"key": "Enter"}`},
		{"select_option", `{"ref": 1, "option": "a"}`}, {"navigate", `{"url": "a.test"}`}, {"handle_dialog", `{"accept": true}`},
		{"close_tab", `{}`}, {"list_tabs", `{}`}, {"read_page", `{}`}, {"extract_data", `{}`}, {"take_screenshot", `{}`},
	}
	for i := range calls {
		f.Add(uint8(i), []byte(`{"ok":true,"text":"Tab 1: \"A\" http://a.test/","page":{"url":"http://a.test/"},"inspection":{"dialog":"Sure?"},`+
			`"elements":[{"ref":1,"role":"button","name":"Pay","setting":{"submits":true,"field":{},"form":{"fields":[{"name":"card"}]}}}]}`))
		f.Add(uint8(i), []byte(`{"ok":true,"redirect":"http://b.test/","table":{"rows":[null]},"image":{},"file":{}}`))
	}
	s, err := Open(f.Context(), f.TempDir())
	require.NoError(f, err)
	defer s.Close()
	require.NoError(f, s.writer.Exec("PRAGMA synchronous = OFF").Error)
	hub, err := s.EnsureHub(f.Context())
	require.NoError(f, err)
	judge := &gate.Gate{Store: s, Approvals: &ask.Approvals{Store: s, Patience: time.Nanosecond}, IsHub: func(string, string, int) bool { return false }}
	session := act.Session{OwnerID: hub.OwnerID, MaxChars: browser.MaxReadingChars, Waiting: func(context.Context, *ask.Approval) error { return nil }}

	f.Fuzz(func(t *testing.T, pick uint8, reply []byte) {
		if json.Unmarshal(reply, new(browser.Result)) != nil {
			return // the socket is closed on it
		}
		call := calls[int(pick)%len(calls)]
		tool, _ := tools.Browser(s).Find(call[0])
		actor := &act.Actor{Journal: s, Gate: judge, Browsers: parrot(reply)}
		action, err := actor.Do(t.Context(), session, act.Request{ID: act.NewID(), Tool: tool, Arguments: call[1], Mode: gate.Autonomous})
		require.NoError(t, err)
		assert.NotEqual(t, act.Running, action.State)
	})
}
