package workflow

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"errand/agent/browser"
	"errand/internal/site"
)

const (
	targetPatience = 6 * time.Second
	loginPatience  = time.Second // for a login page that sends a known user on by itself
	firstPoll      = 50 * time.Millisecond
	longestPoll    = 400 * time.Millisecond
	maxChoices     = 25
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
		select {
		case <-ctx.Done():
			return false, context.Cause(ctx)
		case <-time.After(pause):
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
		err = stopFor(result.Fault, result.Text, false)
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
	// Where the session still holds, a workflow's own login has nothing to wait for.
	from, to := loginIn(p.top().Steps[p.top().Index:])
	inside := from == 0 && to > 0 && p.top().Steps[p.top().Index+to-1].Effect != nil
	found, err := poll(ctx, func(waited time.Duration) (bool, error) {
		page, err = p.seek(ctx, step, browser.Seek{Role: target.Role, Name: target.Name}, waited)
		if plausible = target.among(page.Elements); step.OnLogin && !page.Login && from == 0 && to > 0 {
			plausible = nil // such as the Email of a newsletter, where the login used to be
			return page.OK && inside && waited >= loginPatience && isAt(p.Address, p.top().Steps[p.top().Index+to-1].Effect.Address, false), err
		}
		return len(plausible) == 1, err
	})
	switch {
	case err != nil:
	case found && len(plausible) == 1:
		element = plausible[0]
	case len(plausible) > 1:
		err = stop(ambiguous, "count", len(plausible))
	default:
		err = stop(notOnPage, "address", p.Address)
	}
	return element, page, err
}

// locate returns the ref of a step's target. Where that is missing or in doubt, the model is asked which is meant.
func (p *Player) locate(ctx context.Context, step Step) (int, error) {
	element, page, err := p.await(ctx, step, p.current(cmp.Or(p.Mend, step.Target)))
	missed := asStop(err)
	if missed == nil || missed.Code != CodeNoTarget && missed.Code != CodeAmbiguous {
		return element.Ref, err
	}
	switch {
	case page.Login && p.top().Login:
		p.Stack = p.Stack[:len(p.Stack)-1]
		return 0, errLoggedOut
	case step.OnLogin && !page.Login && p.skipLogin():
		return 0, errSkipped
	case page.Login:
		return 0, stop(loginUnmended, "cause", missed.Failure)
	case page.OK && p.Mend == nil:
		return p.mend(ctx, step, missed)
	}
	return 0, missed
}

// mend offers the model the elements that could stand in for a target, and notes its choice.
func (p *Player) mend(ctx context.Context, step Step, missed *Stop) (int, error) {
	target := p.current(step.Target)
	page, err := p.seek(ctx, step, browser.Seek{Role: target.Role, Name: target.Name, Similar: true}, loginPatience)
	if err != nil {
		return 0, err
	}
	offered := slices.DeleteFunc(page.Elements, func(element browser.Element) bool { return !p.mayStandIn(step, element) })
	offered = offered[:min(len(offered), maxChoices)]
	var choices []string
	for _, element := range offered {
		choices = append(choices, targetOf(element, nil).String())
	}
	if len(choices) == 0 {
		return 0, missed
	}
	asked := step
	asked.Target, asked.Value = target, p.Values.in(step.Value)
	chosen, err := p.Host.Choose(ctx, asked.String(), choices)
	switch {
	case errors.Is(err, ErrNoModel):
		return 0, stop(noMender, "cause", missed.Failure)
	case err != nil:
		return 0, err
	case chosen < 0 || chosen >= len(choices):
		return 0, stop(noneMends, "cause", missed.Failure)
	case slices.Index(choices, choices[chosen]) != chosen || slices.Contains(choices[chosen+1:], choices[chosen]):
		return 0, stop(mendsAlike, "cause", missed.Failure)
	}
	p.Mend = targetOf(offered[chosen], p.Values)
	if p.itemOf(step.Target) != nil {
		p.Mend.Row = step.Target.Row
		p.Mend.RowHas = step.Target.RowHas
		p.Mend.Marks = nil
	}
	return offered[chosen].Ref, p.Host.Save(ctx)
}

// mayStandIn keeps a model from mending a step onto another kind of control, another row or another value.
func (p *Player) mayStandIn(step Step, element browser.Element) bool {
	target, meaning := p.current(step.Target), meaningOf(element)
	isField := element.Takes != "" || meaning.On != nil
	if (step.Do == Fill || step.Do == Select) && !isField || step.Do == Click && element.Takes == "text" || meaning.Secret != (step.Secret != "") {
		return false
	}
	for _, written := range reference.FindAllString(step.Target.Name+" "+step.Target.Section, -1) {
		if !hasWords(element.Name+" "+meaning.Section, p.Values.in(written)) {
			return false
		}
	}
	return target.inRow(element) || len(meaning.Keys) == 0 && !step.Target.varies() && p.itemOf(step.Target) == nil
}

// keepMend saves the model's choice as a new version, now that the step has worked with it.
func (p *Player) keepMend(ctx context.Context, step Step) error {
	if p.Mend == nil {
		return nil
	}
	mended, old := p.Mend, encode(step.Target)
	replace := func(other *Step) {
		if encode(other.Target) == old {
			other.Target = mended
		}
	}
	walk(p.Definition.Steps, replace)
	for _, frame := range p.Stack {
		walk(frame.Steps, replace)
	}
	p.Mend = nil
	return p.Host.Mended(ctx, p.Definition)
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
