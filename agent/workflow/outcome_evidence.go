package workflow

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/workflow/token"
	"errand/internal/words"
)

const maxQuoted = 300

// choiceRoles are those of controls that pick something, or open a list to pick from.
var choiceRoles = []string{
	"option", "radio", "checkbox", "menuitemradio", "menuitemcheckbox", "gridcell", "treeitem", "combobox", "select", "textbox", "tab",
}

// mayHaveActed is false where the action surely did not do its step.
func (w *watch) mayHaveActed() bool {
	switch w.action.State {
	case act.Done, act.Unknown:
		return true
	case act.Blocked:
		return w.action.Changed
	}
	if w.receipt != nil && w.receipt.NoInput {
		return false
	}
	switch cmp.Or(w.action.Problem, &browser.Problem{}).Key {
	case browser.ProblemSiteSlow, browser.ProblemPageFrozen:
		return w.receipt != nil || len(w.action.Elements) > 0 || w.step.Target == nil
	case browser.ProblemNotLoaded:
		return w.step.commits()
	case browser.ProblemNotChosen:
		return w.effect.Unseen || len(w.effect.Sends) > 0
	case browser.ProblemOther, browser.ProblemStopped, browser.ProblemTabClosed:
		return w.receipt != nil && w.step.maySend()
	}
	return false
}

// wasDone asks for proof where the action's result does not say so. A message on the page is none, since it may have
// been there before.
func (w *watch) wasDone() bool {
	unseen := w.effect.Unseen && w.action.Problem != nil && w.action.Problem.Key == browser.ProblemNotChosen
	arrived := (w.effect.Address != "" || w.step.Do.spec().address) && w.p.Address != w.before
	return w.action.State == act.Done || unseen || arrived || w.holds || slices.ContainsFunc(w.requests(), isAccepted)
}

// harmless reports whether doing the step again would send nothing twice. A site may write by GET or over a socket,
// so a button that was seen to send nothing counts only where the workflow's own steps show that this site does not.
func (w *watch) harmless() bool {
	concerns := slices.Concat(w.step.Concerns, w.action.Concerns)
	switch {
	case len(w.requests()) > 0:
		return false
	case w.dialog != nil && w.action.State == act.Done && !w.step.answersDialog():
		return true
	case len(w.effect.Sends) > 0:
		return false
	case !w.step.commits():
		return !slices.Contains(concerns, risk.Delete)
	case len(concerns) > 0 || len(w.effect.Shows) > 0:
		return false
	case w.step.Do == Click && w.onlyLeadsOrPicks():
		return true
	}
	return w.receipt != nil && slices.ContainsFunc(flat(w.p.definition().Steps), func(step Step) bool {
		return step.seenToSend() && !step.OnLogin
	})
}

func (w *watch) onlyLeadsOrPicks() bool {
	leads := len(w.action.Elements) > 0 && marksOf(w.action.Elements[0])[hrefMark] != ""
	return leads || w.step.isPlainLink() || slices.Contains(choiceRoles, w.step.Target.Role)
}

// tookEffect reports whether a step that has worked is known to have changed something at the site.
func (w *watch) tookEffect() bool {
	if w.p.Pending.Harmless {
		return false
	}
	telling := len(w.requests())+len(w.effect.Sends)+len(w.effect.Shows)+len(w.step.Concerns)+len(w.action.Concerns) > 0
	return telling || w.receipt == nil || w.p.Entered && w.endsForm()
}

// wroteByAddress reports whether loading the tab's address may do the step again, as on a site that writes by GET.
func (w *watch) wroteByAddress() bool {
	writes := len(w.effect.Shows)+len(w.step.Concerns) > 0
	return writes && w.receipt != nil && len(w.requests()) == 0 && w.action.Navigated
}

// endsForm reports whether the step has used up what was entered before it.
func (w *watch) endsForm() bool {
	submits := len(w.action.Elements) > 0 && w.action.Elements[0].Type == "submit"
	return submits || w.step.Submit || w.step.Do == Press || w.step.answersDialog() || w.moved() || len(w.effect.Shows) > 0
}

func (w *watch) moved() bool { return w.action.Navigated || !samePage(w.p.Address, w.before) }

