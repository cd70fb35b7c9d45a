package ask

import (
	"errand/agent/browser"
	"errand/internal/words"
)

const noticeValueRunes = 80

// NoticeOf tells a session's browser of an action that waits for approval, or with nil that none does.
func NoticeOf(session string, pending *Approval) browser.Notice {
	if pending == nil {
		return browser.Notice{TaskID: session}
	}
	text := pending.Summary
	for _, value := range pending.Action.Values {
		text += "\n" + value.Name + ": " + words.Shorten(value.Value, noticeValueRunes)
	}
	return browser.Notice{TaskID: session, Reason: "waiting_user", Text: text, ApprovalID: pending.ID}
}
