package agent

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/plan"
	"errand/agent/tools"
	"errand/internal/words"
)

const (
	busyTabPause = 500 * time.Millisecond
	planTokens   = 600
	maxBegins    = 5 // that a dying worker cuts short
)

// prepare does what comes before the first turn, as far as the task's rows show that it is still to do.
func (r *run) prepare(ctx context.Context) (err error) {
	if r.messages, err = r.Store.Messages(ctx, r.task.OwnerID, r.task.ThreadID); err != nil {
		return err
	}
	if r.earlier, err = r.Store.TasksBefore(ctx, r.task); err != nil {
		return err
	}
	if r.model, err = r.loadModel(ctx, r.task.BackendID, r.task.ToolMode); err != nil {
		return err
	}
	if err := r.begin(ctx); err != nil {
		return err
	}
	if r.task.Progress.Prepared {
		return r.lookAgainIfContinuing(ctx)
	}
	first, err := r.opening(ctx)
	if err != nil {
		return err
	}
	r.task.Progress.Prepared = true
	return r.save(ctx, Running, first...)
}

// lookAgainIfContinuing starts a continuation with a fresh look: the refs of the task before it are void.
func (r *run) lookAgainIfContinuing(ctx context.Context) error {
	if r.task.ContinuesID == "" || r.task.Progress.Destination != nil || r.messages[len(r.messages)-1].TaskID == r.task.ID {
		return nil
	}
	look, err := r.look(ctx)
	if err != nil {
		return err
	}
	return r.save(ctx, Running, look)
}

// begin gets the task its tab, waiting while another task works there.
func (r *run) begin(ctx context.Context) error {
	for interrupted := 0; !r.task.Progress.Begun; {
		begin := browser.Begin{URL: r.task.StartURL, After: r.task.ContinuesID, CloseAfter: r.task.ScheduleID != "" || r.task.Progress.CloseAfter}
		result, err := r.Actor.Look(ctx, r.session(), browser.Op{Begin: &begin})
		switch {
		case err != nil:
			return err
		case result.OK:
			r.task.Progress.Begun = true
			return r.save(ctx, Running)
		case result.Fault == browser.FaultBlocked:
			return failure(CodeBlocked, "%s", result.Text)
		case result.Fault == browser.FaultUnknown && interrupted < maxBegins:
			interrupted++ // the extension takes up the tab that it has opened, if it got that far
			continue
		case result.Fault != browser.FaultBusy:
			return failure(CodeNoTab, "%s", result.Text)
		}
		if r.task.Progress.WaitUntil == nil {
			if _, err := r.wait(ctx, Pending, "Another task is working in this tab."); err != nil {
				return err
			}
		}
		if time.Now().After(*r.task.Progress.WaitUntil) {
			return failure(CodeNoTab, "Another task kept the tab for %s. Stop that one, or use another tab.", r.Patience)
		}
		if err := sleep(ctx, busyTabPause, nil); err != nil {
			return err
		}
	}
	return nil
}

// opening returns the task's first messages: a look at the page, unless the goal is only to go somewhere else.
func (r *run) opening(ctx context.Context) ([]Message, error) {
	if err := r.readSelection(ctx); err != nil {
		return nil, err
	}
	if answer := r.heed(ctx, r.task.Goal); answer != "" {
		return []Message{{Role: llm.Assistant, Content: answer}}, nil
	}
	to, err := r.destination(ctx)
	if err != nil {
		return nil, err
	}
	if r.task.Progress.Destination = to; to != nil {
		if to.URL == "" {
			return nil, nil
		}
		arguments, err := json.Marshal(map[string]string{"url": to.URL})
		return []Message{{Role: llm.Assistant, Calls: []llm.Call{{ID: "navigate0", Name: tools.Navigate, Arguments: string(arguments)}}}}, err
	}
	if err := r.agreePlan(ctx); err != nil {
		return nil, err
	}
	look, err := r.look(ctx)
	if err == nil {
		r.recall(ctx, &look)
	}
	return []Message{look}, err
}

var controlLine = regexp.MustCompile(`\[(\d+)\] [\w-]+ "([^"\n]*)"`)

