package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/store"
)

// chatRig has a stand-in for a browser, which answers every command with the same page.
func chatRig(t *testing.T) (*rig, api.Paired) {
	t.Helper()
	r := newRig(t)
	paired := r.admin().pairByHand(t, "stand-in")
	r.browserID = paired.BrowserID
	r.standInWithTable(t, paired)
	return r, paired
}

func (r *rig) standInWithTable(t *testing.T, paired api.Paired) {
	t.Helper()
	table := browser.Table{Name: "Teas", Columns: []string{"Tea", "2024"}}
	for i := range 8 {
		table.Rows = append(table.Rows, []string{fmt.Sprint("Tea ", i), "1"})
	}
	r.guest().connect(t, paired.Token).obey(browser.Result{Text: "A shop", Table: &table})
}

func (r *rig) remark(t *testing.T, taskID, text string) {
	t.Helper()
	call[tasks.Remark](t, r, http.MethodPost, "/tasks/"+taskID+"/remarks", object{"text": text})
}

func TestConversations(t *testing.T) {
	t.Parallel()
	r, _ := chatRig(t)
	r.backend(t, inTurn("One two three four five six: the THÉ vert costs 100%.", step{Tool: "extract_data"},
		"**Saved** ![x](http://site.test/leak) <img src=x>", "Nothing.", step{Tool: "ask_user", Args: object{"question": "Which?"}}))
	tea := r.finish(t, r.task(t, "What is cheap?", ""))
	table := r.finish(t, r.task(t, "Save the <table>\n# now", ""))
	r.finish(t, r.task(t, "Anything else?", ""))
	search := func(query string) []store.ListedConversation {
		return items[store.ListedConversation](t, r, "/conversations?q="+url.QueryEscape(query))
	}

	t.Run("a search needs every word, whatever its case and accents", func(t *testing.T) {
		found := search("CHEAP the vért")
		require.Len(t, found, 1)
		assert.Equal(t, tea.ConversationID, found[0].ID)
		assert.Equal(t, "… five six: the THÉ vert costs 100%.", found[0].Excerpt)
		assert.Empty(t, search("cheap saved"))
		for _, typed := range []string{`"cheap"`, "cheap?", "chea", "100%", "costing"} {
			assert.Len(t, search(typed), 1, typed)
		}
		assert.Empty(t, search("_"))
		assert.Len(t, search(" "), 3)
		first := items[store.ListedConversation](t, r, "/conversations?q=the&limit=1")
		require.Len(t, first, 1)
		assert.Equal(t, found[0].ID, items[store.ListedConversation](t, r, "/conversations?q=the&before="+first[0].LastTaskID)[0].ID)
	})

	t.Run("a new title keeps its place and is found", func(t *testing.T) {
		path := "/conversations/" + tea.ConversationID
		r.admin().expect(t, http.StatusUnprocessableEntity, http.MethodPatch, path, object{"title": " \n"})
		before := search("")[2]
		call[object](t, r, http.MethodPatch, path, object{"title": " Chá\nverde "})
		before.Title = "Chá verde"
		assert.Equal(t, before, search("")[2])
		assert.Len(t, search("cha verde"), 1)
	})

	t.Run("an export holds no markup of a page's making", func(t *testing.T) {
		path := "/conversations/" + table.ConversationID + "/export"
		markdown := r.admin().expect(t, http.StatusOK, http.MethodGet, path, nil)
		assert.Contains(t, markdown.header.Get("Content-Disposition"), "Save-the-table-now.md")
		assert.Contains(t, markdown.body, "> Save the &lt;table>\n> \\# now\n\n- `read_page`\n- `extract_data`\n\n**Saved**")
		assert.NotRegexp(t, `!\[|<`, markdown.body)
		var whole store.Transcript
		require.NoError(t, json.Unmarshal([]byte(r.admin().expect(t, http.StatusOK, http.MethodGet, path+"?format=json", nil).body), &whole))
		assert.Equal(t, table.Answer, whole.Tasks[0].Answer)
	})

	t.Run("removing one takes its steps and files, and nothing of another", func(t *testing.T) {
		path := "/conversations/" + table.ConversationID
		file := "/files/" + call[store.Transcript](t, r, http.MethodGet, path, nil).Actions[1].Files[0].ID
		preview := call[api.TablePreview](t, r, http.MethodGet, file+"/preview", nil)
		assert.Equal(t, 8, preview.TotalRows)
		assert.Len(t, preview.Rows, 5)

		r.admin().expect(t, http.StatusNoContent, http.MethodDelete, path, nil)
		for _, gone := range []string{path, file, "/tasks/" + table.ID} {
			r.admin().expect(t, http.StatusNotFound, http.MethodGet, gone, nil)
		}
		assert.Len(t, items[act.Action](t, r, "/activity"), 2)
		assert.Len(t, search(""), 2)
	})

	t.Run("one with a task under way is not removed", func(t *testing.T) {
		waiting := r.await(t, r.task(t, "Choose", ""), tasks.WaitingUser)
		r.admin().expect(t, http.StatusConflict, http.MethodDelete, "/conversations/"+waiting.ConversationID, nil)
		r.admin().expect(t, http.StatusConflict, http.MethodPost, "/tasks/"+waiting.ID+"/retry", nil)
		r.stopTask(t, waiting.ID)
	})

	t.Run("a retry sees the conversation but not its own earlier tries", func(t *testing.T) {
		model := r.backend(t, inTurn("First guess.", "Second guess.", "Third guess."))
		task := r.finish(t, r.task(t, "Guess", "", object{"conversation_id": tea.ConversationID}))
		task = r.finish(t, call[tasks.Task](t, r, http.MethodPost, "/tasks/"+task.ID+"/retry", nil).ID)
		task = r.finish(t, call[tasks.Task](t, r, http.MethodPost, "/tasks/"+task.ID+"/retry", object{"mode": "assistive"}).ID)
		assert.Equal(t, []string{"Guess", "Third guess.", "assistive", tea.ConversationID}, []string{task.Goal, task.Answer, string(task.Mode), task.ConversationID})
		assert.Contains(t, model.lastTurn().text(), "What is cheap?")
		assert.NotContains(t, model.lastTurn().text(), " guess.")
	})
}

