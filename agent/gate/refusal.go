package gate

import (
	"slices"

	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/failure"
)

// CodeBlocked is the code of every refusal.
const CodeBlocked = "blocked"

// The refusals, as a person reads them.
var (
	notWeb          = refusal("not_web", "Only http and https pages may be used.")
	ownPages        = refusal("own_pages", "Errand's own pages are for you alone.")
	siteBlocked     = refusal("site_blocked", "You have blocked {site}.")
	siteNotAllowed  = refusal("site_not_allowed", "{site} is not on your list of allowed sites.")
	assistiveMode   = refusal("assistive", "In assistive mode you act yourself.")
	assistiveSite   = refusal("assistive_site", "On {site} you act yourself.")
	termsForbid     = refusal("terms", "The terms of {site} forbid automation, so you act there yourself.")
	refusedFlow     = refusal("flow_refused", "You refused to let this task send anything to {site}.")
	refusedByUser   = refusal("refused", "You refused this.")
	notApproved     = refusal("expired", "It was not approved in time.")
	secretElsewhere = refusal("secret_site", "The secret {name} may be typed only on {site}.")
	secretLost      = refusal("secret_lost", "The secret {name} can no longer be decrypted. Enter it again in Settings.")
	secretShown     = refusal("secret_shown", "The page shows a stored secret, so no screenshot is taken.")

	// limitReached is by limit.Hold's Limit.
	limitReached = map[string]failure.Kind{
		"daily_actions": refusal("daily_actions", "Today's {actions} actions are used up. This lifts at {time}."),
		"run_minutes":   refusal("run_minutes", "The limit is {minutes} minutes at a stretch. This lifts at {time}."),
		"hours":         refusal("hours", "The active hours are {from} to {until}. This lifts at {time}."),
	}
	limitOnSite = refusal("site_limit", "A limit holds on {site}. {cause}")
)

func refusal(key, english string) failure.Kind {
	return failure.Define(CodeBlocked, "gate_"+key, english)
}

// blocked refuses with a reason for a person, and with words for a model.
func blocked(reason *failure.Failure, format string, args ...any) error {
	result := browser.Failure(browser.FaultBlocked, "Blocked: "+format, args...)
	result.Reason = reason
	return &tools.FailedError{Result: result}
}

// ban is why an address may not be used.
type ban struct {
	reason   *failure.Failure
	forModel string
}

func (b *ban) refusal() error { return blocked(b.reason, "%s.", b.forModel) }

func isAny(reason *failure.Failure, kinds ...failure.Kind) bool {
	return slices.ContainsFunc(kinds, func(kind failure.Kind) bool { return kind.Is(reason) })
}

// KeepsOut reports whether a refusal is of a place, as opposed to an action or a time.
func KeepsOut(reason *failure.Failure) bool {
	return isAny(reason, notWeb, ownPages, siteBlocked, siteNotAllowed)
}

// ByUser reports whether a refusal is the user's answer to an approval, or the want of one.
func ByUser(reason *failure.Failure) bool {
	return isAny(reason, refusedByUser, refusedFlow, notApproved)
}

// OnlyRedirects reports whether a refusal leaves a task another way to do all that was asked of it.
func OnlyRedirects(reason *failure.Failure) bool { return isAny(reason, assistiveMode, secretShown) }
