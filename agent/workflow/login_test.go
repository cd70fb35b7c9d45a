package workflow_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/secret"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

// desk has its guest form behind a login, which leads to a page with a link to the form.
type desk struct {
	r       *Rig
	user    string
	home    string // where the login page sends somebody who is logged in
	expires bool   // the session ends as the form is sent
}

const door, lobby = office + "/login", office + "/lobby"

var passwords = gate.Grant{Site: "office.test", Concern: risk.Password}

func newDesk(r *Rig) *desk {
	d := &desk{r: r, home: lobby}
	r.Store.AddSecret("word", "office.test", "plum-stone-42")
	r.Store.With(func(rows *Rows) { rows.Grants = append(rows.Grants, passwords) })
	r.Browser.Serve(door, func(string) *Page {
		if d.user != "" {
			return &Page{Redirect: d.home}
		}
		return &Page{Login: true, Controls: []*Control{Textbox("User"), Password("Password"), Button("Log in", d.logIn)}}
	})
	d.serve(office+"/start", func() []*Control { return nil })
	d.serve(lobby, func() []*Control { return []*Control{Link("New guest", guests)} })
	d.serve(guests, func() []*Control { return []*Control{Textbox("Name"), Button("Add guest", d.add)} })
	return d
}

func (d *desk) serve(address string, controls func() []*Control) {
	d.r.Browser.Serve(address, func(string) *Page {
		if d.user == "" {
			return &Page{Redirect: door}
		}
		return &Page{Text: []string{"Signed in as " + d.user}, Controls: controls()}
	})
}

func (d *desk) logIn(tab *Tab) {
	if tab.Value("User") == "nobody" {
		tab.Post(Post{Data: "login", Then: complains("Wrong name or password")})
		return
	}
	d.user = tab.Value("User")
	tab.Post(Post{Data: "login", Then: func(tab *Tab) { tab.Go(d.home) }})
}

func (d *desk) add(tab *Tab) {
	if d.expires {
		d.expires = false
		d.user = ""
		tab.Post(Post{Data: "refused", Status: 401, Then: func(tab *Tab) { tab.Go(door) }})
		return
	}
	tab.Post(Post{Data: d.user + " adds " + tab.Value("Name"), Then: shows("Guest saved")})
}

func (d *desk) become(user string) { d.r.Browser.With(func() { d.user = user }) }

func (d *desk) teach(t *testing.T) workflow.Workflow {
	return teach(t, d.r, door, Fill("User", "ops"), Fill("Password", "{{word}}"), Click("Log in"),
		Click("New guest"), Fill("Name", "Ada"), Click("Add guest"))
}

func lastPosted(r *Rig) string { return r.Browser.Posted()[len(r.Browser.Posted())-1] }

func TestALiveSessionNeedsNoLogin(t *testing.T) {
	for name, home := range map[string]string{"as recorded": lobby, "past a step": guests, "elsewhere": office + "/start"} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				d := newDesk(r)
				id := d.teach(t).ID
				r.Browser.With(func() { d.home = home })
				r.Done(r.Replay(id, bo))
				assert.Equal(t, []string{"login", "ops adds Ada", "ops adds Bo"}, r.Browser.Posted())

				d.become("")
				r.Done(r.Replay(id, values{"name": "Cy"}))
				assert.Equal(t, "ops adds Cy", lastPosted(r))
			})
		})
	}
}

func TestAStepThatOnlyALoginNeedsIsPassedOver(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		d := newDesk(r)
		id := d.teach(t).ID
		d.serve(lobby, func() []*Control {
			return []*Control{Textbox("Name"), Button("Add guest", func(tab *Tab) { tab.URL = guests; d.add(tab) })}
		})
		r.Done(r.Replay(id, bo))
		assert.Equal(t, "ops adds Bo", lastPosted(r))
	})
}

func TestARunNeverActsUnderAnotherAccount(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		d := newDesk(r)
		id := d.teach(t).ID
		r.Store.SaveSecret(secret.Secret{Name: "word", Site: "office.test", Account: "eve", Value: "fig-leaf-7"})
		asEve := values{"user": "eve"}
		assert.False(t, r.Fails(r.Replay(id, asEve), workflow.CodeOtherAccount).Sent)

		d.become("")
		r.Done(r.Replay(id, asEve))
		r.Done(r.Replay(id, asEve))
		r.Fails(r.Replay(id, nil), workflow.CodeOtherAccount)

		d.become("zed") // by hand
		r.Fails(r.Replay(id, asEve), workflow.CodeOtherAccount)
		assert.Equal(t, []string{"login", "ops adds Ada", "login", "eve adds Ada", "eve adds Ada"}, r.Browser.Posted())
	})
}

func TestALoginIsNoSending(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		d := newDesk(r)
		id := d.teach(t).ID
		d.become("")
		r.Store.SaveSecret(secret.Secret{Name: "word", Site: "office.test", Account: "nobody", Value: "fig-leaf-7"})
		refused := r.Fails(r.Replay(id, values{"user": "nobody"}), workflow.CodeRefused)
		assert.Contains(t, refused.Error.Message, "Wrong name or password")

		d.serve(guests, func() []*Control { return nil })
		withoutModel(r)
		task := r.Fails(r.Replay(id, nil), workflow.CodeNoTarget)
		assert.False(t, task.Sent)
		assert.Nil(t, task.Unconfirmed)
	})
}

func TestASessionThatEndsIsRenewed(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		d := newDesk(r)
		login := d.teach(t)
		id := importGuest(t, r)

		d.become("")
		run := r.Replay(id, nil)
		require.Equal(t, ask.Handover, r.Approval(run).Kind)
		r.Answer(run, ask.Refused)
		r.Fails(run, workflow.CodeLoggedOut)
		run = r.GoOn(run)
		r.Await(run, tasks.WaitingUser)
		d.become("ops")
		r.Answer(run, ask.Approved)
		r.Done(run)

		r.Keep("Log in", login.Definition)
		r.Browser.With(func() { d.expires = true })
		r.Done(r.Replay(id, values{"name": "Cy"}))
		assert.Equal(t, []string{"ops adds Bo", "refused", "login", "ops adds Cy"}, r.Browser.Posted()[2:])
	})
}

func TestAMissingSecretIsNotTypedAsText(t *testing.T) {
	Run(t, func(_ *testing.T, r *Rig) {
		typing := step{Do: workflow.Fill, Target: on("textbox", "Name"), Secret: "gone"}
		r.Fails(r.Replay(imported(r, guestForm(r, nil), typing), nil), workflow.CodeNoSecret)
	})
}

func TestTheAccountsNameRewritesNoAddress(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		newDesk(r)
		draft := teach(t, r, door, Fill("User", "ops"), Fill("Password", "{{word}}"), Click("Log in"), Click("New guest"),
			Fill("Name", "Ada"), visit(office+"/ops/Ada"), visit("https://office.test:81/Ada?who=Ada"))
		assert.Equal(t, []string{`open "https://office.test/ops/${name}"`, `open "https://office.test:81/Ada?who=${name}"`}, inWords(draft.Steps[5:]))
		assert.Empty(t, draft.Steps[2].Effect.Shows, "what a login shows is the account's data")
	})
}