func TestRemarks(t *testing.T) {
	t.Parallel()
	r, paired := chatRig(t)
	question := step{Tool: "ask_user", Args: object{"question": "Which?"}}

	for _, mode := range []string{"native", "json"} {
		t.Run("a remark ends the reply in the making, in "+mode+" mode", func(t *testing.T) {
			var hungUp atomic.Bool
			model := r.backend(t, inTurn(hangsAfter("Assam", &hungUp), "Oolong, then."), object{"tool_mode": mode})
			id := r.task(t, "Pick a tea", "", object{"without_memory": true})
			until(t, "the first turn", func() bool { turns, _ := model.requests(); return len(turns) == 1 })
			r.remark(t, id, "Not Assam")
			task := r.finish(t, id)
			assert.Equal(t, "Oolong, then.", task.Answer)
			until(t, "the hub to hang up", hungUp.Load)
			turns, _ := model.requests()
			assert.Equal(t, turns[0].last()+"\nThe user says: Not Assam", turns[1].last())
			assert.Equal(t, "Not Assam", call[store.Transcript](t, r, http.MethodGet, "/conversations/"+task.ConversationID, nil).Remarks[0].Text)
			late := r.admin().expect(t, http.StatusConflict, http.MethodPost, "/tasks/"+id+"/remarks", object{"text": "Too late"})
			assert.Contains(t, late.body, "urn:errand:not_listening")
		})
	}

	t.Run("a task takes only so many", func(t *testing.T) {
		r.backend(t, inTurn(question))
		id := r.await(t, r.task(t, "Pick a tea", ""), tasks.WaitingUser).ID
		for i := range 20 {
			r.remark(t, id, fmt.Sprint("Word ", i))
		}
		r.admin().expect(t, http.StatusConflict, http.MethodPost, "/tasks/"+id+"/remarks", object{"text": "One more"})
		r.stopTask(t, id)
	})

	t.Run("a remark outlasts a restart and a stop, and is read once", func(t *testing.T) {
		model := r.backend(t, inTurn(question, question))
		id := r.await(t, r.task(t, "Pick a tea", "", object{"without_memory": true}), tasks.WaitingUser).ID
		r.remark(t, id, "Not Assam")
		r.restart(t)
		r.standInWithTable(t, paired)
		call[object](t, r, http.MethodPost, "/approvals/"+r.approval(t, id).ID, object{"approve": true})
		until(t, "the second question", func() bool { turns, _ := model.requests(); return len(turns) == 2 })
		r.approval(t, id)
		r.remark(t, id, "Nor Sencha")
		r.stopTask(t, id)
		r.finish(t, call[tasks.Task](t, r, http.MethodPost, "/tasks/"+id+"/continue", nil).ID)
		for _, said := range []string{"Not Assam", "Nor Sencha"} {
			assert.Equal(t, 1, strings.Count(model.lastTurn().text(), said), said)
		}
	})
}
