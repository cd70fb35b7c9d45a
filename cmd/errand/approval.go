package main

import (
	"context"
	"net/http"
	"net/url"
	"os"

	"errand/agent/ask"
	"errand/hub/api"
	"errand/hub/client"
)

type approvalCommand struct {
	Remote
	List    listApprovals `cmd:"" help:"Show each plan, question and step that waits for you."`
	Approve approve       `cmd:"" help:"Approve one, or answer a question."`
	Refuse  refuse        `cmd:"" help:"Refuse one."`
}

type listApprovals struct{}

// Run shows no table, since nobody should approve what has been shortened.
func (listApprovals) Run(ctx context.Context, hub *client.Client, out Output) error {
	pending, err := client.List[ask.Approval](ctx, hub, "/approvals")
	if err != nil {
		return err
	}
	if out.JSON || len(pending) == 0 {
		return printTable(out, pending, "", func(ask.Approval) []any { return nil })
	}
	shown := terminal{steps: os.Stdout}
	for _, approval := range pending {
		shown.say("%s (%s)", approval.ID, approval.Kind)
		shown.showApproval(approval)
	}
	return nil
}

type namedApproval struct {
	ID string `arg:"" help:"The approval's id."`
}

func (c namedApproval) decide(ctx context.Context, hub *client.Client, out Output, decision api.Decision) error {
	var settled ask.Approval
	if err := hub.Do(ctx, http.MethodPost, "/approvals/"+url.PathEscape(c.ID), decision, &settled); err != nil {
		return err
	}
	return out.print(settled, "It is %s: %s", settled.State, settled.Summary)
}

type approve struct {
	namedApproval
	Answer string    `env:"-" placeholder:"TEXT" help:"Your words, for a question."`
	Scope  ask.Scope `env:"-" enum:",once,task,site" default:"" placeholder:"SCOPE" help:"once, task or site. Default: the narrowest that the step allows."`
}

func (c approve) Run(ctx context.Context, hub *client.Client, out Output) error {
	return c.decide(ctx, hub, out, api.Decision{Approve: true, Answer: c.Answer, Scope: c.Scope})
}

type refuse struct{ namedApproval }

func (c refuse) Run(ctx context.Context, hub *client.Client, out Output) error {
	return c.decide(ctx, hub, out, api.Decision{})
}
