package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/hub/api"
	"errand/hub/store"
	"errand/scheduler"
	"errand/search"
)

const farAhead = "2200-01-01T08:00:00Z"

// writeFormat uses a hub in every way that leaves lasting rows. Nothing in it expires or falls due.
func writeFormat(t *testing.T, dir string) {
	require.NoError(t, os.Mkdir(dir, 0o755), "a format that is there must not change")
	dir, err := filepath.Abs(dir)
	require.NoError(t, err)
	r := newRig(t).pair(t)
	paths := []string{"/settings", "/policy", "/secrets", "/webhooks", "/people", "/tokens", "/memories", "/memory/settings",
		"/tasks", "/activity", "/files", "/conversations", "/standing-files"}
	storeProbe(t, r)
	taught, model, more := storeTaughtWorkflow(t, r)
	paths = append(paths, more...)
	loop, more := storeLoop(t, r)
	paths = append(paths, more...)
	for _, words := range []string{"Remember that I'm vegetarian", "Forget that I'm vegetarian"} { // which leaves a trace
		require.NotEmpty(t, r.finish(t, r.task(t, words, "")).Preferences)
	}
	for _, task := range items[tasks.Task](t, r, "/tasks") {
		paths = append(paths, "/tasks/"+task.ID+"/messages", "/conversations/"+task.ConversationID)
	}
	storeSettings(t, r)
	laptop := r.admin().pairByHand(t, "Laptop")
	r.chromium.Close()
	r.restart(t)
	r.admin().create(t, "/webhooks", object{"url": "https://hooks.test/errand", "name": "Books", "steps_only": true, "language": "fr"})

	said := witness{BrowserToken: laptop.Token, BackendID: model.id, Replies: object{}, Sealed: 5}
	said.Replies["/backends"] = without(call[any](t, r, http.MethodGet, "/backends", nil), "url", "health") // their servers end here
	for _, path := range paths {
		said.Replies[path] = without(call[any](t, r, http.MethodGet, path, nil), "seq") // the event log moves on
	}
	write := func(name, data string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o644))
	}
	write("workflow.json", r.admin().send(t, http.MethodGet, taught+"/export", nil).body)
	write("workflow-2.json", r.admin().send(t, http.MethodGet, loop+"/export", nil).body)
	write("memories.json", r.admin().send(t, http.MethodGet, "/memory/export", nil).body)
	succeeds(t, r.config.DataDir, nil, "backup", filepath.Join(dir, "backup.tar.gz"))

	said.GoalID, said.LoopID = leaveUnderWay(t, r, laptop, model)
	succeeds(t, r.config.DataDir, nil, "backup", filepath.Join(dir, underWayArchive))
	write("witness.json", encode(said))
}

func storeProbe(t *testing.T, r *rig) {
	probed := r.backend(t, func(prompt) any { return step{Tool: "navigate"} }, object{"name": "probed", "tool_mode": "auto", "thinking": "on"})
	probed.answerSideRequests(func(prompt) any { return `{"ref": 1, "do": "click"}` })
	call[object](t, r, http.MethodPost, "/backends/test", object{"id": probed.id})
	require.NotNil(t, items[api.Backend](t, r, "/backends")[0].Probe)
}

// storeTaughtWorkflow stores one of format 1, with a batch, a schedule and a watch.
func storeTaughtWorkflow(t *testing.T, r *rig) (saved string, teacher *model, paths []string) {
	list := r.site.page("list", shoppingList+`<table><tr><th>Tea<th>Price<tr><td>Sencha<td>6.50<tr><td>Assam<td>4.20</table>`)
	draft, teacher := r.teach(t, "Put green tea on my list", list, fillTea, addIt, step{Tool: "extract_data"}, "Added.")
	call[object](t, r, http.MethodPatch, "/backends/"+teacher.id, object{"api_key": storedModelKey})
	saved = "/workflows/" + draft.ID
	call[object](t, r, http.MethodPatch, saved, object{"name": "Note an item"})
	batch := "/batches/" + r.admin().create(t, saved+"/batches", object{
		"browser_id": r.browserID, "mode": "autonomous", "rows": []object{{"item": "thé"}, {"item": "绿茶"}},
	})
	until(t, "the batch", func() bool {
		return call[workflow.Batch](t, r, http.MethodGet, batch, nil).Counts[workflow.RowDone] == 2
	})
	paths = []string{saved, saved + "/versions", batch, batch + "/rows"}
	for _, job := range []object{{"workflow_id": draft.ID}, {"start_url": list, "watch": object{"selector": "table"}}} {
		job["at"], job["cron"] = farAhead, ""
		schedule := r.schedule(t, job)
		r.runNow(t, schedule, scheduler.Done)
		paths = append(paths, schedule, schedule+"/runs")
	}
	return saved, teacher, paths
}

func importSteps(t *testing.T, r *rig, name, startURL string, steps ...object) (id string) {
	file := object{"kind": "errand-workflow", "format": 2, "name": name, "start_url": startURL, "steps": steps}
	return r.admin().create(t, "/workflows/import", []byte(encode(file)))
}

