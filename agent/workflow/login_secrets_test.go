package workflow_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/evidence"
	"errand/agent/secret"
	"errand/agent/workflow"
)

// app is an application at an address, whose login takes anybody. Browser.Posted lists what it was sent.
type app struct {
	r        *Rig
	at, user string
}

func newApp(r *Rig, at string) *app {
	a := &app{r: r, at: at}
	r.Store.With(func(rows *Rows) { rows.Grants = append(rows.Grants, passwords) })
	logIn := func(tab *Tab) {
		a.user = tab.Value("User")
		tab.Post(Post{Data: at + " " + a.user + " " + tab.Value("Password"), Then: func(tab *Tab) { tab.Go(at + "/home") }})
	}
	r.Browser.Serve(at+"/login", func(string) *Page {
		return &Page{Login: true, Controls: []*Control{Textbox("User"), Password("Password"), Button("Log in", logIn)}}
	})
	r.Browser.Serve(at+"/home", func(string) *Page {
		if a.user == "" {
			return &Page{Redirect: at + "/login"}
		}
		return &Page{Controls: []*Control{item("button", "Refresh", nil)}}
	})
	return a
}

// teachLogin keeps a workflow that logs in, and logs out again.
func (a *app) teachLogin(t *testing.T, user, password string) workflow.Workflow {
	draft := teach(t, a.r, a.at+"/login", Fill("User", user), Fill("Password", password), Click("Log in"))
	a.r.Browser.With(func() { a.user = "" })
	return a.r.Keep("Log in", draft.Definition)
}

func (a *app) refresh() string { return a.r.Replay(imported(a.r, a.at+"/home", click("Refresh")), nil) }

// asReleased drops what release 0.1.0 did not record.
func asReleased(r *Rig) {
	r.Store.With(func(rows *Rows) {
		for _, saved := range rows.Workflows {
			for i := range saved.Steps {
				saved.Steps[i].Page = ""
				saved.Steps[i].Account = ""
				if effect := saved.Steps[i].Effect; effect != nil {
					effect.Landing = ""
					effect.Sends = nil
				}
			}
		}
	})
}

func TestASavedLoginIsForItsApplicationAlone(t *testing.T) {
	for _, pair := range [][2]string{
		{office + ":8001", office + ":8002"}, {office + "/wiki", office + "/mail"}, {office, office + "/mail"}, {office + "/wiki", office},
		{office, "http://office.test"}, {"https://wiki.office.test", "https://mail.office.test"},
	} {
		for _, age := range []string{"new", "released"} {
			t.Run(pair[0]+" "+pair[1]+" "+age, func(t *testing.T) {
				Run(t, func(t *testing.T, r *Rig) {
					own, other := newApp(r, pair[0]), newApp(r, pair[1])
					r.Store.AddSecret("word", "office.test", "plum-stone-42")
					own.teachLogin(t, "ops", "{{word}}")
					if age == "released" {
						asReleased(r)
					}
					run := other.refresh()
					require.Equal(t, ask.Handover, r.Approval(run).Kind)
					r.Answer(run, ask.Refused)
					r.Fails(run, workflow.CodeLoggedOut)

					r.Done(own.refresh())
					assert.Equal(t, []string{own.at + " ops plum-stone-42", own.at + " ops plum-stone-42"}, r.Browser.Posted())
				})
			})
		}
	}
}

func TestEachAccountIsSentItsOwnPassword(t *testing.T) {
	for _, age := range []string{"new", "released"} {
		t.Run(age, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				a := newApp(r, office)
				r.Store.AddSecret("word", "office.test", "plum-stone-42")
				id := a.teachLogin(t, "ops", "{{word}}").ID
				if age == "released" {
					asReleased(r)
				}
				stopped := r.Fails(r.Replay(id, values{"user": "eve"}), workflow.CodeNoSecret)
				assert.Contains(t, stopped.Error.Message, `"eve"`)

				before := r.Workflow(id).Definition
				edited := before
				edited.Params = []workflow.Parameter{{Name: "user", Default: "eve"}}
				r.Fails(r.Replay(r.Keep("Edited", edited.Following(before)).ID, nil), workflow.CodeNoSecret)

				r.Store.SaveSecret(secret.Secret{Name: "word", Site: "office.test", Application: office + "/", Account: "eve", Value: "fig-leaf-7"})
				r.Done(r.Replay(id, values{"user": "Eve"}))
				r.Done(r.Replay(id, nil))
				r.Store.SaveSecret(secret.Secret{Name: "word", Site: "office.test", Account: secret.AnyAccount, Value: "for-all-3"})
				r.Done(r.Replay(id, values{"user": "zed"}))
				sent := strings.ReplaceAll(strings.Join(r.Browser.Posted()[1:], ","), office+" ", "")
				assert.Equal(t, "Eve fig-leaf-7,ops plum-stone-42,zed for-all-3", sent)
			})
		})
	}
}

