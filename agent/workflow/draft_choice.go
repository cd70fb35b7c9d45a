package workflow

import (
	"cmp"
	"regexp"
	"slices"

	"errand/agent/browser"
)

var (
	pickRoles = []string{"option", "radio", "menuitemradio", "menuitemcheckbox", "gridcell", "treeitem"}
	inList    = regexp.MustCompile(`\b(li|tr|td\d*)\b`)
	dayNumber = regexp.MustCompile(`^\d\d?$`)
)

// draftClick makes a parameter of a click that chooses: an option, a label, a chooser's row, a calendar's day.
func (d *drafter) draftClick(step *Step, action RecordedAction) {
	element := action.element()
	if step.Target == nil || step.Target.varies() || !d.chooses(action) {
		return
	}
	d.dropPageTurns()
	label := cmp.Or(meaningOf(element).Marks["name"], "choice")
	if last := len(d.Steps) - 1; element.Role != "radio" && last >= 0 && d.Steps[last].Target != nil {
		label = cmp.Or(d.choiceLabel, d.Steps[last].Target.Name+" choice")
		d.choiceLabel = label
	}
	target := step.Target
	if meaningOf(element).Twins > 0 && len(target.Row) > 0 && !isChoice(element) && !dayNumber.MatchString(element.Name) {
		target.Row = []string{d.parameter(label, target.Row[0])} // every row has this button
	} else {
		target.Name = d.parameter(label, element.Name)
		target.Row = nil
	}
	target.Marks = nil
	target.Identity = nil
	d.chose = true
}

// chooses reports whether a click picks one of several values for a form. Unless its role says so, it must be an item
// of something that the step before has opened, and a later step must be there to use it.
func (d *drafter) chooses(action RecordedAction) bool {
	element := action.element()
	if slices.Contains(pickRoles, element.Role) && (isChoice(element) || len(action.concerns) == 0) {
		return true
	}
	opener := d.opener()
	if opener == nil || turnsPage(element) || len(action.concerns) > 0 || action.sent() || element.Name == "" {
		return false
	}
	stays := action.After == "" || samePage(action.After, action.Before) || samePage(action.After, opener.Before)
	used := slices.ContainsFunc(d.ahead, func(later RecordedAction) bool { return later.sent() || later.commits() && later.Receipt == nil })
	lastPress := len(d.ahead) > 0 && d.ahead[len(d.ahead)-1].commits()
	return stays && (used || lastPress) && isItem(element)
}

// opener is the click that brought up what is being chosen from, or nil.
func (d *drafter) opener() *RecordedAction {
	for i, before := range slices.Backward(d.behind) {
		switch {
		case before.Do == Click && turnsPage(before.element()), before.Do.spec().Passive, before.Do == SwitchTab:
		case before.Do == Fill && !before.Submit && i > 0 && d.behind[i-1].Do == Click: // a search within it
		case before.Do == Click && !before.sent() && len(before.concerns) == 0 && (d.entered || !before.leaves()):
			return &d.behind[i]
		default:
			return nil
		}
	}
	return nil
}

// isItem takes any link for one, since a click on it has not led away. A button must be that of a list's row.
func isItem(element browser.Element) bool {
	meaning := meaningOf(element)
	if element.Role == "button" {
		return dayNumber.MatchString(element.Name) || meaning.Twins > 0 && inList.MatchString(meaning.Shape)
	}
	return slices.Contains([]string{"link", "text", "menuitem", "clickable"}, element.Role)
}

// dropPageTurns takes out the clicks that led to the chosen item's page, since a replay looks through the pages itself.
func (d *drafter) dropPageTurns() {
	for last := len(d.Steps) - 1; last >= 0 && d.Steps[last].Do == Click && d.Steps[last].Target != nil; last-- {
		target := d.Steps[last].Target
		if !d.Steps[last].onlyLeads() || target.Role != "link" || !turnsPage(browser.Element{Role: target.Role, Name: target.Name}) {
			return
		}
		d.Steps = d.Steps[:last]
	}
}
