package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"errand/agent/gate"
	"errand/agent/loop"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/hub/auth"
)

// NewTask starts a task.
type NewTask struct {
	Goal            string         `json:"goal" maxLength:"50000" pattern:"\\S" patternDescription:"not blank"`
	BrowserID       string         `json:"browser_id"`
	Mode            gate.Mode      `json:"mode,omitempty" enum:"assistive,supervised,autonomous"`
	StartURL        string         `json:"start_url,omitempty" maxLength:"8000" doc:"Opens a tab of the task's own. Without it, the task works in the active tab."`
	BackendID       string         `json:"backend_id,omitempty"`
	ConversationID  string         `json:"conversation_id,omitempty" doc:"Makes the goal a follow-up question."`
	StepLimit       int            `json:"step_limit,omitempty" minimum:"1" maximum:"1000"`
	WithoutMemory   bool           `json:"without_memory,omitempty" doc:"The task is given no memories and leaves none."`
	ToolMode        tasks.ToolMode `json:"tool_mode,omitempty" enum:"auto,native,json" doc:"Overrides the backend's."`
	WithoutWorkflow bool           `json:"without_workflow,omitempty" doc:"Leave no draft workflow."`
	Language        string         `json:"language,omitempty" maxLength:"35" doc:"The user's language, such as pt-BR, for a goal that is too short to show it."`
	Timezone        string         `json:"timezone,omitempty" maxLength:"80" doc:"An IANA name, such as Europe/Lisbon. Today's date goes by it, unless the user has set a zone."`

	Selection *tasks.Selection `json:"selection,omitempty" doc:"Text of a page that the goal is about. It is data, and never read as the user's words."`
}

// Continuation goes on with a task.
type Continuation struct {
	Unconfirmed tasks.Choice `json:"unconfirmed,omitempty" enum:"taken,again" doc:"What the user has found on the site: it has what the task left unconfirmed, or that is to be sent again. Without it, nothing is sent again."`
	BackendID   string       `json:"backend_id,omitempty" doc:"Goes on with another backend, which gets all that the task has read."`
}

type listTasks struct {
	Paging
	UnderWay bool `query:"under_way" doc:"Only those that have not ended."`
}

