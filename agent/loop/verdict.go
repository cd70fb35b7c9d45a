package loop

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/evidence"
	"errand/agent/goal"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/failure"
	"errand/search"
)

const (
	claimQuestion = "Is the task a question or an order? Does the reply give information, say that " +
		"something was done, or say that it could not be done? Reply with JSON only: " +
		`{"task": "question" or "order", "reply": "information" or "done" or "could_not"}` + "\n\nTask: %s\nReply: %s"
	claimTokens = 150 // of the goal, and of the answer
)

var (
	notDone    = failure.Define(tasks.CodeNotDone, "goal_not_done", "The model says that the task is not done.")
	needsUser  = failure.Define(tasks.CodeNeedsUser, "goal_needs_user", "The model says that the task needs you. When you have done your part, you can let it go on.")
	emptyClaim = failure.Define(tasks.CodeNotDone, "goal_empty_claim", "The model says that it is done, but it took no action. You can let it go on.")

	noAction = failure.Define(tasks.FlagNoAction, "flag_no_action", "The goal reads like an order, but the task only read the page. It changed nothing.")
	strayed  = failure.Define(tasks.FlagStrayed, "flag_strayed", "Nothing that the task clicked or typed has a word of your goal, so check what it did.")
	unseen   = failure.Define(tasks.FlagUnseen, "flag_unseen", "No page showed this, so check it: {words}")
)

// doubt says why the receipts keep the task from being done, or is nil.
func (t *thread) doubt() *failure.Failure {
	return t.state.Evidence.Doubt(evidence.Errand{Goal: t.goal, Sites: goal.SitesIn(t.userWords())})
}

// weighAnswer flags what is doubtful in the model's answer, and returns why it leaves the task undone, if it does.
func (r *run) weighAnswer(ctx context.Context, answer string) (*failure.Failure, error) {
	last := r.messages[len(r.messages)-1]
	r.task.Flags = nil
	if last.Role != llm.Assistant || r.task.Steps == 0 { // the hub has answered
		return nil, nil
	}
	if words := evidence.Unseen(answer, r.allShown()); words != "" {
		r.task.Flags = append(r.task.Flags, *unseen.New("words", words))
	}
	if r.model.NeedsHelp() && r.view().Strayed() {
		r.task.Flags = append(r.task.Flags, *strayed.New())
	}
	switch {
	case last.Outcome.Ending == tasks.NotDone:
		return notDone.New(), nil
	case last.Outcome.Ending == tasks.NeedsUser:
		return needsUser.New(), nil
	case !r.idleOnOrder() || r.doubt() != nil:
		return nil, nil //nolint:nilerr // the caller tells of a doubt
	}
	denial := r.checkClaim(ctx, answer)
	if denial == nil {
		r.task.Flags = append(r.task.Flags, *noAction.New())
	}
	return denial, context.Cause(ctx)
}

// checkClaim asks the model what its answer to an order said, when no action is behind it. That the goal is an order
// is only a guess, so the task fails only if the model agrees, and the answer tells nothing of the page.
func (r *run) checkClaim(ctx context.Context, answer string) *failure.Failure {
	switch {
	case r.selection() != nil: // "Reply to this" may well ask for a draft
		return nil
	case r.model.NeedsHelp() && !r.goal.PlainOrder: // such a model calls everything an order
		return nil
	case r.tellsOfPage(answer):
		return nil
	}
	request := model.Question(fmt.Sprintf(claimQuestion, budget.Cut(r.task.Goal, claimTokens), model.Defused(budget.Cut(answer, claimTokens))))
	if r.model.NeedsSchema() {
		request.Schema = tools.SchemaOf([]tools.Param{
			{Name: "task", Type: tools.String, Enum: []string{"question", "order"}},
			{Name: "reply", Type: tools.String, Enum: []string{"information", "done", "could_not"}},
		}).Closed().JSON()
	}
	reply, err := r.model.Chat(ctx, request)
	var said struct{ Task, Reply string }
	if err != nil || json.Unmarshal([]byte(tools.ObjectIn(reply.Text)), &said) != nil || said.Task != "order" {
		return nil //nolint:nilerr // an unusable side reply never fails a task
	}
	switch said.Reply {
	case "done":
		return emptyClaim.New()
	case "could_not":
		return notDone.New()
	}
	return nil
}

// tellsOfPage reports whether an answer has a word of a page that the goal lacks, as one to a question would.
func (t *thread) tellsOfPage(answer string) bool {
	asked := search.Terms(t.task.Goal)
	told := slices.DeleteFunc(search.Terms(answer), func(term string) bool { return slices.Contains(asked, term) })
	return slices.ContainsFunc(t.messages, func(message tasks.Message) bool {
		shown := search.Terms(message.Outcome.Lines.Markdown())
		return slices.ContainsFunc(told, func(term string) bool { return slices.Contains(shown, term) })
	})
}

// allShown is every text that the model was given, but the worked examples.
func (t *thread) allShown() []string {
	texts := []string{t.userWords(), t.state.Today}
	if selection := t.selection(); selection != nil {
		texts = append(texts, selection.Text)
	}
	for _, task := range t.earlier {
		if len(task.Flags) == 0 {
			texts = append(texts, task.Answer)
		}
	}
	for _, past := range t.recaps {
		for _, action := range past.actions {
			texts = append(texts, action.line)
		}
	}
	for _, used := range t.task.Memories {
		texts = append(texts, used.Line(t.task.CreatedAt))
	}
	for _, message := range t.messages {
		outcome := message.Outcome
		if message.Role == llm.Assistant || outcome.Fault == browser.FaultArguments { // which repeats the model's words
			continue
		}
		texts = append(texts, message.Content, outcome.Lines.Markdown())
		if outcome.Page != nil {
			texts = append(texts, outcome.Page.Title, outcome.Page.URL)
		}
	}
	return texts
}
