package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"errand/agent"
	"errand/agent/gate"
	"errand/config"
	"errand/hub/api"
	"errand/hub/client"
	"errand/hub/store"
)

type runCommand struct {
	config.Client
	Goal     []string `arg:"" help:"What to do, in your own words."`
	Browser  string   `env:"ERRAND_USE_BROWSER" placeholder:"NAME" help:"The browser to use. Default: the only one online."`
	Backend  string   `placeholder:"NAME" help:"The backend to use. Default: the one chosen on the admin page."`
	Mode     string   `placeholder:"MODE" help:"assistive, supervised or autonomous. Default: your setting."`
	StartURL string   `name:"start-url" placeholder:"URL" help:"Work in a new tab at this address. Default: the active tab."`
	Steps    int      `placeholder:"N" help:"The most model turns. Default: your setting."`
}

func (c runCommand) Run(ctx context.Context) error {
	hub, err := connect(c.Client)
	if err != nil {
		return err
	}
	task, err := c.start(ctx, hub)
	terminal := newTerminal(os.Stdin, os.Stdout, os.Stderr)
	for err == nil {
		if task, err = c.follow(ctx, hub, terminal, task); err != nil {
			break
		}
		if task.Error == nil || task.Error.Code != agent.CodeStepLimit || !terminal.confirm(ctx, task.Error.Message+" Go on?") {
			break
		}
		err = hub.Do(ctx, http.MethodPost, "/tasks/"+task.ID+"/continue", nil, &task)
	}
	return outcomeOf(task, err)
}

// outcomeOf is nil only for a task that is done.
func outcomeOf(task agent.Task, err error) error {
	switch {
	case err != nil:
		return err
	case task.Error != nil:
		return fmt.Errorf("%s (%s)", task.Error.Message, task.Error.Code)
	case task.Status != agent.Done:
		return errors.New("the task was stopped")
	}
	return nil
}

func (c runCommand) start(ctx context.Context, hub *client.Client) (task agent.Task, err error) {
	browser, err := hub.PickBrowser(ctx, c.Browser)
	if err != nil {
		return task, err
	}
	backendID, err := hub.PickBackend(ctx, c.Backend)
	if err != nil {
		return task, err
	}
	err = hub.Do(ctx, http.MethodPost, "/tasks", api.NewTask{
		Goal: strings.Join(c.Goal, " "), BrowserID: browser.ID, BackendID: backendID,
		Mode: gate.Mode(c.Mode), StartURL: c.StartURL, StepLimit: c.Steps,
	}, &task)
	return task, err
}

// follow shows a task until it ends. An interrupt stops the task, not just the view of it.
func (c runCommand) follow(ctx context.Context, hub *client.Client, terminal *terminal, task agent.Task) (agent.Task, error) {
	err := hub.FollowTask(ctx, task.ID, c.Contact, func(event store.Event) bool {
		terminal.show(event)
		if event.Approval != nil {
			terminal.offer(ctx, *event.Approval, func(decision api.Decision) error {
				return hub.Do(ctx, http.MethodPost, "/approvals/"+event.Approval.ID, decision, nil)
			})
		}
		if event.Task != nil {
			task = *event.Task
		}
		return !task.Status.Ended()
	})
	if ctx.Err() != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		err = hub.Do(ctx, http.MethodPost, "/tasks/"+task.ID+"/stop", nil, &task)
	}
	return task, err
}
