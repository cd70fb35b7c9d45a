package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/browser"
)

// counter is the server behind the pages of the receipt tests.
type counter struct {
	release chan struct{} // answers one held request
	arrived chan struct{}
}

// serveCounter answers /take with the status, the redirect and the page that its query names.
func serveCounter(r *rig) *counter {
	c := &counter{release: make(chan struct{}), arrived: make(chan struct{}, 8)}
	r.site.HandleFunc("/take/", func(w http.ResponseWriter, req *http.Request) {
		query := req.URL.Query()
		if query.Has("hold") {
			c.arrived <- struct{}{}
			select {
			case <-c.release:
			case <-req.Context().Done():
			}
		}
		if query.Has("drop") {
			panic(http.ErrAbortHandler)
		}
		status, _ := strconv.Atoi(cmp.Or(query.Get("status"), "200"))
		w.Header().Set("Location", query.Get("to"))
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		r.site.mu.Lock()
		defer r.site.mu.Unlock()
		fmt.Fprint(w, r.site.pages["/"+query.Get("page")])
	})
	return c
}

const posting = `<script>const post = (to) => fetch("/take/" + to, {method: "POST", body: "secret=1"})</script><div id="said"></div>`

// receiptWords writes a receipt in a line for each of its parts.
func receiptWords(receipt *browser.Receipt) (lines []string) {
	if receipt == nil {
		return []string{"no receipt"}
	}
	path := func(address string) string { return address[strings.LastIndex(address, "/")+1:] }
	for _, request := range append(receipt.Requests, receipt.FailedReads...) {
		line := fmt.Sprint(request.Method, " ", path(request.URL), " ", request.State, " ", request.Status)
		if request.Then != "" {
			line += fmt.Sprint(" then ", path(request.Then), " ", request.ThenStatus)
		}
		lines = append(lines, line)
	}
	for _, message := range receipt.Messages {
		kind := "note"
		if message.Error {
			kind = "error"
		}
		if message.Invalid {
			kind, message.Text = "invalid", ""
		}
		lines = append(lines, fmt.Sprintf("%s(%s) %s", kind, message.Field, message.Text))
	}
	if receipt.Loading {
		lines = append(lines, "loading")
	}
	return lines
}

// awaitReceipt asks from a session that does not exist, as a continuation may.
func (w *wire) awaitReceipt(t *testing.T, action string, wanted ...string) {
	t.Helper()
	var latest []string
	defer func() { assert.Equal(t, wanted, latest) }()
	until(t, "the receipt", func() bool {
		result := w.session("later").must(t, browser.Op{Receipt: &browser.ReceiptOf{Action: action}})
		latest = receiptWords(result.Receipt)
		return assert.ObjectsAreEqual(wanted, latest)
	})
}

