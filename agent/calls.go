package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/llm"
	"errand/agent/tools"
	"errand/internal/words"
)

const maxCallsInTurn = 12

// answerCalls runs, in order, the calls of the last turn that have no result yet.
func (r *run) answerCalls(ctx context.Context) error {
	at := len(r.messages) - 1
	for at >= 0 && r.messages[at].Role == llm.ToolRole {
		at--
	}
	if at < 0 || r.messages[at].TaskID != r.task.ID {
		return nil
	}
	turn := r.messages[at]
	for i := len(r.messages) - at - 1; i < len(turn.Calls); i++ {
		result, err := r.answerCall(ctx, turn.ID+"."+strconv.Itoa(i), unwrapped(turn.Calls[i]), r.messages[at+1:])
		if err != nil {
			return err
		}
		result.Role, result.CallID = llm.ToolRole, turn.Calls[i].ID
		result.Advice = strings.TrimSpace(result.Advice + " " + advice(append(r.results(), result.Outcome)))
		status := WaitingTool
		if i == len(turn.Calls)-1 {
			status = Running
			if err := r.orient(ctx, &result); err != nil {
				return err
			}
		}
		if err := r.save(ctx, status, result); err != nil {
			return err
		}
		if result.Outcome.Fault == browser.FaultNoTab && !r.closedOwnTab() {
			return failure(CodeNoTab, "The task's tab was closed, or the browser restarted. You can let the task go on in the active tab.")
		}
	}
	return nil
}

func (r *run) closedOwnTab() bool {
	return slices.ContainsFunc(r.results(), func(result Outcome) bool { return result.Tool == tools.CloseTab })
}

func (r *run) answerCall(ctx context.Context, id string, call llm.Call, before []Message) (Message, error) {
	if reason := reasonToSkip(before); reason != "" {
		return Message{Content: "Not run: " + reason, Outcome: Outcome{Skipped: true, Trusted: true}}, nil
	}
	all, err := r.fullToolbox(ctx)
	if err != nil {
		return Message{}, err
	}
	tool, known := all.Find(call.Name)
	outcome := Outcome{Call: fingerprint(call.Name, call.Arguments), Fault: browser.FaultArguments, Trusted: true}
	if !known {
		return Message{Content: r.offered(all).Unknown(call.Name), Outcome: outcome}, nil
	}
	if args, err := tool.Parse(call.Arguments); err == nil {
		outcome.Call = fingerprint(tool.Name, args)
	}
	if failedTries(r.results(), outcome.Call) >= maxTries {
		return Message{Content: fmt.Sprintf("Not run: this has failed %d times.", maxTries), Outcome: outcome}, nil
	}
	action, err := r.Actor.Do(ctx, r.session(), act.Request{ID: id, Tool: tool, Arguments: call.Arguments, Mode: r.task.Mode})
	if err != nil {
		return Message{}, err
	}
	if r.task.Plan != nil && action.State == act.Done {
		r.task.Plan.Advance(tool.Name)
	}
	return r.resultOf(tool, action, outcome), nil
}

func (r *run) resultOf(tool tools.Tool, action act.Action, outcome Outcome) Message {
	outcome.Step = strings.TrimSpace(tool.Name + " " + words.Shorten(action.Target, 60))
	outcome.Fault, outcome.Acted, outcome.Navigated, outcome.Page = "", tool.Acts, action.Navigated, action.Page
	outcome.Trusted = tool.Name == askUserName || tool.Name == moreToolsName || action.Fault == browser.FaultArguments || action.State == act.Blocked
	if outcome.Tool = tool.Name; len(action.Elements) > 0 {
		outcome.Ref = action.Elements[0].Ref
	}
	if action.State != act.Done {
		outcome.Fault = cmp.Or(action.Fault, browser.FaultOther)
	}
	if action.State == act.Unknown || action.State == act.Blocked && action.Changed {
		outcome.Step += " (may have happened; do not repeat)"
	} else if outcome.Fault != "" {
		outcome.Step += " (failed)"
	}
	if args, err := tool.Parse(action.Arguments); err == nil {
		outcome.Typed, outcome.Submitted = args.String("value"), args.Bool("submit")
	}
	if action.Changed || !tool.Acts {
		outcome.Effect = fingerprint(anyRef.ReplaceAllString(action.Text, ""))
	}
	result := Message{Content: action.Text, Advice: action.Hint, Outcome: outcome}
	if r.task.Progress.Destination != nil && action.Navigated && action.Page != nil && action.State == act.Done {
		result.Content = "Now at " + action.Page.URL // a goal that is only navigation sends no page text
	}
	r.keepWithinShare(&result)
	if r.model.small() && !r.model.json && action.Page != nil && action.Page.Dialog {
		result.Advice = `Answer it with more_tools: name "handle_dialog", arguments {"accept": true or false}.`
	}
	return result
}

// reasonToSkip stops a turn's calls at a failure or a navigation, since the later ones were meant for another page.
func reasonToSkip(before []Message) string {
	for _, result := range before {
		switch {
		case result.Outcome.Fault != "":
			return "an earlier call of this turn failed."
		case result.Outcome.Navigated:
			return "an earlier call of this turn led to another page."
		}
	}
	if len(before) >= maxCallsInTurn {
		return fmt.Sprintf("a turn has at most %d calls.", maxCallsInTurn)
	}
	return ""
}

// results are the outcomes of this task's calls that were tried.
func (r *run) results() []Outcome {
	var results []Outcome
	for _, message := range r.messages {
		if message.TaskID == r.task.ID && message.Role == llm.ToolRole && !message.Outcome.Skipped {
			results = append(results, message.Outcome)
		}
	}
	return results
}

func fingerprint(parts ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", parts)))
}
