package workflow

import (
	"context"
	"errors"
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
				step.Value, step.Target = defaults.in(step.Value), step.Target.mapTexts(defaults.in)
			})
			return steps
		}
	}
	return nil
}

// logIn runs the site's saved login, and the next time waits for the user. Then the run goes back to its checkpoint.
func (p *Player) logIn(ctx context.Context) error {
	at := site.Of(p.Address)
	if p.Logins++; p.Logins == 1 {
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
	done := false
	if p.Logins <= maxLogins {
		var err error
		if done, err = p.Host.HandOver(ctx, p.id()+".login", "Logged out of "+at+". Log in, in the workflow's tab, and say when you are done."); err != nil {
			return err
		}
	}
	if !done {
		p.Logins = 0
		return stop(loggedOut, "site", at)
	}
	p.rewind()
	return nil
}

const maxLogins = 3

// rewind goes back to just after the last step that did something for good, since a login empties a half-filled form.
func (p *Progress) rewind() {
	p.Stack, p.Goto, p.Outputs = clone(p.Checkpoint.Stack), p.Checkpoint.Address, p.Outputs[:p.Checkpoint.Outputs]
}

// Restart makes ready to go on in a new tab, and returns the address to open it at.
func (p *Progress) Restart() string {
	p.rewind()
	p.Address, p.Goto = p.Goto, ""
	return p.Address
}

// skipLogin passes over a workflow's own login when the site no longer asks for one. It reports whether it did.
func (p *Player) skipLogin() bool {
	frame := p.top()
	from, to := loginIn(frame.Steps[frame.Index:])
	if to == 0 || from > 0 {
		return false
	}
	last := frame.Steps[frame.Index+to-1]
	arrived := last.Effect != nil && isAt(p.Address, last.Effect.Address, false)
	if !arrived && frame.Index+to == len(frame.Steps) && !frame.Login {
		return false // nothing would show that it was not simply the wrong page
	}
	frame.Index += to
	return true
}
