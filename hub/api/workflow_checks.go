package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"errand/agent/workflow"
	"errand/hub/auth"
	"errand/internal/failure"
)

// mistaken is invalid for a definition. It also gives the number of the step that is wrong, for an editor to mark.
func mistaken(field string, err error) error {
	mistake, inStep := errors.AsType[*workflow.Mistake](err)
	if !inStep {
		return invalid(field, err)
	}
	detail := &huma.ErrorDetail{Location: "step", Value: mistake.Step, Message: mistake.Problem}
	return invalid(field, err, detail)
}

// checkEdit settles the format of an edited definition, and refuses one that could not run, or whose callers could not.
func (s *Server) checkEdit(ctx context.Context, ownerID, id string, definition *workflow.Definition) error {
	saved, err := s.Store.Workflow(ctx, ownerID, id)
	if err != nil {
		return err
	}
	kept, err := s.Store.KeptWorkflows(ctx, ownerID)
	if err != nil {
		return err
	}
	*definition = definition.InFormatAfter(saved.Definition)
	if err := definition.Check(); err != nil {
		return mistaken("definition", err)
	}
	saved.Definition = definition.WithoutOrphans(saved.Definition)
	after := slices.Concat([]workflow.Workflow{saved}, kept)
	if err := definition.CheckCalls(id, after); err != nil {
		return mistaken("definition", err)
	}
	for _, other := range kept {
		if err := other.CheckCalls(other.ID, after); err != nil && other.ID != id && other.CheckCalls(other.ID, kept) == nil {
			return invalid("definition", breaksCaller.New("name", failure.Quoted(other.Name), "reason", err))
		}
	}
	return nil
}

func (s *Server) refuseIfCalled(ctx context.Context, ownerID, id string) error {
	kept, err := s.Store.KeptWorkflows(ctx, ownerID)
	var callers []string
	for _, saved := range kept {
		if saved.Calls(id) && saved.ID != id {
			callers = append(callers, fmt.Sprintf("%q", saved.Name))
		}
	}
	if len(callers) > 0 {
		return refusal(http.StatusConflict, stillCalled.New("names", strings.Join(callers, ", ")))
	}
	return err
}

func (s *Server) importWorkflow(ctx context.Context, caller auth.Caller, in *rawFile) (*withBody[workflow.Workflow], error) {
	file, err := workflow.Import(in.RawBody)
	if err != nil {
		return nil, mistaken("file", err)
	}
	kept, err := s.Store.KeptWorkflows(ctx, caller.OwnerID)
	if err != nil {
		return nil, err
	}
	added, err := file.Among(caller.OwnerID, kept)
	if err != nil {
		return nil, mistaken("file", err)
	}
	for i := range added {
		if err := s.Store.AddWorkflow(ctx, &added[i], workflow.Imported); err != nil {
			return nil, err
		}
	}
	return reply(added[len(added)-1], nil)
}
