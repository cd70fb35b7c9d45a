package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/evidence"
	"errand/agent/tasks"
	"errand/config"
	"errand/hub/client"
	"errand/hub/store"
)

const shoppingList = `<label>Item <input id="item"></label> <button onclick="hit(item.value)">Add to list</button>`

var (
	fillTea = step{Tool: "fill_input", On: "Item", Args: object{"value": "green tea"}}
	addIt   = step{Tool: "click_element", On: "Add to list"}
)

// hangsAfter streams some text, and then nothing until the hub hangs up.
func hangsAfter(text string, hungUp *atomic.Bool) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		streamDelta(w, object{"content": text}, "")
		<-request.Context().Done()
		hungUp.Store(true)
	}
}

func (r *rig) awaitDraft(t *testing.T, taskID, text string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	contact := func() (config.Contact, error) { return config.Contact{URL: r.hub.Contact.URL, Token: adminToken}, nil }
	require.NoError(t, r.client.FollowTask(ctx, taskID, contact, func(event store.Event) bool {
		return event.Partial == nil || event.Partial.Text != text
	}))
}

func (r *rig) stopTask(t *testing.T, id string) tasks.Task {
	t.Helper()
	return call[tasks.Task](t, r, http.MethodPost, "/tasks/"+id+"/stop", nil)
}

func (r *rig) endsWith(t *testing.T, id, code string) tasks.Task {
	t.Helper()
	task := r.await(t, id, tasks.Failed)
	require.Equal(t, code, task.Error.Code, task.Error.Message)
	return task
}

func TestTasks(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList)

	t.Run("a form is filled as the model says, and every step is on record", func(t *testing.T) {
		model := r.backend(t, inTurn(fillTea, addIt), object{"temperature": 0, "max_reply_tokens": 333})
		task := r.finish(t, r.task(t, "Put green tea on my list", list))
		r.site.expectHits(t, "green tea")
		assert.Equal(t, "Finished.", task.Answer)
		assert.Equal(t, 3, task.Usage.ModelCalls)
		assert.Positive(t, task.Usage.PromptTokens)
		require.NotNil(t, model.lastTurn().Temperature)
		assert.InDelta(t, 0, *model.lastTurn().Temperature, 1e-9)
		assert.Equal(t, 333, model.lastTurn().MaxTokens)

		var steps []string
		for _, action := range call[store.Transcript](t, r, http.MethodGet, "/conversations/"+task.ConversationID, nil).Actions {
			steps = append(steps, fmt.Sprint(action.Tool, " ", action.Target, " ", action.State))
		}
		assert.Equal(t, []string{"read_page  done", `fill_input textbox "Item" done`, `click_element button "Add to list" done`}, steps)
	})

	t.Run("a follow-up question knows the conversation", func(t *testing.T) {
		model := r.backend(t, inTurn("It is a shopping list.", "Yes."))
		first := r.finish(t, r.task(t, "What is this page?", list))
		r.finish(t, r.task(t, "Are you sure?", "", object{"conversation_id": first.ConversationID}))
		assert.Regexp(t, `(?s)What is this page\?.*It is a shopping list\..*Are you sure\?`, model.lastTurn().text())
	})

	t.Run("a form that a site failed on is sent again only after a warning, and its refusal is no success", func(t *testing.T) {
		var posts atomic.Int32
		r.site.HandleFunc("POST /note", func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader([]int{http.StatusBadGateway, http.StatusForbidden}[posts.Add(1)-1])
			fmt.Fprint(w, "No.")
		})
		form := r.site.page("note", `<form method="post" action="/note"><label>Item <input name="item"></label> <button>Add to list</button></form>`)
		r.backend(t, inTurn(fillTea, addIt, "Finished.", fillTea, addIt))
		first := r.endsWith(t, r.task(t, "Put green tea on my list", form), tasks.CodeUnconfirmed)
		assert.Equal(t, "Add to list", first.Unconfirmed.Target)

		id := r.task(t, "go on", "", object{"conversation_id": first.ConversationID, "start_url": form})
		again := r.approval(t, id)
		assert.True(t, again.Action.Resend)
		call[object](t, r, http.MethodPost, "/approvals/"+again.ID, object{"approve": true})
		assert.Contains(t, r.endsWith(t, id, evidence.CodeCutShort).Error.Message, "403")
	})

	t.Run("stop ends a reply in mid-stream", func(t *testing.T) {
		var hungUp atomic.Bool
		r.backend(t, inTurn(hangsAfter("Let me think", &hungUp)))
		id := r.task(t, "What is this?", list)
		r.awaitDraft(t, id, "Let me think")

		var refused *client.Error
		followUp := object{"goal": "And?", "browser_id": r.browserID, "conversation_id": r.await(t, id, tasks.Running).ConversationID}
		require.ErrorAs(t, r.client.Do(t.Context(), http.MethodPost, "/tasks", followUp, nil), &refused)
		assert.Equal(t, http.StatusConflict, refused.Status)

		assert.Equal(t, tasks.Stopped, r.stopTask(t, id).Status)
		until(t, "the request to be dropped", hungUp.Load)
	})

	t.Run("stop ends an action, and the calls after it never run", func(t *testing.T) {
		model := r.backend(t, inTurn([]step{{Tool: "wait", Args: object{"seconds": 30}}, addIt}))
		id := r.task(t, "Wait and add it", list)
		until(t, "the wait", func() bool { return len(items[act.Action](t, r, "/activity?task_id="+id)) == 2 })
		assert.Equal(t, tasks.Stopped, r.stopTask(t, id).Status)
		assert.Equal(t, act.Failed, items[act.Action](t, r, "/activity?task_id="+id)[0].State)

		r.finish(t, call[tasks.Task](t, r, http.MethodPost, "/tasks/"+id+"/continue", nil).ID)
		assert.Regexp(t, `(?s)interrupted.*Add to list`, model.lastTurn().last())
		r.site.expectHits(t)
	})

	t.Run("the model asks, and hands over", func(t *testing.T) {
		model := r.backend(t, inTurn(
			step{Tool: "ask_user", Args: object{"question": "Which tea?"}},
			step{Tool: "ask_user", Args: object{"question": "Please log in.", "handover": true}}))
		id := r.task(t, "Put tea on my list", list)
		question := r.approval(t, id)
		assert.Equal(t, []any{ask.Question, "Which tea?"}, []any{question.Kind, question.Summary})
		call[object](t, r, http.MethodPost, "/approvals/"+question.ID, object{"approve": true, "answer": "Sencha"})
		until(t, "the next turn", func() bool { return strings.Contains(model.lastTurn().last(), "The user says: Sencha") })

		handover := r.approval(t, id)
		assert.Equal(t, ask.Handover, handover.Kind)
		r.stopTask(t, id)
		assert.Empty(t, items[ask.Approval](t, r, "/approvals"))
	})
}
