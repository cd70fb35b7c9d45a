package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/hub/auth"
)

// Backend is a backend as callers see it. Its key is never given out.
type Backend struct {
	tasks.Backend
	HasKey  bool       `json:"has_key"`
	Default bool       `json:"default"`
	Health  llm.Health `json:"health"`
}

// BackendOptions are the settings that a backend need not be given.
type BackendOptions struct {
	APIKey         *string         `json:"api_key,omitempty" maxLength:"4096" doc:"Write-only. Empty removes it."`
	ContextTokens  *int            `json:"context_tokens,omitempty" minimum:"0" maximum:"10000000"`
	ToolMode       *tasks.ToolMode `json:"tool_mode,omitempty" enum:"auto,native,json"`
	Temperature    *float64        `json:"temperature,omitempty" minimum:"0" maximum:"2"`
	MaxReplyTokens *int            `json:"max_reply_tokens,omitempty" minimum:"0" maximum:"1000000"`
	Concurrency    *int            `json:"concurrency,omitempty" minimum:"1" maximum:"1000"`
	TimeoutSeconds *int            `json:"timeout_seconds,omitempty" minimum:"0" maximum:"7200"`
	Coordinates    *string         `json:"coordinates,omitempty" enum:"auto,pixels,thousandths"`
	Thinking       *tasks.Switch   `json:"thinking,omitempty" enum:"auto,on,off"`
	Hints          *tasks.Switch   `json:"hints,omitempty" enum:"auto,on,off"`
}

// NewBackend adds a backend.
type NewBackend struct {
	Name  string `json:"name" maxLength:"80"`
	URL   string `json:"url" maxLength:"2000" doc:"As pasted: with or without a scheme, /v1 or /chat/completions."`
	Model string `json:"model" maxLength:"500"`
	BackendOptions
}

// BackendEdit changes the fields that it has.
type BackendEdit struct {
	Name  *string `json:"name,omitempty" maxLength:"80"`
	URL   *string `json:"url,omitempty" maxLength:"2000"`
	Model *string `json:"model,omitempty" maxLength:"500"`
	BackendOptions
}

// BackendTrial is a backend's form before it is saved.
type BackendTrial struct {
	BackendEdit
	ID string `json:"id,omitempty" doc:"A stored backend, whose key and settings fill in what is left out."`
}

// Diagnosis is how a backend's test went, and how its tasks will run.
type Diagnosis struct {
	llm.Diagnosis
	Probe          *tasks.Probe `json:"probe,omitempty"`
	Hints          bool         `json:"hints" doc:"The model will get the help that a weak one needs."`
	Thinking       bool         `json:"thinking" doc:"The model will be let think, if it can."`
	AssumedContext int          `json:"assumed_context,omitempty" doc:"The tokens that the hub counts on, where neither the server nor the settings name the context."`
}

type editBackend struct {
	ID   string `path:"id"`
	Body BackendEdit
}

func (edit BackendEdit) applyTo(b *tasks.Backend) (err error) {
	before := *b
	set(&b.Name, edit.Name)
	set(&b.URL, edit.URL)
	set(&b.Model, edit.Model)
	set(&b.APIKey, edit.APIKey)
	set(&b.ContextTokens, edit.ContextTokens)
	set(&b.ToolMode, edit.ToolMode)
	set(&b.Temperature, edit.Temperature)
	set(&b.MaxReplyTokens, edit.MaxReplyTokens)
	set(&b.Concurrency, edit.Concurrency)
	set(&b.TimeoutSeconds, edit.TimeoutSeconds)
	set(&b.Coordinates, edit.Coordinates)
	set(&b.Thinking, edit.Thinking)
	set(&b.Hints, edit.Hints)
	b.Name, b.Model, b.APIKey = strings.TrimSpace(b.Name), strings.TrimSpace(b.Model), strings.TrimSpace(b.APIKey)
	if strings.ContainsFunc(b.APIKey, func(r rune) bool { return r < ' ' || r > '~' }) {
		return invalid("api_key", keyUnfit.New())
	}
	if b.URL, err = llm.NormalizeURL(b.URL); err != nil {
		return invalid("url", err)
	}
	if !b.SameModel(before) {
		b.Probe = nil
	}
	if b.URL != before.URL {
		b.ServedFrom = ""
	}
	return nil
}

// applyForSaving also refuses what only a trial may leave out.
func (edit BackendEdit) applyForSaving(b *tasks.Backend) error {
	switch err := edit.applyTo(b); {
	case err != nil:
		return err
	case b.Name == "":
		return invalid("name", nameNeeded.New())
	case b.Model == "":
		return invalid("model", modelNeeded.New())
	}
	return nil
}

