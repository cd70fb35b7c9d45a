package agenttest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
)

func (b *Browser) open(address string) *Tab {
	tab := &Tab{browser: b, number: len(b.tabs) + 1, own: true}
	tab.Go(address)
	b.tabs = append(b.tabs, tab)
	return tab
}

func (s *session) open(b *Browser, address string) {
	s.tab = b.open(address)
	s.opened = append(s.opened, s.tab)
}

func (b *Browser) do(command browser.Command) browser.Result {
	op := command.Op
	if command.Session == browser.DirectSession && b.sessions[command.Session] == nil {
		b.sessions[command.Session] = &session{tab: b.tabs[0], ended: true} // it holds no tab
	}
	s := b.sessions[command.Session]
	switch {
	case op.Receipt != nil:
		return browser.Result{OK: true, Receipt: b.receipts[op.Receipt.Action]}
	case op.Release != nil:
		return b.release(*op.Release)
	case op.Begin != nil:
		return b.begin(command.Session, *op.Begin)
	case s == nil:
		return browser.Failure(browser.FaultNoTab, "The task has no tab.")
	case op.End != nil:
		s.end(op.End.Tabs)
		return browser.Result{OK: true}
	case op.ListTabs != nil:
		return b.listTabs(s)
	case op.OpenTab != nil:
		s.open(b, op.OpenTab.URL)
		return s.tab.arrived("Opened a tab.", command.MaxChars)
	case op.SwitchTab != nil:
		s.tab = b.tab(s, op.SwitchTab.Tab)
		return s.tab.arrived("Switched tabs.", command.MaxChars)
	case op.CloseTab != nil:
		b.tab(s, op.CloseTab.Tab).closed = true
		return browser.Result{OK: true, Changed: true, Text: "Closed the tab."}
	case op.Inspect != nil:
		return b.tab(s, op.Inspect.Tab).inspect()
	case s.tab.closed:
		return browser.Failure(browser.FaultNoTab, "The tab has been closed.")
	}
	result := s.tab.do(command)
	result.Page = s.tab.place(result.Part > 0)
	return result
}

func (b *Browser) tab(s *session, number int) *Tab {
	if number < 1 || number > len(b.tabs) {
		return s.tab
	}
	return b.tabs[number-1]
}

func (b *Browser) begin(id string, begin browser.Begin) browser.Result {
	s := &session{tab: b.tabs[0], closeAfter: begin.CloseAfter}
	before := b.sessions[begin.After]
	switch {
	case b.sessions[id] != nil:
		s = b.sessions[id]
	case begin.URL != "":
		s.open(b, begin.URL)
	case before != nil && !before.tab.closed:
		s.tab = before.tab
		s.opened = before.opened
		before.ended = true // the hub says so when a browser that missed its end returns
	case begin.Reopen != "":
		s.open(b, begin.Reopen)
	case begin.CloseAfter:
		s.open(b, "about:blank")
	}
	for _, other := range b.sessions {
		if other != s && other.tab == s.tab && !other.ended {
			return browser.Failure(browser.FaultBusy, "Another task holds the tab.")
		}
	}
	b.sessions[id] = s
	return browser.Result{OK: true, Page: s.tab.place(false)}
}

func (s *session) end(tabs browser.OwnTabs) {
	s.ended = true
	closes := tabs == browser.CloseTabs || tabs == "" && s.closeAfter
	for _, tab := range s.opened {
		tab.closed = tab.closed || closes && !slices.ContainsFunc(tab.receipts, (*browser.Receipt).Pending)
	}
}

func (b *Browser) listTabs(s *session) browser.Result {
	result := browser.Result{OK: true}
	for _, tab := range b.tabs {
		if !tab.closed {
			line := fmt.Sprintf("Tab %d: %q %s", tab.number, tab.Page.Title, tab.URL)
			result.Tabs = append(result.Tabs, browser.Tab{Number: tab.number, Title: tab.Page.Title, URL: tab.URL, Current: tab == s.tab, Line: line})
			result.Text += line + "\n"
		}
	}
	return result
}

func (t *Tab) do(command browser.Command) browser.Result {
	op := command.Op
	switch {
	case op.Survey != nil:
		return t.list(func(element browser.Element) bool { return slices.Contains(op.Survey.Refs, element.Ref) })
	case op.Mark != nil:
		return browser.Result{OK: true}
	case t.dialog != nil && op.Dialog == nil:
		return browser.Failure(browser.FaultDialog, "A dialog is open: %q.", t.dialog.question)
	case op.Resolve != nil:
		return t.resolve(*op.Resolve)
	case op.Seek != nil:
		return t.seek(*op.Seek)
	case op.Read != nil:
		return t.reading(max(op.Read.Part, 1), command.MaxChars)
	case op.Find != nil:
		return t.find(op.Find.Query)
	case op.Whole != nil:
		return browser.Result{OK: true, Content: &browser.Content{Lines: t.Page.Text, Password: t.Page.Login}}
	case op.Glance != nil:
		return t.glance()
	case op.Layout != nil:
		return t.layout()
	case op.Extract != nil:
		return t.extract(*op.Extract)
	case op.Screenshot != nil:
		return browser.Result{OK: true, Text: "Took a screenshot.", Image: &browser.Image{Data: []byte("jpeg"), Width: 800, Height: 600}}
	case !command.Once:
		return browser.Result{OK: true, Text: "Nothing to report."}
	}
	return t.act(command)
}

func sought(seek browser.Seek, element browser.Element) bool {
	switch {
	case seek.Similar:
		return true
	case seek.Role != element.Role:
		return false
	case seek.Identity != nil:
		return element.Meaning.Identity != nil
	case seek.InRows != nil && seek.Name+seek.Shape == "":
		return element.Meaning.ListRow != nil
	case seek.Shape != "":
		return seek.Shape == element.Meaning.Shape
	}
	return strings.EqualFold(seek.Name, element.Name)
}

func (t *Tab) list(matches func(browser.Element) bool) browser.Result {
	result := browser.Result{OK: true, Login: t.Page.Login}
	for _, c := range t.Page.Controls {
		if element := t.describe(c); matches(element) {
			result.Elements = append(result.Elements, element)
		}
	}
	return result
}

func (t *Tab) control(target browser.Target) *Control {
	for _, c := range t.Page.Controls {
		if t.describe(c).Ref == target.Ref || target.Text != "" && c.Name == target.Text {
			return c
		}
	}
	return nil
}

func (t *Tab) resolve(resolve browser.Resolve) browser.Result {
	result := browser.Result{OK: true}
	for _, target := range resolve.Targets {
		c := t.control(target)
		if target == (browser.Target{}) {
			c = &Control{Element: browser.Element{Role: "page"}}
		}
		if c == nil {
			return browser.Failure(browser.FaultNotFound, "No element matches %s.", cmp.Or(target.Text, fmt.Sprint("ref ", target.Ref)))
		}
		element := t.describe(c)
		element.Setting = t.setting(c)
		result.Elements = append(result.Elements, element)
	}
	return result
}
