package e2e

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/ask"
	"errand/agent/limit"
	"errand/agent/risk"
	"errand/hub/api"
	"errand/hub/store"
)

const (
	marker     = "Zq7 marker/é&Wv93"
	markerHead = "zq7" // with markerTail, what no encoding changes
	markerTail = "wv93"

	echoingLogin = `<form onsubmit="enter(); return false"><label>Password <input id="word" type="password"></label> <button>Log in</button></form>
		<div id="echo"></div> <script>function enter() {
			const v = word.value;
			hit(v);
			console.log(JSON.stringify({v}));
			document.title = v;
			history.pushState(0, "", "?" + new URLSearchParams({v}) + "#" + encodeURIComponent(v));
			echo.innerHTML = "<p></p><button></button><table><tr><th>Kind<th>Word<tr><td>yours<td id=cell><tr><td>other<td>none</table>";
			echo.children[0].textContent = v.toUpperCase();
			echo.children[1].textContent = "x".repeat(90) + v;
			cell.textContent = v.toLowerCase();
		}</script>`
)

func assertNoMarker(t *testing.T, where string, data []byte) {
	t.Helper()
	for _, piece := range []string{markerHead + " m", markerHead + "+m", markerHead + "%20m", "&" + markerTail, "%26" + markerTail, "u0026" + markerTail} {
		assert.False(t, bytes.Contains(bytes.ToLower(data), []byte(piece)), "%s holds %q", where, piece)
	}
}

