package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/hub/chromium"
)

const tabCount = `chrome.tabs.query({}).then((tabs) => tabs.length)`

func inTab(urlEnd, work string) string {
	return fmt.Sprintf(`chrome.tabs.query({}).then((tabs) => tabs.find((tab) => tab.url.endsWith(%q))).then((tab) => %s)`, urlEnd, work)
}

func testSessions(t *testing.T, r *rig) {
	page := r.site.page("work", `<button onclick="hit('saved')">Save</button><button onclick="document.body.append('More')">Grow</button>
		<input autocomplete="cc-number" aria-label="Card"><a href="/work?2" target="_blank">Beside</a><button onclick="window.open('/work?3')">Window</button>`)

	t.Run("a task works out of sight and tidies up", func(t *testing.T) {
		front, count := r.inWorker(t, frontTab), r.inWorker(t, tabCount)
		s := r.takeOver(t).session("quiet")
		reading := s.open(t, page)
		assert.Equal(t, "Errand", r.inWorker(t, inTab("/work", "chrome.tabGroups.get(tab.groupId).then((group) => group.title)")))
		for _, name := range []string{"Beside", "Window"} {
			result := s.must(t, clickOp(reading, name))
			assert.True(t, result.Navigated && result.Changed)
			assert.Equal(t, 1, result.Parts)
			assert.Equal(t, front, r.inWorker(t, frontTab))
			reading = result.Text
		}
		s.must(t, endOp)
		until(t, "the tabs to close", func() bool { return r.inWorker(t, tabCount) == count })
	})

	t.Run("results tell what happened", func(t *testing.T) {
		s := r.takeOver(t).session("truth")
		reading := s.open(t, page)
		defer s.must(t, endOp)
		assert.Equal(t, 1, refIn(reading, "Save"))
		same, grown := s.must(t, clickOp(reading, "Save")), s.must(t, clickOp(reading, "Grow"))
		assert.False(t, same.Changed || same.Navigated)
		assert.True(t, grown.Changed && !grown.Navigated)
		assert.Equal(t, &browser.Page{URL: page, Title: "work"}, grown.Page)
		r.site.expectHits(t, "saved")

		assert.Equal(t,
			[]browser.Element{{Ref: 3, Role: "textbox", Name: "Card", Takes: "text", Type: "text", Autocomplete: "cc-number", FrameURL: page}},
			s.must(t, browser.Op{Survey: &browser.Survey{Refs: []int{3, 77}}}).Elements)
		corner := &browser.Point{X: 0.02, Y: 0.025}
		found := s.must(t, browser.Op{Resolve: &browser.Resolve{Targets: []browser.Target{{Point: corner}, {}}}}).Elements
		assert.Equal(t, []string{"Save", "Grow"}, []string{found[0].Name, found[1].Name})
		s.must(t, browser.Op{Click: &browser.Click{Ref: found[0].Ref, Point: corner}})
		r.site.expectHits(t, "saved")
	})

	t.Run("elements are told apart", func(t *testing.T) {
		s := r.takeOver(t).session("apart")
		s.open(t, r.site.page("mail", `<p>Ada <button>Star</button><p>Bo <button disabled>Star</button></p><select aria-label="Size"><option>S<option>L</select>`))
		defer s.must(t, endOp)
		found := s.must(t, browser.Op{Survey: &browser.Survey{Refs: []int{1, 2, 3}}}).Elements
		assert.Equal(t, []string{"Ada", "Bo", ""}, []string{found[0].Within, found[1].Within, found[2].Within})
		assert.Equal(t, "disabled", found[1].State)
		assert.Equal(t, []string{"S", "L"}, found[2].Options)
		assert.True(t, found[2].Filled)
	})

	t.Run("a late change is in the next reply", func(t *testing.T) {
		s := r.takeOver(t).session("late")
		reading := s.open(t, page)
		defer s.must(t, endOp)
		for i, op := range []browser.Op{{Find: &browser.Find{Query: "Save"}}, {Hover: &browser.On{Ref: refIn(reading, "Save")}}, {Console: &browser.Empty{}}} {
			news := fmt.Sprint("News ", i)
			r.inspect(t, "/work").eval(t, fmt.Sprintf(`document.body.insertAdjacentHTML("beforeend", "<p>%s")`, news))
			s.must(t, browser.Op{Survey: &browser.Survey{Refs: []int{1}}})
			assert.Contains(t, s.must(t, op).Text, "Now shown:\n"+news)
			assert.NotContains(t, s.must(t, op).Text, news)
		}
	})

	t.Run("one task holds a tab", func(t *testing.T) {
		w := r.takeOver(t)
		r.inWorker(t, `chrome.tabs.create({url: "chrome://version"})`)
		first, second, direct := w.session("first"), w.session("second"), w.session(browser.DirectSession)
		until(t, "the tab", func() bool { return r.inWorker(t, frontTab) == "chrome://version/" })
		assert.Empty(t, first.must(t, browser.Op{Begin: &browser.Begin{}}).Text)
		assert.Equal(t, browser.FaultRestricted, first.send(t, readOp(1)).Fault)
		assert.Contains(t, first.must(t, browser.Op{Navigate: &browser.Navigate{URL: page}}).Text, `button "Save"`)
		assert.Equal(t, browser.FaultBusy, second.send(t, browser.Op{Begin: &browser.Begin{}}).Fault)
		assert.Equal(t, browser.FaultBusy, direct.send(t, browser.Op{SwitchTab: &browser.OnTab{Tab: tabNumberOf(t, direct, "work")}}).Fault)
		first.must(t, endOp)
		assert.Equal(t, page, second.must(t, browser.Op{Begin: &browser.Begin{After: "first"}}).Page.URL)
		assert.Greater(t, refIn(second.must(t, readOp(1)).Text, "Save"), 5, "the earlier task's refs are not given again")

		r.inWorker(t, inTab("/work", "chrome.tabs.remove(tab.id)"))
		assert.Equal(t, browser.FaultNoTab, second.send(t, readOp(1)).Fault)
		second.must(t, browser.Op{OpenTab: &browser.Navigate{URL: page}})
		second.must(t, browser.Op{CloseTab: &browser.OnTab{}})
		second.must(t, endOp)
		assert.Equal(t, browser.FaultNoTab, w.session("unknown").send(t, readOp(1)).Fault)
	})

	t.Run("refs, frames and dialogs outlive the worker", func(t *testing.T) {
		s := r.takeOver(t, "hardy").session("hardy")
		r.site.page("inner", `<button onclick="hit(event.isTrusted)">Inner</button>`)
		reading := s.open(t, r.site.page("outer", r.withSites(`<button onclick="hit(confirm('Sure?'))">Ask</button><iframe src="{{OTHER}}/inner"></iframe>`)))
		kill := func() {
			r.devtoolsGet(t, "/json/close/"+r.inspectable(t, "/worker.js").ID, nil)
			until(t, "the worker to wake", func() bool { // any navigation wakes it
				r.inspect(t, "about:blank").send(t, "Page.reload", object{}, nil)
				return len(s.conns) > 0
			})
			s.accept(t)
		}
		kill()
		s.must(t, clickOp(reading, "Inner"))
		assert.True(t, s.must(t, clickOp(reading, "Ask")).Page.Dialog)
		kill()
		assert.Equal(t, browser.FaultDialog, s.send(t, readOp(1)).Fault)
		s.must(t, browser.Op{Dialog: &browser.Answer{Accept: true}})
		r.site.expectHits(t, "true", "true")
		assert.Equal(t, reading, s.must(t, readOp(1)).Text)
		s.must(t, endOp)
	})

	t.Run("Cancel on the debugger bar stops the task", func(t *testing.T) {
		s := r.takeOver(t).session("cancelled")
		reading := s.open(t, page)
		defer s.must(t, endOp)
		// A headless browser has no bar, so the event that its Cancel sends is sent here.
		r.inWorker(t, inTab("/work", `chrome.debugger.detach({tabId: tab.id}).then(() => chrome.debugger.onDetach.dispatch({tabId: tab.id}, "canceled_by_user"))`))
		assert.Equal(t, "cancelled", s.awaitStop(t))
		assert.Equal(t, browser.FaultStopped, s.send(t, clickOp(reading, "Save")).Fault)
		assert.Empty(t, r.site.seen())
	})
}

