package direct_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/direct"
)

func callerOf(r *Rig) func(name, arguments string) (act.Action, error) {
	caller := &direct.Caller{Actor: r.Actor, Browsers: r.Browser, Models: r.Models, Memory: r.Memory, Tools: r.Replays.Tools}
	return func(name, arguments string) (act.Action, error) {
		return caller.Call(r.T.Context(), direct.Call{OwnerID: Owner, BrowserID: BrowserID, Tool: name, Arguments: arguments})
	}
}

func TestACallIsGatedAndJournalled(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Visit(r.Browser.Serve("https://shop.test/", func(string) *Page {
			return &Page{Controls: []*Control{Button("Pay now", func(tab *Tab) { tab.Post(Post{}) })}}
		}))
		call := callerOf(r)
		read, err := call("read_page", "{}")
		require.NoError(t, err)
		assert.Equal(t, "Pay now", read.Controls[0].Name)

		paid, err := call("click_element", `{"ref": 1}`)
		require.NoError(t, err)
		assert.Equal(t, act.Blocked, paid.State)
		assert.Empty(t, r.Browser.Posted())
		assert.NotEmpty(t, r.Browser.Notices()[0].ApprovalID)
		r.Store.With(func(rows *Rows) { assert.Len(t, rows.Actions, 2) })
	})
}

func TestACallThatCannotBeMade(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		call := callerOf(r)
		_, err := call("vision_read", `{"question": "What is it?"}`)
		assert.ErrorContains(t, err, `no tool "vision_read"`)
		r.Browser.SetOnline(false)
		_, err = call("read_page", "{}")
		assert.ErrorIs(t, err, browser.ErrOffline)
	})
}

func TestACallerMakesNoPreference(t *testing.T) {
	r := New(t)
	r.Remember()
	call := callerOf(r)
	kept, err := call("remember", `{"text": "I prefer loud music"}`)
	require.NoError(t, err)
	assert.Contains(t, kept.Text, "as a note")
	found, err := call("recall", `{"query": "music"}`)
	require.NoError(t, err)
	assert.Contains(t, found.Text, "loud music")
}