func (s *Server) mountBackends() {
	route(s, browsers, op(http.MethodGet, "/backends", "listBackends", "List the backends"), s.listBackends)
	route(s, admins, creates("/backends", "addBackend", "Add a backend, reachable or not"), s.addBackend)
	route(s, admins, op(http.MethodPatch, "/backends/{id}", "editBackend", "Change a backend, at once"), s.editBackend)
	route(s, admins, op(http.MethodDelete, "/backends/{id}", "removeBackend", "Remove a backend"),
		func(ctx context.Context, _ auth.Caller, in *byID) (*nothing, error) {
			defer s.backendsEdited(in.ID)
			return nil, s.Store.RemoveBackend(ctx, in.ID)
		})
	route(s, people, op(http.MethodDelete, "/settings/backends", "followHubBackends", "Drop the caller's own choice of backends, and follow the admins'"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*nothing, error) {
			defer s.backendsEdited("")
			return nil, s.Store.FollowHubRoles(ctx, caller.OwnerID)
		})
	route(s, admins, op(http.MethodGet, "/backends/presets", "listPresets", "List the known kinds of server"),
		func(context.Context, auth.Caller, *nothing) (*withBody[List[llm.Preset]], error) {
			return list(llm.Presets(), nil)
		})
	route(s, admins, op(http.MethodPost, "/backends/models", "listModels", "List a server's own models"), s.listModels)
	route(s, admins, op(http.MethodPost, "/backends/test", "testBackend", "Make a real tool call and probe the model, or name the cause and cure of a failure"), s.testBackend)
	route(s, admins, op(http.MethodPost, "/backends/discover", "discoverBackends", "Add the model servers that run on the hub's machine"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[Backend]], error) {
			added, _, err := s.Discovery.Run(ctx)
			if err != nil {
				return nil, err
			}
			return list(s.shown(ctx, caller, added...))
		})
}

func (s *Server) shown(ctx context.Context, caller auth.Caller, backends ...tasks.Backend) ([]Backend, error) {
	settings, err := s.Store.Settings(ctx, caller.OwnerID)
	admin, adminErr := s.isAdmin(ctx, caller)
	items := make([]Backend, len(backends))
	for i, backend := range backends {
		items[i] = Backend{backend, backend.APIKey != "", backend.ID == settings.ActingBackendID, s.Backends.Health(backend.Endpoint())}
		if !admin {
			// A tunnel's address can be as good as a key.
			items[i].URL = ""
			items[i].Health.Message = ""
			items[i].Health.Failure = nil
		}
	}
	return items, errors.Join(err, adminErr)
}

func (s *Server) listBackends(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[Backend]], error) {
	backends, err := s.Store.Backends(ctx)
	if err != nil {
		return nil, err
	}
	return list(s.shown(ctx, caller, backends...))
}

func (s *Server) addBackend(ctx context.Context, caller auth.Caller, in *withBody[NewBackend]) (*withBody[Backend], error) {
	backend := tasks.NewBackend()
	if err := (BackendEdit{&in.Body.Name, &in.Body.URL, &in.Body.Model, in.Body.BackendOptions}).applyForSaving(&backend); err != nil {
		return nil, err
	}
	if err := s.Store.AddBackend(ctx, &backend); err != nil {
		return nil, err
	}
	s.backendsEdited("") // it may have become the default, for which tasks wait
	items, err := s.shown(ctx, caller, backend)
	return reply(items[0], err)
}

func (s *Server) editBackend(ctx context.Context, caller auth.Caller, in *editBackend) (*withBody[Backend], error) {
	backend, err := s.Store.ChangeBackend(ctx, in.ID, in.Body.applyForSaving)
	if err != nil {
		return nil, err
	}
	s.backendsEdited(in.ID)
	items, err := s.shown(ctx, caller, backend)
	return reply(items[0], err)
}

// tried is the backend that a trial describes. It shares a stored backend's queue and health only if it is that one.
func (s *Server) tried(ctx context.Context, caller auth.Caller, trial BackendTrial) (backend tasks.Backend, err error) {
	backend = tasks.NewBackend()
	if trial.ID != "" {
		if backend, err = s.Store.Backend(ctx, trial.ID); err != nil {
			return backend, err
		}
	}
	stored := backend
	err = trial.applyTo(&backend)
	if backend.Endpoint() != stored.Endpoint() {
		backend.ID = model.TrialID(caller.OwnerID)
	}
	return backend, err
}

func (s *Server) listModels(ctx context.Context, caller auth.Caller, in *withBody[BackendTrial]) (*withBody[List[llm.Model]], error) {
	backend, err := s.tried(ctx, caller, in.Body)
	if err != nil {
		return nil, err
	}
	models, err := s.Backends.Models(ctx, backend.Endpoint())
	if fault, known := errors.AsType[*llm.Error](err); known {
		return nil, refusal(http.StatusBadGateway, fault.Failure())
	}
	return list(models, err)
}

func (s *Server) testBackend(ctx context.Context, caller auth.Caller, in *withBody[BackendTrial]) (*withBody[Diagnosis], error) {
	backend, err := s.tried(ctx, caller, in.Body)
	if err != nil {
		return nil, err
	}
	found := Diagnosis{Diagnosis: s.Backends.Diagnose(ctx, backend.Endpoint(), string(backend.ToolMode), backend.ContextTokens)}
	if !found.OK {
		return reply(found, nil)
	}
	m, err := s.Models.ProbeAfresh(ctx, model.User{Party: caller.OwnerID, Usage: &tasks.Usage{}}, backend)
	found.Probe, found.Hints, found.Thinking = m.Probe, m.NeedsHelp(), m.Thinks()
	if m.Probe.Telling() {
		found.ToolMode = string(m.Mode())
	}
	if m.Assumed {
		found.AssumedContext = m.Window.Context
	}
	return reply(found, err)
}

// backendsEdited has all that depends on a backend, or with no id on which one is used, look again.
func (s *Server) backendsEdited(id string) {
	s.Supplier.Tend()
	s.Models.Edited(id)
	s.Memory.BackendsEdited()
}
