package workflow

import (
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/site"
	"errand/internal/words"
)

// withoutAsides takes from the receipts what scripts send while a form is filled in or a search is made: drafts,
// locks and suggestions. Those depend on timing, so a replay need not send them.
func withoutAsides(actions []RecordedAction) []RecordedAction {
	actions = slices.Clone(actions)
	for i, action := range actions {
		if !action.sent() || action.sentForm() || len(action.concerns) > 0 {
			continue
		}
		if action.isMidForm(actions[i+1:]) || action.searches(actions[:i+1]) {
			receipt := *action.Receipt
			receipt.Requests = nil
			actions[i].Receipt = &receipt
		}
	}
	return actions
}

// withLateSends counts a late request as an action's own where it sent nothing else, and submits or is confirmed.
func withLateSends(actions []RecordedAction) []RecordedAction {
	actions = slices.Clone(actions)
	for i, action := range actions {
		late := lateRequests(action.Receipt, action.Before)
		claims := action.submits() || action.confirms() || i == len(actions)-1
		if len(late) > 0 && action.commits() && claims && !action.sent() {
			receipt := *action.Receipt
			late[0].Late = false
			receipt.Requests = late[:1]
			actions[i].Receipt = &receipt
		}
	}
	return actions
}

// confirms reports whether the page has answered a click in the words of its button.
func (a RecordedAction) confirms() bool {
	return a.Do == Click && slices.ContainsFunc(slices.Concat(a.Shows, messagesIn(a.Receipt)), func(line string) bool {
		return echoesVerb(line, a.element().Name)
	})
}

func (a RecordedAction) sentForm() bool {
	return slices.ContainsFunc(ownRequests(a.Receipt, a.Before), func(request browser.Request) bool { return request.Form })
}

func (a RecordedAction) submits() bool {
	return a.Submit || a.Do == Click && a.element().Type == "submit"
}

// isMidForm reports whether an action that submits nothing and is not confirmed comes before a form's submission.
func (a RecordedAction) isMidForm(later []RecordedAction) bool {
	if a.submits() || a.Do == Accept || a.dialog || a.confirms() {
		return false
	}
	for _, other := range later {
		if other.sentForm() || other.sent() && other.submits() {
			return true
		}
		if other.Do.spec().address {
			break
		}
	}
	return false
}

// searches reports whether an action has led to an address whose query holds what was last typed.
func (a RecordedAction) searches(upTo []RecordedAction) bool {
	for _, action := range slices.Backward(upTo) {
		if action.Do == Fill {
			query := strings.ReplaceAll(site.Parse(a.After).Tail, "+", " ")
			return a.After != a.Before && words.Holds(words.Unescape(query), action.Value)
		}
	}
	return false
}
