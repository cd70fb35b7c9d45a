package agenttest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/agent/browser"
)

// Page is a document. Its reading is its Text, then its Controls.
type Page struct {
	Title    string
	Text     []string
	Controls []*Control
	Values   map[string][]string // what a capture finds, by label or by place
	Table    *browser.Table
	Pager    *Pager // nil stands for an extension that looks for none
	Login    bool   // it asks for a login
	Redirect string // loading it leads there instead
}

// Pager is what the extension finds around a Page's Table. Back and Next are among the page's Controls.
type Pager struct {
	browser.Pager
	Back, Next *Control
	OnScroll   func(*Tab) // may be nil
}

// Control is an element of a Page. A zero Meaning is filled in as the extension would.
type Control struct {
	browser.Element
	Value string
	// OnUse is what the page does on a click, on Enter, or once an option is chosen. It may be nil.
	OnUse func(*Tab)
}

// Button makes a button that submits the page's fields.
func Button(name string, onClick func(*Tab)) *Control {
	return &Control{Element: browser.Element{Role: "button", Name: name, Type: "submit"}, OnUse: onClick}
}

// Link makes a link.
func Link(name, address string) *Control {
	return &Control{Element: browser.Element{Role: "link", Name: name, Href: address}, OnUse: func(tab *Tab) { tab.Go(address) }}
}

// Textbox makes a field for text.
func Textbox(name string) *Control {
	return &Control{Element: browser.Element{Role: "textbox", Name: name, Takes: "text", Type: "text"}}
}

// Password makes a field for a password.
func Password(name string) *Control {
	return &Control{Element: browser.Element{Role: "textbox", Name: name, Takes: "text", Type: "password"}}
}

// Checkbox makes a box whose Value is "true" or "false".
func Checkbox(name string) *Control {
	return &Control{Element: browser.Element{Role: "checkbox", Name: name, Type: "checkbox"}, Value: "false"}
}

// Select makes a select.
func Select(name string, options ...string) *Control {
	return &Control{Element: browser.Element{Role: "select", Name: name, Takes: "option", Options: options}}
}

// InRow puts a control in a row with these texts.
func (c *Control) InRow(texts ...string) *Control {
	c.Meaning = &browser.Meaning{Row: texts, Keys: texts, Shape: "tr>td>" + c.Role}
	return c
}

// Tab is a tab as its page's scripts see it. Its methods are for a Control's OnUse, or for Browser.With.
type Tab struct {
	URL  string
	Page *Page

	browser  *Browser
	number   int
	own      bool // a session opened it
	closed   bool
	lastRef  int
	loads    int
	dialog   *dialog
	receipts []*browser.Receipt // that are still growing
	guard    *browser.Guard
	guarded  string // the action that set it
}

type dialog struct {
	question string
	accepted func(*Tab)
}

// Go loads an address.
func (t *Tab) Go(address string) {
	t.URL = address
	t.Page = t.browser.load(address)
	t.loads++
	if t.Page.Redirect != "" {
		t.Go(t.Page.Redirect)
	}
}

// Value is that of the field with a name.
func (t *Tab) Value(name string) string {
	return t.Page.Controls[slices.IndexFunc(t.Page.Controls, func(c *Control) bool { return c.Name == name })].Value
}

// Show adds a message to the page, and to the action's receipt.
func (t *Tab) Show(text string) { t.say(browser.PageMessage{Text: text}) }

// ShowError is Show for a message that is marked as an error.
func (t *Tab) ShowError(text string) { t.say(browser.PageMessage{Text: text, Error: true}) }

func (t *Tab) say(message browser.PageMessage) {
	t.Page.Text = append(slices.Clip(t.Page.Text), message.Text)
	for _, receipt := range t.receipts {
		receipt.Messages = append(receipt.Messages, message)
	}
}

// Confirm opens a dialog.
func (t *Tab) Confirm(question string, accepted func(*Tab)) { t.dialog = &dialog{question, accepted} }

