package act_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/tools"
)

func TestAPagesTextNamesNoSecretAfterAnApprovalEither(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Store.AddSecret("wiki", "wiki.test", "plum-stone-42")
		send := func(tab *Tab) { tab.Post(Post{Data: tab.Value("New password")}) }
		r.Browser.Visit(r.Browser.Serve("https://wiki.test", func(string) *Page {
			return &Page{Controls: []*Control{Password("New password"), Button("Save", send)}}
		}))
		approve := func(ctx context.Context, pending *ask.Approval) error {
			if pending == nil {
				return nil
			}
			pending.State = ask.Approved
			_, err := r.Approvals.Settle(ctx, *pending)
			return err
		}
		fill, _ := r.Replays.Tools.Find(tools.Fill)
		action, err := r.Actor.Do(t.Context(), act.Session{OwnerID: Owner, BrowserID: BrowserID, MaxChars: 1000, Waiting: approve}, act.Request{
			ID: "fill", Tool: fill, Arguments: `{"text": "New password", "value": "{{wiki}}", "submit": true}`,
			Mode: gate.Supervised, Verbatim: true,
		})
		require.NoError(t, err)
		require.Equal(t, act.Done, action.State, action.Text)
		r.Store.With(func(rows *Rows) { assert.Len(t, rows.Approvals, 1) })
		assert.Equal(t, []string{"{{wiki}}"}, r.Browser.Posted())
	})
}