func (s *Server) mountTasks() {
	route(s, browsers, creates("/tasks", "startTask", "Start a task"), s.startTask)
	route(s, browsers, op(http.MethodGet, "/tasks/{id}", "getTask", "Get a task"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[tasks.Task], error) {
			return reply(s.Store.Task(ctx, caller.OwnerID, in.ID))
		})
	route(s, browsers, op(http.MethodPost, "/tasks/{id}/stop", "stopTask", "Stop a task, and get it as it ended"), s.stopTask)
	route(s, browsers, creates("/tasks/{id}/continue", "continueTask", "Go on with a stopped or failed task, as a new task with its history"), s.continueTask)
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

func (s *Server) startTask(ctx context.Context, caller auth.Caller, in *withBody[NewTask]) (*withBody[tasks.Task], error) {
	wish := in.Body
	task := tasks.Task{
		OwnerID: caller.OwnerID, ConversationID: wish.ConversationID, BrowserID: wish.BrowserID, BackendID: wish.BackendID,
		Goal: strings.TrimSpace(wish.Goal), Mode: wish.Mode, StepLimit: wish.StepLimit, ToolMode: wish.ToolMode,
		WithoutMemory: wish.WithoutMemory, Selection: wish.Selection,
	}
	if wish.StartURL != "" {
		address, err := tools.WebAddress(wish.StartURL)
		if err != nil {
			return nil, invalid("start_url", notWebAddress.New())
		}
		task.StartURL = address.String()
	}
	options := loop.Options{
		Language:        wish.Language,
		Timezone:        wish.Timezone,
		WithoutWorkflow: wish.WithoutWorkflow || wish.Selection != nil, // a replay would lack the selection
	}
	return reply(s.start(ctx, caller, loop.NewTask(task, options)))
}

func (s *Server) start(ctx context.Context, caller auth.Caller, task tasks.Task) (tasks.Task, error) {
	if err := s.needBrowser(ctx, caller, task.BrowserID); err != nil {
		return task, err
	}
	if task.Kind == tasks.GoalKind {
		if err := s.needBackend(ctx, caller.OwnerID, task.BackendID); err != nil {
			return task, err
		}
	}
	task, err := s.Runner.Start(ctx, task)
	if failed, blocked := errors.AsType[*tools.FailedError](err); blocked {
		err = blockedSite(failed)
	}
	return task, err
}

// needBrowser fails unless the caller may have things done in a browser.
func (s *Server) needBrowser(ctx context.Context, caller auth.Caller, id string) error {
	if err := mayUse(caller, id); err != nil {
		return err
	}
	_, err := s.Store.Browser(ctx, caller.OwnerID, id)
	return err
}

// needBackend looks for a local model when there is no backend at all, so that one started after the hub just works.
func (s *Server) needBackend(ctx context.Context, ownerID, backendID string) error {
	if backendID != "" {
		_, err := s.Store.Backend(ctx, backendID)
		return err
	}
	settings, err := s.Store.Settings(ctx, ownerID)
	if err != nil || settings.ActingBackendID != "" {
		return err
	}
	backends, err := s.Store.Backends(ctx)
	if err != nil {
		return err
	}
	if len(backends) > 0 {
		return conflict("no_default_backend", noDefaultBackend.New())
	}
	added, _, err := s.Discovery.Run(ctx)
	if err == nil && len(added) == 0 {
		return conflict("no_model", noModel.New())
	}
	return err
}

func (s *Server) stopTask(ctx context.Context, caller auth.Caller, in *byID) (*withBody[tasks.Task], error) {
	if _, err := s.Store.Task(ctx, caller.OwnerID, in.ID); err != nil {
		return nil, err
	}
	s.Runner.Stop(in.ID)
	task, err := s.Store.Task(ctx, caller.OwnerID, in.ID)
	if err == nil && !task.Status.Ended() {
		err = refusal(http.StatusServiceUnavailable, stopUnstored.New())
	}
	return reply(task, err)
}

func (s *Server) continueTask(ctx context.Context, caller auth.Caller, in *idAndBody[*Continuation]) (*withBody[tasks.Task], error) {
	ended, err := s.Store.Task(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	if ended.Status != tasks.Failed && ended.Status != tasks.Stopped {
		return nil, refusal(http.StatusConflict, notEnded.New())
	}
	wish := cmp.Or(in.Body, &Continuation{})
	if wish.Unconfirmed != "" && ended.Unconfirmed == nil {
		return nil, invalid("unconfirmed", nothingUnconfirmed.New())
	}
	next, err := s.Runner.Continuation(ended, wish.Unconfirmed)
	if err != nil {
		return nil, refusal(http.StatusConflict, cannotGoOn.New("reason", err))
	}
	if err := s.chooseBackend(ctx, &next, wish.BackendID); err != nil {
		return nil, err
	}
	next, err = s.start(ctx, caller, next)
	if err != nil {
		return nil, err
	}
	return reply(next, s.Batches.Resume(ctx)) // it may be a row's
}

// chooseBackend gives a task that goes on the backend that the user names, if any. The default steps in for one that has
// been removed only if that was the default too: it might be hosted, and would get all that the task has read.
func (s *Server) chooseBackend(ctx context.Context, next *tasks.Task, named string) error {
	if named != "" {
		next.BackendID, next.Progress.OnDefault = named, false
		return nil
	}
	_, err := s.Store.Backend(ctx, next.BackendID)
	switch {
	case !errors.Is(err, tasks.ErrNotFound) || next.Kind != tasks.GoalKind:
	case next.Progress.OnDefault:
		next.BackendID = ""
	default:
		return conflict("no_backend", model.Removed.New())
	}
	return nil
}
