package e2e

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/risk"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/chromium"
)

// serveWrites has the site count each request below /w/ as a hit, and answer a form with a page.
func serveWrites(s *site) {
	s.page("after", "<p>All gone</p>")
	s.HandleFunc("/w/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", cmp.Or(r.Header.Get("Origin"), "*"))
		w.Header().Set("Access-Control-Allow-Methods", "DELETE")
		if r.Method == http.MethodOptions {
			return
		}
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		s.hits = append(s.hits, strings.TrimSpace(fmt.Sprintf("%s %s %s", r.Method, r.URL.Path, body)))
		s.mu.Unlock()
		if r.Header.Get("Sec-Fetch-Mode") == "navigate" {
			http.Redirect(w, r, "/after", http.StatusSeeOther)
		}
	})
}

// scripted is a page whose button looks harmless, and which says how its script's promise ended.
func scripted(promise string) string {
	return `<button style="position:fixed;left:0;top:0;width:200px;height:50px" onclick="run()">Next</button> <p id="out"></p>
		<script>const run = () => (` + promise + `).then(() => out.textContent = "All gone", () => out.textContent = "Failed")</script>`
}

const deletes = `fetch("/w/notes/7", {method: "DELETE"})`

// pressNext clicks by a direct call, which ends once what it sends is settled.
func (r *rig) pressNext(t *testing.T) <-chan api.ToolResult {
	ended := make(chan api.ToolResult, 1)
	caller := r.client
	go func() {
		var result api.ToolResult
		path := "/browsers/" + r.browserID + "/tools/click_element"
		if err := caller.Do(t.Context(), http.MethodPost, path, object{"text": "Next"}, &result); err != nil {
			result.Text = err.Error()
		}
		ended <- result
	}()
	return ended
}

func (r *rig) lastClick(t *testing.T) act.Action {
	t.Helper()
	for _, action := range items[act.Action](t, r, "/activity") {
		if action.Tool == "click_element" {
			return action
		}
	}
	require.FailNow(t, "nothing was clicked")
	return act.Action{}
}

