package loop_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/tasks"
)

// taught returns a workflow that puts tea on the list, and has the site answer its next run as given.
func taught(r *Rig, answer Post) string {
	r.Model.Plays(fillTea, addIt)
	id := r.Done(r.Goal(tea, list(r))).WorkflowID
	list(r, answer)
	return id
}

func TestWhatAWorkflowSent(t *testing.T) {
	run := func(id string) Call { return Call{Tool: "replay_workflow", Args: args{"name": id}} }

	for name, again := range map[string]func(id string) Call{"as a workflow": run, "by hand": func(string) Call { return enterTea }} {
		scene(t, "and left open is the goal's too, and is not sent again "+name, func(t *testing.T, r *Rig) {
			saved := taught(r, Post{Status: 502})
			r.Model.Plays(run(saved), again(saved))
			id := r.Goal(tea, shop)
			warned(t, r, id, ask.Refused)
			assert.Equal(t, "Add to list", r.Fails(id, tasks.CodeUnconfirmed).Unconfirmed.Target)
			assert.Equal(t, twice, r.Browser.Posted(), "once in the teaching")
		})
	}

	scene(t, "and the site refused cuts the goal short", func(t *testing.T, r *Rig) {
		r.Model.Plays(run(taught(r, Post{Status: 403})))
		cutShort(t, r, r.Goal(tea, shop), "403")
	})

	scene(t, "and left open is not sent by a typed go on", func(t *testing.T, r *Rig) {
		ran := r.Fails(r.Replay(taught(r, Post{Status: 502}), nil), tasks.CodeUnconfirmed)
		r.Model.Plays(enterTea)
		warned(t, r, r.Goal("go on", shop, after(ran)), ask.Refused)
	})
}

func TestReloadingTheAnswerToAnOpenFormAsks(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
			result := run()
			if command.Op.Click != nil {
				result.Receipt.Requests[0].Form = true
			}
			return result, nil
		})
		r.Model.Plays(addIt, goTo("reload"))
		warned(t, r, r.Goal(tea, list(r, Post{Status: 500})), ask.Refused)
	})
}
