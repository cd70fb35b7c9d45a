package workflow

import (
	"cmp"
	"context"
	"slices"

	"errand/agent/browser"
	"errand/agent/secret"
	"errand/internal/site"
	"errand/internal/words"
)

// maxDetour is how many steps may lead to a login, or on from it, and be needless while the session holds.
const maxDetour = 3

// loginAhead returns how many steps from the current one are a login and the way to it, or zero.
func (p *Progress) loginAhead() int {
	ahead := p.top().Steps[p.top().Index:]
	from, to := loginIn(ahead)
	if from > maxDetour || slices.ContainsFunc(ahead[:from], func(step Step) bool { return !step.onlyLeads() }) {
		return 0
	}
	return to
}

// loginEffect is what followed the login ahead.
func (p *Progress) loginEffect() Effect {
	return *cmp.Or(p.top().Steps[p.top().Index+p.loginAhead()-1].Effect, &Effect{})
}

// isPastLogin reports whether the tab is where the login ahead led.
func (p *Progress) isPastLogin() bool { return isAt(p.Address, p.loginEffect().Address, false) }

// skipLogin passes over a workflow's own login when the site no longer asks for one.
func (p *Player) skipLogin(ctx context.Context, step Step) (int, error) {
	frame, count := p.top(), p.loginAhead()
	if count == 0 {
		return 0, nil
	}
	if !p.isPastLogin() && frame.Index+count == len(frame.Steps) && !frame.Login {
		return 0, nil // nothing would show that it was not simply the wrong page
	}
	if !step.OnLogin {
		offered, err := p.offersLogin(ctx, step)
		if offered || err != nil {
			return 0, err
		}
	}
	effect := p.loginEffect()
	if !frame.Login {
		if err := p.checkAccount(ctx, frame.Steps[frame.Index:frame.Index+count], effect); err != nil {
			return 0, err
		}
	}
	p.Turn.note(p.origin(), "")
	p.headFor(effect)
	frame.Index += count
	p.SkippedLogin = true
	return 0, errSkipped
}

// headFor makes for the page that the workflow's own login led to when it was recorded, if the tab is elsewhere.
func (p *Player) headFor(login Effect) {
	if login.Landing != "" && login.Address != "" && !p.top().Login && !isAt(p.Address, login.Address, false) {
		p.Goto = p.inAddress(login.Landing)
	}
}

// offersLogin reports whether the link that led to the login is still there, under whatever name.
func (p *Player) offersLogin(ctx context.Context, step Step) (bool, error) {
	href := step.Target.Marks[hrefMark]
	if href == "" {
		return false, nil
	}
	page, err := p.look(ctx, browser.Op{Seek: &browser.Seek{Role: step.Target.Role, Name: step.Target.Name, Similar: true}})
	return slices.ContainsFunc(page.Elements, func(element browser.Element) bool {
		return sameMark(hrefMark, element.Href, href)
	}), err
}

// skipDetour passes over the steps that led from a login's landing page to the page that the tab already shows.
func (p *Player) skipDetour(ctx context.Context, _ Step) (int, error) {
	frame := p.top()
	for at := frame.Index + 1; p.SkippedLogin && at < min(len(frame.Steps), frame.Index+maxDetour+1); at++ {
		later := frame.Steps[at]
		if !frame.Steps[at-1].onlyLeads() || later.Target == nil {
			break
		}
		target := p.current(later.Target)
		page, err := p.seek(ctx, later, target.seek(), 0)
		if err != nil {
			return 0, err
		}
		if len(target.among(page.Elements)) == 1 {
			frame.Index = at
			return 0, errSkipped
		}
	}
	return 0, nil
}

// accountIn returns what a login types as the user's name, as the step has it. A form may also ask for a company.
func accountIn(login []Step) string {
	texts := slices.DeleteFunc(slices.Clone(login), func(step Step) bool {
		return step.Do != Fill || !step.OnLogin || step.Secret != "" || slices.Contains([]string{"checkbox", "switch"}, step.Target.Role)
	})
	if len(texts) == 0 {
		return ""
	}
	labelled := slices.IndexFunc(texts, func(step Step) bool { return secret.AsksForAccount(step.Target.Name) })
	return texts[max(labelled, 0)].Value
}

func (p *Player) origin() string { return originOf(p.inAddress(p.definition().StartURL)) }

func (p *Player) setAccount(ctx context.Context, account string) error {
	p.Turn.note(p.origin(), account)
	return p.Library.SetAccount(ctx, p.Session.OwnerID, p.Session.BrowserID, p.origin(), account)
}

// checkAccount stops a run whose session may be another account's. A session is taken for that of the last login that
// a replay made, or else of the recorded one. A name on the page may be anybody's, so it can only speak against that.
func (p *Player) checkAccount(ctx context.Context, login []Step, effect Effect) error {
	written := accountIn(login)
	wanted := p.in(written)
	if wanted == "" {
		return nil
	}
	defaults := p.definition().defaults()
	recorded := defaults.in(written)
	last, err := p.Library.Account(ctx, p.Session.OwnerID, p.Session.BrowserID, p.origin())
	if err != nil {
		return err
	}
	other := stop(otherAccount, "site", site.Of(p.Address), "account", wanted)
	if plain(cmp.Or(last, recorded)) != plain(wanted) {
		return other
	}
	named, err := p.pageNames(ctx, wanted)
	switch {
	case named || err != nil:
		return err
	case effect.NamesAccount && samePage(p.inAddress(effect.Landing), p.Address):
		return other
	}
	named, err = p.pageNames(ctx, recorded)
	if named {
		return other
	}
	return err
}

func (p *Player) pageNames(ctx context.Context, account string) (bool, error) {
	found, err := p.look(ctx, browser.Op{Find: &browser.Find{Query: account}})
	return words.Holds(found.Lines.Plain(), account), err
}
