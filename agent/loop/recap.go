package loop

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/budget"
	"errand/agent/evidence"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/risk"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/words"
)

const (
	recapShare     = 8  // the part of the context that the conversation so far may take
	minRecapTokens = 60 // for one goal
	detailedGoals  = 8  // of older ones, only the goal and its end are told
	recapRunes     = 60 // of a value that was entered
	questionRunes  = 160
	sendsNamed     = 5

	actionsHeading = "\nAlready done for it:\n"
)

// recap is an earlier goal of the conversation, with all that came of it, as a follow-up is told.
type recap struct {
	task    tasks.Task // the last that worked on it
	talk    []exchange
	actions []pastAction
}

// exchange is a remark, or a question with its answer.
type exchange struct {
	at   time.Time
	line string
	said string // the user's own words in it
}

type pastAction struct {
	line string
	sent bool // or may have been
}

// loadRecaps reads what the conversation's other goals did and said, oldest first.
func (r *run) loadRecaps(ctx context.Context) (recaps []recap, err error) {
	told := append([]string{r.task.ThreadID}, r.state.Retried...)
	for _, task := range slices.Backward(r.earlier) {
		if slices.Contains(told, task.ThreadID) {
			continue
		}
		told = append(told, task.ThreadID)
		past := recap{task: task}
		if len(recaps) < detailedGoals {
			if err := r.detail(ctx, &past); err != nil {
				return nil, fmt.Errorf("read what task %s did: %w", task.ID, err)
			}
		}
		recaps = append(recaps, past)
	}
	slices.Reverse(recaps)
	return recaps, nil
}

// detail goes by the journal and not by the messages, which lack the action that a Stop cut short.
func (r *run) detail(ctx context.Context, past *recap) error {
	actions, err := r.job.Store.ThreadActions(ctx, past.task.OwnerID, past.task.ThreadID)
	if err != nil {
		return err
	}
	remarks, err := r.job.Store.Remarks(ctx, past.task.OwnerID, past.task.ThreadID)
	if err != nil {
		return err
	}
	for _, remark := range remarks {
		past.talk = append(past.talk, exchange{at: remark.CreatedAt, line: userSays + remark.Text, said: remark.Text})
	}
	var judge evidence.Log
	stored := stateOf(past.task).Evidence.Sends // which know of late answers, and of the user's word
	for _, action := range actions {
		state := judge.Note(action).State
		if at := slices.IndexFunc(stored, func(send evidence.Send) bool { return send.ActionID == action.ID }); at >= 0 {
			state = stored[at].State
		}
		switch {
		case action.Tool == steer.AskUser:
			past.talk = append(past.talk, r.questionIn(action))
		case action.Risk != tools.Safe && (action.Target != "" || action.State != act.Failed):
			past.actions = append(past.actions, r.pastActionOf(action, state))
		}
	}
	slices.SortStableFunc(past.talk, func(a, b exchange) int { return a.at.Compare(b.at) })
	return nil
}

func (r *run) questionIn(action act.Action) exchange {
	args, _ := r.askTool().Parse(action.Arguments) // without them there is no question to quote
	answer := noAnswerGiven
	if action.State == act.Done {
		answer = action.Text
	}
	line := fmt.Sprintf("You asked: %q %s", words.Shorten(args.String("question"), questionRunes), answer)
	return exchange{at: action.CreatedAt, line: line, said: action.Lines.Plain()}
}

func (r *run) pastActionOf(action act.Action, state evidence.State) pastAction {
	line := aimOf(action)
	if values := r.valuesIn(action); len(values) > 0 {
		line += " = " + strings.Join(values, ", ")
	}
	switch state {
	case evidence.Taken:
		return pastAction{line: line + " (sent and taken)", sent: true}
	case evidence.Open:
		return pastAction{line: line + " (may have been sent)", sent: true}
	case evidence.Refused:
		return pastAction{line: line + " (refused by the site)"}
	default:
		return pastAction{line: line + mishapOf(action)}
	}
}

// valuesIn quotes what an action entered, unless that is private: no model has seen a workflow's password.
func (r *run) valuesIn(action act.Action) (values []string) {
	private := func(concern risk.Concern) bool { return concern == risk.Password || concern == risk.Card }
	tool, known := r.tools.Find(action.Tool)
	if !known || slices.ContainsFunc(action.Concerns, private) {
		return nil
	}
	args, _ := tool.Parse(action.Arguments) // wrong ones entered nothing
	for _, field := range append([]tools.Args{args}, args.List("fields")...) {
		if value := cmp.Or(field.String("value"), field.String("option"), field.String("key"), field.String("file")); value != "" {
			values = append(values, fmt.Sprintf("%q", words.Shorten(value, recapRunes)))
		}
	}
	return values
}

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
	return text + r.actionsWithin(share-budget.Estimate(text))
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
func (r recap) actionsWithin(tokens int) (text string) {
	var lines []string
	for at, action := range slices.Backward(r.actions) {
		lines = slices.Insert(lines, 0, action.line)
		longer := actionsHeading + countOf(r.actions[:at]) + model.Untrusted(strings.Join(lines, "\n"))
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
