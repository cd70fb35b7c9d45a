package workflow

import (
	"cmp"
	"context"
	"slices"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/internal/site"
	"errand/internal/wake"
)

const (
	targetPatience = 6 * time.Second
	loginPatience  = time.Second // for a login page that sends a known user on by itself
	firstPoll      = 50 * time.Millisecond
	longestPoll    = 400 * time.Millisecond
)

// poll asks until the answer is yes, an error, or the time is up. It asks once more after that time, however slow the
// machine is.
func poll(ctx context.Context, ask func(waited time.Duration) (bool, error)) (bool, error) {
	began := time.Now()
	for pause := firstPoll; ; pause = min(pause*2, longestPoll) {
		waited := time.Since(began)
		if holds, err := ask(waited); holds || err != nil || waited >= targetPatience {
			return holds, err
		}
		if err := wake.Sleep(ctx, pause, nil); err != nil {
			return false, err
		}
	}
}

// look returns a result that is not OK for a page that is only between two states.
func (p *Player) look(ctx context.Context, op browser.Op) (browser.Result, error) {
	result, err := p.Actor.Look(ctx, p.Session, op)
	if result.Page != nil {
		p.Address = result.Page.URL
	}
	passing := []browser.Fault{browser.FaultNotFound, browser.FaultNotReady, browser.FaultOther}
	if err == nil && !result.OK && !slices.Contains(passing, result.Fault) {
		err = &Stop{act.Why(result)}
	}
	return result, err
}

// seek lists the controls like a target. It lists none on a page that is not the step's to act on.
func (p *Player) seek(ctx context.Context, step Step, seek browser.Seek, waited time.Duration) (browser.Result, error) {
	found, err := p.look(ctx, browser.Op{Seek: &seek})
	loggedOut := found.Login && !step.OnLogin
	if loggedOut && waited >= loginPatience {
		return found, errLoggedOut
	}
	if loggedOut || step.Site != "" && site.Of(p.Address) != step.Site {
		found.OK, found.Elements = false, nil
	}
	return found, err
}

// await waits for the one element that a target means.
func (p *Player) await(ctx context.Context, step Step, target *Target) (element browser.Element, page browser.Result, err error) {
	var plausible []browser.Element
	patience := p.patienceFor(step)
	from, _ := loginIn(p.top().Steps[p.top().Index:])
	beginsLogin := step.OnLogin && from == 0 && p.loginAhead() > 0 && !p.awaitsCode()
	_, err = poll(ctx, func(waited time.Duration) (bool, error) {
		page, err = p.seek(ctx, step, target.seek(), waited)
		plausible = target.among(page.Elements)
		if beginsLogin && !page.Login {
			plausible = nil // such as the Email of a newsletter, where the login used to be
			return page.OK && waited >= p.Turn.patience() && p.isPastLogin(), err
		}
		return len(plausible) == 1 || page.OK && waited >= patience, err
	})
	switch {
	case err != nil:
	case len(plausible) == 1:
		element = plausible[0]
	case len(plausible) > 1:
		err = stop(ambiguous, "count", len(plausible))
	default:
		err = stop(notOnPage, "address", p.Address)
	}
	return element, page, err
}

// locate returns the ref of a step's target, or errSkipped where a session that still holds makes the step needless.
func (p *Player) locate(ctx context.Context, step Step) (int, error) {
	if step.Target.isInChosenRow() {
		return p.locateInRow(ctx, step)
	}
	element, page, err := p.await(ctx, step, p.current(cmp.Or(p.Mend, step.Target)))
	missed := asStop(err)
	if missed == nil || missed.Code != CodeNoTarget && missed.Code != CodeAmbiguous {
		return element.Ref, err
	}
	switch {
	case page.Login && step.Optional && missed.Code == CodeNoTarget:
		return 0, missed
	case page.Login && p.top().Login:
		p.Stack = p.Stack[:len(p.Stack)-1]
		return 0, errLoggedOut
	case page.Login:
		return 0, stop(loginUnmended, "cause", missed.Failure)
	case p.Mend != nil, p.hurries(step), p.followsHurried() && missed.Code == CodeNoTarget:
		return 0, missed
	}
	// Each way returns neither a ref nor an error where it does not apply.
	for _, way := range []func(context.Context, Step) (int, error){
		p.findRenamed, p.skipLogin, p.skipDetour, p.findInRows, p.findOnLaterPage, p.findInList,
	} {
		if missed.Code == CodeAmbiguous {
			break
		}
		if ref, err := way(ctx, step); ref != 0 || err != nil {
			return ref, err
		}
	}
	if !page.OK || step.Optional && missed.Code == CodeNoTarget {
		return 0, missed
	}
	return p.mend(ctx, step, missed)
}

// awaitPage waits for the page of a step that has no target.
func (p *Player) awaitPage(ctx context.Context, step Step) error {
	found, err := poll(ctx, func(waited time.Duration) (bool, error) {
		page, err := p.seek(ctx, step, browser.Seek{}, waited)
		return page.OK, err
	})
	if found || err != nil {
		return err
	}
	return stop(otherSite, "address", p.Address, "site", step.Site)
}
