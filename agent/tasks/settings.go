package tasks

import (
	"slices"

	"errand/agent/gate"
)

// Settings are a person's choices for their tasks.
type Settings struct {
	Mode                gate.Mode `json:"mode" enum:"assistive,supervised,autonomous"`
	StepLimit           int       `json:"step_limit"`
	ActingBackendID     string    `json:"acting_backend_id" doc:"The default backend of a task."`
	PlanningBackendID   string    `json:"planning_backend_id" doc:"Writes plans, from the goal alone. Empty uses the task's backend."`
	VisionBackendID     string    `json:"vision_backend_id" doc:"Gets screenshots. Empty uses the task's backend, if that can see."`
	EmbeddingsBackendID string    `json:"embeddings_backend_id"`
	FallbackBackendIDs  []string  `json:"fallback_backend_ids" doc:"Tried in order when a task's backend fails. They get page text."`

	Member bool `json:"-"` // the person is no admin, so cannot change a backend
}

// DefaultSettings are the settings of someone who has changed none.
func DefaultSettings() Settings {
	return Settings{Mode: gate.Supervised, StepLimit: 30, FallbackBackendIDs: []string{}}
}

// BackendIDs lists the backends that the settings name.
func (s Settings) BackendIDs() []string {
	roles := []string{s.ActingBackendID, s.PlanningBackendID, s.VisionBackendID, s.EmbeddingsBackendID}
	return append(slices.DeleteFunc(roles, func(id string) bool { return id == "" }), s.FallbackBackendIDs...)
}

// Forget takes a backend out of every role.
func (s *Settings) Forget(backendID string) {
	for _, role := range []*string{&s.ActingBackendID, &s.PlanningBackendID, &s.VisionBackendID, &s.EmbeddingsBackendID} {
		if *role == backendID {
			*role = ""
		}
	}
	s.FallbackBackendIDs = slices.DeleteFunc(s.FallbackBackendIDs, func(id string) bool { return id == backendID })
}
