package main

import (
	"context"
	"net/http"
	"strings"

	"errand/agent/gate"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/client"
)

// placement says where work is done, and how freely.
type placement struct {
	Browser string    `env:"ERRAND_USE_BROWSER" placeholder:"NAME" help:"The browser to use. Default: the only one online."`
	Mode    gate.Mode `enum:"${modes}" default:"" placeholder:"MODE" help:"assistive, supervised or autonomous. Default: your setting."`
}

type runCommand struct {
	Remote
	Goal []string `arg:"" help:"What to do, in your own words."`
	placement
	Backend  string `placeholder:"NAME" help:"The backend to use. Default: the one chosen on the admin page."`
	StartURL string `name:"start-url" placeholder:"URL" help:"Work in a new tab at this address. Default: the active tab."`
	Steps    int    `placeholder:"N" help:"The most model turns. Default: your setting."`
	Detach   bool   `env:"-" help:"Print the task's id, and leave it running."`
}

func (c runCommand) Run(ctx context.Context, hub *client.Client) error {
	task, err := c.start(ctx, hub)
	if err == nil && c.Detach {
		return c.print(task, "%s", task.ID)
	}
	terminal := c.terminal()
	for err == nil {
		if task, err = c.follow(ctx, hub, terminal, task); err != nil {
			break
		}
		if task.Error == nil || task.Error.Code != tasks.CodeStepLimit || !terminal.confirm(ctx, task.Error.Message+" Go on?") {
			break
		}
		task, err = namedTask{task.ID}.call(ctx, hub, http.MethodPost, "/continue")
	}
	return c.conclude(task, err)
}

func (c runCommand) start(ctx context.Context, hub *client.Client) (task tasks.Task, err error) {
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
		Mode: c.Mode, StartURL: c.StartURL, StepLimit: c.Steps,
	}, &task)
	return task, err
}
