package main

import (
	"context"
	"errors"
	"net/http"

	"errand/agent/workflow"
	"errand/hub/api"
	"errand/hub/client"
)

type changeWorkflow struct {
	namedWorkflow
	Words   string `arg:"" help:"What is to be different, such as \"only invoices over 500\"."`
	Backend string `env:"-" placeholder:"NAME" help:"The backend that proposes it. Default: the default one."`
}

// Run has no flag that accepts unseen: with --json it only prints the proposal.
func (c changeWorkflow) Run(ctx context.Context, hub *client.Client, remote Remote) error {
	saved, err := hub.PickWorkflow(ctx, c.Workflow)
	if err != nil {
		return err
	}
	backendID, err := hub.PickBackend(ctx, c.Backend)
	if err != nil {
		return err
	}
	var proposal workflow.ProposedChange
	wish := api.WishedChange{Words: c.Words, BackendID: backendID}
	if err := hub.Do(ctx, http.MethodPost, "/workflows/"+saved.ID+"/proposals", wish, &proposal); err != nil {
		return err
	}
	if remote.JSON {
		return remote.print(proposal, "")
	}
	terminal := remote.terminal()
	showProposal(terminal, proposal)
	if !terminal.confirm(ctx, "Save this change?") {
		return errors.New("the change was not saved; accept it at a terminal, or in the panel")
	}
	edit := api.WorkflowEdit{Definition: &proposal.Definition, Version: proposal.Version}
	if err := hub.Do(ctx, http.MethodPatch, "/workflows/"+saved.ID, edit, &saved); err != nil {
		return err
	}
	return remote.print(saved, "Workflow %q is now at version %d.", saved.Name, saved.Version)
}

func showProposal(terminal *terminal, proposal workflow.ProposedChange) {
	for _, change := range proposal.ValueChanges {
		terminal.say("~ %s: %q becomes %q", change.Param, change.Before, change.After)
	}
	for _, change := range proposal.Changes {
		terminal.say("%s %s %s", map[bool]string{true: "+", false: "-"}[change.Added], change.Number, change.Step.Whole())
		for _, held := range change.Held {
			terminal.say("      %s", held)
		}
	}
}
