package api

import (
	"cmp"
	"context"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"errand/agent/workflow"
	"errand/hub/auth"
	"errand/hub/store"
	"errand/internal/site"
)

const maxWorkflowBytes = 8 << 20

// WorkflowEdit changes a workflow. Any edit keeps a draft.
type WorkflowEdit struct {
	Name       *string              `json:"name,omitempty" maxLength:"120" pattern:"\\S" patternDescription:"not blank"`
	Definition *workflow.Definition `json:"definition,omitempty" doc:"Becomes a new version."`
	Version    int                  `json:"version,omitempty" doc:"The version that the definition was made from. If that is no longer the latest, the edit is refused."`
	AutoRun    *workflow.AutoRun    `json:"auto_run,omitempty" doc:"An empty host switches it off."`
}

// Recording is what a person did by hand.
type Recording struct {
	Name     string                    `json:"name" maxLength:"120" pattern:"\\S" patternDescription:"not blank"`
	StartURL string                    `json:"start_url" maxLength:"8000"`
	Deeds    []workflow.RecordedAction `json:"deeds" maxItems:"1000"`
}

type (
	listWorkflows struct {
		Paging
		Kind string `query:"kind" enum:"all,kept,draft" default:"all"`
	}
	rawFile struct {
		RawBody []byte `contentType:"application/octet-stream"`
	}
)

func roomy(operation huma.Operation) huma.Operation {
	operation.MaxBodyBytes = maxWorkflowBytes
	return operation
}

// ofWorkflow gives a handler the caller's workflow that the path names.
func ofWorkflow[Out any](s *Server, handle func(context.Context, workflow.Workflow) (*Out, error)) func(context.Context, auth.Caller, *byID) (*Out, error) {
	return func(ctx context.Context, caller auth.Caller, in *byID) (*Out, error) {
		saved, err := s.Store.Workflow(ctx, caller.OwnerID, in.ID)
		if err != nil {
			return nil, err
		}
		return handle(ctx, saved)
	}
}

func (s *Server) mountWorkflows() {
	route(s, browsers, op(http.MethodGet, "/workflows", "listWorkflows", "List workflows, newest first"),
		func(ctx context.Context, caller auth.Caller, in *listWorkflows) (*withBody[List[workflow.Workflow]], error) {
			drafts := map[string]*bool{"kept": new(false), "draft": new(true)}[in.Kind]
			return list(s.Store.Workflows(ctx, caller.OwnerID, drafts, in.window()))
		})
	route(s, browsers, op(http.MethodGet, "/workflows/{id}", "getWorkflow", "Get a workflow"),
		ofWorkflow(s, func(_ context.Context, saved workflow.Workflow) (*withBody[workflow.Workflow], error) {
			return reply(saved, nil)
		}))
	route(s, browsers, roomy(op(http.MethodPatch, "/workflows/{id}", "editWorkflow", "Keep, rename or edit a workflow")), s.editWorkflow)
	route(s, browsers, op(http.MethodDelete, "/workflows/{id}", "removeWorkflow", "Delete a workflow"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			if err := s.refuseIfCalled(ctx, caller.OwnerID, in.ID); err != nil {
				return nil, err
			}
			if err := s.Store.RemoveWorkflow(ctx, caller.OwnerID, in.ID); err != nil {
				return nil, err
			}
			return nil, s.Scheduler.FitWorkflow(ctx, caller.OwnerID, in.ID)
		})
	route(s, browsers, op(http.MethodGet, "/workflows/{id}/versions", "listWorkflowVersions", "List a workflow's last 50 versions, newest first"),
		ofWorkflow(s, func(ctx context.Context, saved workflow.Workflow) (*withBody[List[workflow.Version]], error) {
			return list(s.Store.Versions(ctx, saved.OwnerID, saved.ID))
		}))
	route(s, browsers, op(http.MethodGet, "/workflows/{id}/export", "exportWorkflow", "Download a workflow"),
		ofWorkflow(s, func(ctx context.Context, saved workflow.Workflow) (*download, error) {
			kept, err := s.Store.KeptWorkflows(ctx, saved.OwnerID)
			if err != nil {
				return nil, err
			}
			return attachment(fileName(saved.Name, "workflow")+".json", "application/json", saved.Export(saved.Callees(kept)...)), nil
		}))
	route(s, browsers, roomy(creates("/workflows/import", "importWorkflow", "Add a workflow from an exported file")), s.importWorkflow)
	route(s, browsers, roomy(creates("/workflows/recordings", "saveRecording", "Add a workflow from what the extension recorded")), s.saveRecording)
	route(s, browsers, roomy(op(http.MethodPost, "/workflows/steps", "draftSteps", "Make steps of what the extension recorded, and save nothing")), s.draftSteps)
	route(s, browsers, op(http.MethodPost, "/workflows/propose", "proposeWorkflow", "List the kept workflow that fits a goal, if any; nothing is run"), s.proposeWorkflow)
	s.mountRuns()
	s.mountItems()
	s.mountBatches()
	s.mountAutoRuns()
}

func (s *Server) editWorkflow(ctx context.Context, caller auth.Caller, in *idAndBody[WorkflowEdit]) (*withBody[workflow.Workflow], error) {
	edit := in.Body
	if edit.Definition != nil {
		if err := s.checkEdit(ctx, caller.OwnerID, in.ID, edit.Definition); err != nil {
			return nil, err
		}
	}
	if auto := edit.AutoRun; auto != nil && auto.Host != "" {
		var err error
		if auto.Host, err = site.Entry(auto.Host); err != nil {
			return nil, invalid("auto_run.host", err)
		}
	}
	edited, err := s.Store.ChangeWorkflow(ctx, caller.OwnerID, in.ID, workflow.Edited, func(saved *workflow.Workflow) error {
		set(&saved.Name, edit.Name)
		saved.Name, saved.ExpiresAt = strings.TrimSpace(saved.Name), nil
		if edit.AutoRun != nil {
			saved.AutoRun = edit.AutoRun
			if edit.AutoRun.Host == "" {
				saved.AutoRun = nil
			}
		}
		if edit.Definition == nil || reflect.DeepEqual(*edit.Definition, saved.Definition) {
			return nil
		}
		revised := edit.Definition.WithoutOrphans(saved.Definition).Following(saved.Definition)
		return store.Revise(saved, cmp.Or(edit.Version, saved.Version), revised)
	})
	if err == nil && edit.Definition != nil {
		err = s.Scheduler.FitWorkflow(ctx, caller.OwnerID, in.ID)
	}
	return reply(edited, err)
}

func (s *Server) addWorkflow(ctx context.Context, ownerID, name string, definition workflow.Definition, origin workflow.Origin) (*withBody[workflow.Workflow], error) {
	saved := workflow.New(ownerID, strings.TrimSpace(name), definition, true)
	err := s.Store.AddWorkflow(ctx, &saved, origin)
	return reply(saved, err)
}

// approved returns the consent whose digest the caller sent back, or nil if they sent none.
func (s *Server) approved(ctx context.Context, saved workflow.Workflow, digest string) (*workflow.Consent, error) {
	if digest == "" {
		return nil, nil
	}
	kept, err := s.Store.KeptWorkflows(ctx, saved.OwnerID)
	consent := workflow.ConsentFor(saved.Definition, kept)
	if err == nil && consent.Digest != digest {
		err = refusal(http.StatusConflict, changedSinceConsent.New())
	}
	return &consent, err
}
