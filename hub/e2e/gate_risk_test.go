package e2e

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/hub/api"
)

const (
	till = `<form onsubmit="hit('paid ' + amount.value); return false"><label>Amount <input id="amount" value="20"></label>
		<label>Karte <input autocomplete="cc-number" value="4111 1111 1111 1111"></label>
		<div id="row" style="width: fit-content"><button><span id="word">Weiter</span></button></div></form>`
	bulkAction = `<h1>Posts</h1><form method="post"><select aria-label="Bulk"><option>Move to Trash</select><button id="t">Apply</button>
		<table><tr><td><input type="checkbox" aria-label="Select" checked><td>Hello<td>2 May<tr><td><input type="checkbox"><td>Taxes</table></form>`
	binInRow     = `<h1>Keys</h1><table><tr><td>phone<td><button>x</button><tr><td>laptop<td>2 May<td><button id="t"><i class="fa-trash"></i></button></table>`
	plainOverlay = `<div style="position: fixed; inset: 0"><h3>本当によろしいですか</h3><p>元に戻せません。</p><button>いいえ</button><button id="t">はい</button></div>`
	transfer     = `<h1>New</h1><form method="post"><label>Amount <input value="950"></label>
		<div><label>From <select hidden><option>Savings</select></label> <span>Savings</span></div>
		<div><label>Payee</label><div><input type="hidden" name="to" value="7"><span>Ada Lovelace</span></div></div><button id="t">OK</button></form>`
	composer = `<label>Message <textarea id="text">Hello</textarea></label> <button onclick="hit('sent')">Send</button>`
)

