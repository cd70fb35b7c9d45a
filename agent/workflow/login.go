package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"errand/agent/secret"
	"errand/internal/site"
)

// errLoggedOut says that a login page stands where a step's page should be. Nothing was done there.
var errLoggedOut = errors.New("logged out")

// loginIn returns the first run of steps on login pages that types a secret.
func loginIn(steps []Step) (from, to int) {
	for from = 0; from < len(steps); from = to + 1 {
		for to = from; to < len(steps) && steps[to].OnLogin; {
			to++
		}
		if slices.ContainsFunc(steps[from:to], func(step Step) bool { return step.Secret != "" }) {
			return from, to
		}
	}
	return 0, 0
}

// savedLogins returns the logins of kept workflows, the newest for each application and account. They hold their
// workflows' defaults, since they run among another's parameters.
func savedLogins(kept []Workflow) (logins []door) {
	for _, saved := range kept {
		defaults := saved.defaults()
		for _, login := range saved.logins(defaults) {
			login.login = clone(login.login)
			in := saved.scopeWith(defaults).in
			walk(login.login, func(step *Step) {
				step.Value = in(step.Value)
				step.Target = step.Target.mapTexts(in)
			})
			if !slices.ContainsFunc(logins, login.repeats) {
				logins = append(logins, login)
			}
		}
	}
	return logins
}

func (d Definition) logins(values Values) []door {
	return slices.DeleteFunc(d.doors(values), func(door door) bool { return door.login == nil })
}

func (d door) repeats(newer door) bool {
	place := func(login door) string {
		page := cmp.Or(login.step.Page, login.opened)
		return encode([]any{login.step.Site, originOf(page), folderOf(page)})
	}
	return place(d) == place(newer) && secret.SameAccount(accountIn(d.login), accountIn(newer.login))
}

// loginFor returns the steps that log in on the tab's page, if any: the workflow's own, or else a saved login of that
// application. Of several it takes the account that was last logged in.
func (p *Player) loginFor(ctx context.Context) (Frame, error) {
	elsewhere := func(login door) bool { return !login.opens(p.Address, p.Checkpoint.Address) }
	if own := slices.DeleteFunc(p.definition().logins(p.params()), elsewhere); len(own) > 0 {
		return Frame{Steps: clone(own[0].login), Login: true}, nil
	}
	kept, err := p.Library.KeptWorkflows(ctx, p.Session.OwnerID)
	if err != nil {
		return Frame{}, err
	}
	saved := slices.DeleteFunc(savedLogins(kept), elsewhere)
	if len(saved) == 0 {
		return Frame{}, nil
	}
	last, err := p.Library.Account(ctx, p.Session.OwnerID, p.Session.BrowserID, p.origin())
	usual := slices.IndexFunc(saved, func(login door) bool { return secret.SameAccount(accountIn(login.login), last) })
	return Frame{Steps: saved[max(usual, 0)].login, Login: true, Saved: true}, err
}

const maxLogins = 3

// logIn runs the application's saved login, and the next time waits for the user. Then the run goes back to its checkpoint.
func (p *Player) logIn(ctx context.Context) error {
	if may, err := p.awaitTurn(ctx); !may {
		return err
	}
	at := site.Of(p.Address)
	p.Logins++
	if p.Logins == 1 {
		login, err := p.loginFor(ctx)
		if err != nil {
			return err
		}
		if login.Login {
			p.Stack = append(p.Stack, login)
			return nil
		}
	}
	done, err := p.handOver(ctx, at)
	if err != nil {
		return err
	}
	p.rewind()
	if !done {
		p.Logins = 0
		return stop(loggedOut, "site", at)
	}
	return p.setAccount(ctx, "")
}

var logInByHand = phrase("log_in_by_hand", "Logged out of {site}. Log in, in the workflow's tab, and say when you are done.")

func (p *Player) handOver(ctx context.Context, at string) (bool, error) {
	if p.Logins > maxLogins || p.Rehearsal != nil {
		return false, nil
	}
	id := fmt.Sprint(p.Session.TaskID, ".w", p.Serial, ".login")
	return p.Host.HandOver(ctx, id, logInByHand.New("site", at))
}

// maxLoginFields are a name, a password and a company or a tick, beside a one-time code. A form with more does something else.
const maxLoginFields = 3

// currentLogin returns the login that the current step is part of, or nil, and whether the step is its last.
func (p *Progress) currentLogin() (steps []Step, last bool) {
	frame := p.top()
	from, to := loginIn(frame.Steps)
	if frame.Index < from || frame.Index >= to {
		return nil, false
	}
	steps = frame.Steps[from:to]
	entries := slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return !step.Do.spec().enters || step.OneTime })
	if len(entries) > maxLoginFields && !frame.Login {
		return nil, false
	}
	return steps, frame.Index == to-1
}