func TestARequestThatBeliesItsStepIsHeld(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t, func(options *chromium.Options) { options.Args = append(options.Args, "--remote-debugging-port=0") })
	serveWrites(r.site)
	pages := 0
	page := func(body string) string {
		pages++
		return r.site.page(fmt.Sprintf("p%d", pages), body)
	}
	open := func(t *testing.T, body string) string {
		address := page(body)
		require.True(t, r.tool(t, "navigate", object{"url": address}).OK)
		return address
	}
	held := func(t *testing.T, taskID string, concern risk.Concern) ask.Approval {
		t.Helper()
		approval := r.asked(t, taskID, concern)
		require.True(t, approval.Action.Held, approval.Summary)
		require.Empty(t, r.site.seen())
		return approval
	}
	// A request of the page's own comes after any that it has let go.
	nothingSent := func(t *testing.T) {
		t.Helper()
		open(t, `<script>hit("end")</script>`)
		r.site.expectHits(t, "end")
	}
	form := `<form method="post" action="/w/notes/7" onsubmit="action = '/w/notes/7/delete'"><input type="hidden" name="id" value="7"><button>Next</button></form>`
	other := strings.Replace(r.site.OtherURL, "localhost", "api.localhost", 1)

	for _, c := range []struct {
		name, body, arrives string
		concern             risk.Concern
	}{
		{"fetch", scripted(deletes), "DELETE /w/notes/7", risk.Delete},
		{"a form", form, "POST /w/notes/7/delete id=7", risk.Delete},
		{"another origin", scripted(`fetch("` + other + `/w/notes/7", {method: "DELETE"})`), "DELETE /w/notes/7", risk.Delete},
		{"a frame of another site", `<iframe src="` + on("localhost", page(scripted(deletes))) + `"></iframe>`, "DELETE /w/notes/7", risk.Delete},
		{"a frame's form", `<iframe src="` + page(form) + `"></iframe>`, "POST /w/notes/7/delete id=7", risk.Delete},
		{"a payment", scripted(`fetch("/w/pay", {method: "POST", body: new Blob(["12"])})`), "POST /w/pay 12", risk.Pay},
		{"XHR with an override", scripted(`new Promise((ok) => { const x = new XMLHttpRequest(); x.open("POST", "/w/notes/7");
			x.setRequestHeader("X-HTTP-Method-Override", "DELETE"); x.onload = ok; x.send() })`), "POST /w/notes/7", risk.Delete},
	} {
		t.Run("approved: "+c.name, func(t *testing.T) {
			open(t, c.body)
			ended := r.pressNext(t)
			until(t, "the click", func() bool { return len(ended)+len(items[ask.Approval](t, r, "/approvals")) > 0 })
			if len(ended) > 0 {
				require.FailNow(t, "nobody was asked", "%v %v", <-ended, r.site.seen())
			}
			r.allowStep(t, held(t, "", c.concern), ask.Once)
			result := received(t, ended)
			assert.True(t, result.OK, result.Text)
			assert.Contains(t, result.Text, `Clicked button "Next"`)
			assert.Contains(t, result.Text, "All gone")
			r.site.expectHits(t, c.arrives)
			requests := r.lastClick(t).Receipt.Requests
			require.Len(t, requests, 1)
			assert.Equal(t, "answered", string(requests[0].State))
			assert.False(t, requests[0].Late)
		})
	}

	t.Run("refused, with the page's retries", func(t *testing.T) {
		for _, body := range []string{form, scripted(deletes + `.catch(() => ` + deletes + `).finally(() => hit("gave up"))`)} {
			address := open(t, body)
			ended := r.pressNext(t)
			r.refuseStep(t, held(t, "", risk.Delete))
			assert.Contains(t, received(t, ended).Text, "not sent")
			assert.Empty(t, r.lastClick(t).Receipt.Requests)
			assert.Equal(t, address, r.tool(t, "read_page", nil).Page.URL)
		}
		r.site.expectHits(t, "gave up")
	})

	t.Run("ordinary traffic asks nothing", func(t *testing.T) {
		open(t, scripted(`fetch("/w/cart/items/3", {method: "DELETE"}).then((answer) => answer.redirected && Promise.reject())
			.then(() => fetch("/w/checkout/payment", {method: "POST"})).then(() => fetch("/w/notes/7/delete"))`))
		assert.Contains(t, received(t, r.pressNext(t)).Text, "All gone")
		r.site.expectHits(t, "DELETE /w/cart/items/3", "POST /w/checkout/payment", "GET /w/notes/7/delete")
	})

	late := scripted(`new Promise((ok) => window.go = ok).then(() => ` + deletes + `)`)
	letGo := func(t *testing.T, address string) {
		r.inspect(t, address).send(t, "Runtime.evaluate", object{"expression": "go()"}, nil)
	}

	t.Run("a request that leaves after its task has ended", func(t *testing.T) {
		address := page(late)
		r.backend(t, inTurn(clickOn("Next")))
		r.finish(t, r.task(t, "Go on", address))
		letGo(t, address)
		r.allowStep(t, held(t, "", risk.Delete), ask.Once)
		r.site.expectHits(t, "DELETE /w/notes/7")
	})

	t.Run("the user's own click", func(t *testing.T) {
		address := open(t, scripted(`window.again ? `+deletes+` : Promise.resolve(window.again = true)`))
		require.True(t, received(t, r.pressNext(t)).OK)
		user := r.inspect(t, address)
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			user.send(t, "Input.dispatchMouseEvent", object{"type": kind, "x": 20, "y": 20, "button": "left", "clickCount": 1}, nil)
		}
		r.site.expectHits(t, "DELETE /w/notes/7")
	})

	t.Run("a page that has given up is allowed its next try", func(t *testing.T) {
		address := open(t, scripted(`fetch("/w/notes/8", {method: "DELETE", signal: (window.stop = new AbortController()).signal})`))
		ended := r.pressNext(t)
		approval := held(t, "", risk.Delete)
		r.inspect(t, address).send(t, "Runtime.evaluate", object{"expression": "stop.abort()"}, nil)
		r.allowStep(t, approval, ask.Once)
		assert.Contains(t, received(t, ended).Text, "not sent")
		assert.Empty(t, r.lastClick(t).Receipt.Requests)
		assert.True(t, received(t, r.pressNext(t)).OK)
		r.site.expectHits(t, "DELETE /w/notes/8")
	})

	t.Run("a call that is given up cannot be approved", func(t *testing.T) { testCallsThatAreGivenUp(t, r) })

	start := func(t *testing.T, body string) (string, ask.Approval) {
		r.backend(t, inTurn(clickOn("Next")))
		id := r.task(t, "Go on", page(body))
		return id, held(t, id, risk.Delete)
	}

	t.Run("Stop", func(t *testing.T) {
		id, _ := start(t, scripted(deletes+`.finally(() => hit("gave up"))`))
		call[object](t, r, http.MethodPost, "/tasks/"+id+"/stop", nil)
		assert.Nil(t, r.await(t, id, tasks.Stopped).Unconfirmed)
		r.site.expectHits(t, "gave up")
	})

	t.Run("a restart of the hub and a killed worker", func(t *testing.T) {
		r.tool(t, "navigate", object{"url": r.site.URL + "/after"})
		id, approval := start(t, form)
		r.restart(t)
		r.awaitOnline(t)
		bystander := r.inspect(t, "/after")
		r.devtoolsGet(t, "/json/close/"+r.inspectable(t, "/worker.js").ID, nil)
		r.allowStep(t, approval, ask.Once)
		until(t, "the request", func() bool {
			bystander.send(t, "Page.navigate", object{"url": r.site.URL + "/after"}, nil) // which wakes the worker
			return len(r.site.seen()) > 0
		})
		assert.True(t, r.finish(t, id).Sent)
		r.site.expectHits(t, "POST /w/notes/7/delete id=7")
	})

	t.Run("a debugger that is thrown off", func(t *testing.T) {
		id, approval := start(t, scripted(deletes+`.finally(() => hit("gave up"))`))
		r.inWorker(t, inTab(fmt.Sprintf("/p%d", pages), `chrome.debugger.detach({tabId: tab.id})`))
		r.site.expectHits(t, "gave up")
		r.allowStep(t, approval, ask.Once)
		r.endsBlocked(t, id, "not sent")
		nothingSent(t)
	})
}
