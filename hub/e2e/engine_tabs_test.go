package e2e

import (
	"bytes"
	"image/jpeg"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

func goTo(address string, words ...string) move {
	return use("navigate", object{"url": address}, words...)
}

func answer(accept bool, words ...string) move {
	return use("handle_dialog", object{"accept": accept}, words...)
}

const frontTab = `chrome.tabs.query({active: true}).then(([tab]) => tab.url)`

func testFiles(t *testing.T, r *rig) {
	call[object](t, r, http.MethodPost, "/files?name=notes.txt", []byte("héllo"))
	upload := func(on string, words ...string) move {
		return use("upload_file", object{"file": "notes.txt"}, words...).on(on)
	}
	r.playPages(t, []pageCase{
		{Page: "uploads", Body: `<script>async function got(input) { hit(input.files[0].name + " " + await input.files[0].text()) }
			function pick() { const input = Object.assign(document.createElement("input"), {type: "file", onchange: () => got(input)}); input.click() }</script>
			<label>Plain <input type="file" onchange="got(this)"></label><label>Styled <input type="file" hidden onchange="got(this)"></label>
			<button onclick="pick()">Attach</button><label>Photo <input type="file" accept="image/*"></label>`,
			Steps: []move{
				upload("Plain", `= "notes.txt"`), upload("Styled"), click("Attach", "use upload_file"), upload("Attach"),
				upload("Photo", "takes only").failing(browser.FaultFill).without("Gave"), fill("Plain", "x", "upload_file").failing(browser.FaultFill),
			}, Hits: says("notes.txt héllo", "notes.txt héllo", "notes.txt héllo")},
		{Page: "drop zones", Body: `<div ondragover="return false" ondrop="hit(textContent = event.dataTransfer.files[0].name); return false">Drop here</div>
			<div ondragover="return false" ondrop="return false">Deaf</div>`,
			Steps: []move{upload("Drop here", "Dropped"), upload("Deaf", "Nothing shows").failing(browser.FaultUnknown)}, Hits: says("notes.txt")},
		{Page: "downloads", Body: `<a href="/report">Here</a> <a href="/report" target="_blank">Beside</a> <a href="data:text/plain,x" download="made.txt">Made</a>
			<button onclick="window.open('/report')">Window</button><button onclick="hit('still here')">Stay</button>`,
			Steps: []move{
				click("Here", `Downloaded "report.txt" (11 bytes)`), click("Beside", `Downloaded "report (1).txt"`), click("Made", `"made.txt"`),
				click("Window", `Downloaded "report (2).txt"`), goTo(r.site.URL+"/report", `Downloaded "report (3).txt"`), click("Stay"),
			}, Hits: says("still here")},
	})

	t.Run("screenshot of a background tab", func(t *testing.T) {
		r.must(t, "open_tab", object{"url": r.site.page("blue", `<body style="background:#00f">`)})
		defer r.tool(t, "close_tab", nil)
		var data []byte
		require.NoError(t, r.client.Do(t.Context(), http.MethodGet, "/files/"+r.must(t, "take_screenshot", nil).Files[0].ID, nil, &data))
		picture, err := jpeg.Decode(bytes.NewReader(data))
		require.NoError(t, err)
		red, _, blue, _ := picture.At(100, 100).RGBA()
		assert.Greater(t, blue, red+0xe000)
	})
}

func testNavigation(t *testing.T, r *rig) {
	second := r.site.page("second", `<button onclick="hit('second')">Send</button>`)
	greeting := r.site.page("greeting", `<script>alert("Welcome")</script><p>Greeted`)
	closed := httptest.NewServer(nil)
	closed.Close()
	r.playPages(t, []pageCase{
		{Page: "history", Body: `<form action="{{OTHER}}/second"><button onclick="hit('first')">Send</button></form>`,
			Steps: []move{
				goTo("back", "no page to go back").failing(browser.FaultNavigation),
				remember("Send"), click("Send", `Clicked button "Send"`, "/second?) part 1 of 1"), click("Send", "earlier page").failing(browser.FaultNotFound),
				goTo("back", "/history) part 1"), goTo("forward", "/second?) part 1"), goTo("reload", "/second?) part 1"),
			}, Hits: says("first")},
		{Page: "one page app", Body: `<a href="/next" onclick="history.pushState(0, '', '/next'); document.body.textContent = 'Next view'; return false">Next</a>`,
			Steps: []move{click("Next", "/next) part 1 of 1\nNext view"), goTo("back", "/one-page-app)"), goTo(r.site.URL+"/one-page-app#end", "#end)")}},
		{Page: "redirects", Body: `<button onclick="fetch('/slow?ms=300').then(() => location = '/second')">Log in</button>`,
			Steps: []move{click("Log in", `[] button "Send"`)}},
		{Page: "rewriting", Body: `<a href="/slow?ms=800" onclick="setTimeout(() => history.replaceState(0, '', '?seen'), 200)">Onward</a>`,
			Steps: []move{click("Onward", "part 1 of 1\nlate")}},
		{Page: "dead ends", Body: `<a href="` + closed.URL + `">Broken</a>`,
			Steps: []move{
				click("Broken", "did not load").failing(browser.FaultNavigation), reads("did not load").failing(browser.FaultNavigation),
				goTo(r.site.URL+"/missing", "error 404"), goTo(closed.URL, "ERR_CONNECTION_REFUSED").failing(browser.FaultNavigation),
				goTo(second, `[] button "Send"`),
			}},
		{Page: "dialogs", Body: `<button onclick="hit(prompt('Name?')); alert('Thanks')">Ask</button>
			<select aria-label="Plan" onchange="hit(confirm('Switch?'))"><option>A<option>B</select>`,
			Steps: []move{
				answer(true, "No alert").failing(browser.FaultNotFound),
				click("Ask", `Clicked button "Ask"`, `A prompt dialog is open: "Name?"`), reads("handle_dialog").failing(browser.FaultDialog),
				use("handle_dialog", object{"accept": true, "text": "Ada"}, `"Thanks"`), answer(true),
				choose("Plan", "B", "Switch?"), answer(true, `= "B"`),
				goTo(greeting, `"Welcome"`), answer(true, "Greeted"),
			}, Hits: says("Ada", "true")},
		{Page: "leaving", Body: `<button onclick="onbeforeunload = (e) => e.preventDefault()">Edit</button>`,
			Steps: []move{
				click("Edit"), goTo(second, "Leave this page?"), answer(false), reads("/leaving)"),
				use("close_tab", nil, "not closed yet"), answer(false), goTo(second, "Leave this page?"), answer(true, "/second) part 1"),
			}},
	})
}

// tabTitled returns the number of a tab that is not the current one.
func (r *rig) tabTitled(t *testing.T, title string) int {
	t.Helper()
	list := r.must(t, "list_tabs", nil).Text
	found := regexp.MustCompile(`Tab (\d+): "` + title + `"`).FindStringSubmatch(list)
	require.NotNil(t, found, list)
	number, err := strconv.Atoi(found[1])
	require.NoError(t, err)
	return number
}

func testTabs(t *testing.T, r *rig) {
	front := r.inWorker(t, frontTab)
	r.site.page("popup", `<button onclick="opener.done(); window.close()">Allow</button>`)
	r.playPages(t, []pageCase{
		{Page: "opener", Body: `<button onclick="window.open('/popup')">Connect</button><script>function done() { document.body.append("Connected") }</script>`,
			Steps: []move{click("Connect", "A new tab opened", "/popup) part 1"), click("Allow", "The tab closed.", "Connected")}},
	})

	t.Run("switching", func(t *testing.T) {
		first := r.must(t, "open_tab", object{"url": r.site.page("first", `<button onclick="hit('first')">Go</button>`)}).Text
		second := r.must(t, "open_tab", object{"url": r.site.page("other", `<button onclick="hit('other')">Go</button>`)}).Text
		assert.NotEqual(t, refIn(first, "Go"), refIn(second, "Go"))
		list := r.must(t, "list_tabs", nil).Text
		assert.Contains(t, list, ` (current): "other"`)
		number := r.tabTitled(t, "first")
		r.play(t,
			use("click_element", object{"ref": refIn(first, "Go")}, "is from tab").failing(browser.FaultNotFound),
			use("switch_tab", object{"tab": number}, "/first) part 1"), use("click_element", object{"ref": refIn(first, "Go")}),
			use("switch_tab", object{"tab": 999}, "no tab 999").failing(browser.FaultNotFound),
			use("close_tab", nil, "/other) part 1"), use("close_tab", nil))
		r.site.expectHits(t, "first")
	})
	assert.Equal(t, front, r.inWorker(t, frontTab), "the user's tab is still in front")
}
