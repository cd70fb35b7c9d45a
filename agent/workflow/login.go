package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"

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

// savedLogin returns the login steps of the newest kept workflow that logs in on a site, or starts there and logs in.
// They hold that workflow's defaults, since they run among another's parameters.
func savedLogin(kept []Workflow, at string) []Step {
	for _, saved := range kept {
		if from, to := loginIn(saved.Steps); to > 0 && (saved.Steps[from].Site == at || site.Of(saved.StartURL) == at) {
			steps := clone(saved.Steps[from:to])
			defaults, _ := saved.Values(nil) // no value, so none is wrong
			walk(steps, func(step *Step) {
				step.Value = defaults.in(step.Value)
				step.Target = step.Target.mapTexts(defaults.in)
			})
			return steps
		}
	}
	return nil
}

const maxLogins = 3

// logIn runs the site's saved login, and the next time waits for the user. Then the run goes back to its checkpoint.
func (p *Player) logIn(ctx context.Context) error {
	at := site.Of(p.Address)
	p.Logins++
	if p.Logins == 1 {
		kept, err := p.Library.KeptWorkflows(ctx, p.Session.OwnerID)
		if err != nil {
			return err
		}
		own := Workflow{Definition: Definition{StartURL: p.Definition.StartURL, Steps: p.Definition.Steps}} // the run's values hold there
		if steps := savedLogin(append([]Workflow{own}, kept...), at); steps != nil {
			p.Stack = append(p.Stack, Frame{Steps: steps, Login: true})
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

func (p *Player) handOver(ctx context.Context, at string) (bool, error) {
	if p.Logins > maxLogins {
		return false, nil
	}
	id := fmt.Sprint(p.Session.TaskID, ".w", p.Serial, ".login")
	return p.Host.HandOver(ctx, id, "Logged out of "+at+". Log in, in the workflow's tab, and say when you are done.")
}

// maxLoginFields are a name, a password and a code or a tick. A form with more does something else.
const maxLoginFields = 3

// currentLogin returns the login that the current step is part of, or nil, and whether the step is its last.
func (p *Progress) currentLogin() (steps []Step, last bool) {
	frame := p.top()
	from, to := loginIn(frame.Steps)
	if frame.Index < from || frame.Index >= to {
		return nil, false
	}
	steps = frame.Steps[from:to]
	entries := slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return !step.Do.spec().enters })
	if len(entries) > maxLoginFields && !frame.Login {
		return nil, false
	}
	return steps, frame.Index == to-1
}
