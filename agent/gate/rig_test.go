package gate_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tasks"
	"errand/internal/wake"
)

type object = map[string]any

func visit(address string) Call { return Call{Tool: "navigate", Args: object{"url": address}} }

func enter(name, value string) Call {
	return Call{Tool: "fill_input", On: name, Args: object{"value": value, "submit": true}}
}

func press(name, key string) Call { return Call{Tool: "press_key", On: name, Args: object{"key": key}} }

func serve(r *Rig, address string, controls func() []*Control) string {
	return r.Browser.Serve(address, func(string) *Page { return &Page{Title: "Page", Controls: controls()} })
}

func posts(data string) func(*Tab) { return func(tab *Tab) { tab.Post(Post{Data: data}) } }

func setPolicy(r *Rig, policy gate.Policy) {
	require.NoError(r.T, policy.Tidy())
	r.Store.With(func(rows *Rows) { rows.Rules.Policy = policy })
}

func scoped(scope ask.Scope) func(*ask.Approval) {
	return func(approval *ask.Approval) { approval.Scope = scope }
}

// asked returns the approval that a task waits for, which must be for these concerns.
func asked(t *testing.T, r *Rig, id string, concerns ...risk.Concern) *ask.Details {
	t.Helper()
	approval := r.Approval(id)
	require.NotNil(t, approval.Action, approval.Summary)
	require.Equal(t, concerns, approval.Action.Concerns, approval.Summary)
	return approval.Action
}

// unasked returns the actions of a task that must end without a further question.
func unasked(t *testing.T, r *Rig, id string) (actions []act.Action) {
	t.Helper()
	r.Until("the task's end", func() bool {
		pending, asks := r.Store.PendingApproval(id)
		require.False(t, asks, "it asked: %s", pending.Summary)
		task, err := r.Store.Task(t.Context(), Owner, id)
		return err == nil && task.Status.Ended()
	})
	r.Store.With(func(rows *Rows) {
		for _, action := range rows.Actions {
			if action.TaskID == id {
				actions = append(actions, action)
			}
		}
	})
	return actions
}

func smoothly(t *testing.T, r *Rig, id string) {
	t.Helper()
	for _, action := range unasked(t, r, id) {
		assert.Equal(t, act.Done, action.State, "%s: %s", action.Tool, action.Text)
	}
	r.Await(id, tasks.Done)
}

// endsBlocked checks the last action's refusal, as a person reads it.
func endsBlocked(t *testing.T, r *Rig, id, words string) {
	t.Helper()
	actions := unasked(t, r, id)
	last := actions[len(actions)-1]
	require.Equal(t, act.Blocked, last.State, last.Text)
	assert.Contains(t, last.Why().Message, words)
}

// waitingBefore is InTurn for a model that takes a while over one of its turns, counted from 1.
func waitingBefore(slowTurn int, pause time.Duration, replies ...any) Script {
	next, turn := InTurn(replies...), 0
	return func(ctx context.Context, prompt Prompt) any {
		if turn++; turn == slowTurn {
			if err := wake.Sleep(ctx, pause, nil); err != nil {
				return err
			}
		}
		return next(ctx, prompt)
	}
}
