package act

import (
	"cmp"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/internal/failure"
)

// CodeFailed is the code of an action that the page did not take.
const CodeFailed = "step_failed"

func problem(key browser.ProblemKey, english string) failure.Kind {
	return failure.Define(CodeFailed, "action_"+string(key), english)
}

var problems = map[browser.ProblemKey]failure.Kind{}

func init() {
	for key, english := range map[browser.ProblemKey]string{
		browser.ProblemNotFound:       "The control is not on the page.",
		browser.ProblemAmbiguous:      "Several controls could be meant.",
		browser.ProblemCovered:        `The control is covered by "{detail}".`,
		browser.ProblemDisabled:       "The control is disabled.",
		browser.ProblemHidden:         "The control is not visible.",
		browser.ProblemNotReady:       "The control takes no clicks or keys.",
		browser.ProblemNoOption:       `There is no option "{value}". The options are: {options}.`,
		browser.ProblemSeveralOptions: `Several options match "{value}": {options}.`,
		browser.ProblemOptionDisabled: `The option "{value}" is disabled.`,
		browser.ProblemNotChosen:      `The page does not show that "{value}" was chosen.`,
		browser.ProblemValueRefused:   "The field did not take the value.",
		browser.ProblemNotAField:      "The control takes no such value.",
		browser.ProblemNotLoaded:      "The page did not load.",
		browser.ProblemSiteSlow:       "The site did not answer in time.",
		browser.ProblemPageFrozen:     "The page does not respond.",
		browser.ProblemDialogOpen:     `A dialog is open: "{detail}"`,
		browser.ProblemRestricted:     "The browser lets no extension touch this page.",
		browser.ProblemTabClosed:      "The tab was closed.",
		browser.ProblemTabBusy:        "Another task is using the tab.",
		browser.ProblemStopped:        "It was stopped before it was done.",
		browser.ProblemUnknown:        "The browser gave no answer.",
		browser.ProblemOther:          "The browser could not do it.",
	} {
		problems[key] = problem(key, english)
	}
	problems[browser.ProblemBlocked] = failure.Define(gate.CodeBlocked, "action_blocked", "It is not allowed.")
}

var (
	notLoadedFrom = problem("not_loaded_from", "{value} did not load ({detail}).")
	holdsOther    = problem("holds_other", `The field did not take the value. It holds "{detail}".`)
	badCall       = problem("bad_call", "It was asked for with wrong or missing values.")
)

// Why says why a result failed, in words for a person. It is nil for one that is OK.
func Why(result browser.Result) *failure.Failure {
	if result.OK {
		return nil
	}
	if result.Reason != nil {
		return result.Reason
	}
	why := result.Why()
	kind := cmp.Or(problems[why.Key], problems[browser.ProblemOther])
	switch {
	case result.Fault == browser.FaultArguments && why.Key == browser.ProblemOther:
		kind = badCall
	case why.Key == browser.ProblemNotLoaded && why.Value != "" && why.Detail != "":
		kind = notLoadedFrom
	case why.Key == browser.ProblemValueRefused && why.Detail != "":
		kind = holdsOther
	case why.Key == browser.ProblemCovered && why.Detail == "":
		kind = problems[browser.ProblemNotReady]
	}
	options := make([]string, len(why.Options))
	for i, option := range why.Options {
		options[i] = strconv.Quote(option)
	}
	return kind.New("value", why.Value, "detail", why.Detail, "options", strings.Join(options, ", "))
}

// Why is the package's Why, for an action.
func (a *Action) Why() *failure.Failure { return Why(a.result()) }
