package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/hub/api"
	"errand/hub/client"
	"errand/internal/words"
)

type workflowCommand struct {
	Remote
	List   listWorkflows  `cmd:"" help:"List the workflows, with their parameters."`
	Run    runWorkflow    `cmd:"" help:"Run a workflow, once or for each row of a table. The exit status is 0 only when all is done."`
	Keep   keepWorkflow   `cmd:"" help:"Keep a draft, or rename a workflow."`
	Change changeWorkflow `cmd:"" help:"Have the model propose a change that you ask for in words, and save it if you accept."`
	Export exportWorkflow `cmd:"" help:"Print a workflow as JSON."`
	Import importWorkflow `cmd:"" help:"Add a workflow from an exported file, and print its id."`
	Remove removeWorkflow `cmd:"" help:"Delete a workflow."`

	Finished listFinished   `cmd:"" help:"List the items that a workflow's loops have done, and those that wait for you."`
	Clear    clearFinished  `cmd:"" help:"Forget a finished item, or all, so that the next run does it again."`
	Settle   settleFinished `cmd:"" help:"Say whether the site has an item that is unconfirmed."`
}

type listWorkflows struct{}

func (listWorkflows) Run(ctx context.Context, hub *client.Client, out Output) error {
	return printList(ctx, hub, out, client.AllWorkflows, "ID NAME KEPT PARAMETERS", func(saved workflow.Workflow) []any {
		var params []string
		for _, param := range saved.Params {
			params = append(params, fmt.Sprintf("%s=%q", param.Name, words.Shorten(param.Default, maxCell)))
		}
		return []any{saved.ID, saved.Name, saved.ExpiresAt == nil, whole(strings.Join(params, " "))}
	})
}

type namedWorkflow struct {
	Workflow string `arg:"" help:"Its name or its id."`
}

type workflowParams struct {
	Param map[string]string `env:"-" mapsep:"none" placeholder:"NAME=VALUE" help:"A parameter's value. Repeat it for others."`
}

type runWorkflow struct {
	namedWorkflow
	workflowParams
	Table   string            `env:"-" type:"existingfile" xor:"dry,from,stepwise" placeholder:"FILE" help:"Run once for each row of this CSV or xlsx file."`
	Column  map[string]string `env:"-" mapsep:"none" placeholder:"NAME=HEADING" help:"The column for a parameter. Default: the one with its name."`
	Try     bool              `env:"-" help:"Run the table's first row, and hold the rest."`
	Repeats workflow.Repeats  `env:"-" enum:",skip,send" default:"" placeholder:"skip|send" help:"What becomes of a row that another batch has sent. Default: it is skipped if that was in the last 12 hours."`
	Yes     bool              `env:"-" help:"Approve its high and critical steps, and where its data goes, without being asked."`
	tableFlags
	DryRun   bool   `env:"-" xor:"dry" help:"Change nothing, and list what a run would do."`
	From     string `env:"-" xor:"from" placeholder:"STEP" help:"Begin at this step, with the values of the last run."`
	Stepwise bool   `env:"-" xor:"stepwise" help:"Ask before each step."`
	placement
}

func (c runWorkflow) Run(ctx context.Context, hub *client.Client, remote Remote) error {
	if c.Table == "" && (c.Try || len(c.Column) > 0) {
		return errors.New("--try and --column need --table; --dry-run tries a single run and changes nothing")
	}
	saved, err := hub.PickWorkflow(ctx, c.Workflow)
	if err != nil {
		return err
	}
	browser, err := hub.PickBrowser(ctx, c.Browser)
	if err != nil {
		return err
	}
	if c.Table != "" {
		return c.runTable(ctx, hub, remote, saved, browser.ID)
	}
	var task tasks.Task
	wish := api.NewRun{BrowserID: browser.ID, Mode: c.Mode, Params: c.Param, DryRun: c.DryRun, From: c.From, Stepwise: c.Stepwise}
	if c.Yes {
		consent, err := showConsent(ctx, hub, remote.terminal(), saved, "This run")
		if err != nil {
			return err
		}
		wish.Consent = consent.Digest
	}
	if err := hub.Do(ctx, http.MethodPost, "/workflows/"+saved.ID+"/runs", wish, &task); err != nil {
		return err
	}
	return remote.conclude(remote.follow(ctx, hub, remote.terminal(), task))
}

type keepWorkflow struct {
	namedWorkflow
	Name *string `env:"-" placeholder:"NAME" help:"What it is called from now on."`
}

func (c keepWorkflow) Run(ctx context.Context, hub *client.Client, out Output) error {
	saved, err := hub.PickWorkflow(ctx, c.Workflow)
	if err != nil {
		return err
	}
	var kept workflow.Workflow
	if err := hub.Do(ctx, http.MethodPatch, "/workflows/"+saved.ID, api.WorkflowEdit{Name: c.Name}, &kept); err != nil {
		return err
	}
	return out.print(kept, "Workflow %q is kept.", kept.Name)
}

type exportWorkflow struct{ namedWorkflow }

func (c exportWorkflow) Run(ctx context.Context, hub *client.Client) error {
	saved, err := hub.PickWorkflow(ctx, c.Workflow)
	if err != nil {
		return err
	}
	return printFile(ctx, hub, "/workflows/"+saved.ID+"/export")
}

type importedFile struct {
	File []byte `arg:"" type:"filecontent" help:"The file, or - for standard input."`
}

// Validate is for kong, which leaves File nil when it is not named.
func (f importedFile) Validate() error {
	if f.File != nil && len(f.File) == 0 {
		return errors.New("the file is empty")
	}
	return nil
}

type importWorkflow struct{ importedFile }

func (c importWorkflow) Run(ctx context.Context, hub *client.Client, out Output) error {
	var saved workflow.Workflow
	if err := hub.Do(ctx, http.MethodPost, "/workflows/import", c.File, &saved); err != nil {
		return err
	}
	return out.print(saved, "%s", saved.ID)
}

type removeWorkflow struct{ namedWorkflow }

func (c removeWorkflow) Run(ctx context.Context, hub *client.Client, out Output) error {
	saved, err := hub.PickWorkflow(ctx, c.Workflow)
	if err != nil {
		return err
	}
	return remove(ctx, hub, out, "/workflows", saved.ID, "Workflow %q is deleted.", saved.Name)
}
