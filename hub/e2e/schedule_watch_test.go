package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/hub/store"
	"errand/scheduler"
)

func TestWatches(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	shop := newMembers(r.site)
	shop.logIn(t, r)
	hook := newReceiver(r.site, "hook")
	call[object](t, r, http.MethodPost, "/webhooks", object{"url": hook.URL})
	offer := func(price, visitors int) string {
		return shop.page("offer", fmt.Sprintf(`<h2>Kettle</h2><ul id="offer"><li>In stock<li>Price: %d euros</ul><h2>Visitors</h2><p>%d today`, price, visitors))
	}
	watch := func(t *testing.T, address string, how object) string {
		path := r.schedule(t, object{"name": "Kettle", "start_url": address, "watch": how})
		first := r.lastRun(t, path)
		require.Equal(t, scheduler.Done, first.State, first.Text)
		return path
	}

	t.Run("behind a login, with no model at all", func(t *testing.T) {
		path := watch(t, offer(80, 1), object{"part": "kettle"})
		offer(80, 2)
		r.runNow(t, path, scheduler.Unchanged)
		assert.Equal(t, 2, r.runNow(t, path, scheduler.Unchanged).Times)
		assert.Len(t, items[store.Conversation](t, r, "/conversations"), 2, "checks that found nothing pile up")

		shop.logOut()
		r.runNow(t, path, scheduler.LoggedOut)
		r.runNow(t, path, scheduler.LoggedOut)
		assert.Equal(t, scheduler.RunLoggedOut, hook.take(t, 1)[0].News.Event)

		shop.logIn(t, r)
		offer(70, 3)
		assert.Regexp(t, `^ .*In stock\n-.*Price: 80 euros\n\+.*Price: 70 euros$`, r.runNow(t, path, scheduler.Changed).Difference)
		news := hook.take(t, 1)[0].News
		assert.Equal(t, "Kettle: changed", news.Title)
		assert.Contains(t, news.Message, "Price: 70 euros")
	})

	t.Run("clocks, ages and render times", func(t *testing.T) {
		tickets := func(open int, age string) string {
			return r.site.page("tickets", fmt.Sprintf(`<p>%d offen, <time datetime="2020-01-01T10:00Z">%s</time>`+
				`<p id="clock"></p><p id="took"></p><script>clock.textContent = new Date().toLocaleString();`+
				`took.textContent = "Server " + Math.random() * 99 + "ms"</script>`, open, age))
		}
		path := watch(t, tickets(6, "gerade eben"), object{})
		tickets(7, "gerade eben")
		assert.Regexp(t, `^-6 offen.*\n\+7 offen.*$`, r.runNow(t, path, scheduler.Changed).Difference)
		tickets(7, "vor einer Minute")
		r.runNow(t, path, scheduler.Unchanged)
	})

	t.Run("what is wrong with a wish is said to a person", func(t *testing.T) {
		wish := object{"browser_id": r.browserID, "start_url": offer(70, 3), "watch": object{"selector": "a[["}}
		preview := call[scheduler.WatchPreview](t, r, http.MethodPost, "/schedules/watch-preview", wish)
		require.NotNil(t, preview.Problem)
		assert.Equal(t, `"a[[" is not a valid CSS selector. Correct it, or name the part in words.`, preview.Problem.Message)

		wish["name"] = "Kettle"
		wish["at"] = "2020-01-01T08:00:00Z"
		assert.EqualError(t, r.client.Do(t.Context(), http.MethodPost, "/schedules", wish, nil), "That time has passed. Choose a later one.")
	})

	const form = `<form><label>User <input></label> <input type="password" aria-label="Password"><button>Anmelden</button></form>`
	for name, c := range map[string]struct{ page, part, want string }{
		"term":    {`<dl><dt>Colour<dd>Red<dt>Price<dd>€59<dd>with tax<dt>Size<dd>2</dl><h2>Price match</h2>`, "Price", "Price: €59 with tax"},
		"column":  {`<table><tr><th>Item<th>Left<th>Price<tr><td colspan="2">Tea<td><b>3</b></table>`, "Price", "Tea | Price: 3"},
		"caption": {`<div><div>€59</div><div>Price</div></div><div><div>12</div><div>Left</div></div>`, "Price", "Price: €59"},
		"field":   {`<a href="/">Price</a><p><label for="p">Price</label> <input id="p" value="59"><input value="x">`, "Price", "Price: 59"},
		"lead":    {`<p><b>Status</b> open<p>Other`, "Status", "Status open"},
		"box":     {`<h1>Kettle</h1><p>Price: €59</p>` + form, "", "Kettle\nPrice: €59\nUser: –\nPassword: –\nAnmelden"},
		"door":    {`<h1>Anmelden</h1><p>Bitte geben Sie Ihre Daten ein.</p>` + form, "", string(scheduler.LoggedOut)},
	} {
		address := r.site.page(name, c.page) + "#login-help" // a word in the address proves nothing
		t.Run("a preview of a "+name, func(t *testing.T) {
			t.Parallel()
			preview := call[scheduler.WatchPreview](t, r, http.MethodPost, "/schedules/watch-preview",
				object{"browser_id": r.browserID, "start_url": address, "watch": object{"part": c.part}})
			if preview.Problem != nil {
				preview.Lines = []string{preview.Problem.Code}
			}
			assert.Equal(t, c.want, strings.Join(preview.Lines, "\n"))
		})
	}
}
