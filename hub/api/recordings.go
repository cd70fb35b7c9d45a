package api

import (
	"context"
	"slices"

	"errand/agent/gate"
	"errand/agent/workflow"
	"errand/hub/auth"
)

// MoreDeeds is what a person did or pointed at, for a workflow that exists.
type MoreDeeds struct {
	StartURL string                    `json:"start_url" maxLength:"8000"`
	Deeds    []workflow.RecordedAction `json:"deeds" maxItems:"1000"`
	workflow.Surroundings
}

// DraftedSteps are steps that can be put into a workflow, and the parameters that it then needs as well.
type DraftedSteps struct {
	Steps  []workflow.Step      `json:"steps"`
	Params []workflow.Parameter `json:"params"`
}

func (s *Server) saveRecording(ctx context.Context, caller auth.Caller, in *withBody[Recording]) (*withBody[workflow.Workflow], error) {
	recording := in.Body
	known, err := s.screenDeeds(ctx, caller, &recording, &recording.Deeds)
	if err != nil {
		return nil, err
	}
	draft, err := workflow.FromRecording(recording.StartURL, recording.Deeds, known)
	if err != nil {
		return nil, invalid("deeds", err)
	}
	saved, err := s.addWorkflow(ctx, caller.OwnerID, recording.Name, draft.Definition, workflow.ByHand)
	if err != nil {
		return nil, err
	}
	return saved, draft.MarkOwnRows(ctx, s.Store, saved.Body)
}

func (s *Server) draftSteps(ctx context.Context, caller auth.Caller, in *withBody[MoreDeeds]) (*withBody[DraftedSteps], error) {
	more := in.Body
	known, err := s.screenDeeds(ctx, caller, &more, &more.Deeds)
	if err != nil {
		return nil, err
	}
	drafted, err := workflow.StepsFrom(more.StartURL, more.Deeds, more.Surroundings, known)
	if err != nil {
		return nil, invalid("deeds", err)
	}
	return reply(DraftedSteps{Steps: drafted.Steps, Params: drafted.Params}, nil)
}

// screenDeeds takes from a request what was done on pages that the agent may not use, and any stored secret that a
// page showed. It returns what drafting must know of the caller's secrets.
func (s *Server) screenDeeds(ctx context.Context, caller auth.Caller, request any, deeds *[]workflow.RecordedAction) (workflow.Known, error) {
	guard, err := s.Gate.Guard(ctx, gate.Asker{OwnerID: caller.OwnerID})
	if err != nil {
		return workflow.Known{}, err
	}
	guard.Vault.RedactAll(request)
	*deeds = slices.DeleteFunc(*deeds, func(action workflow.RecordedAction) bool {
		return guard.Admit(action.Before) != nil && action.Do != workflow.Open
	})
	return workflow.KnownTo(ctx, caller.OwnerID, s.Store, s.Store)
}
