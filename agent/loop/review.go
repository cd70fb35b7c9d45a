package loop

import (
	"slices"

	"errand/agent/tasks"
)

const (
	reviewTokens = 150

	reviewHeading = "\nAll that you did:\n"
	unsentNote    = "\nThe task was not finished. Nothing was saved or sent, as far as the browser saw."
	answerAdvice  = `Reply with {"action": "answer"}.` // advice in prose does not move a weak model
)

// reviews reports whether the goal seems only to ask what was done for an earlier one.
func (t *thread) reviews() bool { return t.goal.AsksWhatWasDone && len(t.recaps) > 0 }

// review repeats after such a question what was done. With the recap alone, a weak model takes the question for an
// order to go on, or says yes to it.
func (p prompter) review() string {
	if !p.model.NeedsHelp() || !p.model.JSON || !p.reviews() {
		return ""
	}
	last := p.recaps[len(p.recaps)-1]
	text := last.actionsWithin(reviewHeading, reviewTokens)
	if last.task.Status != tasks.Done && !last.mayHaveSent() {
		text += unsentNote
	}
	return text + "\n" + answerAdvice
}

func (r recap) mayHaveSent() bool {
	return r.task.Sent || r.task.Unconfirmed != nil || slices.ContainsFunc(r.actions, func(action pastAction) bool { return action.sent })
}