func TestGateSecretsAndLimits(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	login := r.site.page("login", echoingLogin)

	t.Run("with no secrets, the prompt says nothing of them", func(t *testing.T) {
		m := r.backend(t, inTurn())
		r.smoothly(t, r.task(t, "Look", on("bank.test", login)))
		assert.NotContains(t, strings.ToLower(m.lastTurn().text()), "secret")
	})

	r.admin().create(t, "/secrets", object{"name": "bank_password", "site": "www.bank.test", "value": marker})

	t.Run("a secret is typed on its site, and is kept nowhere however the page echoes it", func(t *testing.T) {
		events := r.admin().follow(t, "")
		m := r.backend(t, inTurn(typeIn("Password", "{{bank_password}}"), clickOn("Log in"), step{Tool: "read_page"}, step{Tool: "extract_data"},
			step{Tool: "get_console_logs"}, step{Tool: "list_tabs"}, step{Tool: "summarize_page"}, step{Tool: "take_screenshot"}))
		id := r.task(t, "Log in with "+marker, on("login.bank.test", login))
		approval := r.asked(t, id, risk.Password)
		assert.Equal(t, []ask.Scope{ask.Once, ask.ForTask}, approval.Action.Scopes)
		r.allowStep(t, approval, ask.ForTask)
		r.endsBlocked(t, id, "no screenshot")
		r.site.expectHits(t, marker)

		turns, sides := m.requests()
		assert.Contains(t, turns[0].text(), "Secrets to type as written: {{bank_password}}")
		assert.Contains(t, turns[3].last(), "?v={{bank_password}}#{{bank_password}}")
		assertNoMarker(t, "a prompt", []byte(encode(append(turns, sides...))))
		assertNoMarker(t, "an event", []byte(encode(events.upTo(t, func(e store.Event) bool { return e.Task != nil && e.Task.ID == id && e.Task.Status.Ended() }))))
		table := r.unasked(t, id)[4].Files
		require.Len(t, table, 1)
		for _, path := range []string{"/secrets", "/activity", "/files/" + table[0].ID} {
			assertNoMarker(t, path, []byte(r.admin().expect(t, http.StatusOK, http.MethodGet, path, nil).body))
		}
		data := os.DirFS(r.config.DataDir)
		require.NoError(t, fs.WalkDir(data, ".", func(path string, _ fs.DirEntry, err error) error {
			content, _ := fs.ReadFile(data, path) // a folder has none
			assertNoMarker(t, path, content)
			return err
		}))
	})

	t.Run("it is typed nowhere else, not even in a frame of its site's page", func(t *testing.T) {
		for _, page := range []string{on("bank.test.thief.test", login), on("bank.test", r.site.page("framed", `<iframe src="`+on("thief.test", login)+`"></iframe>`))} {
			r.backend(t, inTurn(enterIn("Password", "{{ Bank_Password }}")))
			r.endsBlocked(t, r.task(t, "Log in", page), "only on bank.test")
		}
		assert.Empty(t, r.site.seen())
		assert.True(t, r.tool(t, "open_tab", object{"url": on("bank.test", login)}).OK)
		assert.True(t, r.tool(t, "take_screenshot", nil).OK, "a page that shows no secret is pictured")
	})

	t.Run("a bad secret or policy is refused with its cause, and without the value", func(t *testing.T) {
		for cause, body := range map[string]object{
			"name:":         {"name": "my bank", "site": "bank.test", "value": marker},
			"is not a site": {"name": "a", "site": "two words", "value": marker},
			"Anybody":       {"name": "a", "site": "github.io", "value": marker},
			"value:":        {"name": "a", "site": "bank.test", "value": strings.Repeat(marker, 100)},
			"1 to 40":       {"site": "bank.test", "value": marker},
		} {
			reply := r.admin().expect(t, http.StatusUnprocessableEntity, http.MethodPost, "/secrets", body).body
			assert.Contains(t, reply, cause)
			assertNoMarker(t, cause, []byte(reply))
		}
		for cause, body := range map[string]object{
			"time zone": {"timezone": "Mars/Olympus"}, "is not a site": {"block": []string{"a b"}}, "different end": {"limits": object{"from": "09:00"}},
		} {
			assert.Contains(t, r.admin().expect(t, http.StatusUnprocessableEntity, http.MethodPatch, "/policy", body).body, cause)
		}
	})

	t.Run("LinkedIn starts with the careful profile, which any site can be given", func(t *testing.T) {
		policy := call[api.Policy](t, r, http.MethodGet, "/policy", nil)
		require.Len(t, policy.Sites, 1)
		careful := policy.Sites[0]
		assert.Equal(t, "linkedin.com", careful.Site)
		assert.Equal(t, limit.Limits{DailyActions: 50, RunMinutes: 30, From: "09:00", Until: "18:00", Pacing: true}, careful.Limits)
		assert.Zero(t, policy.Limits)

		careful.Site, careful.Limits.From, careful.Limits.Until = "jobs.test", "", ""
		r.policy(t, object{"sites": []any{careful}})
		r.backend(t, inTurn(typeIn("Item", "tea")))
		r.endsBlocked(t, r.task(t, "Add tea", on("jobs.test", r.site.page("list", shoppingList))), "on jobs.test the user acts")
	})

	t.Run("pacing types key by key and scrolls in turns", func(t *testing.T) {
		r.policy(t, object{"limits": limit.Limits{Pacing: true}})
		r.tool(t, "navigate", object{"url": r.site.page("keys", `<label>Item <input onkeydown="keys.push(event.key)"></label> <div style="height: 5000px"></div>
			<script>const keys = [], tops = new Set(); onscroll = () => tops.add(scrollY) && tops.size === 2 && hit(keys.join(""))</script>`)})
		assert.True(t, r.tool(t, "fill_input", object{"text": "Item", "value": "green tea"}).OK)
		assert.Contains(t, r.tool(t, "scroll_page", object{"direction": "bottom"}).Text, "Scrolled to the bottom")
		r.site.expectHits(t, "green tea")
	})

	t.Run("a site's daily number holds across a restart, and spares other sites", func(t *testing.T) {
		noon := fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12) // so that the day does not end meanwhile
		r.policy(t, object{"timezone": noon, "sites": []object{{"site": "shop.test", "limits": limit.Limits{DailyActions: 2}}}})
		assert.True(t, r.tool(t, "navigate", object{"url": on("shop.test", login)}).OK)
		assert.True(t, r.tool(t, "read_page", nil).OK)
		r.restart(t)
		r.awaitOnline(t)
		assert.Regexp(t, `on shop.test, today's 2 actions are used up. This lifts on \w+ at 00:00`, r.tool(t, "click_element", object{"text": "Log in"}).Text)
		assert.Equal(t, "daily_actions", call[api.Policy](t, r, http.MethodGet, "/policy", nil).Standings[1].Hold.Limit)
		assert.True(t, r.tool(t, "navigate", object{"url": login}).OK)
	})
}
