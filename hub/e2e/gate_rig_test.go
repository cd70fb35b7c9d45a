package e2e

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/evidence"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tasks"
	"errand/hub/api"
)

var supervised = object{"mode": "supervised"}

// on moves an address of the rig's site to another host. The test browser sends every name below .test to loopback.
func on(host, address string) string { return strings.Replace(address, "127.0.0.1", host, 1) }

func visit(address string) step { return step{Tool: "navigate", Args: object{"url": address}} }

func clickOn(name string) step { return step{Tool: "click_element", On: name} }

func typeIn(name, value string) step {
	return step{Tool: "fill_input", On: name, Args: object{"value": value}}
}

func enterIn(name, value string) step {
	return step{Tool: "fill_input", On: name, Args: object{"value": value, "submit": true}}
}

// asked returns the approval that a task waits for, which must be for these concerns.
func (r *rig) asked(t *testing.T, taskID string, concerns ...risk.Concern) ask.Approval {
	t.Helper()
	var pending ask.Approval
	until(t, "an approval", func() bool {
		if taskID != "" {
			task := call[tasks.Task](t, r, http.MethodGet, "/tasks/"+taskID, nil)
			require.False(t, task.Status.Ended(), "nobody was asked: %v", r.results(t, taskID))
		}
		all := items[ask.Approval](t, r, "/approvals")
		at := slices.IndexFunc(all, func(approval ask.Approval) bool { return approval.TaskID == taskID })
		if at >= 0 {
			pending = all[at]
		}
		return at >= 0
	})
	require.NotNil(t, pending.Action, pending.Summary)
	require.Equal(t, concerns, pending.Action.Concerns, pending.Summary)
	return pending
}

func (r *rig) allowStep(t *testing.T, approval ask.Approval, scope ask.Scope) {
	t.Helper()
	call[object](t, r, http.MethodPost, "/approvals/"+approval.ID, api.Decision{Approve: true, Scope: scope})
}

func (r *rig) refuseStep(t *testing.T, approval ask.Approval) {
	t.Helper()
	call[object](t, r, http.MethodPost, "/approvals/"+approval.ID, api.Decision{})
}

// unasked waits for the answer of a task, fails if it asks anything more, and returns its actions in order.
func (r *rig) unasked(t *testing.T, taskID string) []act.Action {
	t.Helper()
	until(t, "the task", func() bool {
		task := call[tasks.Task](t, r, http.MethodGet, "/tasks/"+taskID, nil)
		for _, pending := range items[ask.Approval](t, r, "/approvals") {
			require.NotEqual(t, taskID, pending.TaskID, "it asked: %s", pending.Summary)
		}
		return task.Status.Ended()
	})
	if task := call[tasks.Task](t, r, http.MethodGet, "/tasks/"+taskID, nil); task.Status != tasks.Done {
		r.endsWith(t, taskID, evidence.CodeCutShort)
	}
	actions := items[act.Action](t, r, "/activity?task_id="+taskID)
	slices.Reverse(actions)
	return actions
}

// smoothly is unasked for a task whose every action must work.
func (r *rig) smoothly(t *testing.T, taskID string) {
	t.Helper()
	for _, action := range r.unasked(t, taskID) {
		assert.Equal(t, act.Done, action.State, "%s: %s", action.Tool, action.Text)
	}
}

// endsBlocked is unasked for a task whose last action must be blocked with some words.
func (r *rig) endsBlocked(t *testing.T, taskID, words string) {
	t.Helper()
	actions := r.unasked(t, taskID)
	last := actions[len(actions)-1]
	assert.Equal(t, act.Blocked, last.State, last.Text)
	assert.Contains(t, last.Text, words)
}

func (r *rig) results(t *testing.T, taskID string) (texts []string) {
	for _, action := range slices.Backward(items[act.Action](t, r, "/activity?task_id="+taskID)) {
		texts = append(texts, action.Text)
	}
	return texts
}

// policy changes the admin's policy until the test ends.
func (r *rig) policy(t *testing.T, edit object) {
	t.Helper()
	call[object](t, r, http.MethodPatch, "/policy", edit)
	t.Cleanup(func() {
		assert.NoError(t, r.client.Do(context.Background(), http.MethodPatch, "/policy", gate.DefaultPolicy(), nil))
	})
}

// grant returns the id of a grant of Ada's, which she gives when a direct call asks to close a tab of hers.
func (h *household) grant(t *testing.T) string {
	t.Helper()
	grants := func() []gate.Grant {
		return fetch[api.List[gate.Grant]](t, h.ada, http.MethodGet, "/grants", nil).Items
	}
	if len(grants()) == 0 {
		fetch[object](t, h.ada, http.MethodPatch, "/policy", object{"sites": []gate.SiteRule{{Site: "site.test", Mode: gate.Supervised}, {Site: private}}})
		var calling sync.WaitGroup
		calling.Go(func() {
			h.ada.send(t, http.MethodPost, "/browsers/"+h.adasBrowser.BrowserID+"/tools/close_tab", object{})
		})
		until(t, "a grant", func() bool {
			for _, pending := range fetch[api.List[ask.Approval]](t, h.ada, http.MethodGet, "/approvals", nil).Items {
				if pending.Action != nil {
					fetch[object](t, h.ada, http.MethodPost, "/approvals/"+pending.ID, api.Decision{Approve: true, Scope: ask.ForSite})
				}
			}
			return len(grants()) > 0
		})
		calling.Wait()
	}
	return grants()[0].ID
}
