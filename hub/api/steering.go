package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"errand/agent"
	"errand/agent/gate"
	"errand/agent/loop"
	"errand/agent/tasks"
	"errand/hub/auth"
)

// NewRemark adds to a task's goal.
type NewRemark struct {
	Text string `json:"text" maxLength:"2000" pattern:"\\S" patternDescription:"not blank"`
}

// RetryChanges are what a retry does otherwise than the task before it.
type RetryChanges struct {
	Mode      gate.Mode `json:"mode,omitempty" enum:"assistive,supervised,autonomous"`
	BackendID string    `json:"backend_id,omitempty"`
}

func (s *Server) mountSteering() {
	route(s, browsers, creates("/tasks/{id}/remarks", "addRemark", "Add a word to a task under way, which its model reads before its next turn"), s.addRemark)
	route(s, browsers, creates("/tasks/{id}/retry", "retryTask", "Run an ended task's goal afresh, as a new task of its conversation"), s.retryTask)
}

func (s *Server) addRemark(ctx context.Context, caller auth.Caller, in *idAndBody[NewRemark]) (*withBody[tasks.Remark], error) {
	task, err := s.Store.Task(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	if err := mayUse(caller, task.BrowserID); err != nil {
		return nil, err
	}
	remark, err := s.Runner.Tell(ctx, task, strings.TrimSpace(in.Body.Text))
	if errors.Is(err, agent.ErrNotListening) {
		err = conflict("not_listening", notListening.New())
	}
	return reply(remark, err)
}

func (s *Server) retryTask(ctx context.Context, caller auth.Caller, in *idAndBody[*RetryChanges]) (*withBody[tasks.Task], error) {
	ended, err := s.Store.Task(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	first, err := s.Store.Task(ctx, caller.OwnerID, ended.ThreadID)
	if err != nil {
		return nil, err
	}
	if first.Kind != tasks.GoalKind || first.ScheduleID != "" {
		return nil, refusal(http.StatusConflict, notAGoal.New())
	}
	next, changes := loop.Retry(first), cmp.Or(in.Body, &RetryChanges{})
	next.Mode, next.BackendID = cmp.Or(changes.Mode, next.Mode), cmp.Or(changes.BackendID, ended.BackendID)
	return reply(s.start(ctx, caller, next))
}
