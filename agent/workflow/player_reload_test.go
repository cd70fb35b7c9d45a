package workflow_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/workflow"
)

const notices = office + "/notices"

// board is a public site whose pages have "Add note" only for somebody who was logged in when they were loaded.
type board struct {
	r        *Rig
	loggedIn bool
}

func (b *board) serve(address string, controls func(adding []*Control) []*Control) {
	b.r.Browser.Serve(address, func(string) *Page {
		if !b.loggedIn {
			return &Page{Controls: append(controls(nil), Link("Sign in", door))}
		}
		return &Page{Controls: controls([]*Control{Button("Add note", func(tab *Tab) {
			tab.Post(Post{Data: "added", Then: shows("Note saved")})
		})})}
	})
}

func beside(first func() *Control) func([]*Control) []*Control {
	return func(adding []*Control) []*Control { return append(adding, first()) }
}

func TestGoOnLoadsAnUntouchedPageAfresh(t *testing.T) {
	menu := func(adding []*Control) []*Control {
		opener := item("button", "More", func(tab *Tab) { tab.Page.Controls = append(tab.Page.Controls, adding...) })
		opener.State = "collapsed"
		return []*Control{opener}
	}
	link := beside(func() *Control { return Link("Notices", notices) })
	form := func(ledTo string) func([]*Control) []*Control {
		post := Post{Data: "next", LedTo: ledTo, Then: func(tab *Tab) { tab.Go(notices) }}
		return beside(func() *Control { return Button("Next", func(tab *Tab) { tab.Post(post) }) })
	}
	const noRedirect = "?"
	script := beside(func() *Control { return Button("Like", func(tab *Tab) { tab.Post(Post{Data: "like"}) }) })
	for name, c := range map[string]struct {
		page    func([]*Control) []*Control
		before  []step
		reloads bool
		posted  string
	}{
		"at the start":        {link, nil, true, "added"},
		"after a link":        {link, []step{{Do: workflow.Click, Target: on("link", "Notices")}}, true, "added"},
		"in a menu":           {menu, []step{click("More")}, true, "added"},
		"after a sent form":   {form(notices), []step{click("Next")}, true, "next added"},
		"not a form's answer": {form(noRedirect), []step{click("Next")}, false, "next"},
		"not after typing":    {beside(func() *Control { return Textbox("Name") }), []step{enterName("Bo")}, false, ""},
		"not after a request": {script, []step{click("Like")}, false, "like"},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				withoutModel(r)
				b := &board{r: r}
				b.serve(guests, c.page)
				b.serve(notices, func(adding []*Control) []*Control { return adding })
				run := r.Replay(imported(r, guests, append(c.before, click("Add note"))...), nil)
				stopped := r.Fails(run, workflow.CodeNoTarget)
				assert.Contains(t, stopped.Error.Message, `The page offers "Sign in", so your session may have ended.`)

				r.Browser.With(func() { b.loggedIn = true })
				if c.reloads {
					r.Done(r.GoOn(run))
				} else {
					r.Fails(r.GoOn(run), workflow.CodeNoTarget)
				}
				assert.Equal(t, c.posted, strings.Join(r.Browser.Posted(), " "))
			})
		})
	}
}

func TestGoOnKeepsAPageInWhichTheUserHasBroughtOutTheTarget(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		withoutModel(r)
		page := &Page{Controls: []*Control{Link("Login history", office+"/logins")}}
		loads := 0
		r.Browser.Serve(guests, func(string) *Page { loads++; return page })
		run := r.Replay(imported(r, guests, enterName("Bo")), nil)
		assert.NotContains(t, r.Fails(run, workflow.CodeNoTarget).Error.Message, "session")

		r.Browser.With(func() { page.Controls = append(page.Controls, Textbox("Name")) })
		r.Done(r.GoOn(run))
		assert.Equal(t, 1, loads)
	})
}

func TestGoOnLoadsAnAddressWithAFragmentAfresh(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		withoutModel(r)
		route := r.Browser.Serve(guests+"#/new", func(string) *Page { return &Page{} })
		run := r.Replay(imported(r, route, enterName("Bo")), nil)
		r.Fails(run, workflow.CodeNoTarget)
		guestForm(r, nil)
		r.Browser.Serve(route, func(string) *Page { return &Page{Controls: []*Control{Textbox("Name")}} })
		r.Done(r.GoOn(run))

		var opened []string
		for _, command := range r.Browser.Commands() {
			if command.Op.Navigate != nil {
				opened = append(opened, command.Op.Navigate.URL)
			}
		}
		assert.Equal(t, []string{guests, route}, opened)
	})
}