// isLast reports whether no later step would notice that this one has failed.
func (w *watch) isLast() bool {
	frame := w.p.top()
	return !slices.ContainsFunc(frame.Steps[frame.Index+1:], func(step Step) bool { return step.commits() && !step.Skip })
}

func (w *watch) requests() []browser.Request {
	if w.receipt == nil {
		return nil
	}
	var sent []browser.Request
	for _, request := range pair(w.effect.Sends, w.receipt.Requests) {
		if request != nil {
			sent = append(sent, *request)
		}
	}
	if len(sent) == 0 && w.claimsSuccess() && len(ownRequests(w.receipt, w.before)) == 0 {
		return lateRequests(w.receipt, w.before)
	}
	if len(sent) == 0 || w.login != nil {
		return slices.DeleteFunc(ownRequests(w.receipt, w.before), func(request browser.Request) bool {
			return request.State == browser.RequestFailed && !request.Form && w.action.Navigated // leaving a page cuts those
		})
	}
	// A step may send to one address more than once, and a script may do the work before a form leads on.
	for _, request := range ownRequests(w.receipt, w.before) {
		recorded := slices.ContainsFunc(w.effect.Sends, func(sending Sending) bool { return sending.is(request) })
		beforeForm := request.Refused() && sent[0].Form
		if (recorded || beforeForm) && !slices.Contains(sent, request) {
			sent = append(sent, request)
		}
	}
	return sent
}

// claimsSuccess reports whether the page has answered a step with a few words.
func (w *watch) claimsSuccess() bool {
	brief := len(w.lines) > 0 && len(w.lines) <= longestMessage && w.isLast()
	return w.step.commits() && (len(messagesIn(w.receipt)) > 0 || len(w.effect.Shows) > 0 || brief)
}

// endsRunByScript reports whether the run's last submission was a script's, which may say "Saved" before it knows.
func (w *watch) endsRunByScript() bool {
	return len(w.p.Stack) == 1 && w.isLast() && len(w.requests()) > 0 && !w.moved() && w.claimsSuccess()
}

func (w *watch) isWaiting() bool {
	unanswered := func(request browser.Request) bool { return request.State == browser.RequestPending }
	return w.receipt != nil && (w.receipt.Loading && w.dialog == nil || slices.ContainsFunc(w.requests(), unanswered))
}

func (w *watch) downloads() []string { return cmp.Or(w.receipt, &browser.Receipt{}).Downloads }

// errors are those that the recording did not have.
func (w *watch) errors() []browser.PageMessage {
	return slices.DeleteFunc(w.receipt.Errors(), func(message browser.PageMessage) bool {
		return slices.ContainsFunc(mapped(w.effect.Warns, w.p.in), sameWordsAs(message.Words()))
	})
}

// siteWords are its errors, or else the little that has appeared.
func (w *watch) siteWords() string {
	var said []string
	for _, message := range w.errors() {
		said = append(said, message.Words())
	}
	if shown := messagesIn(w.receipt); said == nil && shown != nil {
		said = shown[len(shown)-1:] // it may have taken back those before it
	}
	if said == nil && len(w.lines) <= longestMessage {
		said = w.lines
	}
	return words.Shorten(strings.Join(said, " "), maxQuoted)
}

// tells reports whether the effect holds more than that something changes.
func (e Effect) tells() bool { return e.Address != "" || len(e.Shows) > 0 }

func (w *watch) effectShown() bool {
	switch {
	case w.effect.Address != "":
		return isAt(w.p.Address, w.effect.Address, w.p.inEach()) && (w.p.Address != w.before || w.action.Changed)
	case len(w.effect.Shows) > 0:
		return slices.ContainsFunc(slices.Concat(w.lines, messagesIn(w.receipt)), func(line string) bool {
			return slices.ContainsFunc(w.effect.Shows, sameWordsAs(line))
		})
	}
	// A change with no more to it is checked by the site's answer, or by the next step finding its target.
	return !w.effect.Changes || w.changed || len(w.requests()) > 0 || w.p.near(1).Target != nil
}

// sameWordsAs compares messages, numbers apart. One with a "not" more is another message.
func sameWordsAs(text string) func(string) bool {
	wordsOf := func(text string) string { return words.Plain(withoutNumbers(token.InText(text))) }
	wanted := wordsOf(text)
	return func(other string) bool { return wordsOf(other) == wanted }
}
