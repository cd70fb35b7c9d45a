package e2e

import (
	"fmt"
	"net/http"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/agent/workflow"
)

// The form saves a draft of what is typed, which a dry run must hold back. Its button waits for the site's answer.
const ordersAndNotes = `<table><tr><th>No<th>Amount<tr><td>A-1<td>5<tr><td>A-2<td>6<tr><td>A-3<td>7</table>
<label>Filter <input oninput="fetch('/hit?draft', {method: 'POST'})"></label>
<label>Note <input id="note"></label>
<button onclick="fetch('/note?' + note.value, {method: 'POST'}).then(() => said.textContent = 'Noted')">Add</button><p id="said"></p>`

func TestKillingTheHubInALoopRepeatsAndSkipsNothing(t *testing.T) {
	t.Parallel()
	tr := newTrial(t, 1)
	notes, killed := make(chan string, 10), make(chan struct{})
	tr.site.HandleFunc("POST /note", func(_ http.ResponseWriter, request *http.Request) {
		notes <- request.URL.RawQuery
		if request.URL.RawQuery == "A-2" {
			select {
			case <-killed:
			case <-request.Context().Done():
			}
		}
	})
	add := func(steps ...object) string {
		file := object{"kind": "errand-workflow", "format": 2, "name": "Copy", "params": []object{}, "steps": steps}
		file["start_url"] = tr.site.page("orders", ordersAndNotes)
		return call[workflow.Workflow](t, tr.rig, http.MethodPost, "/workflows/import", []byte(encode(file))).ID
	}
	fill := func(name, value string) object {
		return object{"do": "fill", "target": object{"role": "textbox", "name": name}, "value": value}
	}
	extract := object{"do": "extract", "name": "orders"}
	dryRun := func(id string) string {
		wish := object{"browser_id": tr.browserID, "dry_run": true}
		return tr.finish(t, call[tasks.Task](t, tr.rig, http.MethodPost, "/workflows/"+id+"/runs", wish).ID).Answer
	}
	id := add(extract, object{"do": "for", "name": "row", "value": "${orders}", "key": "${row.No}", "steps": []object{
		fill("Note", "${row.No}"),
		{"do": "click", "target": object{"role": "button", "name": "Add"}, "effect": object{"shows": []string{"Noted"}}},
	}})

	assert.Contains(t, dryRun(id), `enter "A-3"`)
	assert.Contains(t, dryRun(add(fill("Filter", "A"), extract)), "cannot be foreseen")
	require.Empty(t, tr.site.seen())
	require.Empty(t, notes)

	run := tr.startReplay(t, id, nil)
	require.Equal(t, "A-1", received(t, notes))
	require.Equal(t, "A-2", received(t, notes))
	tr.endHub(tr.serving, syscall.SIGKILL)
	close(killed)
	tr.reconnects(tr.startHub)
	tr.finish(t, run)
	tr.finish(t, tr.startReplay(t, id, nil))

	assert.Equal(t, "A-3", received(t, notes))
	assert.Empty(t, notes)
	assert.Len(t, items[workflow.FinishedItem](t, tr.rig, fmt.Sprintf("/workflows/%s/finished?state=finished", id)), 3)
}
