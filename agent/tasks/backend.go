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

// Switch is a setting that the hub decides, unless the user has.
type Switch string

// The positions of a Switch.
const (
	Auto Switch = "auto"
	On   Switch = "on"
	Off  Switch = "off"
)

// Or is the user's choice, or else the hub's.
func (s Switch) Or(auto bool) bool { return s == On || s != Off && auto }

// Probe is how a model did in a few turns whose right moves are known.
type Probe struct {
	Model     string    `json:"model"`
	ToolMode  ToolMode  `json:"tool_mode,omitempty" enum:"native,json" doc:"What auto stands for. Absent when the replies told nothing."`
	NeedsHelp bool      `json:"needs_help" doc:"It made a wrong move."`
	At        time.Time `json:"at"`
}

// Telling reports whether there has been a probe, and it gave a verdict.
func (p *Probe) Telling() bool { return p != nil && p.ToolMode != "" }

// DefaultTemperature is low, since an errand wants the likeliest step.
const DefaultTemperature = 0.2

// Backend is a model that an admin has set up for everybody.
type Backend struct {
	ID             string   `json:"id"`
	OwnerID        string   `json:"-"`
	Name           string   `json:"name"`
	URL            string   `json:"url"`
	Model          string   `json:"model"`
	APIKey         string   `json:"-" gorm:"-"`
	ContextTokens  int      `json:"context_tokens" doc:"0 asks the server."`
	ToolMode       ToolMode `json:"tool_mode" enum:"auto,native,json"`
	Temperature    float64  `json:"temperature"`
	MaxReplyTokens int      `json:"max_reply_tokens" doc:"0 takes a sixth of the context, from 512 to 4,096."`
	Concurrency    int      `json:"concurrency"`
	TimeoutSeconds int      `json:"timeout_seconds" doc:"The longest silence. 0 allows for a slow CPU."`
	Coordinates    string   `json:"coordinates" enum:"auto,pixels,thousandths" doc:"How its model points at a screenshot."`
	Thinking       Switch   `json:"thinking" enum:"auto,on,off" doc:"Whether a model that can think does. auto: where there is room and time."`
	Hints          Switch   `json:"hints" enum:"auto,on,off" doc:"Whether the model gets the help that a weak one needs. auto: as the probe found."`
	Probe          *Probe   `json:"probe,omitempty" gorm:"serializer:json"`
	// ServedFrom is set where the hub runs llama-server for this backend: a GGUF file, or a repository on Hugging Face.
	ServedFrom string    `json:"-"`
	CreatedAt  time.Time `json:"created_at"`
}

// NewBackend returns a backend with the default settings.
func NewBackend() Backend {
	return Backend{ToolMode: AutoMode, Temperature: DefaultTemperature, Concurrency: 1, Coordinates: "auto", Thinking: Auto, Hints: Auto}
}

// SameModel reports whether two backends are one model on one server.
func (b Backend) SameModel(other Backend) bool { return b.URL == other.URL && b.Model == other.Model }

// Endpoint is the backend as the llm package takes it.
func (b Backend) Endpoint() llm.Backend {
	return llm.Backend{
		ID: b.ID, URL: b.URL, APIKey: b.APIKey, Model: b.Model, Temperature: b.Temperature,
		MaxReplyTokens: b.MaxReplyTokens, Concurrency: b.Concurrency, Timeout: time.Duration(b.TimeoutSeconds) * time.Second,
	}
}