func tabNumberOf(t *testing.T, s *wireSession, title string) (number int) {
	t.Helper()
	for _, line := range strings.Split(s.must(t, browser.Op{ListTabs: &browser.Empty{}}).Text, "\n") {
		if strings.Contains(line, `"`+title+`"`) {
			_, err := fmt.Sscanf(line, "Tab %d", &number)
			require.NoError(t, err)
		}
	}
	return number
}

// withIntruder also loads an extension that, like a password manager, puts its own frame beside a field named "user".
func withIntruder(t *testing.T) func(*chromium.Options) {
	folder, err := filepath.Abs("testdata/intruder")
	require.NoError(t, err)
	return func(o *chromium.Options) { o.Args = append(o.Args, "--load-extension="+o.Extension+","+folder) }
}

func testFallback(t *testing.T, r *rig) {
	r.site.page("home", `<button onclick="hit('trusted ' + event.isTrusted)">Again</button>`)
	r.playPages(t, []pageCase{
		{Page: "login", Body: `<form action="/home" onsubmit="hit(new URLSearchParams(new FormData(this)))"><input name="user" aria-label="User" value="old">
			<input name="word" type="password" aria-label="Word"><select name="land" aria-label="Land"><option>A<option>B</select>
			<label><input type="checkbox" name="stay">Stay</label></form><button form="none" onclick="document.forms[0].requestSubmit()">Enter</button>`,
			Steps: []move{
				fill("User", "ada", `= "ada"`), fill("Word", "secret", "by script"), choose("Land", "B"), click("Stay", "by script", "checked"),
				click("Enter", "/home?"), click("Again").without("by script"),
			}, Hits: says("user=ada&word=secret&land=B&stay=on", "trusted true")},
	})
}
