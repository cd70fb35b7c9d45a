package evidence

import (
	"slices"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tasks"
	"errand/internal/failure"
	"errand/internal/site"
	"errand/internal/words"
)

const (
	// CodeCutShort is the code of a task whose model answered while a refusal, a limit or a block still stood.
	CodeCutShort = "cut_short"
	// CodeRefused is the code of a site's refusal.
	CodeRefused = "refused"
)

const maxQuoteRunes = 300

var (
	notConfirmed = failure.Define(tasks.CodeUnconfirmed, "goal_unconfirmed",
		`The site has not confirmed "{target}", so it may or may not have been taken. Look at the site before you go on.`)
	cutShort          = failure.Define(CodeCutShort, "goal_cut_short", "The task was not finished. {cause}")
	refusedInWords    = failure.Define(CodeRefused, "goal_refused_words", `The site refused "{target}": {words}`)
	refusedWithStatus = failure.Define(CodeRefused, "goal_refused_status", `The site refused "{target}" with status {status}.`)
)

// State is what became of what an action sent.
type State string

// The states.
const (
	Nothing State = ""     // nothing was seen to be sent
	Open    State = "open" // it was sent, or may have been, and the site has neither taken nor refused it
	Taken   State = "taken"
	Refused State = "refused"
)

// Verdict is what became of an action.
type Verdict struct {
	State    State
	Requests []browser.Request
	Refusal  *failure.Failure // the site's
}

func judge(action act.Action, at gate.Footprint) Verdict {
	if at.Moves || at.Control == "" && !at.Commits { // what a page sends as it loads or scrolls is its own affair
		return Verdict{}
	}
	requests := Requests(action)
	verdict := Verdict{Requests: requests, Refusal: refusalOf(action, at, requests)}
	switch {
	case slices.ContainsFunc(requests, unanswered):
		return Verdict{State: Open, Requests: requests}
	case verdict.Refusal != nil:
		verdict.State = Refused
	case len(requests) > 0:
		verdict.State = Taken
	case action.State == act.Unknown, action.State == act.Running:
		if mayHaveSent(action, at) {
			verdict.State = Open
		}
	case action.Changed && !asks(action) && at.Commits && (weighty(action) || action.Receipt == nil && at.Form != ""):
		verdict.State = Taken // by GET or over a socket, or in an extension that gives no receipts
	}
	return verdict
}

// Requests are those that an action caused. Where it spoke to the page's own site, others' are trackers'.
func Requests(action act.Action) []browser.Request {
	if action.Receipt == nil || action.Footprint == nil || action.Footprint.Moves {
		return nil
	}
	late := func(request browser.Request) bool { return request.Late }
	foreign := func(request browser.Request) bool {
		return !request.Form && site.Of(request.URL) != action.Footprint.Site
	}
	all := slices.DeleteFunc(slices.Clone(action.Receipt.Requests), late)
	if own := slices.DeleteFunc(slices.Clone(all), foreign); len(own) > 0 || !action.Footprint.Commits {
		return own
	}
	return all
}

// unanswered includes a server's error, which may come after the work is done.
func unanswered(request browser.Request) bool {
	return request.State != browser.RequestAnswered || request.Status >= 500
}

// mayHaveSent judges an action whose result is unknown, and whose receipt shows no request. What cut the action short
// may also have kept the browser from hearing of its request.
func mayHaveSent(action act.Action, at gate.Footprint) bool {
	hadInput := action.Receipt == nil || !action.Receipt.NoInput
	return hadInput && (at.Commits || weighty(action))
}

func weighty(action act.Action) bool {
	return slices.ContainsFunc(action.Concerns, func(concern risk.Concern) bool {
		return slices.Contains([]risk.Concern{risk.Send, risk.Remove, risk.Delete, risk.Pay}, concern)
	})
}

// refusalOf takes an error message for a refusal only after a submission, not after typing or following a link.
func refusalOf(action act.Action, at gate.Footprint, requests []browser.Request) *failure.Failure {
	var said []string
	if len(requests) > 0 || at.Commits && at.Values != "" {
		for _, message := range action.Receipt.Errors() {
			said = append(said, message.Words())
		}
	}
	if len(said) > 0 {
		return refusedInWords.New("target", at.Control, "words", words.Shorten(strings.Join(said, "; "), maxQuoteRunes))
	}
	if refused := slices.IndexFunc(requests, browser.Request.Refused); refused >= 0 {
		return refusedWithStatus.New("target", at.Control, "status", requests[refused].Status)
	}
	return nil
}
