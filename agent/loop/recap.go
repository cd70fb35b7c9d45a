package loop

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/evidence"
	"errand/agent/risk"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/words"
)

const (
	detailedGoals = 8  // of older ones, only the goal and its end are told
	recapRunes    = 60 // of a value that was entered
	questionRunes = 160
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
