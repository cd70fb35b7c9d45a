package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"errand/agent/ask"
	"errand/agent/plan"
	"errand/hub/auth"
)

// Decision answers an approval.
type Decision struct {
	Approve bool       `json:"approve"`
	Answer  string     `json:"answer,omitempty" maxLength:"4000" doc:"The user's words, for a question."`
	Scope   ask.Scope  `json:"scope,omitempty" enum:"once,task,site" doc:"For an action: one of its scopes. The default is the first. For a step of a run: task runs the rest."`
	Plan    *plan.Plan `json:"plan,omitempty" doc:"The plan as the user edited it."`
}

func (s *Server) mountApprovals() {
	route(s, browsers, op(http.MethodGet, "/approvals", "listApprovals", "List what waits for the user"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[ask.Approval]], error) {
			return list(s.Store.PendingApprovals(ctx, caller.OwnerID))
		})
	route(s, browsers, op(http.MethodPost, "/approvals/{id}", "decide", "Answer an approval"), s.decide)
}

func (s *Server) decide(ctx context.Context, caller auth.Caller, in *idAndBody[Decision]) (*withBody[ask.Approval], error) {
	approval, err := s.Store.Approval(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	if approval.Answer, err = s.Gate.Redact(ctx, caller.OwnerID, strings.TrimSpace(in.Body.Answer)); err != nil {
		return nil, err
	}
	approval.State = ask.Refused
	if in.Body.Approve {
		approval.State = ask.Approved
	}
	if step := approval.Action; step != nil && in.Body.Approve {
		approval.Scope = cmp.Or(in.Body.Scope, step.Scopes[0])
		if !slices.Contains(step.Scopes, approval.Scope) {
			return nil, invalid("scope", scopeUnfit.New("scopes", step.Scopes))
		}
	}
	if approval.Kind == ask.StepKind && in.Body.Scope == ask.ForTask {
		approval.Scope = ask.ForTask
	}
	if edited := in.Body.Plan; edited != nil {
		if approval.Kind != ask.PlanKind {
			return nil, invalid("plan", notAPlan.New())
		}
		if err := edited.Tidy(s.Tools); err != nil {
			return nil, invalid("plan", err)
		}
		edited.DropSummaryOf(approval.Plan)
		approval.Plan = edited
		approval.Summary = cmp.Or(edited.Summary, edited.String())
	}
	settled, err := s.Approvals.Settle(ctx, approval)
	if err == nil && !settled {
		err = conflict("already_answered", alreadyAnswered.New())
	}
	return reply(approval, err)
}
