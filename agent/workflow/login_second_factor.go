package workflow

import (
	"slices"

	"errand/agent/gate"
	"errand/agent/risk"
)

// maxWayToCode is how many clicks may lie between a password and its code, such as "Use an authenticator app".
const maxWayToCode = 2

// typesCode lets a page's address speak for a field that says only "code", but only just after a login.
func (d *drafter) typesCode(action RecordedAction) bool {
	page := ""
	if _, found := d.wayFromLogin(); found {
		page = pageOf(action)
	}
	return risk.TakesText(action.element()) && gate.AsksForCode(action.element(), page)
}

// draftCode marks a step that types the code of a second factor.
func draftCode(step *Step) {
	step.OneTime = true
	if !slices.Contains(step.Concerns, risk.Password) && !slices.Contains(step.Concerns, risk.Secret) {
		step.Concerns = append(slices.Clip(step.Concerns), risk.Secret) // as the gate will say of every run
	}
}

// extendLogin makes the page that asks for a code part of the login before it, though it has no password field.
func (d *drafter) extendLogin(step *Step, action RecordedAction) {
	if step.OneTime {
		way, found := d.wayFromLogin()
		for i := range way {
			way[i].OnLogin = true
		}
		step.OnLogin = step.OnLogin || found
		return
	}
	for at := len(d.Steps) - 1; at >= 0 && d.Steps[at].OnLogin; at-- {
		earlier := d.Steps[at]
		if earlier.Submit || earlier.commits() && earlier.Effect != nil && (len(earlier.Effect.Sends) > 0 || earlier.Effect.Address != "") {
			return // the code has been sent
		}
		if earlier.OneTime {
			step.OnLogin = step.OnLogin || samePage(earlier.Page, pageOf(action)) && step.Target != nil
			return
		}
	}
}

// wayFromLogin returns the last steps, if they only lead on from a login. A code after any others confirms something else.
func (d *drafter) wayFromLogin() (way []Step, found bool) {
	end := len(d.Steps)
	for end > 0 && !d.Steps[end-1].OnLogin && d.Steps[end-1].onlyLeads() && len(d.Steps)-end < maxWayToCode {
		end--
	}
	isSecret := func(step Step) bool { return step.Secret != "" }
	if end == 0 || !slices.ContainsFunc(loginAround(d.Steps, end-1), isSecret) {
		return nil, false
	}
	return d.Steps[end:], true
}

// awaitsCode reports whether all that is left of a login is its second factor, whose page may not look like a login.
func (p *Progress) awaitsCode() bool {
	ahead := p.top().Steps[p.top().Index:]
	at := slices.IndexFunc(ahead, func(step Step) bool { return step.Secret != "" })
	return at >= 0 && ahead[at].OneTime
}