// destination is nil unless the goal only names a site. "Open settings" names none when the page has such a control.
func (r *run) destination(ctx context.Context) (*plan.Destination, error) {
	to := plan.DestinationOf(r.task.Goal)
	if to == nil || to.Name == "" {
		return to, nil
	}
	found, err := r.Actor.Look(ctx, r.session(), browser.Op{Find: &browser.Find{Query: to.Name}})
	if err != nil {
		return nil, err
	}
	var refs []int
	for _, control := range controlLine.FindAllStringSubmatch(found.Text, -1) {
		if ref, err := strconv.Atoi(control[1]); err == nil && strings.Contains(words.Fold(control[2]), words.Fold(to.Name)) {
			refs = append(refs, ref)
		}
	}
	if len(refs) == 0 {
		return to, nil
	}
	namesakes, err := r.Actor.Look(ctx, r.session(), browser.Op{Survey: &browser.Survey{Refs: refs}})
	for _, element := range namesakes.Elements {
		if to.Reached(element.Href) != "" {
			return to, nil
		}
	}
	return nil, err
}

// look reads the page on the hub's own account.
func (r *run) look(ctx context.Context) (Message, error) {
	tool, _ := r.Tools.Find(tools.ReadPage)
	id := r.task.ID + ".look" + strconv.Itoa(len(r.messages))
	action, err := r.Actor.Do(ctx, r.session(), act.Request{ID: id, Tool: tool, Arguments: "{}", Mode: r.task.Mode})
	look := Message{Role: llm.User, Content: action.Text, Advice: action.Hint, Outcome: Outcome{Navigated: true, Page: action.Page}}
	if err != nil {
		return look, err
	}
	r.keepWithinShare(&look)
	err = r.orient(ctx, &look)
	return look, err
}

// agreePlan gives a complex goal a plan. A bad plan is dropped, and the plain loop runs.
func (r *run) agreePlan(ctx context.Context) error {
	if !plan.Needed(r.task.Goal) {
		return nil
	}
	if r.task.Plan == nil {
		if err := r.writePlan(ctx); err != nil || r.task.Plan == nil {
			return err
		}
	}
	if r.task.Mode == gate.Autonomous {
		return nil
	}
	answer, err := r.askUser(ctx, ask.Approval{ID: r.task.ID + ".plan", Kind: ask.PlanKind, Summary: r.task.Plan.Summary, Plan: r.task.Plan})
	if err != nil {
		return err
	}
	if answer.State == ask.Refused {
		return errStopped
	}
	r.task.Plan = answer.Plan
	return nil
}

func (r *run) writePlan(ctx context.Context) error {
	settings, err := r.Store.Settings(ctx, r.task.OwnerID)
	if err != nil {
		return err
	}
	planner := r.model
	if settings.PlanningBackendID != "" {
		if planner, err = r.loadModel(ctx, settings.PlanningBackendID, ""); err != nil {
			return err
		}
	}
	request := llm.Request{Messages: []llm.Message{{Role: llm.User, Content: plan.Prompt(r.task.Goal, r.Tools)}}}
	if planner.json || planner.small() {
		request.Schema, request.MaxTokens = plan.Schema(r.Tools), planTokens
	}
	for round := 1; ; round++ {
		reply, err := r.chat(ctx, planner, request)
		// A backend that is only loading must not cost the user their say. One that stays away is the loop's to wait for.
		var fault *llm.Error
		if !errors.As(err, &fault) || !outage(fault) || round == maxOddReplies || fault.RetryAfter > longestPause {
			r.task.Plan, _ = plan.Parse(reply.Text, r.Tools)
			return context.Cause(ctx)
		}
		if err := sleep(ctx, max(firstPause<<(round-1), fault.RetryAfter), nil); err != nil {
			return err
		}
	}
}

// askUser waits for an answer. A question that nobody answers ends the task.
func (r *run) askUser(ctx context.Context, approval ask.Approval) (ask.Approval, error) {
	approval.OwnerID, approval.TaskID = r.task.OwnerID, r.task.ID
	answer, err := r.Approvals.Ask(ctx, approval, func(pending ask.Approval) error {
		_, err := r.wait(ctx, WaitingUser, pending.Summary)
		return err
	})
	if err != nil {
		return answer, err
	}
	if answer.State == ask.Expired {
		return answer, failure(CodeNoAnswer, "Nobody answered within %s. You can let the task go on.", r.Approvals.Patience)
	}
	return answer, r.save(ctx, Running)
}
