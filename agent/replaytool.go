package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
	"errand/agent/workflow"
	"errand/internal/words"
)

const workflowsNamed = 15

// ReplayTool runs a workflow as a task of its own, in a tab of its own, and waits for it.
func (r *Runner) ReplayTool() tools.Tool {
	return tools.Tool{
		Name: workflow.ReplayTool, Description: "Run a saved workflow, by its name.", Risk: tools.High, Acts: true, Run: r.replayCall,
		Params: []tools.Param{
			{Name: "name", Aliases: []string{"workflow", "workflow_id", "id"}, Type: tools.String, Required: true},
			{Name: "params", Type: tools.Array, Items: []tools.Param{
				{Name: "name", Type: tools.String, Required: true}, {Name: "value", Type: tools.String, Required: true},
			}},
		},
	}
}

func (r *Runner) replayCall(ctx context.Context, call *tools.Call) (browser.Result, error) {
	saved, err := r.workflowNamed(ctx, call.OwnerID, call.Args.String("name"))
	if err != nil {
		return browser.Result{}, err
	}
	given := workflow.Values{}
	for _, param := range call.Args.List("params") {
		given[param.String("name")] = param.String("value")
	}
	task, err := WorkflowTask(saved, given, nil)
	if err != nil {
		return browser.Result{}, tools.Fail(browser.FaultArguments, "Not run: %v.", err)
	}
	task.RunKey, task.BrowserID, task.Mode = call.ID, call.BrowserID, gate.Autonomous
	if call.TaskID != "" {
		parent, err := r.Workflows.Task(ctx, call.OwnerID, call.TaskID)
		if err != nil {
			return browser.Result{}, err
		}
		task.Mode, task.BackendID = parent.Mode, parent.BackendID
		task.Progress.Caller, task.Progress.CloseAfter = &Caller{ConversationID: parent.ConversationID, Words: parent.Goal}, true
	}
	if task, err = r.startOnce(ctx, task); err != nil {
		return browser.Result{}, err
	}
	ended, err := r.awaitEnd(ctx, task.OwnerID, task.ID)
	switch {
	case err != nil:
		if !errors.Is(err, browser.ErrSuspended) {
			r.Stop(task.ID)
		}
		return browser.Result{}, err
	case ended.Error != nil:
		return browser.Failure(browser.FaultOther, "The workflow stopped; its earlier steps were done. %s", ended.Error.Message), nil //nolint:nilerr // it is the tool's result
	case ended.Status == Stopped:
		return browser.Failure(browser.FaultOther, "The user stopped the workflow."), nil
	}
	return browser.Result{OK: true, Changed: true, Text: fmt.Sprintf("%.*s", call.MaxChars, "The workflow has run.\n"+ended.Answer)}, nil
}

// workflowNamed takes an id, or the name of a workflow that has been kept. Its failure lists those.
func (r *Runner) workflowNamed(ctx context.Context, ownerID, name string) (workflow.Workflow, error) {
	saved, err := r.Workflows.Workflow(ctx, ownerID, name)
	if !errors.Is(err, ErrNotFound) {
		return saved, err
	}
	kept, err := r.Workflows.KeptWorkflows(ctx, ownerID)
	if err != nil {
		return saved, err
	}
	named := slices.DeleteFunc(slices.Clone(kept), func(saved workflow.Workflow) bool {
		return words.Fold(saved.Name) != words.Fold(strings.TrimSpace(name))
	})
	if len(named) == 1 {
		return named[0], nil
	}
	lines := []string{fmt.Sprintf("No saved workflow is named %.80q. There are %d:", name, len(kept))}
	if len(named) > 1 {
		kept, lines = named, []string{"Several workflows have that name. Give the id of one:"}
	}
	for _, saved := range kept[:min(len(kept), workflowsNamed)] {
		line := fmt.Sprintf("%q", saved.Name)
		if len(named) > 1 {
			line = saved.ID
		}
		for _, param := range saved.Params {
			line += fmt.Sprintf(" %s=%q", param.Name, words.Shorten(param.Default, 30))
		}
		lines = append(lines, line)
	}
	return saved, tools.Fail(browser.FaultNotFound, "%s", strings.Join(lines, "\n"))
}
