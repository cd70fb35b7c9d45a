package agent

import (
	"context"
	"strings"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/llm"
	"errand/internal/words"
)

const userSays = "The user says: "

// userWords is what the user has said in the conversation: its goals, and this task's remarks and answers to questions.
func (r *run) userWords() string {
	said := []string{r.task.Goal}
	for _, task := range r.earlier {
		said = append(said, task.Goal)
	}
	for _, message := range r.messages {
		if answer, is := strings.CutPrefix(message.Content, userSays); is && message.Role != llm.Assistant && message.Outcome.Trusted {
			said = append(said, answer)
		}
	}
	return strings.Join(said, "\n")
}

// waitingOnGate shows that an action waits for its approval, or with nil that it no longer does.
func (r *run) waitingOnGate(ctx context.Context, pending *ask.Approval) error {
	if pending == nil {
		return r.save(ctx, WaitingTool)
	}
	r.noticed = true
	r.Browsers.Notify(r.task.BrowserID, noticeOf(r.task.ID, pending))
	_, err := r.wait(ctx, WaitingUser, pending.Summary)
	return err
}

func noticeOf(session string, pending *ask.Approval) browser.Notice {
	if pending == nil {
		return browser.Notice{TaskID: session}
	}
	text := pending.Summary
	for _, value := range pending.Action.Values {
		text += "\n" + value.Name + ": " + words.Shorten(value.Value, 80)
	}
	return browser.Notice{TaskID: session, Reason: string(WaitingUser), Text: text, ApprovalID: pending.ID}
}
