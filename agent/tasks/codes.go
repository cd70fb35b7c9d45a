package tasks

import "errand/agent/gate"

// The error codes that a task of any kind may end with. A backend's failure has its llm.Code, and a workflow has more.
const (
	CodeStuck          = "stuck"
	CodeStepLimit      = "step_limit"
	CodeNoBackend      = "no_backend"
	CodeBrowserOffline = "browser_offline"
	CodeBrowserRevoked = "browser_revoked"
	CodeNoTab          = "no_tab"
	CodeBlocked        = gate.CodeBlocked
	CodeNoAnswer       = "no_answer"
	CodeRestored       = "restored"
	CodeStorage        = "storage"
	CodeUnconfirmed    = "unconfirmed"
	CodeNotDone        = "not_done"
	CodeNeedsUser      = "needs_user"
	CodeInternal       = "internal"
)

// The codes of a task's flags.
const (
	FlagNoAction = "no_action"
	FlagStrayed  = "strayed"
	FlagUnseen   = "unseen"
)
