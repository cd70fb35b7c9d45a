package api

import (
	"context"
	"net/http"

	"errand/agent"
	"errand/agent/act"
	"errand/hub/auth"
)

type listActivity struct {
	Paging
	TaskID string `query:"task_id"`
}

func (s *Server) mountHistory() {
	route(s, browsers, op(http.MethodGet, "/tasks", "listTasks", "List tasks, newest first"),
		func(ctx context.Context, caller auth.Caller, in *Paging) (*withBody[List[agent.Task]], error) {
			return list(s.Store.Tasks(ctx, caller.OwnerID, in.window()))
		})
	route(s, browsers, op(http.MethodGet, "/tasks/{id}/messages", "listMessages", "List what the model saw and said, with the tasks that this one goes on from"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[List[agent.Message]], error) {
			task, err := s.Store.Task(ctx, caller.OwnerID, in.ID)
			if err != nil {
				return nil, err
			}
			return list(s.Store.Messages(ctx, caller.OwnerID, task.ThreadID))
		})
	route(s, browsers, op(http.MethodGet, "/activity", "listActivity", "List actions, newest first"),
		func(ctx context.Context, caller auth.Caller, in *listActivity) (*withBody[List[act.Action]], error) {
			return list(s.Store.Activity(ctx, caller.OwnerID, in.TaskID, in.window()))
		})
}
