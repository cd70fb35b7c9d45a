package agent

import (
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"errand/agent/gate"
	"errand/agent/llm"
)

// ToolMode is how a model is asked for actions.
type ToolMode string

// The tool modes.
const (
	AutoMode   ToolMode = "auto"
	NativeMode ToolMode = "native"
	JSONMode   ToolMode = "json"
)

// DefaultTemperature is low, since an errand wants the likeliest step.
const DefaultTemperature = 0.2

// Backend is a model that an admin has set up for everybody.
type Backend struct {
	ID             string    `json:"id"`
	OwnerID        string    `json:"-"`
	Name           string    `json:"name"`
	URL            string    `json:"url"`
	Model          string    `json:"model"`
	APIKey         string    `json:"-" gorm:"-"`
	ContextTokens  int       `json:"context_tokens" doc:"0 asks the server."`
	ToolMode       ToolMode  `json:"tool_mode" enum:"auto,native,json"`
	Temperature    float64   `json:"temperature"`
	MaxReplyTokens int       `json:"max_reply_tokens" doc:"0 takes a sixth of the context, from 512 to 4,096."`
	Concurrency    int       `json:"concurrency"`
	TimeoutSeconds int       `json:"timeout_seconds" doc:"The longest silence. 0 allows for a slow CPU."`
	Coordinates    string    `json:"coordinates" enum:"auto,pixels,thousandths" doc:"How its model points at a screenshot."`
	CreatedAt      time.Time `json:"created_at"`
}

// NewBackend returns a backend with the default settings.
func NewBackend() Backend {
	return Backend{ToolMode: AutoMode, Temperature: DefaultTemperature, Concurrency: 1, Coordinates: "auto"}
}

// Endpoint is the backend as the llm package takes it.
func (b Backend) Endpoint() llm.Backend {
	return llm.Backend{
		ID: b.ID, URL: b.URL, APIKey: b.APIKey, Model: b.Model, Temperature: b.Temperature,
		MaxReplyTokens: b.MaxReplyTokens, Concurrency: b.Concurrency, Timeout: time.Duration(b.TimeoutSeconds) * time.Second,
	}
}

// unaddressed puts the backend's name where a failure has its host, since addresses are for admins to see.
func (b Backend) unaddressed(err error) error {
	fault, known := errors.AsType[*llm.Error](err)
	address, _ := url.Parse(b.URL)
	if !known || address == nil || address.Hostname() == "" {
		return err
	}
	renamed := *fault
	renamed.Cause = strings.NewReplacer(address.Host, b.Name, address.Hostname(), b.Name).Replace(fault.Cause)
	return &renamed
}

// Settings are a person's choices for their tasks.
type Settings struct {
	Mode                gate.Mode `json:"mode" enum:"assistive,supervised,autonomous"`
	StepLimit           int       `json:"step_limit"`
	ActingBackendID     string    `json:"acting_backend_id" doc:"The default backend of a task."`
	PlanningBackendID   string    `json:"planning_backend_id" doc:"Writes plans, from the goal alone. Empty uses the task's backend."`
	VisionBackendID     string    `json:"vision_backend_id" doc:"Gets screenshots. Empty uses the task's backend, if that can see."`
	EmbeddingsBackendID string    `json:"embeddings_backend_id"`
	FallbackBackendIDs  []string  `json:"fallback_backend_ids" doc:"Tried in order when a task's backend fails. They get page text."`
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
