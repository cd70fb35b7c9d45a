package api

import (
	"context"
	"net/http"

	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/hub/auth"
)

// Settlement is the user's word on items that wait for it.
type Settlement struct {
	Item        string       `json:"item,omitempty" doc:"Its id. Without it, all that wait."`
	Unconfirmed tasks.Choice `json:"unconfirmed" enum:"taken,again" doc:"The site has it, or the next run is to do it again."`
}

type (
	listFinished struct {
		ID string `path:"id"`
		Paging
		State string `query:"state" enum:"all,finished,waiting" default:"all"`
	}
	oneFinished struct {
		ID   string `path:"id"`
		Item string `path:"item"`
	}
)

func (s *Server) mountFinished() {
	const path = "/workflows/{id}/finished"
	route(s, browsers, op(http.MethodGet, path, "listFinishedItems", "List the items that a workflow has done or begun, newest first"),
		func(ctx context.Context, caller auth.Caller, in *listFinished) (*withBody[List[workflow.FinishedItem]], error) {
			if _, err := s.Store.Workflow(ctx, caller.OwnerID, in.ID); err != nil {
				return nil, err
			}
			return list(s.Store.FinishedItems(ctx, caller.OwnerID, in.ID, in.State, in.window()))
		})
	route(s, browsers, op(http.MethodDelete, path, "clearFinishedItems", "Forget a workflow's items, so that they are done again"),
		ofWorkflow(s, func(ctx context.Context, saved workflow.Workflow) (*nothing, error) {
			return nil, s.Store.ClearItems(ctx, saved.OwnerID, saved.ID)
		}))
	route(s, browsers, op(http.MethodDelete, path+"/{item}", "clearFinishedItem", "Forget one item, so that it is done again"),
		func(ctx context.Context, caller auth.Caller, in *oneFinished) (*nothing, error) {
			return nil, s.Store.ClearItem(ctx, caller.OwnerID, in.ID, in.Item)
		})
	route(s, browsers, op(http.MethodPost, path+"/settle", "settleFinishedItems", "Say whether the site has an item that is unconfirmed"),
		func(ctx context.Context, caller auth.Caller, in *idAndBody[Settlement]) (*nothing, error) {
			if _, err := s.Store.Workflow(ctx, caller.OwnerID, in.ID); err != nil {
				return nil, err
			}
			return nil, s.Store.SettleItems(ctx, caller.OwnerID, in.ID, in.Body.Item, in.Body.Unconfirmed == tasks.Taken)
		})
}
