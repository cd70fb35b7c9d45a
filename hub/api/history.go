package api

import (
	"context"
	"net/http"

	"errand/agent/tasks"
	"errand/hub/auth"
)

type listTasks struct {
	Paging
	UnderWay bool `query:"under_way" doc:"Only those that have not ended."`
}

func (s *Server) mountHistory() {
	route(s, browsers, op(http.MethodGet, "/tasks", "listTasks", "List tasks, newest first"),
		func(ctx context.Context, caller auth.Caller, in *listTasks) (*withBody[List[tasks.Task]], error) {
			if in.UnderWay {
				return list(s.Store.TasksUnderWay(ctx, caller.OwnerID, in.window()))
			}
			return list(s.Store.Tasks(ctx, caller.OwnerID, in.window()))
		})
	route(s, browsers, op(http.MethodGet, "/tasks/{id}/messages", "listMessages", "List what the model saw and said, with the tasks that this one goes on from"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[List[tasks.Message]], error) {
			task, err := s.Store.Task(ctx, caller.OwnerID, in.ID)
			if err != nil {
				return nil, err
			}
			return list(s.Store.Messages(ctx, caller.OwnerID, task.ThreadID))
		})
}
