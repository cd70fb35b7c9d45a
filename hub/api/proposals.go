package api

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"errand/agent/goal"
	"errand/agent/llm"
	"errand/agent/reword"
	"errand/agent/workflow"
	"errand/hub/auth"
)

// WishedChange asks for a change to a workflow, in words or by taking up one of its date offers.
type WishedChange struct {
	Words     string       `json:"words,omitempty" maxLength:"1000" doc:"Such as \"only invoices over 500\"."`
	BackendID string       `json:"backend_id,omitempty" doc:"The one that reads the words. Without it, the default."`
	Moving    *goal.Period `json:"moving,omitempty" doc:"The period of a date offer. It needs no model."`
}

func (s *Server) mountProposals() {
	const summary = "Propose a change to a workflow, with its difference. Nothing is saved"
	route(s, browsers, op(http.MethodPost, "/workflows/{id}/proposals", "proposeChange", summary), s.proposeChange)
	route(s, browsers, op(http.MethodGet, "/workflows/{id}/dates", "listDateOffers", "List a workflow's fixed dates that could move"),
		ofWorkflow(s, func(ctx context.Context, saved workflow.Workflow) (*withBody[List[workflow.DateOffer]], error) {
			made, err := s.madeAt(ctx, saved)
			return list(saved.DateOffers(made), err)
		}))
}

// madeAt is when a workflow was made, in its owner's time zone.
func (s *Server) madeAt(ctx context.Context, saved workflow.Workflow) (time.Time, error) {
	rules, err := s.Store.Rules(ctx, saved.OwnerID)
	return saved.CreatedAt.In(rules.Zone()), err
}

func (s *Server) proposeChange(ctx context.Context, caller auth.Caller, in *idAndBody[WishedChange]) (*withBody[workflow.ProposedChange], error) {
	saved, err := s.Store.Workflow(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	if (strings.TrimSpace(in.Body.Words) == "") == (in.Body.Moving == nil) {
		return nil, invalid("words", wordsOrMoving.New())
	}
	propose := s.changedInWords
	if in.Body.Moving != nil {
		propose = s.withMovingDate
	}
	proposed, err := propose(ctx, saved, in.Body)
	if err != nil {
		return nil, err
	}
	kept, err := s.Store.KeptWorkflows(ctx, caller.OwnerID)
	if err != nil {
		return nil, err
	}
	if err := proposed.CheckCalls(saved.ID, kept); err != nil {
		return nil, invalid("words", err)
	}
	return reply(saved.ProposalOf(proposed), nil)
}

func (s *Server) withMovingDate(ctx context.Context, saved workflow.Workflow, wish WishedChange) (workflow.Definition, error) {
	made, err := s.madeAt(ctx, saved)
	if err != nil {
		return saved.Definition, err
	}
	proposed, found := saved.WithMovingDate(*wish.Moving, made)
	if !found {
		return proposed, invalid("moving", noSuchDate.New())
	}
	return proposed, nil
}

func (s *Server) changedInWords(ctx context.Context, saved workflow.Workflow, wish WishedChange) (workflow.Definition, error) {
	if err := s.needBackend(ctx, saved.OwnerID, wish.BackendID); err != nil {
		return saved.Definition, err
	}
	m, err := s.Models.LoadFor(ctx, saved.OwnerID, wish.BackendID)
	if err != nil {
		return saved.Definition, err
	}
	proposed, err := reword.Propose(ctx, m, saved.Definition, wish.Words)
	if fault, failed := errors.AsType[*llm.Error](err); failed {
		return proposed, refusal(http.StatusBadGateway, fault.Failure())
	}
	if errors.Is(err, reword.ErrNoChange) {
		return proposed, refusal(http.StatusUnprocessableEntity, err)
	}
	return proposed, err
}
