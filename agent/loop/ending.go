package loop

import (
	"context"
	"slices"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/agent/tools"
)

const (
	notDoneYet        = "Not done yet."
	nothingDoneAdvice = "You have done nothing on the page yet. If the task needs an action, take it now. Otherwise answer again."
	partDoneAdvice    = "The task has more parts than you have done. Do the next one, or answer again if none is left."
)

// giveUpTool runs only beside other calls, since a turn that has no other is the task's answer.
func giveUpTool() tools.Tool {
	tool := steer.GiveUp
	tool.Record = tools.NotRecorded("a task that gives up leaves no workflow")
	tool.Run = func(context.Context, *tools.Call) (browser.Result, error) {
		return browser.Failure(browser.FaultArguments, "Not run: call it in a turn of its own."), nil
	}
	return tool
}

// turnOf is a reply as a message. One that gives up is an answer, with its ending.
func turnOf(reply llm.Reply) tasks.Message {
	if text, ending := steer.ReadEnding(reply.Calls); ending != "" {
		return tasks.Message{Role: llm.Assistant, Content: text, Thinking: reply.Thinking, Outcome: tasks.Outcome{Ending: ending}}
	}
	return tasks.Message{Role: llm.Assistant, Content: reply.Text, Thinking: reply.Thinking, Calls: reply.Calls, Echo: reply.Echo}
}

// actionsTaken counts the calls that did more than look, those of the tasks that this one goes on from included.
func (t *thread) actionsTaken() (count int) {
	delivering := []string{tools.Extract, tools.Screenshot, "remember", tools.Highlight, steer.AskUser}
	for _, message := range t.messages {
		outcome := message.Outcome
		mayHaveRun := outcome.Fault == "" || outcome.Fault == browser.FaultUnknown || outcome.Taken
		if message.Role == llm.ToolRole && mayHaveRun && (outcome.Acted || slices.Contains(delivering, outcome.Tool)) {
			count++
		}
	}
	return count
}

// idleOnOrder reports whether the goal reads like an order, and nothing has been done.
func (t *thread) idleOnOrder() bool {
	mayAct := t.task.Mode != gate.Assistive && t.task.Steps > 0 && !t.amended()
	return mayAct && len(t.goal.Orders()) > 0 && t.actionsTaken() == 0 && !t.task.Sent
}

// secondThought is what to tell a model that answers too early, once, or "". A native reply always ends the task.
func (r *run) secondThought() string {
	last := r.messages[len(r.messages)-1]
	switch {
	case !r.model.JSON || r.state.SentBack || last.Role != llm.Assistant || r.task.Steps >= r.task.StepLimit:
		return ""
	case r.doubt() != nil: // it was kept from acting
		return ""
	case r.idleOnOrder():
		return nothingDoneAdvice
	case r.model.NeedsHelp() && r.task.Steps > 0 && r.actionsTaken() < len(r.orders()) && !r.task.Sent:
		return partDoneAdvice
	}
	return ""
}

func (r *run) sendBack(ctx context.Context, advice string) error {
	r.state.SentBack = true
	if r.model.NeedsHelp() && len(r.orders()) > 0 {
		return r.withdrawAnswer(ctx)
	}
	if budget.Estimate(r.task.Goal) <= claimTokens/3 {
		advice += "\nTask: " + r.task.Goal
	}
	return r.save(ctx, tasks.Running, tasks.Message{Role: llm.User, Content: advice, Outcome: tasks.Outcome{Trusted: true}})
}

// withdrawAnswer gives a weak model its pointers again in place of an answer that came too early.
func (r *run) withdrawAnswer(ctx context.Context) error {
	message := tasks.Message{Role: llm.User, Content: notDoneYet, Outcome: tasks.Outcome{Withdraws: true}}
	if err := r.orient(ctx, &message); err != nil {
		return err
	}
	return r.save(ctx, tasks.Running, message)
}
