package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/client"
)

type taskCommand struct {
	Remote
	List     listTasks    `cmd:"" help:"List tasks, newest first."`
	Show     showTask     `cmd:"" help:"Show a task's status and answer."`
	Follow   followTask   `cmd:"" help:"Show a task's steps until it ends. An interrupt leaves it running."`
	Stop     stopTask     `cmd:"" help:"Stop a task."`
	Continue continueTask `cmd:"" help:"Go on with a task that was stopped or has failed."`
}

type listTasks struct{ Limited }

func (c listTasks) Run(ctx context.Context, hub *client.Client, out Output) error {
	return printList(ctx, hub, out, "/tasks"+c.query(), "ID STARTED STATUS GOAL", func(task tasks.Task) []any {
		return []any{task.ID, task.CreatedAt, statusOf(task), task.Goal}
	})
}

type namedTask struct {
	ID string `arg:"" help:"The task's id."`
}

func (c namedTask) call(ctx context.Context, hub *client.Client, method, action string) (task tasks.Task, err error) {
	err = hub.Do(ctx, method, "/tasks/"+url.PathEscape(c.ID)+action, nil, &task)
	return task, err
}

type showTask struct{ namedTask }

func (c showTask) Run(ctx context.Context, hub *client.Client, out Output) error {
	task, err := c.call(ctx, hub, http.MethodGet, "")
	if err != nil {
		return err
	}
	lines := []string{"Goal: " + task.Goal, "Status: " + string(task.Status), "Started: " + cell(task.CreatedAt)}
	if task.WaitingFor != "" {
		lines = append(lines, "Waiting for: "+task.WaitingFor)
	}
	if task.Error != nil {
		lines = append(lines, "Error: "+endOf(task))
	}
	for _, flag := range task.Flags {
		lines = append(lines, fmt.Sprintf("Flag: %s (%s)", flag.Message, flag.Code))
	}
	if task.Unconfirmed != nil && task.Status.Ended() {
		lines = append(lines, "Unconfirmed: the site may have taken what it sent. "+choicesFor("errand task continue "+task.ID))
	}
	if task.WorkflowID != "" {
		lines = append(lines, "Workflow: "+task.WorkflowID)
	}
	lines = append(lines, fmt.Sprint("Model calls: ", task.Usage.ModelCalls), "", task.Answer)
	return out.print(task, "%s", strings.TrimSpace(strings.Join(lines, "\n")))
}

type followTask struct{ namedTask }

func (c followTask) Run(ctx context.Context, hub *client.Client, remote Remote) error {
	task, err := c.call(ctx, hub, http.MethodGet, "")
	if err != nil {
		return err
	}
	return remote.conclude(remote.watch(ctx, hub, remote.terminal(), task))
}

type stopTask struct{ namedTask }

func (c stopTask) Run(ctx context.Context, hub *client.Client, out Output) error {
	task, err := c.call(ctx, hub, http.MethodPost, "/stop")
	if err != nil {
		return err
	}
	return out.print(task, "The task has ended: %s.", task.Status)
}

type continueTask struct {
	namedTask
	choiceFlag
}

func (c continueTask) Run(ctx context.Context, hub *client.Client, remote Remote) error {
	var task tasks.Task
	wish := api.Continuation{Unconfirmed: c.Unconfirmed}
	if err := hub.Do(ctx, http.MethodPost, "/tasks/"+url.PathEscape(c.ID)+"/continue", wish, &task); err != nil {
		return err
	}
	return remote.conclude(remote.follow(ctx, hub, remote.terminal(), task))
}