func testReceipts(t *testing.T, r *rig, server *counter) {
	const banner = `<p class="alert alert-danger">Your licence has expired.</p>`
	r.site.page("thanks", banner+`<ul class="messagelist"><li class="success">It was added.</ul>`)
	r.site.page("wrong", banner+`<form><p class="errornote">Please correct this.</p>
		<div class="form-row"><label>Name <input name="a"></label></div>
		<div class="form-row errors"><ul class="errorlist"><li>Enter a number.</ul><div><label for="b">Price</label><input id="b"></div></div>
		<div class="form-row"><label>Stock <input name="c"></label></div></form>`)
	r.site.page("framed", posting+`<button onclick="post('inner')">Save</button>`)
	form := func(query, more string) string {
		return banner + `<form method="post" action="/take/form?` + query + `" ` + more + `><input name="n" aria-label="Name"><button>Save</button></form>`
	}
	button := func(script string) string { return posting + `<button onclick="` + script + `">Save</button>` }

	w := r.takeOver(t)

	for _, c := range []struct {
		name, body, says string
		receipt          []string
	}{
		{"nothing sent", button(`said.textContent = 'Hello'`), "", nil},
		{"form and redirect", form("status=303&to=/thanks", ""), "", []string{"POST form answered 303 then thanks 200", "note() It was added."}},
		{"a script beside a form", posting + form("status=303&to=/thanks", `onsubmit="post('unlock?drop')"`), "",
			[]string{"POST form answered 303 then thanks 200", "note() It was added."}},
		{"form sent on", form("status=307&to=/take/other%3Fpage=thanks", ""), "", []string{"POST form answered 200", "note() It was added."}},
		{"form in a new tab", form("page=thanks", `target="_blank"`), "", []string{"POST form answered 200", "note() It was added."}},
		{"form refused", form("status=422&page=thanks", ""), "The site refused it with error 422.", []string{"POST form answered 422", "note() It was added."}},
		{"a server's error is no refusal", button(`post('save?status=504')`), "error 504, so it may or may not have been taken", []string{"POST save answered 504"}},
		{"form with no page", form("status=204", ""), "", []string{"POST form answered 204"}},
		{"errors before their fields", form("page=wrong", ""), "", []string{"POST form answered 200", "error() Please correct this.", "error(Price) Enter a number."}},
		{"form sent by GET", `<form action="/thanks"><button>Save</button></form>` + banner, "", []string{"note() It was added."}},
		{"a link is no submission", `<a href="/wrong">Save</a>`, "", nil},
		{"validation", `<form method="post"><input aria-label="Email" required><button>Save</button></form>`, `The form was not sent: "Email" says`, []string{"invalid(Email) "}},
		{"XHR", button(`x = new XMLHttpRequest(); x.open('DELETE', '/take/row?id=7'); x.send()`), "", []string{"DELETE row answered 200"}},
		{"connection lost", button(`post('save?drop')`), "may or may not have been taken", []string{"POST save failed 0"}},
		{"failed read", button(`fetch('/take/list?status=500'); fetch('/take/fine')`), "", []string{"GET list answered 500"}},
		{"another site's frame", `<iframe src="{{OTHER}}/framed"></iframe>`, "", []string{"POST inner answered 200"}},
		{"beacons and polls", button(`post('save'); navigator.sendBeacon('/take/beacon'); fetch('{{OTHER}}/take/track', {method: 'POST', mode: 'no-cors', body: 'x'})`) +
			`<script>addEventListener('click', () => setInterval(() => post('poll?status=500'), 20))</script>`, "", []string{"POST save answered 200"}},
		{"a poll by timeouts", button(`post('save'); setTimeout(tick, 300)`) +
			`<script>let n = 0; const tick = () => { post('poll?n=' + n); if (++n < 8) setTimeout(tick, 400); else said.innerHTML = '<p role=status>Over</p>' }</script>`,
			"", []string{"POST save answered 200", "note() Over"}},
		{"a brief alert is no error", button(`said.innerHTML = '<p role=alert>Gespeichert</p>'; setTimeout(() => said.innerHTML = '')`), "", []string{"note() Gespeichert"}},
		{"red is", button(`said.innerHTML = '<p role=alert style=color:#c00>Nein</p>'`), "", []string{"error() Nein"}},
		{"the same error again", `<div id="box"><p class="error">Taken</p></div>` + button(`box.innerHTML = '<p class=error>Taken</p>'`), "", []string{"error() Taken"}},
		{"ARIA", `<input id="f" aria-label="Code" aria-describedby="help why"><p id="help">Six digits</p><p id="why"></p>` +
			button(`f.ariaInvalid = true; why.textContent = 'Zu kurz'`), "", []string{"error(Code) Zu kurz"}},
		{"an error after an early Saved", button(`said.innerHTML = '<p class=toast>Saved</p>'; setTimeout(() => post('save?status=500').then(() => said.innerHTML = '<p class=toast-error>Lost</p>'), 1500)`),
			"", []string{"POST save answered 500", "note() Saved", "error() Lost"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := w.session("receipts")
			reading := s.open(t, r.site.page("receipts", r.withSites(c.body)))
			defer s.must(t, endOp)
			result := s.must(t, clickOp(reading, "Save"))
			assert.Contains(t, result.Text, c.says)
			require.NotNil(t, result.Receipt)
			assert.NotContains(t, encode(result.Receipt), "?")
			s.awaitReceipt(t, s.last, c.receipt...)
		})
	}

	t.Run("after a confirm", func(t *testing.T) {
		s := w.session("confirm")
		reading := s.open(t, r.site.page("confirm", button(`confirm('Sure?') && post('save')`)))
		defer s.must(t, endOp)
		assert.Equal(t, "Sure?", s.must(t, clickOp(reading, "Save")).Page.Question)
		click := s.last
		accepted := s.must(t, browser.Op{Dialog: &browser.Answer{Accept: true}})
		assert.Equal(t, []string{"POST save answered 200"}, receiptWords(accepted.Receipt))
		s.awaitReceipt(t, click, "POST save answered 200")
		s.awaitReceipt(t, "never sent", "no receipt")
	})

	t.Run("typing", func(t *testing.T) {
		s := w.session("typing")
		reading := s.open(t, r.site.page("typing", posting+`<input aria-label="Code" onkeydown="event.key == 'Enter' && post('save')"
			oninput="post('draft'); said.innerHTML = value.length < 3 ? '<p class=error>Too short</p>' : ''">`))
		defer s.must(t, endOp)
		fields := []browser.Field{{Ref: refIn(reading, "Code"), Value: "abc"}}
		assert.Empty(t, receiptWords(s.must(t, browser.Op{Fill: &browser.Fill{Fields: fields}}).Receipt))
		fields[0].Value = "xyz"
		s.must(t, browser.Op{Fill: &browser.Fill{Fields: fields, Submit: true}})
		s.awaitReceipt(t, s.last, "POST save answered 200")
	})

	t.Run("a slow form outlasts its session and the worker", func(t *testing.T) {
		s := w.session("slow")
		result := s.must(t, clickOp(s.open(t, r.site.page("slow-form", form("hold&page=thanks", ""))), "Save"))
		click := s.last
		<-server.arrived
		assert.Contains(t, result.Text, "has not answered yet")
		assert.Equal(t, []string{"POST form pending 0", "loading"}, receiptWords(result.Receipt))
		s.must(t, endOp)
		r.devtoolsGet(t, "/json/close/"+r.inspectable(t, "/worker.js").ID, nil)
		server.release <- struct{}{}
		s.accept(t)
		s.awaitReceipt(t, click, "POST form answered 200", "note() It was added.")
		r.inWorker(t, inTab("page=thanks", "chrome.tabs.remove(tab.id)"))
	})

	t.Run("cancelled after its input", func(t *testing.T) {
		s := w.session("cancelled")
		reading := s.open(t, r.site.page("cancelled", button(`post('save?hold')`)))
		defer s.must(t, endOp)
		command := browser.Command{ID: act.NewID(), Session: s.id, TimeoutMS: 45_000, MaxChars: 1000, Once: true, Op: clickOp(reading, "Save")}
		s.write(t, browser.HubMessage{Command: &command})
		<-server.arrived
		s.write(t, browser.HubMessage{Cancel: command.ID})
		result := s.reply(t, command.ID)
		assert.True(t, result.OK || result.Fault == browser.FaultUnknown, result.Text)
		server.release <- struct{}{}
		s.awaitReceipt(t, command.ID, "POST save answered 200")
	})
}
