package api

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"errand/agent/gate"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/hub/auth"
	"errand/hub/store"
)

// recentRuns is how far back a run with values, or one that was no dry run, is looked for.
const recentRuns = 20

// NewRun starts a workflow.
type NewRun struct {
	BrowserID string          `json:"browser_id"`
	Mode      gate.Mode       `json:"mode,omitempty" enum:"assistive,supervised,autonomous"`
	Params    workflow.Values `json:"params,omitempty" doc:"By name. Any other keeps its default."`
	DryRun    bool            `json:"dry_run,omitempty" doc:"Change nothing, and list what a run would do."`
	From      string          `json:"from,omitempty" maxLength:"100" doc:"The number of the step to begin at, on the page and with the values that the last run had there."`
	Stepwise  bool            `json:"stepwise,omitempty" doc:"Wait for the user before each step."`
	Consent   string          `json:"consent,omitempty" doc:"The digest of the workflow's consent, once the user has approved that."`
}

func (s *Server) mountRuns() {
	route(s, browsers, creates("/workflows/{id}/runs", "runWorkflow", "Run a workflow, as a task"), s.runWorkflow)
	route(s, browsers, op(http.MethodGet, "/workflows/{id}/runs", "listWorkflowRuns", "List a workflow's runs, newest first"),
		func(ctx context.Context, caller auth.Caller, in *pagedByID) (*withBody[List[tasks.Task]], error) {
			if _, err := s.Store.Workflow(ctx, caller.OwnerID, in.ID); err != nil {
				return nil, err
			}
			return list(s.Store.WorkflowRuns(ctx, caller.OwnerID, in.ID, in.window()))
		})
	route(s, browsers, op(http.MethodGet, "/workflows/{id}/consent", "getWorkflowConsent", "Show what one approval of a run, a batch or a schedule would cover"),
		ofWorkflow(s, s.showConsent))
	route(s, browsers, op(http.MethodGet, "/tasks/{id}/report", "getRunReport", "Show a run's values, what came of each step, and what a dry run would do"), s.showReport)
	s.mountFinished()
}

func (s *Server) runWorkflow(ctx context.Context, caller auth.Caller, in *idAndBody[NewRun]) (*withBody[tasks.Task], error) {
	wish := in.Body
	saved, err := s.Store.Workflow(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	manner := replay.Manner{DryRun: wish.DryRun, Stepwise: wish.Stepwise, From: wish.From}
	manner.Consent, err = s.approved(ctx, saved, wish.Consent)
	if err != nil {
		return nil, err
	}
	if wish.From != "" {
		manner.Earlier, err = s.Store.WorkflowRuns(ctx, saved.OwnerID, saved.ID, store.Window{Limit: recentRuns})
		if err != nil {
			return nil, err
		}
	}
	task, err := replay.NewRun(saved, wish.Params, manner)
	if errors.Is(err, workflow.ErrNoStart) {
		return nil, invalid("from", err)
	}
	if err != nil {
		return nil, invalid("params", err)
	}
	task.BrowserID = wish.BrowserID
	task.Mode = wish.Mode
	return reply(s.start(ctx, caller, task))
}

func (s *Server) showConsent(ctx context.Context, saved workflow.Workflow) (*withBody[workflow.Consent], error) {
	kept, err := s.Store.KeptWorkflows(ctx, saved.OwnerID)
	if err != nil {
		return nil, err
	}
	runs, err := s.Store.WorkflowRuns(ctx, saved.OwnerID, saved.ID, store.Window{Limit: recentRuns})
	hasRun := slices.ContainsFunc(runs, func(run tasks.Task) bool {
		return !run.Replay.DryRun && (run.Sent || run.Status == tasks.Done)
	})
	consent := workflow.ConsentFor(saved.Definition, kept)
	consent.OfferDryRun = !hasRun && saved.LoopSends(kept)
	return reply(consent, err)
}

func (s *Server) showReport(ctx context.Context, caller auth.Caller, in *byID) (*withBody[workflow.RunReport], error) {
	task, err := s.Store.Task(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	if task.Replay == nil {
		return nil, refusal(http.StatusConflict, notARun.New())
	}
	report, err := replay.ReportOf(task)
	if err != nil {
		return nil, err
	}
	guard, err := s.Gate.Guard(ctx, gate.Asker{OwnerID: caller.OwnerID})
	guard.Vault.RedactAll(&report) // also those that were stored since
	return reply(report, err)
}
