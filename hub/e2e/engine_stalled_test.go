package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"errand/agent/browser"
)

func testStalledTabs(t *testing.T, r *rig) {
	t.Run("a frozen tab is woken", func(t *testing.T) {
		address := r.site.page("asleep", `<button onclick="hit('woken ' + window.slept)">Wake</button>
			<script>document.onfreeze = () => window.slept = true</script>`)
		r.forgetHits()
		id := r.inWorker(t, fmt.Sprintf(`chrome.tabs.create({url: %q, active: false}).then(({id}) => id)`, address))
		page := r.inspect(t, address)
		until(t, "the page to load", func() bool { return page.eval(t, `document.onfreeze !== null`) == true })
		page.send(t, "Page.setWebLifecycleState", object{"state": "frozen"}, nil)
		until(t, "the page to freeze", func() bool { return page.eval(t, `window.slept`) == true })
		defer r.inWorker(t, fmt.Sprintf(`chrome.tabs.remove(%.0f)`, id))

		r.must(t, "switch_tab", object{"tab": r.tabTitled(t, "asleep")})
		r.play(t, click("Wake"))
		r.site.expectHits(t, "woken true")
	})

	t.Run("a hung page is told of, and left", func(t *testing.T) {
		hanging := make(chan struct{})
		r.site.HandleFunc("/never", func(_ http.ResponseWriter, req *http.Request) {
			close(hanging)
			select {
			case <-req.Context().Done():
			case <-t.Context().Done():
			}
		})
		address := r.site.page("hanging", `<button onclick="hit('pressed')">Press</button>
			<script>function hang() { const call = new XMLHttpRequest(); call.open("GET", "/never", false); call.send() }</script>`)
		r.forgetHits()
		r.must(t, "open_tab", object{"url": address})
		defer r.tool(t, "close_tab", nil)
		ref := r.ref(t, "Press")
		r.inspect(t, address).eval(t, `setTimeout(hang)`)
		<-hanging

		r.play(t,
			use("click_element", object{"ref": ref}, "does not answer").failing(browser.FaultNotReady),
			reads("does not answer").failing(browser.FaultNotReady),
			goTo("reload", `button "Press"`), click("Press"))
		r.site.expectHits(t, "pressed")
	})
}
