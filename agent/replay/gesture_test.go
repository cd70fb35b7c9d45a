package replay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/browser"
)

func TestAGestureIsReplayedAsItWasMade(t *testing.T) {
	for _, made := range []browser.Gesture{{Button: "left", Count: 2}, {Button: "right", Count: 1}, {Button: "middle", Count: 1}} {
		Run(t, func(t *testing.T, r *Rig) {
			click := Click("Add guest")
			click.Args = map[string]any{"button": made.Button, "count": made.Count}
			r.Model.Plays(Fill("Name", "Ada"), click)
			taught := r.Done(r.Goal("Add Ada as a guest", guestForm(r, Post{Then: saved})))

			r.Done(r.Replay(taught.WorkflowID, nil))

			var sent []browser.Gesture
			for _, command := range r.Browser.Commands() {
				assert.Nil(t, command.Op.Click)
				if op := command.Op.Gesture; op != nil {
					sent = append(sent, browser.Gesture{Button: op.Button, Count: op.Count})
				}
			}
			assert.Equal(t, []browser.Gesture{made, made}, sent)
		})
	}
}
