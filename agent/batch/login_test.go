package batch_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/workflow"
)

// desk has its form behind a login. Each login ends the session before it, and with that the forms that are open.
type desk struct {
	*office
	session    int  // zero when there is none
	alwaysAsks bool // it shows its login form also to a user who is logged in
	locked     bool
	endsAfter  string // the guest whose saving ends the session
}

const door, form = "https://office.test/login", "https://office.test/guests"

func atDesk(t *testing.T, test func(*testing.T, *desk)) {
	Run(t, func(t *testing.T, r *Rig) {
		d := &desk{office: &office{Rig: r, tabs: 4}}
		r.Store.AddSecret("word", "office.test", "plum-stone-42")
		r.Store.With(func(rows *Rows) {
			rows.Grants = append(rows.Grants, gate.Grant{Site: "office.test", Concern: risk.Password})
		})
		r.Browser.Serve(door, d.loginPage)
		r.Browser.Serve(form, d.formPage)
		r.Model.Plays(Fill("User", "ops"), Fill("Password", "{{word}}"), Click("Log in"), Fill("Name", "Teacher"), Click("Add guest"))
		d.workflowID = r.Done(r.Goal("Add Teacher as a guest", door)).WorkflowID
		r.Browser.With(func() { d.takes = time.Second })
		test(t, d)
	})
}

func (d *desk) loginPage(string) *Page {
	if d.session != 0 && !d.alwaysAsks {
		return &Page{Redirect: form}
	}
	logIn := func(tab *Tab) {
		tab.Post(Post{Data: "login", Takes: d.takes, Then: func(tab *Tab) {
			if d.locked {
				tab.ShowError("Wrong name or password")
				return
			}
			d.session++
			tab.Go(form)
		}})
	}
	return &Page{Login: true, Controls: []*Control{Textbox("User"), Password("Password"), Button("Log in", logIn)}}
}

func (d *desk) formPage(string) *Page {
	session := d.session
	if session == 0 {
		return &Page{Redirect: door}
	}
	add := func(tab *Tab) {
		name := tab.Value("Name")
		if d.session != session {
			tab.Post(Post{Data: "refused", Status: 401, Then: func(tab *Tab) { tab.Go(door) }})
			return
		}
		tab.Post(Post{Data: "add " + name, Takes: time.Second, Then: func(tab *Tab) { tab.Show("Guest saved") }})
		if name == d.endsAfter {
			d.session = 0
		}
	}
	return &Page{Controls: []*Control{Textbox("Name"), Button("Add guest", add)}}
}

func TestOneTabLogsInForAll(t *testing.T) {
	for name, site := range map[string]struct {
		alwaysAsks bool
		logins     int // with the lesson's
	}{
		"when the session ends":       {false, 2},
		"where the form always shows": {true, 3},
	} {
		t.Run(name, func(t *testing.T) {
			atDesk(t, func(t *testing.T, d *desk) {
				d.Browser.With(func() {
					d.alwaysAsks = site.alwaysAsks
					d.endsAfter = "Guest 1"
				})
				names := guestList(10)
				assert.Equal(t, allDone(10), d.finish(d.upload("", names...)))
				assert.Equal(t, site.logins, d.times("login"))
				for _, name := range names {
					assert.Equal(t, 1, d.times("add "+name), name)
				}
			})
		})
	}
}

func TestAPasswordThatIsRefusedIsNotTriedByEachTab(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.Browser.With(func() {
			d.locked = true
			d.endsAfter = "Guest 1"
		})
		assert.Equal(t, held, d.finish(d.upload("", guestList(10)...))[9])
		assert.Equal(t, 2, d.times("login"), "the lesson's, and one more")
	})
}

func TestRowsOfSeveralAccountsAreKnown(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		saved := d.Workflow(d.workflowID)
		assert.False(t, saved.LogsInAsSeveral([]workflow.Values{{"name": "Ada"}, {"name": "Bo", "user": "ops"}}))
		assert.True(t, saved.LogsInAsSeveral([]workflow.Values{{"name": "Ada"}, {"name": "Bo", "user": "bo"}}))
	})
}
