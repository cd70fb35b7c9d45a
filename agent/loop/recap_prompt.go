package loop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/agent/budget"
	"errand/agent/evidence"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/internal/words"
)

const (
	recapShare     = 8  // the part of the context that the conversation so far may take
	minRecapTokens = 60 // for one goal
	sendsNamed     = 5

	actionsHeading = "\nAlready done for it:\n"
)

// earlierTurns tells the latest goals of the conversation, as far as their share of the context goes.
func (p prompter) earlierTurns() []llm.Message {
	var turns []llm.Message
	room := p.model.Window.Context / recapShare
	for _, past := range slices.Backward(p.recaps) {
		if room < minRecapTokens {
			break
		}
		asked := past.request(room)
		inForm := func(answer string) string {
			if p.model.JSON {
				return steer.AnswerAction(answer, endingOf(past.task))
			}
			return answer
		}
		answer := inForm(budget.Cut(model.Defused(endOf(past.task)), room-budget.Estimate(asked+inForm(""))-16))
		pair := []llm.Message{{Role: llm.User, Content: "Task: " + asked}, {Role: llm.Assistant, Content: answer}}
		turns = append(pair, turns...)
		room -= model.MessageCost(pair[0]) + model.MessageCost(pair[1])
	}
	return turns
}

// request is the goal with what was said and done for it. It stands in the user's turn, since a weak model would copy
// the form of its own. It leaves room for the task's end: more for an answer than for a note that there is none.
func (r recap) request(room int) string {
	share := room * 3 / 4
	if r.task.Status == tasks.Done {
		share = room * 3 / 5
	}
	text := budget.Cut(r.task.Goal, room/3)
	if talkRoom := share - budget.Estimate(text); len(r.actions) > 0 {
		text += r.talkWithin(talkRoom / 2)
	} else {
		text += r.talkWithin(talkRoom)
	}
	return text + r.actionsWithin(actionsHeading, share-budget.Estimate(text))
}

// talkWithin keeps the latest lines, which overrule those before them.
func (r recap) talkWithin(tokens int) (text string) {
	for _, exchange := range slices.Backward(r.talk) {
		left := tokens - budget.Estimate(text)
		if left < minRecapTokens/4 {
			break
		}
		text = "\n" + budget.Cut(model.Defused(exchange.line), max(left*2/3, min(left, minRecapTokens))) + text
	}
	return text
}

// actionsWithin keeps the latest actions, and counts the others. Controls have a page's names, so they are fenced.
func (r recap) actionsWithin(heading string, tokens int) (text string) {
	var lines []string
	for at, action := range slices.Backward(r.actions) {
		lines = slices.Insert(lines, 0, action.line)
		longer := heading + countOf(r.actions[:at]) + model.Untrusted(strings.Join(lines, "\n"))
		if budget.Estimate(longer) > tokens {
			break
		}
		text = longer
	}
	return text
}

func countOf(omitted []pastAction) string {
	if len(omitted) == 0 {
		return ""
	}
	sent := slices.DeleteFunc(slices.Clone(omitted), func(action pastAction) bool { return !action.sent })
	return fmt.Sprintf("%d actions, of which %d sent something, and then:\n", len(omitted), len(sent))
}

// endOf is what a follow-up's prompt has as the answer of an earlier task.
func endOf(task tasks.Task) string {
	if task.Status == tasks.Done {
		return cmp.Or(task.Answer, "(not finished)")
	}
	notes := []string{"not finished"}
	log := stateOf(task).Evidence
	if taken := log.Own(evidence.Taken); len(taken) > 0 {
		notes = append(notes, "sent and taken, so not to be repeated: "+namesOf(taken))
	} else if task.Sent {
		notes = append(notes, "the site has taken some of it")
	}
	if task.Unconfirmed != nil {
		notes = append(notes, fmt.Sprintf("sent but not confirmed, so not to be sent again: %q", words.Shorten(task.Unconfirmed.Target, 40)))
	}
	unfinished := cmp.Or(task.UnfinishedReply, &tasks.PartialReply{})
	return strings.TrimSpace("(" + strings.Join(notes, "; ") + ") " + cmp.Or(task.Answer, unfinished.Text))
}

func endingOf(task tasks.Task) tasks.Ending {
	if task.Status == tasks.Done {
		return ""
	}
	return tasks.NotDone
}

func namesOf(sends []evidence.Send) string {
	var names []string
	for _, send := range sends[max(len(sends)-sendsNamed, 0):] {
		names = append(names, fmt.Sprintf("%q", words.Shorten(send.At.Control, 40)))
	}
	if more := len(sends) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d before", more))
	}
	return strings.Join(names, ", ")
}
