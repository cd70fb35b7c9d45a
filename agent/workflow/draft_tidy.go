package workflow

import (
	"slices"
	"strconv"

	"errand/agent/browser"
	"errand/internal/site"
	"errand/internal/words"
)

// tidied leaves of a recording what a replay needs: no detour, no refused try and no value that was corrected.
func tidied(actions []RecordedAction) (kept []RecordedAction) {
	actions = withoutAsides(withLateSends(actions))
	for i, action := range actions {
		action = action.asSetting()
		last := len(kept) - 1
		earlier := correctedBy(action, kept, actions[i+1:])
		switch {
		case action.refused() && action.isTriedAgain(actions[i+1:]):
			if action.Submit { // its value may still be needed
				kept = append(kept, RecordedAction{Do: action.Do, Elements: action.Elements, Value: action.Value, Before: action.Before})
			}
		case last >= 0 && action.goesBackFrom(kept[last]):
			kept = kept[:last]
		case last >= 0 && action.Do == Read && kept[last].Do == Read:
			kept[last] = action
		case earlier >= 0 && action.Submit:
			kept = append(slices.Delete(kept, earlier, earlier+1), action)
		case earlier >= 0:
			kept[earlier] = action // in the first one's place, since the steps between may depend on it
		default:
			kept = append(kept, action)
		}
	}
	return kept
}

// asSetting turns a click on a checkbox into the setting of its value.
func (a RecordedAction) asSetting() RecordedAction {
	if a.Do != Click {
		return a
	}
	if on := meaningOf(a.element()).On; on != nil && !isChoice(a.element()) {
		a.Do = Fill
		a.byClick = true
		a.Value = strconv.FormatBool(!*on)
	}
	return a
}

func isChoice(element browser.Element) bool {
	return element.Role == "radio" || element.Role == "option"
}

func (a RecordedAction) goesBackFrom(last RecordedAction) bool {
	followed := last.Do == Open && site.Of(last.Value) != "" || last.Do == Click && last.element().Role == "link"
	harmless := len(last.concerns) == 0 && !last.sent()
	return a.Do == Open && a.Value == "back" && followed && harmless && last.After != last.Before
}

// isTriedAgain reports whether a later submission takes the place of a refused one.
func (a RecordedAction) isTriedAgain(later []RecordedAction) bool {
	return slices.ContainsFunc(later, func(other RecordedAction) bool {
		again := other.commits() && other.key() == a.key()
		return again || a.surelyRefused() && other.sent() && samePage(other.Before, a.Before)
	})
}

// key is equal for actions on the same control, or on radio buttons of one group.
func (a RecordedAction) key() string {
	if len(a.Elements) == 0 {
		return ""
	}
	target := targetOf(a.element(), nil)
	if group := target.Marks["name"]; target.Role == "radio" && group != "" {
		return "radio " + group
	}
	return encode([]any{target.inWords(), target.Frame, target.Marks["name"], target.Marks["id"]})
}

func (a RecordedAction) sets() bool {
	return a.Do == Fill || a.Do == Select || a.Do == Click && a.element().Role == "radio"
}

// correctedBy returns the index of the earlier action whose value an action replaces before it was used, or -1.
func correctedBy(action RecordedAction, earlier, later []RecordedAction) int {
	if !action.sets() || action.addsToList() {
		return -1
	}
	for i, before := range slices.Backward(earlier) {
		switch {
		case before.sent() || before.Submit || before.Do.spec().Output || before.Do.spec().address || before.isMarker():
			return -1
		case before.sets() && before.key() == action.key():
			if i+1 < len(earlier) && earlier[i+1].usesEntry() {
				return -1
			}
			return i
		case before.commits() && !before.sets() && before.mayUseForm(later):
			return -1
		}
	}
	return -1
}

// addsToList reports whether choosing again keeps the earlier choice, as a picker of labels may.
func (a RecordedAction) addsToList() bool {
	return a.Do == Select && (len(a.element().Options) == 0 && a.element().Role != "select" || words.Holds(a.element().State, "multiple"))
}

// usesEntry reports whether an action takes up what was typed just before it, as a tag's Enter or a suggestion does.
func (a RecordedAction) usesEntry() bool {
	return a.Do == Press && a.Value != "Tab" && a.Value != "Escape" || a.Do == Click && a.element().Role == "option"
}

// mayUseForm reports whether an action that was not seen to send anything may have done something with a form's values.
func (a RecordedAction) mayUseForm(later []RecordedAction) bool {
	if a.Do == Press && !a.usesEntry() || a.Do == Click && slices.Contains(choiceRoles, a.element().Role) {
		return false
	}
	repeated := slices.ContainsFunc(later, func(other RecordedAction) bool { return other.key() == a.key() })
	return a.Receipt == nil || repeated || a.leaves() || len(a.concerns) > 0 || a.element().Type == "submit" && len(a.Shows) > 0
}
