package risk

import (
	"slices"

	"errand/agent/browser"
)

// Prepares returns the concern that a click leaves to the next step, because it only opens a dialog or a menu.
func Prepares(element browser.Element, pageURL string) Concern {
	if p := clickOn(element, pageURL); p != nil && p.onlyOpens() {
		return p.named()
	}
	return ""
}

// Answers reports whether pressing an element, or Enter in it, says yes to a question: a dialog's, or a page's that
// asks "Are you sure?". A button in a list's row does not.
func Answers(element browser.Element) bool {
	p := clickOn(element, "")
	if p == nil {
		p = enterIn(element, "")
	}
	declines := slices.Contains([]manner{calm, saving}, p.manner) && p.named() == ""
	if p.blind || declines || p.Row != "" || p.chooses() || p.isIcon() && p.named() == "" {
		return false
	}
	told := p.passage()
	return p.Dialog || p.manner == assenting || asking.in(told.all) || len(told.questions) > 0 && told.asks() != ""
}

// IsField reports whether a click on an element only puts the cursor in a field, or ticks it.
func IsField(element browser.Element) bool { return clickOn(element, "") == nil }

// Earlier judges the requests that a step sent when it was last run.
func Earlier(sent []browser.Request) (concern Concern) {
	for _, request := range sent {
		concern = Gravest(concern, Request(request.Method, request.URL, nil))
	}
	return concern
}
