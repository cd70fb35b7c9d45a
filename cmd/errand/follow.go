package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/client"
	"errand/hub/store"
)

// terminal leaves the standard output to the JSON, if that was asked for.
func (r Remote) terminal() *terminal {
	t := newTerminal(os.Stdout, os.Stderr)
	if r.JSON {
		t.answer, t.live = io.Discard, false
	}
	return t
}

// watch shows a task until it ends, and puts its approvals to the user.
func (r Remote) watch(ctx context.Context, hub *client.Client, terminal *terminal, task tasks.Task) (tasks.Task, error) {
	ended := false
	err := hub.FollowTask(ctx, task.ID, r.Contact, func(event store.Event) bool {
		terminal.show(event)
		if event.Approval != nil {
			terminal.offer(ctx, *event.Approval, func(decision api.Decision) error {
				return hub.Do(ctx, http.MethodPost, "/approvals/"+event.Approval.ID, decision, nil)
			})
		}
		if event.Task != nil {
			task, ended = *event.Task, event.Task.Status.Ended()
		}
		return !ended
	})
	return task, cmp.Or(err, terminal.unwritten)
}

// follow watches a task that this command started, so an interrupt stops the task, not just the view of it.
func (r Remote) follow(ctx context.Context, hub *client.Client, terminal *terminal, task tasks.Task) (tasks.Task, error) {
	task, err := r.watch(ctx, hub, terminal, task)
	if ctx.Err() != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		err = hub.Do(ctx, http.MethodPost, "/tasks/"+task.ID+"/stop", nil, &task)
	}
	return task, err
}

// conclude returns nil only for a task that is done.
func (r Remote) conclude(task tasks.Task, err error) error {
	if err == nil && r.JSON {
		err = r.print(task, "")
	}
	switch {
	case err != nil:
		return err
	case task.Unconfirmed != nil:
		return fmt.Errorf("%s; %w. %s", endOf(task), errUnconfirmed, choicesFor("errand task continue "+task.ID))
	case task.Status != tasks.Done:
		return errors.New(endOf(task))
	}
	return nil
}

// endOf says why a task is not done.
func endOf(task tasks.Task) string {
	if task.Error == nil {
		return "the task was stopped"
	}
	return fmt.Sprintf("%s (%s)", task.Error.Message, task.Error.Code)
}
