package mcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/hub/api"
	"errand/hub/client"
	"errand/internal/wake"
)

const (
	defaultWaitSeconds = 45 // many clients give up on a call after a minute
	maxWaitSeconds     = 1800
	taskPoll           = 200 * time.Millisecond
	stopTimeout        = 10 * time.Second
)

type (
	waiting struct {
		WaitSeconds *int `json:"wait_seconds,omitempty" jsonschema:"How long to wait for the end: 0 to 1800, 45 by default. The task goes on afterwards."`
	}
	starting struct {
		Browser string `json:"browser,omitempty" jsonschema:"A browser's name or id. Leave it out when only one is online."`
		waiting
	}
	runTask struct {
		Goal     string `json:"goal" jsonschema:"What to do, in plain words, with every value that it needs."`
		StartURL string `json:"start_url,omitempty" jsonschema:"Work in a new tab at this address, not in the user's active tab."`
		starting
	}
	runWorkflow struct {
		Workflow string          `json:"workflow" jsonschema:"Its name or id, from list_workflows."`
		Params   workflow.Values `json:"params,omitempty" jsonschema:"Values by name. Any other parameter keeps its default."`
		starting
	}
	namedTask struct {
		TaskID string `json:"task_id"`
	}
	getTask struct {
		namedTask
		waiting
	}
)

// standing is what a client learns of a task.
type standing struct {
	TaskID      string       `json:"task_id"`
	Status      tasks.Status `json:"status" jsonschema:"done, error and stopped are final. With any other, call get_task."`
	WaitingFor  string       `json:"waiting_for,omitempty"`
	Answer      string       `json:"answer,omitempty"`
	Error       *taskError   `json:"error,omitempty"`
	Flags       []string     `json:"flags,omitempty" jsonschema:"Reasons to doubt the answer. Pass them on to the user."`
	Unconfirmed bool         `json:"unconfirmed,omitempty" jsonschema:"The site may have taken what the task sent. Do not start it again; tell the user to look."`
	WorkflowID  string       `json:"workflow_id,omitempty" jsonschema:"run_workflow repeats the task with this, and needs no model."`
}

// taskError is a failure without its causes, which the SDK's schemas cannot nest.
type taskError struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func addTaskTools(server *sdk.Server, find finder) {
	addTool(server, find, &sdk.Tool{
		Name: "run_task", Description: "Hand a whole errand to Errand's own agent, and get its answer. If it has not ended yet, call get_task.",
	}, func(ctx context.Context, hub *client.Client, in runTask) (*sdk.CallToolResult, standing, error) {
		return in.start(ctx, hub, "/tasks", func(browserID string) any {
			// The goal may hold a page's words, which must never be remembered as the user's.
			return api.NewTask{Goal: in.Goal, BrowserID: browserID, StartURL: in.StartURL, WithoutMemory: true}
		})
	})
	addTool(server, find, &sdk.Tool{
		Name: "run_workflow", Description: "Replay a saved workflow, as a task. If it has not ended yet, call get_task.",
	}, func(ctx context.Context, hub *client.Client, in runWorkflow) (*sdk.CallToolResult, standing, error) {
		saved, err := hub.PickWorkflow(ctx, in.Workflow)
		if err != nil {
			return nil, standing{}, err
		}
		return in.start(ctx, hub, "/workflows/"+saved.ID+"/runs", func(browserID string) any {
			return api.NewRun{BrowserID: browserID, Params: in.Params}
		})
	})
	addTool(server, find, &sdk.Tool{
		Name: "get_task", Description: "Wait for a task to end, and get its answer.", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
	}, func(ctx context.Context, hub *client.Client, in getTask) (*sdk.CallToolResult, standing, error) {
		limit, err := in.limit()
		if err != nil {
			return nil, standing{}, err
		}
		return report(await(ctx, hub, in.TaskID, limit))
	})
	addTool(server, find, &sdk.Tool{
		Name: "stop_task", Description: "Stop a task. What it has done stays done.", Annotations: &sdk.ToolAnnotations{IdempotentHint: true},
	}, func(ctx context.Context, hub *client.Client, in namedTask) (*sdk.CallToolResult, standing, error) {
		task, err := stop(ctx, hub, in.TaskID)
		return nil, standingOf(task), err
	})
}

func (w waiting) limit() (time.Duration, error) {
	switch {
	case w.WaitSeconds == nil:
		return defaultWaitSeconds * time.Second, nil
	case *w.WaitSeconds < 0 || *w.WaitSeconds > maxWaitSeconds:
		return 0, fmt.Errorf(`"wait_seconds" must be from 0 to %d`, maxWaitSeconds)
	}
	return time.Duration(*w.WaitSeconds) * time.Second, nil
}

// start stops the task if the client gives up before it has learnt the id, since it then could not stop it itself.
func (s starting) start(ctx context.Context, hub *client.Client, path string, wish func(browserID string) any) (*sdk.CallToolResult, standing, error) {
	limit, err := s.limit()
	if err != nil {
		return nil, standing{}, err
	}
	browserID, err := pickBrowser(ctx, hub, s.Browser)
	if err != nil {
		return nil, standing{}, err
	}
	var started tasks.Task
	// A task may start though its request is cut off, and could then not be stopped.
	if err := hub.Do(context.WithoutCancel(ctx), http.MethodPost, path, wish(browserID), &started); err != nil {
		return nil, standing{}, err
	}
	task, err := await(ctx, hub, started.ID, limit)
	switch {
	case ctx.Err() != nil && !errors.Is(context.Cause(ctx), browser.ErrSuspended):
		task, err = stop(ctx, hub, started.ID)
	case err != nil:
		err = fmt.Errorf("task %s has started, so do not start it again but call get_task: %w", started.ID, err)
	}
	return report(task, err)
}

func taskPath(id string) string { return "/tasks/" + url.PathEscape(id) }

// await returns the task once it has ended, or as it is when the time is up.
func await(ctx context.Context, hub *client.Client, id string, limit time.Duration) (tasks.Task, error) {
	for deadline := time.Now().Add(limit); ; {
		var task tasks.Task
		if err := hub.Do(ctx, http.MethodGet, taskPath(id), nil, &task); err != nil || task.Status.Ended() || time.Now().After(deadline) {
			return task, err
		}
		if err := wake.Sleep(ctx, taskPoll, nil); err != nil {
			return task, err
		}
	}
}

func stop(ctx context.Context, hub *client.Client, id string) (task tasks.Task, err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	err = hub.Do(ctx, http.MethodPost, taskPath(id)+"/stop", nil, &task)
	return task, err
}

func standingOf(task tasks.Task) standing {
	stands := standing{TaskID: task.ID, Status: task.Status, WaitingFor: task.WaitingFor, Answer: task.Answer, WorkflowID: task.WorkflowID}
	stands.Unconfirmed = task.Unconfirmed != nil && task.Status.Ended()
	for _, flag := range task.Flags {
		stands.Flags = append(stands.Flags, flag.Message)
	}
	if task.Error != nil {
		stands.Error = &taskError{Code: task.Error.Code, Message: task.Error.Message}
	}
	return stands
}

func report(task tasks.Task, err error) (*sdk.CallToolResult, standing, error) {
	return &sdk.CallToolResult{IsError: task.Status.Ended() && task.Status != tasks.Done}, standingOf(task), err
}
