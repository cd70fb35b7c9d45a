package agent

import (
	"errors"

	"errand/agent/tasks"
	"errand/internal/failure"
)

// ErrStopped ends a task as stopped by the user.
var ErrStopped = errors.New("the task was stopped")

var (
	browserRevoked = failure.Define(tasks.CodeBrowserRevoked, "browser_revoked",
		"The browser was revoked. Pair it again to use it.")
	browserAway = failure.Define(tasks.CodeBrowserOffline, "browser_away",
		"The browser stayed offline for {duration}. Open it, and let the task go on.")
	browserLost = failure.Define(tasks.CodeBrowserOffline, "browser_lost",
		"The browser kept losing its connection. Check its network, and let the task go on.")
	browserOffline = failure.Define(tasks.CodeBrowserOffline, "awaits_browser",
		"The browser is offline. The task goes on when it is back.")
	tabBusy = failure.Define(tasks.CodeNoTab, "awaits_tab", "Another task is working in this tab.")
	tabKept = failure.Define(tasks.CodeNoTab, "tab_kept",
		"Another task kept the tab for {duration}. Stop that one, or use another tab.")
	startBlocked = failure.Define(tasks.CodeBlocked, "start_blocked", "{cause}")
	startFailed  = failure.Define(tasks.CodeNoTab, "start_failed", "{cause}")
	unanswered   = failure.Define(tasks.CodeNoAnswer, "unanswered",
		"Nobody answered within {duration}. You can let the task go on.")
	storeDown = failure.Define(tasks.CodeStorage, "store_down", "{cause} Then let the task go on.")
	hubFailed = failure.Define(tasks.CodeInternal, "hub_failed", "The hub failed: {detail}")
)
