package workflow

import (
	"context"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/tools"
)

// Loaded says how to get the tab's page again with nothing lost and nothing sent twice.
type Loaded struct {
	Address string `json:"address,omitempty"` // empty where that cannot be done
	// Unfolded counts the steps just before the current one that only brought out a menu or the like.
	Unfolded int    `json:"unfolded,omitempty"`
	From     string `json:"from,omitempty"` // the position of the first of them
}

// noteLoaded is told of each step that has worked, before the run moves past it.
func (p *Player) noteLoaded(w *watch) {
	if w.moved() && p.Typed > 0 && len(w.requests()) == 0 {
		p.LeftForm = w.before
	}
	switch {
	case w.loadedByAddress():
		p.Loaded = Loaded{Address: p.Address}
	case w.onlyUnfolded():
		if p.Loaded.Unfolded == 0 {
			p.Loaded.From = p.position()
		}
		p.Loaded.Unfolded++
	case !w.step.Do.spec().Passive:
		p.Loaded = Loaded{}
	}
}

// loadedByAddress reports whether the step has led to a new page that its address alone gives.
func (w *watch) loadedByAddress() bool {
	p := w.p
	cameBack := w.step.Do == SwitchTab || w.step.Do == CloseTab || p.Address == p.LeftForm
	if w.receipt == nil || p.Pending.Taken || cameBack || w.wroteByAddress() {
		return false
	}
	if !w.action.Navigated { // a page that only changes its address keeps what it was given
		return w.moved() && p.Loaded.Address != "" && len(w.requests()) == 0
	}
	answersForm := func(request browser.Request) bool { return request.Form && request.Then == "" }
	return !slices.ContainsFunc(w.receipt.Requests, answersForm)
}

// onlyUnfolded goes by what the control says of itself, since a click may send something that no receipt shows.
func (w *watch) onlyUnfolded() bool {
	if w.step.Do == Hover {
		return true
	}
	if !w.step.onlyLeads() || w.receipt == nil || len(w.requests()) > 0 || w.moved() || len(w.action.Elements) == 0 {
		return false
	}
	control := w.action.Elements[0]
	return control.Role == "tab" || slices.Contains(strings.Fields(control.State), "collapsed")
}

// reloadStale opens a Stale page anew, as after a login in another tab. It leaves alone a tab that is the user's, and
// one in which they have brought out the step's target.
func (p *Player) reloadStale(ctx context.Context) error {
	stale := p.Stale
	p.Stale = false
	if !stale || p.Loaded.Address == "" || p.Pending != nil || p.Reopened != "" || p.Goto != "" {
		return nil
	}
	back := Progress{Stack: slices.Clone(p.Stack)}
	back.top().Index -= p.Loaded.Unfolded
	if p.Loaded.Unfolded > 0 && back.position() != p.Loaded.From {
		return nil
	}
	tab, err := p.Actor.Look(ctx, p.Session, browser.Op{Inspect: &browser.Inspect{}})
	if err != nil || tab.Inspection == nil || !tab.Inspection.Own {
		return err
	}
	if step := p.near(0); step.Target != nil && !step.Target.isInChosenRow() {
		target := p.current(step.Target)
		page, err := p.Actor.Look(ctx, p.Session, browser.Op{Seek: new(target.seek())})
		if err != nil || len(target.among(page.Elements)) == 1 {
			return err
		}
	}
	p.Stack = back.Stack
	p.Goto = p.Loaded.Address
	if p.Loaded.Unfolded > 0 {
		p.setCheckpoint(false)
	}
	return p.leaveFragment(ctx)
}

// leaveFragment opens Goto without its fragment, if it has one, since the browser loads nothing to go to a fragment.
func (p *Player) leaveFragment(ctx context.Context) error {
	document, _, found := strings.Cut(p.Goto, "#")
	if !found {
		return nil
	}
	_, err := p.actAside(ctx, Step{Do: Open}, tools.Args{"url": document})
	if asStop(err) != nil {
		return nil //nolint:nilerr // opening Goto meets the same, and names the step
	}
	return err
}
