package tasks

import (
	"time"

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
