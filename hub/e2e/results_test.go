package e2e

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/agent/workflow/logbook"
	"errand/agent/workflow/sheet"
	"errand/scheduler"
)

// runSteps imports a workflow, runs it with its consent, and returns the task once it has ended.
func (v visitor) runSteps(t *testing.T, browserID string, steps []object) (task tasks.Task) {
	t.Helper()
	file, err := json.Marshal(object{"kind": "errand-workflow", "format": 2, "name": "Results", "start_url": "http://site.test/", "steps": steps})
	require.NoError(t, err)
	path := "/workflows/" + v.create(t, "/workflows/import", file)
	id := v.create(t, path+"/runs", object{"browser_id": browserID})
	until(t, "the run's end", func() bool {
		task = fetch[tasks.Task](t, v, http.MethodGet, "/tasks/"+id, nil)
		return task.Status.Ended()
	})
	return task
}

func TestResults(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	paired := r.admin().pairByHand(t, "Results")
	r.admin().connect(t, paired.Token).obey(browser.Result{Text: "A page"})
	run := func(t *testing.T, steps ...object) tasks.Task { return r.admin().runSteps(t, paired.BrowserID, steps) }
	total := object{"name": "Total", "value": `${number("12,50 €") * 2}`}

	t.Run("a file grows from run to run until it is removed", func(t *testing.T) {
		run(t, object{"do": "append", "value": "Orders.csv", "with": []object{total}})
		task := run(t, object{"do": "append", "value": "orders.csv", "with": []object{{"name": "Note", "value": "=A1"}, total}})
		assert.Contains(t, task.Answer, `Rows appended to "orders.csv": 1.`)
		files := items[logbook.StandingFile](t, r, "/standing-files")
		require.Len(t, files, 1)
		assert.Equal(t, 2, files[0].RowCount)
		got := r.admin().expect(t, http.StatusOK, http.MethodGet, "/standing-files/orders.csv", nil).body
		assert.Equal(t, sheet.ByteOrderMark+"Total,Note\n25,\n25,'=A1\n", got)
		r.admin().expect(t, http.StatusNoContent, http.MethodDelete, "/standing-files/"+files[0].ID, nil)
		r.admin().expect(t, http.StatusNotFound, http.MethodGet, "/standing-files/orders.csv", nil)
	})

	t.Run("a webhook gets typed fields under one id, and no news that is not for it", func(t *testing.T) {
		books, phone := newReceiver(r.site, "books"), newReceiver(r.site, "phone")
		r.admin().create(t, "/webhooks", object{"url": books.URL, "name": "Books", "steps_only": true})
		r.admin().create(t, "/webhooks", object{"url": phone.URL})
		r.admin().expect(t, http.StatusConflict, http.MethodPost, "/webhooks", object{"url": books.URL, "name": "books"})
		books.status.Store(http.StatusBadGateway)
		task := run(t, object{"do": "notify", "value": "Due: ${1 + 1}"}, object{"do": "webhook", "value": "books", "with": []object{total}})
		require.Equal(t, tasks.Done, task.Status, task.Error)

		told := phone.take(t, 1)[0].News
		assert.Equal(t, []any{scheduler.StepNotified, "Results", "Due: 2"}, []any{told.Event, told.Title, told.Message})
		tries := books.take(t, 2)
		require.Len(t, tries, 2)
		assert.Equal(t, tries[0].Body, tries[1].Body)
		assert.Equal(t, tries[0].News.ID, tries[1].Get("Idempotency-Key"))
		assert.Equal(t, map[string]any{"Total": 25.0}, tries[0].News.Fields)
	})

	t.Run("a webhook that is not there stops the run", func(t *testing.T) {
		task := run(t, object{"do": "webhook", "value": "nowhere"})
		require.NotNil(t, task.Error)
		assert.Equal(t, workflow.CodeNotDelivered, task.Error.Code)
	})
}
