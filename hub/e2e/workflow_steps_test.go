package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/workflow"
	"errand/scheduler"
	"errand/search"
)

func TestWorkflowSteps(t *testing.T) {
	t.Parallel()
	r := engineRig(t)

	t.Run("a hover, a drag and an upload are replayed, and noted in memory", func(t *testing.T) {
		for _, name := range []string{"may.txt", "june.txt"} {
			call[object](t, r, http.MethodPost, "/files?name="+name, []byte("of "+name))
		}
		const (
			menu  = `<style>#tools:not(:hover) a { display: none }</style><div id="tools"><button>Tools</button> <a href="#" onclick="hit('stamp')">Stamp</a></div>`
			card  = `<div draggable="true" ondragstart="event.dataTransfer.setData('text', this.textContent)">%s</div>`
			lane  = `<div style="height:60px" ondragover="return false" ondrop="hit(event.dataTransfer.getData('text') + ' to ' + this.textContent); return false">%s</div>`
			field = `<label>Receipt <input type="file" onchange="files[0].text().then(hit)"></label>`
		)
		page := r.site.page("board", menu+fmt.Sprintf(card+card+lane+lane, "Rent", "Tax", "Open", "Paid")+field)
		filed, _ := r.teach(t, "File the rent with may.txt", page, step{Tool: "hover", On: "Tools"}, step{Tool: "click_element", Args: object{"text": "Stamp"}},
			step{Tool: "drag", Args: object{"text": "Rent", "to_text": "Paid"}}, step{Tool: "upload_file", On: "Receipt", Args: object{"file": "may.txt"}})
		r.site.expectHits(t, "stamp", "Rent to Paid", "of may.txt")
		r.site.page("board", field+fmt.Sprintf(lane+lane+card+card, "Paid", "Open", "Tax", "Rent")+menu)
		assert.Zero(t, r.finishApproving(t, r.startReplay(t, filed.ID, workflow.Values{"receipt": "june.txt"})).Usage.ModelCalls)
		r.site.expectHits(t, "stamp", "Rent to Paid", "of june.txt")

		notes := items[search.Memory](t, r, "/memories?type="+string(search.WorkflowLearning))
		require.Len(t, notes, 1, "the replay must leave none")
		assert.Regexp(t, `"File the rent with may.txt": point at button "Tools", then .* upload "may.txt"`, notes[0].Text)
	})

	t.Run("targets are found by the names that they were stored with", func(t *testing.T) { testStoredNames(t, r) })

	t.Run("a model that ticks and unticks a redrawn row is stuck", func(t *testing.T) { testTogglingIsStuck(t, r) })

	t.Run("a typed value goes on into an address, and a prompt's answer is a parameter", func(t *testing.T) {
		file := r.site.page("file", `<button onclick="hit(location.search + ' ' + prompt('Label?'))">Label</button>`)
		label, _ := r.teach(t, "Label Ada as new", r.site.page("who", `<label>Who <input></label>`), fills("Who", "Ada"),
			step{Tool: "navigate", Args: object{"url": file + "?who=Ada"}}, clicks("Label"), step{Tool: "handle_dialog", Args: object{"accept": true, "text": "new"}})
		r.replayFree(t, label.ID, workflow.Values{"who": "Bo & Cy", "answer": "old"})
		r.site.expectHits(t, "?who=Ada new", "?who=Bo%20%26%20Cy old")
	})

	t.Run("a batch and a run on a visit tell how they ended", func(t *testing.T) {
		hook := newReceiver(r.site, "hook")
		page := r.site.page("tea", teaForm)
		tea, _ := r.teach(t, "Tea", page, step{Tool: "select_option", On: "Size", Args: object{"option": "Large"}}, clicks("Gift wrap"))
		call[object](t, r, http.MethodPost, "/webhooks", object{"url": hook.URL})
		r.inWorker(t, `(globalThis.shown = [], chrome.notifications.create = async (_, {title, message}) => shown.push(title + "/" + message), 0)`)
		told := func(event scheduler.Event, wanted string) {
			t.Helper()
			news := hook.take(t, 1)[0].News
			assert.Equal(t, []any{event, tea.ID}, []any{news.Event, news.WorkflowID})
			assert.Contains(t, news.Title+"/"+news.Message, wanted)
			until(t, "the notification", func() bool { return r.inWorker(t, `shown.at(-1) ?? ""`) == news.Title+"/"+news.Message })
		}

		huge := object{"size": "Huge"}
		id := r.startBatch(t, tea.ID, object{"rows": []object{huge, huge, huge, {"gift_wrap": "VRAI"}}})
		told(scheduler.BatchPaused, "Tea: batch paused/Rows done: 0. Failed: 3. Held: 1. 3 rows failed")
		call[object](t, r, http.MethodPost, "/batches/"+id+"/resume", nil)
		told(scheduler.BatchDone, "Tea: batch finished/Rows done: 1. Failed: 3.")

		tea.Params[0].Default = "Huge"
		call[object](t, r, http.MethodPatch, "/workflows/"+tea.ID, object{"definition": tea.Definition, "auto_run": object{"host": "127.0.0.1", "cooldown_minutes": 1}})
		call[object](t, r, http.MethodPost, "/auto-runs", object{"browser_id": r.browserID, "url": r.site.URL})
		told(scheduler.RunFailed, `Tea: failed/Step 1 (choose "Huge"`)
		assert.Empty(t, r.inWorker(t, badgeText), "nothing would ever withdraw it")
	})
}
