package loop

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/agent/llm"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/internal/failure"
)

const maxCallsInTurn = 12

var tabGone = failure.Define(tasks.CodeNoTab, "tab_gone",
	"The task's tab was closed, or the browser restarted. You can let the task go on in the active tab.")

// lastTurn is the task's latest turn with the results that it has so far, or nil if anything else came after it.
func (t *thread) lastTurn() (turn *tasks.Message, results []tasks.Message) {
	at := len(t.messages) - 1
	for at >= 0 && t.messages[at].Role == llm.ToolRole {
		at--
	}
	if at < 0 || t.messages[at].TaskID != t.task.ID {
		return nil, nil
	}
	return &t.messages[at], t.messages[at+1:]
}

func actionID(turn tasks.Message, call int) string { return turn.ID + "." + strconv.Itoa(call) }

// answerCalls runs, in order, the calls of the last turn that have no result yet.
func (r *run) answerCalls(ctx context.Context) error {
	for {
		turn, results := r.lastTurn()
		i := len(results)
		if turn == nil || i >= len(turn.Calls) {
			return nil
		}
		result, err := r.answerCall(ctx, actionID(*turn, i), unwrapped(turn.Calls[i]), results)
		if err != nil {
			return err
		}
		result.Role = llm.ToolRole
		result.CallID = turn.Calls[i].ID
		result.Advice = strings.TrimSpace(result.Advice + " " + steer.Advice(append(r.results(), result.Outcome)))
		status := tasks.WaitingTool
		if i == len(turn.Calls)-1 {
			status = tasks.Running
			if err := r.orient(ctx, &result); err != nil {
				return err
			}
		}
		if err := r.save(ctx, status, result); err != nil {
			return err
		}
		if result.Outcome.Fault == browser.FaultNoTab && !r.closedOwnTab() {
			return tabGone.New()
		}
	}
}

func (r *run) answerCall(ctx context.Context, id string, call llm.Call, before []tasks.Message) (tasks.Message, error) {
	if reason := reasonToSkip(before); reason != "" {
		return tasks.Message{Content: "Not run: " + reason, Outcome: tasks.Outcome{Skipped: true, Trusted: true}}, nil
	}
	all, err := r.fullToolbox(ctx)
	if err != nil {
		return tasks.Message{}, err
	}
	tool, known := all.Find(call.Name)
	outcome := tasks.Outcome{Call: fingerprint(call.Name, call.Arguments), Fault: browser.FaultArguments, Trusted: true}
	if !known {
		return tasks.Message{Content: r.offered(all).Unknown(call.Name), Outcome: outcome}, nil
	}
	if args, err := tool.Parse(call.Arguments); err == nil {
		outcome.Call = fingerprint(tool.Name, args)
		if refusal := r.copiedFromExample(tool, args, outcome.Call); refusal != "" {
			outcome.Tool = tool.Name
			outcome.Ref = args.Int("ref")
			return tasks.Message{Content: refusal, Outcome: outcome}, nil
		}
	}
	if steer.FailedTries(r.results(), outcome.Call) >= steer.MaxTries {
		return tasks.Message{Content: fmt.Sprintf("Not run: this has failed %d times.", steer.MaxTries), Outcome: outcome}, nil
	}
	if instead, err := r.putOff(ctx, id, tool, call.Arguments); instead != nil || err != nil {
		return *cmp.Or(instead, &tasks.Message{}), err
	}
	done, err := r.do(ctx, id, r.withFormCheck(tool), call.Arguments)
	if err != nil {
		return tasks.Message{}, err
	}
	r.advancePlan(tool, done)
	r.followTab(done)
	result := r.resultOf(tool, done.Action, outcome.Call)
	if err := r.showOutline(ctx, tool, done.Action, &result); err != nil {
		return result, err
	}
	err = r.tell(ctx, done, &result)
	return result, err
}

// reasonToSkip stops a turn's calls at a failure or a navigation, since the later ones were meant for another page.
func reasonToSkip(before []tasks.Message) string {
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

func fingerprint(parts ...any) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", parts)))
}
