package workflow

import (
	"context"
	"slices"

	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/workflow/token"
)

// findRenamed returns the ref of the one control that is the step's target in all but its name.
func (p *Player) findRenamed(ctx context.Context, step Step) (int, error) {
	target := p.current(step.Target)
	recorded := target.identity()
	if step.Target.varies() || step.OnLogin || recorded == (browser.Identity{}) {
		return 0, nil
	}
	page, err := p.seek(ctx, step, browser.Seek{Role: target.Role, Naming: target.Naming, Identity: &recorded}, 0)
	if err != nil {
		return 0, err
	}
	same := slices.DeleteFunc(page.Elements, func(element browser.Element) bool {
		renamed := *target
		renamed.Name = element.Name
		renamed.Marks = nil
		return !renamed.means(element) || agreement(recorded, identityOf(element)) == 0
	})
	if len(same) != 1 || !p.mayStandIn(step, same[0]) || !p.isRename(step, same[0], agreement(recorded, identityOf(same[0]))) {
		return 0, nil
	}
	return p.standIn(ctx, step, same[0], true)
}

// identity is taken from the marks of a target that was recorded without one.
func (t *Target) identity() browser.Identity {
	if t.Identity != nil {
		return *t.Identity
	}
	return browser.Identity{ID: t.Marks["id"], Name: t.Marks["name"], Href: t.Marks[hrefMark]}
}

func identityOf(element browser.Element) browser.Identity { return targetOf(element, nil).identity() }

// agreement counts the recorded signs that an element has. It is zero if any speaks against it.
func agreement(recorded, found browser.Identity) (signs int) {
	hrefs := [2]string{token.Mark(recorded.Href, false), token.Mark(found.Href, false)}
	for _, sign := range [][2]string{{recorded.ID, found.ID}, {recorded.Name, found.Name}, hrefs} {
		switch {
		case sign[0] == "":
		case sign[0] != sign[1]:
			return 0
		default:
			signs++
		}
	}
	if recorded.Action == "" {
		return signs
	}
	if addressPattern(recorded.Action, nil) != addressPattern(found.Action, nil) {
		return 0
	}
	// The place counts only while the form has as many controls as it had.
	switch {
	case recorded.Of != found.Of:
		return signs
	case recorded.Place != found.Place:
		return 0
	}
	return signs + 1
}

// isRename asks more of the new name the less else tells what the control does. What a field's value means, and where
// a link leads, do not depend on their names; what a button does may.
func (p *Player) isRename(step Step, element browser.Element, signs int) bool {
	likeness := risk.Compare(step.Target.Name, element.Name)
	taken := slices.ContainsFunc(flat(p.definition().Steps), func(other Step) bool {
		return other.Target != nil && other.Target.Role == element.Role && plain(other.Target.Name) == plain(element.Name)
	})
	if likeness == risk.Contrary || taken {
		return false
	}
	identity := step.Target.identity()
	keyed := element.Takes != "" && (identity.ID != "" || identity.Name != "")
	leads := identity.Href != "" && step.onlyLeads() && step.Effect != nil && step.Effect.Address != ""
	return likeness == risk.Alike || keyed || leads || signs >= 2
}
