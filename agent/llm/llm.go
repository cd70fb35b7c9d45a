// Package llm talks to OpenAI-compatible backends, and keeps every quirk of theirs from the rest of the hub.
package llm

import (
	"encoding/json"
	"time"

	"errand/internal/failure"
)

// Backend is a model on a server.
type Backend struct {
	ID             string // requests with the same ID share one queue and one health record
	URL            string // as NormalizeURL returns it
	APIKey         string
	Model          string
	Temperature    float64
	MaxReplyTokens int
	Concurrency    int           // the most requests at once; zero means one
	Timeout        time.Duration // the longest silence, the wait for the first token included; zero means a default fit for a CPU
}

// Role says who wrote a message.
type Role string

// The roles.
const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
	ToolRole  Role = "tool"
)

// Message is one turn of a prompt.
type Message struct {
	Role    Role
	Content string
	Images  [][]byte        // JPEGs, in a user message
	Calls   []Call          // in an assistant message
	CallID  string          // in a tool message
	Echo    json.RawMessage // from Reply.Echo
}

// Call is a tool call as the model gave it. Its ID is unique within a conversation. Arguments may be invalid JSON.
type Call struct {
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Arguments string          `json:"arguments"`
	Echo      json.RawMessage `json:"echo,omitempty"` // what the backend wants back with this call, such as a thought signature
}

// Tool is a tool as it is offered to a model.
type Tool struct {
	Name        string
	Description string
	Parameters  json.RawMessage
}

// Request is one question to a backend.
type Request struct {
	Messages  []Message
	Tools     []Tool
	Schema    json.RawMessage // constrains the reply to JSON; never together with Tools
	MaxTokens int             // lowers the backend's reply limit
	Party     string          // parties that wait for a backend take turns
	// NoThinking asks the model not to think first, or to think little if it cannot stop.
	NoThinking bool
	// Known reports whether a name in a call written as text is a tool. Nil admits the names in Tools.
	Known func(name string) bool
	// OnPartial gets the whole reply so far, each time it grows. Text may shrink, when it turns out to be thinking.
	OnPartial func(Partial)
	// OnSilence is told when the request has gone silent, and with nil when it no longer is. It is called from another
	// goroutine, and never after Chat has returned.
	OnSilence func(*Silence)
}

// Partial is a reply in the making, free of call markup.
type Partial struct {
	Text     string `json:"text"`
	Thinking string `json:"thinking"`
}

// Reply is a complete reply.
type Reply struct {
	Partial
	Calls []Call
	Echo  json.RawMessage // what the backend wants back with this message
	Cut   bool            // the reply limit ended the text; a cut call or cut JSON is an error instead
	Usage Usage
}

// Usage is the backend's own count. Zero means that it gave none.
type Usage struct {
	PromptTokens     int
	CachedTokens     int
	CompletionTokens int
	CostUSD          float64
}

// Support says whether a backend can do something.
type Support string

// The answers.
const (
	Unknown Support = "unknown"
	Yes     Support = "yes"
	No      Support = "no"
)

// Traits is what a server says of a model.
type Traits struct {
	Server        string  `json:"server" doc:"The id of the preset that the server matches, if any."`
	ContextTokens int     `json:"context_tokens" doc:"The context in use, not the trained maximum. 0 when unknown."`
	Tools         Support `json:"tools" enum:"yes,no,unknown"`
	Vision        Support `json:"vision" enum:"yes,no,unknown"`
	Price         *Price  `json:"price,omitempty"`
}

// Price is in US dollars for a million tokens.
type Price struct {
	Prompt     float64 `json:"prompt"`
	Completion float64 `json:"completion"`
}

// Model is an entry of a server's own list.
type Model struct {
	ID            string `json:"id"`
	ContextTokens int    `json:"context_tokens,omitempty"`
	Price         *Price `json:"price,omitempty"`
}

// Preset is a kind of server, with the address that it usually has.
type Preset struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	URL      string `json:"url" doc:"Empty where each user has their own."`
	NeedsKey bool   `json:"needs_key"`
	Local    bool   `json:"local" doc:"The model runs on the user's own machine."`
}

// Found is a server that Discover found, with the chat model to start with.
type Found struct {
	Name  string
	URL   string
	Model string // empty when the server has no chat model
}

// Diagnosis is the outcome of a real tool call to a backend.
type Diagnosis struct {
	OK       bool             `json:"ok"`
	Code     Code             `json:"code,omitempty"`
	Cause    string           `json:"cause,omitempty"`
	Cure     string           `json:"cure,omitempty"`
	Failure  *failure.Failure `json:"failure,omitempty" doc:"The cause and the cure, for translations."`
	ToolMode string           `json:"tool_mode,omitempty" enum:"native,json" doc:"The mode in which the call worked."`
	Traits   Traits           `json:"traits"`
	Millis   int64            `json:"millis"`
}

// Health is how a backend's last request went, and how busy it is.
type Health struct {
	State     string           `json:"state" enum:"unknown,up,down"`
	Code      Code             `json:"code,omitempty"`
	Message   string           `json:"message,omitempty"`
	Failure   *failure.Failure `json:"failure,omitempty" doc:"The message, for translations."`
	CheckedAt *time.Time       `json:"checked_at,omitempty"`
	Running   int              `json:"running"`
	Queued    int              `json:"queued"`
}