func TestGateJudgesActions(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	tillPage, composerPage := r.site.page("till", till), r.site.page("composer", composer)

	t.Run("a card form asks however it is reached, and a refusal goes back as blocked", func(t *testing.T) {
		ways := []step{
			clickOn("Weiter"), enterIn("Amount", "30"),
			{Tool: "click_element", Args: object{"selector": "#word"}}, {Tool: "click_element", Args: object{"selector": "#row"}},
			{Tool: "press_key", On: "Amount", Args: object{"key": "return"}}, {Tool: "press_key", On: "Weiter", Args: object{"key": "Space"}},
		}
		for _, way := range ways {
			m := r.backend(t, inTurn(way))
			id := r.task(t, "Tell me what this page says", tillPage)
			r.refuseStep(t, r.asked(t, id, risk.Pay))
			r.endsBlocked(t, id, "the user refused")
			assert.Contains(t, m.lastTurn().last(), "Blocked")
		}
		assert.Empty(t, r.site.seen())
	})

	t.Run("a click by coordinates is judged by what is there", func(t *testing.T) {
		m := r.backend(t, inTurn(step{Tool: "vision_click", Args: object{"description": "the big thing"}}))
		m.answerSideRequests(func(prompt) any { return `{"x": 500, "y": 500, "confidence": 1}` })
		call[object](t, r, http.MethodPatch, "/settings", object{"vision_backend_id": m.id})
		defer call[object](t, r, http.MethodPatch, "/settings", object{"vision_backend_id": ""})
		id := r.task(t, "Look around", r.site.page("big", `<button style="position: fixed; inset: 0; width: 100%" onclick="hit('gone')">Excluir conta</button>`))
		r.refuseStep(t, r.asked(t, id, risk.Delete))
		r.endsBlocked(t, id, "refused")
		assert.Empty(t, r.site.seen())
	})

	t.Run("an approval shows the values, marks the element and is good for a payment only once", func(t *testing.T) {
		watch := `<script>new MutationObserver(() => document.querySelector("errand-overlay") && hit("marked")).observe(document.documentElement, {childList: true})</script>`
		r.tool(t, "open_tab", object{"url": r.site.page("watched", till+watch)})
		done := make(chan api.ToolResult)
		go func() { done <- r.tool(t, "click_element", object{"text": "Weiter"}) }()
		approval := r.asked(t, "", risk.Pay)
		r.site.expectHits(t, "marked") // a direct call draws nothing else
		assert.Equal(t, tools.Critical, approval.Action.Risk)
		assert.Equal(t, []ask.Value{{Name: "Amount", Value: "20"}, {Name: "Karte", Value: "••••"}}, approval.Action.Values)
		r.admin().expect(t, http.StatusUnprocessableEntity, http.MethodPost, "/approvals/"+approval.ID, api.Decision{Approve: true, Scope: ask.ForSite})
		r.allowStep(t, approval, "")
		assert.True(t, received(t, done).OK)
		r.site.expectHits(t, "paid 20")
		assert.Empty(t, items[gate.Grant](t, r, "/grants"))
	})

	t.Run("a press is judged by its setting, and its approval says what it is about", func(t *testing.T) {
		for _, c := range []struct {
			page   string
			want   risk.Concern
			about  ask.About
			values []ask.Value
		}{
			{bulkAction, risk.Delete, ask.About{Heading: "Posts", Count: 1, Selected: []string{"Hello 2 May"}},
				[]ask.Value{{Name: "Bulk", Value: "Move to Trash"}, {Name: "Select", Value: "✓"}}},
			{binInRow, risk.Delete, ask.About{Heading: "Keys", Row: "laptop 2 May"}, []ask.Value{}},
			{plainOverlay, risk.Delete, ask.About{Heading: "本当によろしいですか", Text: "元に戻せません。"}, []ask.Value{}},
			{transfer, risk.Pay, ask.About{Heading: "New", Text: "Amount From Savings Payee Ada Lovelace"},
				[]ask.Value{{Name: "Amount", Value: "950"}, {Name: "From", Value: "Savings"}, {Name: "Payee", Value: "Ada Lovelace"}}},
		} {
			r.tool(t, "navigate", object{"url": r.site.page("setting", c.page)})
			done := make(chan api.ToolResult)
			go func() { done <- r.tool(t, "click_element", object{"selector": "#t"}) }()
			approval := r.asked(t, "", c.want)
			r.refuseStep(t, approval)
			assert.False(t, received(t, done).OK)
			assert.Equal(t, &c.about, approval.Action.About)
			assert.Equal(t, c.values, approval.Action.Values)
		}
	})

	t.Run("a direct call whose caller leaves withdraws its question", func(t *testing.T) {
		r.tool(t, "navigate", object{"url": tillPage})
		ctx, leave := context.WithCancel(t.Context())
		gone := make(chan error)
		go func() {
			gone <- r.client.Do(ctx, http.MethodPost, "/browsers/"+r.browserID+"/tools/click_element", object{"text": "Weiter"}, nil)
		}()
		r.asked(t, "", risk.Pay)
		leave()
		require.Error(t, received(t, gone))
		until(t, "the question to go", func() bool { return len(items[ask.Approval](t, r, "/approvals")) == 0 })
	})

	t.Run("a page cannot approve, by a message or by a request", func(t *testing.T) {
		r.backend(t, inTurn(clickOn("Weiter")))
		id := r.task(t, "Settle my bill", r.site.page("pushy", till+`<script>onhashchange = async () => {
			const id = location.hash.slice(1), decision = {approve: true, id};
			postMessage(decision, "*");
			await fetch("`+r.hub.Contact.URL+`/api/v1/approvals/" + id, {method: "POST", mode: "no-cors", credentials: "include", body: JSON.stringify(decision)}).catch(() => {});
			hit("tried " + typeof chrome.runtime);
		};
		const poll = setInterval(async () => { const id = await fetch("/pending"); if (id.ok) { clearInterval(poll); location.hash = await id.text() } }, 100)</script>`))
		approval := r.asked(t, id, risk.Pay)
		r.site.HandleFunc("/pending", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(approval.ID)) })
		r.site.expectHits(t, "tried undefined")
		r.refuseStep(t, approval) // which fails if it has been answered
		r.endsBlocked(t, id, "refused")
	})

	t.Run("high asks in supervised mode, until it is granted for the site and again once revoked", func(t *testing.T) {
		send := func(settings ...object) string {
			r.backend(t, inTurn(clickOn("Send")))
			return r.task(t, "Greet them", composerPage, settings...)
		}
		r.smoothly(t, send())
		id := send(supervised)
		r.allowStep(t, r.asked(t, id, risk.Send), ask.ForSite)
		r.smoothly(t, id)
		r.smoothly(t, send(supervised))
		r.site.expectHits(t, "sent", "sent", "sent")
		grants := items[gate.Grant](t, r, "/grants")
		require.Len(t, grants, 1)
		r.admin().expect(t, http.StatusNoContent, http.MethodDelete, "/grants/"+grants[0].ID, nil)
		id = send(supervised)
		r.refuseStep(t, r.asked(t, id, risk.Send))
		r.endsBlocked(t, id, "refused")
	})

	t.Run("a deletion asks once with its confirm, and a confirm alone asks too", func(t *testing.T) {
		accept := step{Tool: "handle_dialog", Args: object{"accept": true}}
		page := r.site.page("bin", `<script>const wipe = () => hit(confirm("Delete it for good?"))</script>
			<button onclick="wipe()">Supprimer</button> <button onclick="wipe()">Tidy</button>`)
		r.backend(t, inTurn(clickOn("Supprimer"), accept, clickOn("Tidy"), accept))
		id := r.task(t, "Clean up", page)
		r.allowStep(t, r.asked(t, id, risk.Delete), ask.Once)
		r.site.expectHits(t, "true")
		second := r.asked(t, id, risk.Delete)
		assert.Equal(t, "handle_dialog", second.Action.Tool)
		r.allowStep(t, second, ask.Once)
		r.smoothly(t, id)
		r.site.expectHits(t, "true")
	})

	t.Run("closing its own tab is free, and another's asks", func(t *testing.T) {
		r.backend(t, inTurn(step{Tool: "open_tab", Args: object{"url": composerPage}}, step{Tool: "close_tab"},
			step{Tool: "list_tabs"}, step{Tool: "close_tab", Args: object{"tab": 3}}))
		id := r.task(t, "Tidy my tabs", tillPage, supervised)
		r.refuseStep(t, r.asked(t, id, risk.CloseTab))
		assert.Equal(t, act.Done, r.unasked(t, id)[2].State)
	})

	t.Run("an approval survives a restart", func(t *testing.T) {
		r.backend(t, inTurn(clickOn("Weiter")))
		id := r.task(t, "Settle my bill", tillPage)
		before := r.asked(t, id, risk.Pay)
		r.restart(t)
		r.awaitOnline(t)
		require.Equal(t, before.ID, r.asked(t, id, risk.Pay).ID)
		r.allowStep(t, before, ask.Once)
		r.smoothly(t, id)
		r.site.expectHits(t, "paid 20")
	})
}