// Post is a request that may change something.
type Post struct {
	URL    string        // the page's own, if empty
	Data   string        // what Browser.Posted lists
	Status int           // 200 if zero; below zero the connection is cut
	Takes  time.Duration // until it is answered
	LedTo  string        // makes it a form's, which the site answers with a redirect
	Then   func(*Tab)    // what the page does once it is; may be nil
}

// Post sends a request. The site has it at once, however long its answer takes.
func (t *Tab) Post(post Post) {
	t.browser.posted = append(t.browser.posted, post.Data)
	places := map[*browser.Receipt]int{}
	for _, receipt := range t.receipts {
		places[receipt] = len(receipt.Requests)
		request := browser.Request{Method: "POST", URL: cmp.Or(post.URL, t.URL), State: browser.RequestPending}
		request.Form = post.LedTo != ""
		receipt.Requests = append(receipt.Requests, request)
	}
	t.After(post.Takes, func(*Tab) {
		for receipt, at := range places {
			request := &receipt.Requests[at]
			request.State = browser.RequestFailed
			if post.Status >= 0 {
				request.State = browser.RequestAnswered
				request.Status = cmp.Or(post.Status, 200)
				request.Then, _, request.ThenCut = strings.Cut(post.LedTo, "?")
			}
		}
		if post.Then != nil {
			post.Then(t)
		}
	})
}

// FailToLoad notes a GET request that is answered with an error.
func (t *Tab) FailToLoad(status int) {
	for _, receipt := range t.receipts {
		request := browser.Request{Method: "GET", URL: t.URL, State: browser.RequestAnswered, Status: status}
		receipt.FailedReads = append(receipt.FailedReads, request)
	}
}

// After has the page do something later, unless the tab is closed by then. With no delay it does so at once.
func (t *Tab) After(delay time.Duration, do func(*Tab)) {
	if delay == 0 {
		do(t)
		return
	}
	time.AfterFunc(delay, func() {
		t.browser.With(func() {
			if !t.closed {
				do(t)
			}
		})
	})
}

// describe gives a control its ref, and says what the extension would of it.
func (t *Tab) describe(c *Control) browser.Element {
	if c.Ref == 0 {
		t.lastRef++
		c.Ref = t.lastRef
	}
	element := c.Element
	element.FrameURL = cmp.Or(element.FrameURL, t.URL)
	meaning := *cmp.Or(c.Meaning, &browser.Meaning{})
	meaning.Page = t.URL
	meaning.Login = t.Page.Login
	meaning.Secret = c.Type == "password"
	for _, other := range t.Page.Controls {
		if other != c && other.Role == c.Role && other.Name == c.Name {
			meaning.Twins++
		}
	}
	element.Filled = c.Takes != "" && c.Value != ""
	if on, err := strconv.ParseBool(c.Value); err == nil && c.Role == "checkbox" {
		meaning.On = &on
		element.State = map[bool]string{true: "checked"}[on]
	}
	element.Meaning = &meaning
	return element
}

// setting takes all of a page's fields for one form.
func (t *Tab) setting(c *Control) *browser.Setting {
	if c.Setting != nil {
		return c.Setting
	}
	setting := &browser.Setting{Submits: c.Type == "submit", Form: &browser.Form{Action: t.URL}}
	for _, other := range t.Page.Controls {
		if other.Type == "submit" {
			setting.Form.Button = cmp.Or(setting.Form.Button, other.Name)
		}
		if other.Takes == "" {
			continue
		}
		field := browser.FormField{Name: other.Name, Type: cmp.Or(other.Type, "select"), Autocomplete: other.Autocomplete, Value: other.shown()}
		setting.Form.Fields = append(setting.Form.Fields, field)
		if other == c {
			setting.Field = &field
		}
	}
	if len(setting.Form.Fields) == 0 || c.Role == "link" {
		return &browser.Setting{}
	}
	return setting
}

func (c *Control) shown() string {
	if c.Type == "password" && c.Value != "" {
		return "•••"
	}
	return c.Value
}
