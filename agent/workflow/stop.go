package workflow

import (
	"errors"
	"strings"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/internal/failure"
)

// The error codes of a replay, beside gate.CodeBlocked.
const (
	CodeNoTarget  = "target_not_found"
	CodeAmbiguous = "target_ambiguous"
	CodeFailed    = "step_failed"
	CodeNoEffect  = "effect_missing"
	CodeLoggedOut = "logged_out"
	CodeNoSecret  = "secret_missing"
)

// Stop is why a replay cannot go on.
type Stop struct {
	*failure.Failure
	done bool // the step may have happened, so going on must not do it again
}

func stop(kind failure.Kind, pairs ...any) *Stop { return &Stop{Failure: kind.New(pairs...)} }

func stopAfter(kind failure.Kind, pairs ...any) *Stop {
	return &Stop{Failure: kind.New(pairs...), done: true}
}

// asStop returns nil for any other error.
func asStop(err error) *Stop {
	stopped, _ := errors.AsType[*Stop](err)
	return stopped
}

func sentence(code, key, english string) failure.Kind {
	return failure.Define(code, "replay_"+key, english)
}

// Beside {step}, in English, these two have the parameter step_json, from which the panel words it.
var (
	atStep  = sentence("", "step", "Step {number} ({step}): {cause}")
	atLogin = sentence("", "login_step", "The saved login ({step}): {cause}")
)

var (
	notOnPage     = sentence(CodeNoTarget, "not_on_page", "It is not on the page at {address}.")
	otherSite     = sentence(CodeNoTarget, "other_site", "The tab is at {address}, not on {site}.")
	noTab         = sentence(CodeNoTarget, "no_tab", "None of the run's tabs shows that page.")
	ambiguous     = sentence(CodeAmbiguous, "ambiguous", "{count} elements could be meant.")
	noSecret      = sentence(CodeNoSecret, "no_secret", "No secret is named {name}. Store it for {site} in Settings.")
	loggedOut     = sentence(CodeLoggedOut, "logged_out", "Logged out of {site}. Log in, or record and keep a workflow that does, and run this again.")
	loginUnmended = sentence("", "login_unmended", "{cause} A login page is never mended.")
	noMender      = sentence("", "no_mender", "{cause} It was not mended: no model could be asked.")
	noneMends     = sentence("", "none_mends", "{cause} The model found nothing that does the same.")
	mendsAlike    = sentence("", "mends_alike", "{cause} The model had nothing to tell them apart by.")
)

// These go when actions have typed problems.
var (
	failedSo          = sentence(CodeFailed, "failed", "{reason}")
	blockedSo         = sentence(gate.CodeBlocked, "blocked", "{reason}")
	noEffect          = sentence(CodeNoEffect, "no_effect", "It was done, but {reason}")
	answeredWithLogin = sentence(CodeLoggedOut, "answered_with_login", "The site answered with its login page, so this may not have been taken. Log in and look.")
)

func stopFor(fault browser.Fault, text string, done bool) *Stop {
	reason, _, _ := strings.Cut(text, "\n")
	kind := failedSo
	if fault == browser.FaultBlocked {
		kind = blockedSo
	}
	return &Stop{Failure: kind.New("reason", reason), done: done}
}
