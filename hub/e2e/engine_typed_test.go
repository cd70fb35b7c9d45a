package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

func selectOp(reading, name, option string) browser.Op {
	return browser.Op{Select: &browser.Select{Ref: refIn(reading, name), Option: option, Exact: true}}
}

func testTypedResults(t *testing.T, r *rig) {
	open := func(t *testing.T, body string) (*wireSession, string) {
		s := r.takeOver(t).session("typed")
		reading := s.open(t, r.site.page("typed", body))
		t.Cleanup(func() { s.must(t, endOp) })
		return s, reading
	}

	t.Run("lines, controls and tabs", func(t *testing.T) {
		s, reading := open(t, `<h2>Order</h2><p>Now shown:</p><input aria-label="Name" value="Ada"><input aria-label="PIN" type="password" value="1234">
			<button onclick="document.body.append('Saved')">Save</button>`)
		read := s.must(t, readOp(1))
		assert.Equal(t, []int{1, 1}, []int{read.Part, read.Parts})
		assert.Equal(t, "Order\nNow shown:\nName\nPIN\nSave", read.Lines.Plain())
		assert.Equal(t, "## Order\nNow shown:\nName = \"Ada\"\nPIN = (hidden)\nSave", read.Lines.Markdown())
		assert.Equal(t, []browser.Control{
			{Ref: 1, Role: "textbox", Name: "Name", Value: "Ada"}, {Ref: 2, Role: "textbox", Name: "PIN"}, {Ref: 3, Role: "button", Name: "Save"},
		}, read.Controls)
		assert.Empty(t, read.Lines.Appeared())
		assert.Equal(t, []string{"Saved"}, s.must(t, clickOp(reading, "Save")).Lines.Appeared())

		tabs := s.must(t, browser.Op{ListTabs: &browser.Empty{}})
		text := tabs.Text
		tabs.HideTabs(func(string) bool { return false })
		assert.Equal(t, text, tabs.Text)
		assert.Equal(t, r.site.URL+"/typed", tabs.Tabs[len(tabs.Tabs)-1].URL)
		assert.True(t, tabs.Tabs[len(tabs.Tabs)-1].Current)
	})

	t.Run("a cover is a problem with its words", func(t *testing.T) {
		s, reading := open(t, `<button>Save</button><div style="position: fixed; inset: 0">We use cookies</div>`)
		result := s.send(t, clickOp(reading, "Save"))
		assert.Equal(t, &browser.Problem{Key: browser.ProblemCovered, Target: "Save", Detail: "We use cookies"}, result.Why())
		assert.Equal(t, &browser.Receipt{NoInput: true}, result.Receipt)
	})

	t.Run("exact options", func(t *testing.T) {
		s, reading := open(t, `<select aria-label="Unit"><option>Sales<option>Non-Legal</select>
			<div role="listbox" aria-label="Team"><div role="option" onclick="this.ariaSelected = true">Non-<b>Legal</b></div>
			<div role="option" onclick="this.ariaSelected = true">Sales<div>Sells things</div></div></div>`)
		assert.Equal(t, &browser.Problem{Key: browser.ProblemNoOption, Target: "Unit", Value: "Legal", Options: []string{"Sales", "Non-Legal"}},
			s.send(t, selectOp(reading, "Unit", "Legal")).Why())
		fill := browser.Fill{Fields: []browser.Field{{Ref: refIn(reading, "Unit"), Value: "Legal"}}, Exact: true}
		assert.False(t, s.send(t, browser.Op{Fill: &fill}).OK)
		assert.Equal(t, "Non-Legal", s.must(t, selectOp(reading, "Unit", " non-legal")).Chosen[0].Value)
		assert.Equal(t, browser.ProblemNoOption, s.send(t, selectOp(reading, "Team", "Legal")).Why().Key)
		assert.Equal(t, "Sales Sells things", s.must(t, selectOp(reading, "Team", "sales")).Chosen[0].Value)
	})

	t.Run("a choice that shows as a tick, elsewhere, or not at all", func(t *testing.T) {
		s, reading := open(t, `<style>.on::before { content: "✓" } a { display: block }</style><aside id="far"></aside>
			<div><div><div><div><div role="combobox" tabindex="0" aria-label="Labels" onclick="menu.hidden = false" onkeydown="menu.hidden = true">Labels
			<div id="menu" hidden onclick="event.stopPropagation(); event.preventDefault()">
			<a href="#" onclick="hit('bug ' + classList.toggle('on'))">bug</a><a href="#" onclick="far.textContent = text; menu.hidden = true">billing</a>
			<a href="#" onclick="menu.hidden = true">dead</a></div></div></div></div></div></div>`)
		r.forgetHits()
		s.must(t, selectOp(reading, "Labels", "bug"))
		r.site.expectHits(t, "bug true")
		s.must(t, selectOp(reading, "Labels", "bug"))
		r.site.expectHits(t, "bug false", "bug true")
		s.must(t, selectOp(reading, "Labels", "billing"))
		assert.Equal(t, browser.ProblemNotChosen, s.send(t, selectOp(reading, "Labels", "dead")).Why().Key)
		assert.Equal(t, []string{"bug", "billing", "dead"}, s.send(t, selectOp(reading, "Labels", "bill")).Why().Options)
	})

	t.Run("a control is found by its identity", func(t *testing.T) {
		s, _ := open(t, `<form action="/orders?token=1"><input name="action"><button>Back</button><button name="go" id="send">Place order</button></form><button>Help</button>`)
		for _, mark := range []browser.Identity{{ID: "send"}, {Name: "go"}, {Action: r.site.URL + "/orders", Place: 2}} {
			found := s.must(t, browser.Op{Seek: &browser.Seek{Role: "button", Identity: &mark}}).Elements
			require.Len(t, found, 1)
			assert.Equal(t, &browser.Identity{ID: "send", Name: "go", Action: r.site.URL + "/orders", Place: 2, Of: 2}, found[0].Meaning.Identity)
		}
	})

	t.Run("a login form in a frame makes a login page, unless it is another site's widget", func(t *testing.T) {
		own := r.site.page("framed-login", `<label>Secret word <input type="password"></label>`)
		other := strings.Replace(own, r.site.URL, r.site.OtherURL, 1)
		const content = `<h1>Orders</h1><p>You have 3 open orders.</p>`
		for name, page := range map[string]struct {
			body  string
			login bool
		}{
			"widget":        {content + `<iframe src="` + other + `"></iframe>`, false},
			"own frame":     {content + `<iframe src="` + own + `"></iframe>`, true},
			"nothing else":  {`<h1>Welcome</h1><iframe src="` + other + `"></iframe>`, true},
			"large":         {content + `<iframe src="` + other + `" style="width:90vw;height:70vh"></iframe>`, true},
			"over the page": {content + `<div role="dialog"><iframe src="` + other + `"></iframe></div>`, true},
		} {
			t.Run(name, func(t *testing.T) {
				s, _ := open(t, page.body)
				field := browser.Op{Seek: &browser.Seek{Role: "textbox", Name: "Secret word"}}
				until(t, "the frame's field", func() bool { return len(s.must(t, field).Elements) == 1 })
				assert.True(t, s.must(t, field).Login, "a step in the form itself")
				assert.Equal(t, page.login, s.must(t, browser.Op{Seek: &browser.Seek{}}).Login)
			})
		}
	})

	t.Run("a follow-up takes over a tab or reopens it, and few are left over", func(t *testing.T) {
		w, page := r.takeOver(t), r.site.page("left", `<a href="/report">Report</a>`)
		count := `chrome.tabs.query({}).then((tabs) => tabs.filter((tab) => tab.url.endsWith("/left")).length)`
		for _, id := range []string{"a", "b", "c", "d", "e", "f"} {
			w.session(id).must(t, browser.Op{Begin: &browser.Begin{URL: page}})
			w.session(id).must(t, endOp)
		}
		until(t, "the oldest tab to close", func() bool { return r.inWorker(t, count) == 5.0 })
		for _, id := range []string{"a", "b", "c", "d", "e", "f"} {
			s := w.session(id + "2")
			assert.Equal(t, page, s.must(t, browser.Op{Begin: &browser.Begin{After: id, Reopen: page}}).Page.URL)
			if id == "a" {
				downloaded := s.must(t, clickOp(s.must(t, readOp(1)).Text, "Report")).Receipt.Downloads
				require.Len(t, downloaded, 1)
				assert.Contains(t, downloaded[0], "report")
			}
			s.must(t, browser.Op{End: &browser.End{Tabs: browser.CloseTabs}})
		}
		until(t, "the tabs to close", func() bool { return r.inWorker(t, count) == 0.0 })
	})
}
