package workflow_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/secret"
	"errand/agent/workflow"
)

const seedKey, challenge = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", office + "/user/two_factor"

// guardedDesk asks for a code after the password, on a page that does not look like a login. It takes only the
// present code, once, and only if that has some seconds left.
type guardedDesk struct {
	*desk
	trusts bool // the browser, and so asks for no code
	codes  []string
}

func newGuardedDesk(t *testing.T, r *Rig) *guardedDesk {
	d := &guardedDesk{desk: newDesk(r)}
	seed, err := secret.ParseSeed(seedKey)
	require.NoError(t, err)
	r.Store.SaveSecret(secret.Secret{ID: "code", Name: "code", Site: "office.test", TOTP: true, Value: seed.Address()})
	r.Store.With(func(rows *Rows) {
		rows.Grants = append(rows.Grants, gate.Grant{Site: "office.test", Concern: risk.Secret})
	})
	enter := func(tab *Tab) {
		d.user = "ops"
		tab.Go(lobby)
	}
	r.Browser.Serve(door, func(string) *Page {
		if d.user != "" {
			return &Page{Redirect: lobby}
		}
		next := func(tab *Tab) { tab.Go(challenge) }
		if d.trusts {
			next = enter
		}
		logIn := func(tab *Tab) { tab.Post(Post{Data: "login", Then: next}) }
		return &Page{Login: true, Controls: []*Control{Textbox("User"), Password("Password"), Button("Log in", logIn)}}
	})
	r.Browser.Serve(challenge, func(string) *Page {
		return &Page{Controls: []*Control{Textbox("Code"), Button("Verify", func(tab *Tab) {
			typed, then := tab.Value("Code"), enter
			if valid, _ := seed.Code(time.Now().Add(3 * time.Second)); typed != valid || slices.Contains(d.codes, typed) {
				then = complains("Wrong code")
			}
			d.codes = append(d.codes, typed)
			tab.Post(Post{Data: "code", Then: then})
		})}}
	})
	return d
}

func (d *guardedDesk) teach(t *testing.T) workflow.Workflow {
	return teach(t, d.r, door, Fill("User", "ops"), Fill("Password", "{{word}}"), Click("Log in"),
		Fill("Code", "{{code}}"), Click("Verify"), Click("New guest"), Fill("Name", "Ada"), Click("Add guest"))
}

func TestALoginWithASecondFactorRunsUnattended(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		d := newGuardedDesk(t, r)
		saved := d.teach(t)
		for i, step := range saved.Steps {
			assert.Equal(t, []bool{i < 5, i == 3}, []bool{step.OnLogin, step.OneTime}, step.String())
		}

		d.become("")
		r.Restart()
		r.Done(r.Replay(saved.ID, bo)) // while the code that the lesson used still holds

		d.become("")
		time.Sleep(time.Until(time.Now().Truncate(30 * time.Second).Add(58 * time.Second)))
		r.Done(r.Replay(saved.ID, bo)) // as a code is about to expire
		assert.Len(t, d.codes, 3)

		r.Done(r.Replay(saved.ID, bo)) // with a live session
		d.become("")
		r.Browser.With(func() { d.trusts = true })
		r.Done(r.Replay(saved.ID, values{"name": "Cy"}))
		assert.Equal(t, "ops adds Cy", lastPosted(r))
		assert.Len(t, d.codes, 3)

		turns, _ := r.Model.Requests()
		var seen []byte
		r.Store.With(func(rows *Rows) {
			seen, _ = json.Marshal([]any{rows.Actions, rows.Messages, rows.Tasks, rows.Workflows, turns[len(turns)-1].Text()})
		})
		sent, _ := json.Marshal(r.Browser.Commands())
		assert.Contains(t, string(sent), d.codes[0])
		assert.Contains(t, string(seen), "{{code}}")
		assert.NotContains(t, string(seen)+string(sent), seedKey[:8])
	})
}

func TestASavedLoginHasItsSecondFactor(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		d := newGuardedDesk(t, r)
		r.Keep("Log in", d.teach(t).Definition)
		d.become("")
		r.Done(r.Replay(importGuest(t, r), nil))
		assert.Equal(t, []string{"login", "code", "ops adds Bo"}, r.Browser.Posted()[3:])
	})
}

func TestACodeThatWasTypedInALessonIsNoParameter(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		newGuardedDesk(t, r)
		seed, _ := secret.ParseSeed(seedKey)
		code, _ := seed.Code(time.Now())
		saved := teach(t, r, door, Fill("User", "ops"), Fill("Password", "{{word}}"), Click("Log in"), Fill("Code", code), Click("Verify"))
		assert.Len(t, saved.Params, 1)
		needs := saved.SecretNeeds(secret.Vault{})
		require.Len(t, needs, 2)
		assert.Equal(t, []any{"office_code", true, "${user}"}, []any{needs[1].Name, needs[1].OneTime, needs[1].Account})
	})
}

func TestASeedThatWasStoredAsAPasswordIsNotTyped(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		d := newGuardedDesk(t, r)
		r.Store.AddSecret("pasted", "office.test", seedKey)
		task := r.Fails(r.Replay(imported(r, challenge, step{Do: workflow.Fill, Target: on("textbox", "Code"), Secret: "pasted", Submit: true}), nil), gate.CodeBlocked)
		assert.Contains(t, task.Error.Message, "setup key")
		assert.Empty(t, d.codes)
	})
}
