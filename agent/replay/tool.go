package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/agent"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/agent/workflow"
	"errand/internal/words"
)

const workflowsNamed = 15

// Tool runs a workflow as a task of its own, in a tab of its own, and waits for it.
func (j *Job) Tool(runner *agent.Runner) tools.Tool {
	return tools.Tool{
		Name: workflow.ReplayTool, Description: "Run a saved workflow, by its name.", Risk: tools.High, Acts: true,
		Verb: "Run " + workflow.ReplayTool, Does: tools.Always(tools.Behaviour{RunsSteps: true}),
		Record: tools.NotRepeatable("a workflow cannot run another"),
		Run:    func(ctx context.Context, call *tools.Call) (browser.Result, error) { return j.call(ctx, runner, call) },
		Params: []tools.Param{
			{Name: "name", Aliases: []string{"workflow", "workflow_id", "id"}, Type: tools.String, Required: true},
			{Name: "params", Type: tools.Array, Items: []tools.Param{
				{Name: "name", Type: tools.String, Required: true}, {Name: "value", Type: tools.String, Required: true},
			}},
		},
	}
}

func (j *Job) call(ctx context.Context, runner *agent.Runner, call *tools.Call) (browser.Result, error) {
	task, err := j.taskFor(ctx, call)
	if err != nil {
		return browser.Result{}, err
	}
	task, err = runner.StartOnce(ctx, task)
	if err != nil {
		return browser.Result{}, err
	}
	ended, err := runner.AwaitEnd(ctx, task.OwnerID, task.ID)
	switch {
	case err != nil:
		if !errors.Is(err, browser.ErrSuspended) {
			runner.Stop(task.ID)
		}
		return browser.Result{}, err
	case ended.Unconfirmed != nil:
		return browser.Failure(browser.FaultUnknown,
			"The workflow sent its step %s, and the site has not confirmed it. Do not run it again or do it another way. Tell the user.",
			ended.Unconfirmed.Step), nil
	case ended.Error != nil:
		return browser.Failure(browser.FaultOther, "The workflow stopped; its earlier steps were done. %s", ended.Error.Message), nil //nolint:nilerr // it is the tool's result
	case ended.Status == tasks.Stopped:
		return browser.Failure(browser.FaultOther, "The user stopped the workflow."), nil
	}
	return browser.Result{OK: true, Changed: true, Text: fmt.Sprintf("%.*s", call.MaxChars, "The workflow has run.\n"+ended.Answer)}, nil
}

func (j *Job) taskFor(ctx context.Context, call *tools.Call) (tasks.Task, error) {
	saved, err := j.workflowNamed(ctx, call.OwnerID, call.Args.String("name"))
	if err != nil {
		return tasks.Task{}, err
	}
	given := workflow.Values{}
	for _, param := range call.Args.List("params") {
		given[param.String("name")] = param.String("value")
	}
	parent := tasks.Task{Mode: gate.Autonomous}
	var initial state
	if call.TaskID != "" {
		parent, err = j.Store.Task(ctx, call.OwnerID, call.TaskID)
		if err != nil {
			return tasks.Task{}, err
		}
		initial.Caller = &caller{ConversationID: parent.ConversationID, Words: parent.Goal}
	}
	task, err := newTask(saved, given, initial)
	if err != nil {
		return task, tools.Fail(browser.FaultArguments, "Not run: %v.", err)
	}
	task.RunKey = call.ID
	task.BrowserID = call.BrowserID
	task.BackendID = parent.BackendID
	task.Mode = parent.Mode
	task.Progress.CloseAfter = call.TaskID != ""
	return task, nil
}

// workflowNamed takes an id, or the name of a workflow that has been kept. Its failure lists those.
func (j *Job) workflowNamed(ctx context.Context, ownerID, name string) (workflow.Workflow, error) {
	saved, err := j.Store.Workflow(ctx, ownerID, name)
	if !errors.Is(err, tasks.ErrNotFound) {
		return saved, err
	}
	kept, err := j.Store.KeptWorkflows(ctx, ownerID)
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
		kept = named
		lines = []string{"Several workflows have that name. Give the id of one:"}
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
