package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/agent/workflow"
)

func fills(name, value string) step {
	return step{Tool: "fill_input", On: name, Args: object{"value": value}}
}

func clicks(name string) step { return step{Tool: "click_element", On: name} }

// teach has a scripted model do a task, approves what that asks, and returns the draft that it left and the model.
// A reply may be a script, which sees the prompt.
func (r *rig) teach(t *testing.T, goal, startURL string, replies ...any) (workflow.Workflow, *model) {
	t.Helper()
	next := inTurn(replies...)
	teacher := r.backend(t, func(p prompt) any {
		reply := next(p)
		if looks, is := reply.(script); is {
			return looks(p)
		}
		return reply
	})
	task := r.finishApproving(t, r.task(t, goal, startURL))
	require.NotEmpty(t, task.WorkflowID, "the task left no workflow")
	return r.workflow(t, task.WorkflowID), teacher
}

func (r *rig) finishApproving(t *testing.T, id string) tasks.Task {
	t.Helper()
	for r.await(t, id, tasks.Done, tasks.WaitingUser).Status != tasks.Done {
		for _, pending := range items[object](t, r, "/approvals") {
			call[object](t, r, http.MethodPost, "/approvals/"+pending["id"].(string), object{"approve": true})
		}
	}
	return r.finish(t, id)
}

func (r *rig) workflow(t *testing.T, id string) workflow.Workflow {
	t.Helper()
	return call[workflow.Workflow](t, r, http.MethodGet, "/workflows/"+id, nil)
}

func (r *rig) revise(t *testing.T, saved workflow.Workflow) workflow.Workflow {
	t.Helper()
	return call[workflow.Workflow](t, r, http.MethodPatch, "/workflows/"+saved.ID, object{"definition": saved.Definition})
}

func (r *rig) startReplay(t *testing.T, id string, params workflow.Values) string {
	t.Helper()
	body := object{"browser_id": r.browserID, "mode": "autonomous"}
	if params != nil {
		body["params"] = params
	}
	return call[tasks.Task](t, r, http.MethodPost, "/workflows/"+id+"/runs", body).ID
}

// replayFree runs a workflow, which must succeed without a model.
func (r *rig) replayFree(t *testing.T, id string, params workflow.Values) {
	t.Helper()
	task := r.finish(t, r.startReplay(t, id, params))
	require.Zero(t, task.Usage.ModelCalls)
}

func (r *rig) removeBackends(t *testing.T) {
	t.Helper()
	for _, backend := range items[object](t, r, "/backends") {
		require.NoError(t, r.client.Do(t.Context(), http.MethodDelete, "/backends/"+backend["id"].(string), nil, nil))
	}
}

func inWords(steps []workflow.Step) (words []string) {
	for _, step := range steps {
		words = append(words, step.String())
	}
	return words
}
