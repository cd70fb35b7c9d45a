package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"errand/agent"
	"errand/agent/gate"
	"errand/agent/workflow"
	"errand/config"
	"errand/hub/api"
	"errand/hub/client"
)

type workflowCommand struct {
	List   listWorkflows  `cmd:"" help:"List the workflows, with their parameters."`
	Run    runWorkflow    `cmd:"" help:"Run a workflow, once or for each row of a table. The exit status is 0 only when all is done."`
	Export exportWorkflow `cmd:"" help:"Print a workflow as JSON."`
	Import importWorkflow `cmd:"" help:"Add a workflow from an exported file, and print its id."`
}

const allWorkflows = "/workflows?limit=500"

type listWorkflows struct{ config.Client }

func (c listWorkflows) Run(ctx context.Context) error {
	hub, err := connect(c.Client)
	if err != nil {
		return err
	}
	all, err := client.List[workflow.Workflow](ctx, hub, allWorkflows)
	for _, saved := range all {
		line := saved.ID + "  " + saved.Name
		if saved.ExpiresAt != nil {
			line += " (draft)"
		}
		for _, param := range saved.Params {
			line += fmt.Sprintf("  %s=%q", param.Name, param.Default)
		}
		fmt.Println(printable(line))
	}
	return err
}

// NamedWorkflow is exported only so that kong can fill it in.
type NamedWorkflow struct {
	config.Client
	Workflow string `arg:"" help:"Its name or its id."`
}

// find prefers a kept workflow to the drafts that share its name.
func (c NamedWorkflow) find(ctx context.Context) (*client.Client, workflow.Workflow, error) {
	hub, err := connect(c.Client)
	if err != nil {
		return nil, workflow.Workflow{}, err
	}
	all, err := client.List[workflow.Workflow](ctx, hub, allWorkflows)
	if err != nil {
		return nil, workflow.Workflow{}, err
	}
	named := slices.DeleteFunc(all, func(saved workflow.Workflow) bool {
		return saved.ID != c.Workflow && !strings.EqualFold(saved.Name, c.Workflow)
	})
	if kept := slices.DeleteFunc(slices.Clone(named), func(saved workflow.Workflow) bool { return saved.ExpiresAt != nil }); len(kept) > 0 {
		named = kept
	}
	if len(named) != 1 {
		return nil, workflow.Workflow{}, fmt.Errorf("%d workflows are named %q; give an id from `errand workflow list`", len(named), c.Workflow)
	}
	return hub, named[0], nil
}

type runWorkflow struct {
	NamedWorkflow
	Param   map[string]string `env:"-" mapsep:"none" placeholder:"NAME=VALUE" help:"A parameter's value. Repeat it for others."`
	Table   string            `env:"-" type:"existingfile" placeholder:"FILE" help:"Run once for each row of this CSV file."`
	Column  map[string]string `env:"-" mapsep:"none" placeholder:"NAME=HEADING" help:"The column for a parameter. Default: the one with its name."`
	Try     bool              `env:"-" help:"Run the table's first row, and hold the rest."`
	Yes     bool              `env:"-" help:"Approve the table's high and critical steps without being asked."`
	Browser string            `env:"ERRAND_USE_BROWSER" placeholder:"NAME" help:"The browser to use. Default: the only one online."`
	Mode    string            `placeholder:"MODE" help:"assistive, supervised or autonomous. Default: your setting."`
}

func (c runWorkflow) Run(ctx context.Context) error {
	hub, saved, err := c.find(ctx)
	if err != nil {
		return err
	}
	browser, err := hub.PickBrowser(ctx, c.Browser)
	if err != nil {
		return err
	}
	terminal := newTerminal(os.Stdin, os.Stdout, os.Stderr)
	if c.Table != "" {
		return c.runTable(ctx, hub, terminal, saved, browser.ID)
	}
	var task agent.Task
	wish := api.NewRun{BrowserID: browser.ID, Mode: gate.Mode(c.Mode), Params: c.Param}
	if err := hub.Do(ctx, http.MethodPost, "/workflows/"+saved.ID+"/runs", wish, &task); err != nil {
		return err
	}
	return outcomeOf(runCommand{Client: c.Client}.follow(ctx, hub, terminal, task))
}

type exportWorkflow struct{ NamedWorkflow }

func (c exportWorkflow) Run(ctx context.Context) error {
	_, saved, err := c.find(ctx)
	if err == nil {
		_, err = os.Stdout.Write(saved.Export())
	}
	return err
}

type importWorkflow struct {
	config.Client
	File []byte `arg:"" type:"filecontent" help:"The file, or - for standard input."`
}

func (c importWorkflow) Run(ctx context.Context) error {
	hub, err := connect(c.Client)
	if err != nil {
		return err
	}
	var saved workflow.Workflow
	if err := hub.Do(ctx, http.MethodPost, "/workflows/import", c.File, &saved); err != nil {
		return err
	}
	fmt.Println(saved.ID)
	return nil
}
