package api

import (
	"context"

	"errand/agent/workflow/offer"
	"errand/hub/auth"
)

// GoalWords is a goal that the user is about to give.
type GoalWords struct {
	Goal string `json:"goal" maxLength:"50000"`
	URL  string `json:"url,omitempty" maxLength:"100000" doc:"The page in front. A workflow of its site comes first."`
}

func (s *Server) proposeWorkflow(ctx context.Context, caller auth.Caller, in *withBody[GoalWords]) (*withBody[List[offer.Fit]], error) {
	kept, err := s.Store.KeptWorkflows(ctx, caller.OwnerID)
	if err != nil {
		return nil, err
	}
	if fit := offer.FitFor(kept, in.Body.URL, in.Body.Goal); fit != nil {
		return list([]offer.Fit{*fit}, nil)
	}
	return list[offer.Fit](nil, nil)
}
