package api

import (
	"context"
	"net/http"

	"errand/agent/gate"
	"errand/agent/tasks"
	"errand/hub/auth"
)

// SettingsEdit changes the settings that it has. An empty backend id clears that role.
type SettingsEdit struct {
	Mode                *gate.Mode `json:"mode,omitempty" enum:"assistive,supervised,autonomous"`
	StepLimit           *int       `json:"step_limit,omitempty" minimum:"1" maximum:"1000"`
	ActingBackendID     *string    `json:"acting_backend_id,omitempty"`
	PlanningBackendID   *string    `json:"planning_backend_id,omitempty"`
	VisionBackendID     *string    `json:"vision_backend_id,omitempty"`
	EmbeddingsBackendID *string    `json:"embeddings_backend_id,omitempty"`
	FallbackBackendIDs  *[]string  `json:"fallback_backend_ids,omitempty" maxItems:"10" uniqueItems:"true"`
}

func (edit SettingsEdit) applyTo(settings *tasks.Settings) {
	set(&settings.Mode, edit.Mode)
	set(&settings.StepLimit, edit.StepLimit)
	set(&settings.ActingBackendID, edit.ActingBackendID)
	set(&settings.PlanningBackendID, edit.PlanningBackendID)
	set(&settings.VisionBackendID, edit.VisionBackendID)
	set(&settings.EmbeddingsBackendID, edit.EmbeddingsBackendID)
	set(&settings.FallbackBackendIDs, edit.FallbackBackendIDs)
}

func (s *Server) mountSettings() {
	route(s, browsers, op(http.MethodGet, "/settings", "getSettings", "Get the caller's settings"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[tasks.Settings], error) {
			return reply(s.Store.Settings(ctx, caller.OwnerID))
		})
	route(s, people, op(http.MethodPatch, "/settings", "editSettings", "Change the caller's settings"),
		func(ctx context.Context, caller auth.Caller, in *withBody[SettingsEdit]) (*withBody[tasks.Settings], error) {
			if err := s.Store.ChangeSettings(ctx, caller.OwnerID, in.Body.applyTo); err != nil {
				return nil, err
			}
			s.backendsEdited("")
			return reply(s.Store.Settings(ctx, caller.OwnerID))
		})
}
