package workflow_test

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/workflow"
	"errand/internal/failure"
)

func TestAFindSaysThatAListWasNotSearchedToItsEnd(t *testing.T) {
	const warning = "A list that draws only a part at a time could not be searched to its end, so there may be more."
	engine, err := os.ReadFile("../../extension/src/engine/read/read-page.ts")
	require.NoError(t, err)
	require.Contains(t, string(engine), warning, "the hub knows the extension's sentence by its words")

	for _, words := range []string{"Sencha", "Coffee"} {
		Run(t, func(t *testing.T, r *Rig) {
			r.Browser.Serve(office+"/", func(string) *Page { return &Page{Text: []string{"Sencha 6.50"}} })
			r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
				result := run()
				if command.Op.Find != nil {
					result.Text = warning + "\n" + result.Text
				}
				return result, nil
			})
			saved := r.Keep("Look", workflow.Definition{StartURL: office + "/", Steps: []workflow.Step{{Do: workflow.Find, Value: words}}})
			task := r.Done(r.Replay(saved.ID, nil))

			told := failure.Language{"failure.replay_unsearched": "Pas tout."}.Say(failure.Text(task.Answer, task.Phrases))
			assert.Contains(t, told, "Pas tout.", words)
			assert.NotContains(t, told, warning)
		})
	}
}
