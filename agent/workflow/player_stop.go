package workflow

import (
	"errors"

	"errand/agent/act"
	"errand/internal/failure"
)

// The error codes of a replay, beside gate.CodeBlocked.
const (
	CodeNoTarget     = "target_not_found"
	CodeAmbiguous    = "target_ambiguous"
	CodeFailed       = act.CodeFailed
	CodeNoEffect     = "effect_missing"
	CodeLoggedOut    = "logged_out"
	CodeNoSecret     = "secret_missing"
	CodeOtherAccount = "other_account"
	CodeRefused      = "refused"     // the site, or the browser's own validation, took nothing
	CodeNotSent      = "not_sent"    // a step that must send something sent nothing
	CodeUnconfirmed  = "unconfirmed" // it was sent, or may have been, and the site may have taken it
)

// Stop is why a replay cannot go on.
type Stop struct {
	*failure.Failure
}

func stop(kind failure.Kind, pairs ...any) *Stop { return &Stop{Failure: kind.New(pairs...)} }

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
	notOnPage       = sentence(CodeNoTarget, "not_on_page", "It is not on the page at {address}.")
	otherSite       = sentence(CodeNoTarget, "other_site", "The tab is at {address}, not on {site}.")
	noTab           = sentence(CodeNoTarget, "no_tab", "None of the run's tabs shows that page.")
	ambiguous       = sentence(CodeAmbiguous, "ambiguous", "{count} elements could be meant.")
	noSecret        = sentence(CodeNoSecret, "no_secret", "No secret named {name} is stored for {site}. Store it in Settings.")
	noAccountSecret = sentence(CodeNoSecret, "no_account_secret",
		`The secret {name} is not stored for the account "{account}" at {site}. Store it on the workflow's page or in Settings.`)
	loggedOut = sentence(CodeLoggedOut, "logged_out",
		"Logged out of {site}. Log in, or record and keep a workflow that does, and run this again.")
	otherAccount = sentence(CodeOtherAccount, "other_account",
		`The browser is logged in to {site}, and it cannot be told that this is as "{account}". Log out there, and run this again.`)
	formLost = sentence(CodeFailed, "form_lost",
		"The form cannot be filled in again without repeating a step that may have sent something. Run the workflow anew.")
	pageLost = sentence(CodeFailed, "page_lost",
		"The site took the step before this one, but its tab was closed and the page that followed cannot be opened again. Finish this one by hand.")
	mayBeLoggedOut = sentence("", "may_be_logged_out", `{cause} The page offers "{name}", so your session may have ended.`)
	loginUnmended  = sentence("", "login_unmended", "{cause} A login page is never mended.")
	noMender       = sentence("", "no_mender", "{cause} It was not mended: no model could be asked.")
	noneMends      = sentence("", "none_mends", "{cause} The model found nothing that does the same.")
	mendsAlike     = sentence("", "mends_alike", "{cause} The model had nothing to tell them apart by.")
)

// Why a step that was done does not count as done.
var (
	unconfirmed = sentence(CodeUnconfirmed, "unconfirmed",
		"{cause} The site may or may not have taken it, so it is not sent again. Look at the site, and then say whether it did.")
	siteSays          = sentence("", "site_says", `{cause} The site says: "{words}"`)
	refusedWithStatus = sentence(CodeRefused, "refused_status", "The site refused it with error {status}.")
	refusedInWords    = sentence(CodeRefused, "refused", "The site refused it.")
	invalidForm       = sentence(CodeRefused, "invalid_form", `The browser did not send the form: "{words}"`)
	errorBeside       = sentence(CodeNoEffect, "error_beside", "The page shows an error beside the signs of success.")
	notSent           = sentence(CodeNotSent, "not_sent",
		"Nothing was sent to the site, though this step sent something when it was recorded.")
	partlySent    = sentence(CodeNoEffect, "partly_sent", "The page did not send what it sent when this was recorded.")
	noAnswer      = sentence(CodeNoEffect, "no_answer", "The site has not answered in {duration}.")
	cutOff        = sentence(CodeNoEffect, "cut_off", "The connection ended before the site answered.")
	siteError     = sentence(CodeFailed, "site_error", "The site answered with error {status}.")
	notLedOn      = sentence(CodeNoEffect, "not_led_on", "The site did not lead on to another page, as it did when this was recorded.")
	elsewhere     = sentence(CodeNoEffect, "elsewhere", "The tab is at {address}, not at {expected}.")
	notShown      = sentence(CodeNoEffect, "not_shown", `The page does not show "{text}".`)
	unchanged     = sentence(CodeNoEffect, "unchanged", "Nothing changed on the page.")
	otherDialog   = sentence(CodeNoEffect, "other_dialog", `The page opened a dialog that no step answers: "{question}"`)
	notDownloaded = sentence(CodeNoEffect, "not_downloaded", "No file was downloaded, though one was when this was recorded.")
	noDialog      = sentence(CodeNoEffect, "no_dialog", "The page did not open the dialog that it opened when this was recorded.")
	tabGone       = sentence(CodeNoEffect, "tab_gone", "Its tab is gone, so its page cannot be looked at.")
	metLogin      = sentence(CodeLoggedOut, "met_login", "The site answered with its login page.")
	stillLogin    = sentence(CodeLoggedOut, "still_login", "The site still asks for a login.")
)