// storeLoop stores a workflow of format 2, and a schedule with its consent. One run leaves receipts, a standing file, two
// finished items and one that is unconfirmed.
func storeLoop(t *testing.T, r *rig) (saved string, paths []string) {
	r.site.HandleFunc("POST /remind", func(w http.ResponseWriter, request *http.Request) {
		if request.URL.RawQuery == "A-3" {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	page := r.site.page("orders", `<table><tr><th>No<th>Amount<tr><td>A-1<td>5.00<tr><td>A-2<td>6.00<tr><td>A-3<td>7.00</table>
		<label>Order <input id="no"></label><p id="said" role="status"></p>
		<button onclick="fetch('/remind?' + no.value, {method: 'POST'}).then(({ok}) => said.textContent = ok ? 'Reminded ' + no.value : '')">Send reminder</button>`)
	id := importSteps(t, r, "Send reminders", page,
		object{"do": "extract", "name": "orders"},
		object{"do": "for", "name": "row", "value": "${orders}", "key": "${row.No}", "steps": []object{
			{"do": "if", "value": "${number(row.Amount) > 1}", "steps": []object{
				{"do": "fill", "target": object{"role": "textbox", "name": "Order"}, "value": "${row.No}"},
				{"do": "click", "target": object{"role": "button", "name": "Send reminder"}, "effect": object{"shows": []string{"Reminded ${row.No}"}}},
				{"do": "append", "value": "reminded.xlsx", "with": []object{{"name": "Amount", "value": "${number(row.Amount)}"}}},
			}},
		}})
	saved = "/workflows/" + id
	consent := call[object](t, r, http.MethodGet, saved+"/consent", nil)["digest"]
	schedule := r.schedule(t, object{"workflow_id": id, "at": farAhead, "cron": "", "consent": consent})
	call[object](t, r, http.MethodPost, schedule+"/runs", nil)
	run := call[tasks.Task](t, r, http.MethodGet, "/tasks/"+r.lastRun(t, schedule).TaskID, nil)

	require.Len(t, items[object](t, r, saved+"/finished?state=finished"), 2)
	require.Len(t, items[object](t, r, saved+"/finished"), 3)
	transcript := call[store.Transcript](t, r, http.MethodGet, "/conversations/"+run.ConversationID, nil)
	require.Contains(t, encode(transcript.Actions), `"status":502`, "a receipt")
	return saved, []string{saved, saved + "/consent", saved + "/finished", saved + "/runs", "/tasks/" + run.ID + "/report", schedule, schedule + "/runs"}
}

func storeSettings(t *testing.T, r *rig) {
	admin := r.admin()
	r.join(t, "Ada")
	admin.create(t, "/tokens", object{"name": "script"})
	admin.create(t, "/secrets", object{"name": "door", "site": "shop.test", "value": "open sesame"})
	admin.create(t, "/secrets", object{"name": "wiki", "application": "https://shop.test/wiki/", "account": "ada", "value": "abracadabra"})
	admin.create(t, "/secrets", object{"name": "code", "site": "shop.test", "totp": true, "value": "JBSWY3DPEHPK3PXP"})
	admin.create(t, "/memories", object{"type": "preference", "text": "Je préfère une place côté fenêtre", "pinned": true})
	call[object](t, r, http.MethodPatch, "/policy", object{"block": []string{"other.test"}})
	call[object](t, r, http.MethodPatch, "/memory/settings", object{"capture_sites": []string{"news.test"}, "keep_days": search.KeepDays{}})
}

// leaveUnderWay leaves a goal that waits for its second turn, and a loop that waits for the browser within its second item.
func leaveUnderWay(t *testing.T, r *rig, laptop api.Paired, model *model) (goalID, loopID string) {
	r.browserID = laptop.BrowserID
	socket := r.guest().connect(t, laptop.Token)
	answerUntil := func(last string) {
		for {
			command := socket.hear(t).Command
			if command == nil {
				continue
			}
			result := browser.Result{OK: true, Text: "A page", Page: &browser.Page{URL: "http://site.test/", Title: "Site"}}
			reached := strings.Contains(encode(command.Op), last)
			if !reached || command.Op.Navigate == nil {
				socket.say(t, browser.ExtensionMessage{Reply: &browser.Reply{ID: command.ID, Result: result}})
			}
			if reached {
				return
			}
		}
	}
	asked := make(chan struct{})
	model.mu.Lock()
	model.script = inTurn(step{Tool: "find_in_page", Args: object{"query": "opening hours"}}, http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		close(asked)
		<-request.Context().Done()
	}))
	model.mu.Unlock()
	goalID = r.task(t, "When is it open?", "")
	answerUntil("opening hours")
	received(t, asked)

	loop := importSteps(t, r, "Visit pages", "http://site.test/",
		object{"do": "for", "name": "page", "value": `${["first", "second", "third"]}`, "key": "${page}", "steps": []object{
			{"do": "append", "value": "visits.csv", "with": []object{{"name": "Page", "value": "${page}"}}},
			{"do": "open", "value": "http://site.test/${page}"},
		}})
	consent := call[object](t, r, http.MethodGet, "/workflows/"+loop+"/consent", nil)["digest"]
	loopID = r.admin().create(t, "/workflows/"+loop+"/runs", object{"browser_id": r.browserID, "mode": "autonomous", "consent": consent})
	answerUntil("site.test/second")
	return goalID, loopID
}
