package workflow

import (
	"context"
	"slices"

	"errand/agent/browser"
	"errand/agent/tools"
)

const maxLeftTabs = 8

// LeftTabs are the addresses at which a run has left its other tabs. A run that goes on may have lost those tabs.
type LeftTabs struct {
	Addresses []string `json:"addresses,omitempty"`
	// Item is the position of the one that they belong to, since a step's pattern would fit the page of another too.
	Item string `json:"item,omitempty"`
}

// itemPosition is empty outside any loop.
func (p *Progress) itemPosition() string {
	for at, frame := range slices.Backward(p.Stack) {
		if frame.inItem() {
			return positionIn(p.Stack[:at+1])
		}
	}
	return ""
}

func (p *Player) leftTabs() []string {
	if p.Behind.Item != p.itemPosition() {
		return nil
	}
	return slices.Clone(p.Behind.Addresses)
}

// leaveTab keeps an address only if opening it would neither lose a form nor do a step again.
func (p *Player) leaveTab(address string) {
	if p.Typed > 0 || address == p.Wrote {
		p.Behind = LeftTabs{}
		return
	}
	others := slices.DeleteFunc(p.leftTabs(), func(other string) bool { return other == address })
	others = others[max(0, len(others)-maxLeftTabs):]
	p.Behind = LeftTabs{Addresses: append(others, address), Item: p.itemPosition()}
}

// switchArguments finds a tab that this run has been in, and that shows the address, or opens that tab again. The
// user's tabs are left alone.
func (p *Player) switchArguments(ctx context.Context, step Step, args tools.Args) error {
	pattern := addressPattern(p.inAddress(step.Value), p.params())
	number, err := p.ownTab(ctx, func(tab browser.Tab) bool { return !tab.Current && isAt(tab.URL, pattern, false) })
	if number == 0 && err == nil {
		number, err = p.reopenTab(ctx, pattern)
	}
	if number == 0 && err == nil {
		err = stop(noTab)
	}
	args["tab"] = number
	return err
}

// ownTab returns the number of the first of the run's tabs that fits, or 0.
func (p *Player) ownTab(ctx context.Context, fits func(browser.Tab) bool) (int, error) {
	listed, err := p.Actor.Look(ctx, p.Session, browser.Op{ListTabs: &browser.Empty{}})
	if err != nil {
		return 0, err
	}
	for _, tab := range listed.Tabs {
		if tab.Busy || !fits(tab) {
			continue
		}
		found, err := p.Actor.Look(ctx, p.Session, browser.Op{Inspect: &browser.Inspect{Tab: tab.Number}})
		if err != nil {
			return 0, err
		}
		if found.Inspection != nil && found.Inspection.Own {
			return tab.Number, nil
		}
	}
	return 0, nil
}

// reopenTab returns 0 unless the run has left exactly one tab that fits.
func (p *Player) reopenTab(ctx context.Context, pattern string) (int, error) {
	fitting := slices.DeleteFunc(p.leftTabs(), func(address string) bool { return !isAt(address, pattern, false) })
	if len(fitting) != 1 {
		return 0, nil
	}
	p.leaveTab(p.Address)
	if _, err := p.actAside(ctx, Step{Do: OpenTab}, tools.Args{"url": fitting[0]}); err != nil {
		return 0, err
	}
	return p.ownTab(ctx, func(tab browser.Tab) bool { return tab.Current })
}