func TestASavedLoginKeepsToTheLastAccount(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		a := newApp(r, office)
		for _, user := range []string{"ops", "eve"} {
			r.Store.SaveSecret(secret.Secret{Name: "word", Site: "office.test", Account: user, Value: "kiwi-" + strings.ToUpper(user[:1])})
		}
		first := a.teachLogin(t, "ops", "{{word}}")
		second := a.teachLogin(t, "eve", "{{word:eve}}")
		r.Done(r.Replay(first.ID, nil))
		r.Browser.With(func() { a.user = "" })
		r.Done(a.refresh())
		assert.Equal(t, office+" ops kiwi-O", lastPosted(r))

		kept := []workflow.Workflow{second, first}
		assert.Len(t, workflow.ConsentFor(workflow.Definition{StartURL: office + "/home"}, kept).Steps, 3)
		assert.Empty(t, workflow.ConsentFor(workflow.Definition{StartURL: office + ":81/home"}, kept).Steps)
	})
}

func TestANewLoginTakesNoOtherLoginsSecret(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		wiki, mail := newApp(r, office+"/wiki"), newApp(r, office+"/mail")
		nameOf := func(a *app, user string) string { return a.teachLogin(t, user, "typed-by-hand").Steps[1].Secret }
		assert.Equal(t, "office_password", nameOf(wiki, "ops"))
		r.Store.AddSecret("office_password", "office.test", "plum-stone-42")
		assert.Equal(t, "office_password", nameOf(wiki, "ops"))
		assert.Equal(t, "office_password_2", nameOf(mail, "ops"))
		assert.Equal(t, "office_password_3", nameOf(wiki, "eve"))
		assert.Equal(t, "office_81_password", nameOf(newApp(r, office+":81"), "ops"))

		needs := mail.teachLogin(t, "ops", "typed-by-hand").SecretNeeds(secret.Vault{})
		want := workflow.SecretNeed{Name: "office_password_2", Application: office + "/mail/", Account: "${user}", Stored: []secret.Secret{}}
		assert.Equal(t, []workflow.SecretNeed{want}, needs)
	})
}

func TestAModelTypesASecretOnlyForItsApplicationAndAccount(t *testing.T) {
	for name, c := range map[string]struct{ at, user, typed, sent string }{
		"by the form's user":    {"/wiki", "eve", "{{word}}", "fig-leaf-7"},
		"by name":               {"/wiki", "ops", "{{word:ops}}", "plum-stone-42"},
		"another's by name":     {"/wiki", "eve", "{{word:ops}}", ""},
		"an unknown user":       {"/wiki", "zed", "{{word}}", ""},
		"no user and no name":   {"/wiki", "", "{{word}}", ""},
		"in another folder":     {"/wikis", "ops", "{{word:ops}}", ""},
		"at another port":       {":81/wiki", "ops", "{{word:ops}}", ""},
		"for a made-up account": {"/wiki", "", "{{word:zed}}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				a := newApp(r, office+c.at)
				for user, value := range map[string]string{"ops": "plum-stone-42", "eve": "fig-leaf-7"} {
					r.Store.SaveSecret(secret.Secret{Name: "word", Site: "office.test", Application: office + "/wiki/", Account: user, Value: value})
				}
				r.Model.Plays(Fill("User", c.user), Fill("Password", c.typed), Click("Log in"))
				task := r.Goal("Log in", a.at+"/login")
				if c.sent == "" {
					assert.Contains(t, r.Fails(task, evidence.CodeCutShort).Error.Message, "The secret word")
				} else {
					r.Done(task)
				}
				assert.Equal(t, a.at+" "+c.user+" "+c.sent, lastPosted(r))
			})
		})
	}
}
