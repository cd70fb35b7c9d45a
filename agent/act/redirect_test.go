package act_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
)

func TestARedirectThatWasHeldBackIsJudged(t *testing.T) {
	for to, want := range map[string]act.State{
		"https://other.test/": act.Done, "https://social.test/": act.Blocked, "https://shop.test/": act.Failed, // for ever
	} {
		Run(t, func(t *testing.T, r *Rig) {
			r.Store.With(func(rows *Rows) { rows.Rules.Block = []string{"social.test"} })
			r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
				if command.Op.Navigate != nil && command.Op.Navigate.URL == "https://shop.test/" {
					return browser.Result{OK: true, Redirect: to}, nil
				}
				return run(), nil
			})
			navigate, _ := r.Replays.Tools.Find(tools.Navigate)
			request := act.Request{ID: "visit", Tool: navigate, Arguments: `{"url": "https://shop.test/"}`, Mode: gate.Autonomous}
			action, err := r.Actor.Do(t.Context(), act.Session{OwnerID: Owner, BrowserID: BrowserID, MaxChars: 1000}, request)
			require.NoError(t, err)
			assert.Equal(t, want, action.State, to)
			assert.Equal(t, want == act.Done, action.Why() == nil, to)
		})
	}
}
