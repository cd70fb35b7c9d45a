// Package search keeps a person's memories and finds them again. The rows are the truth; the Bleve index and the
// vectors are caches that it rebuilds from them.
package search

import (
	"context"
	"time"
)

// Type is a kind of memory.
type Type string

// The kinds.
const (
	Preference       Type = "preference"
	ExtractedData    Type = "extracted_data"
	PageSummary      Type = "page_summary"
	WorkflowLearning Type = "workflow_learning"
	Conversation     Type = "conversation"
)

// The limits of a memory, in characters.
const (
	MaxText  = 20000
	MaxTitle = 300
	MaxURL   = 8000
)

var usualImportance = map[Type]float64{Preference: 0.9, WorkflowLearning: 0.7, ExtractedData: 0.6, Conversation: 0.4, PageSummary: 0.3}

// Memory is one thing that is remembered.
type Memory struct {
	ID          string    `json:"id"`
	OwnerID     string    `json:"-"`
	Type        Type      `json:"type" enum:"preference,extracted_data,page_summary,workflow_learning,conversation"`
	Title       string    `json:"title,omitempty"`
	Text        string    `json:"text"`
	URL         string    `json:"url,omitempty" doc:"Where it came from."`
	Sites       []string  `json:"sites" gorm:"serializer:json" doc:"The hosts that its words may have come from."`
	Untrusted   bool      `json:"untrusted" doc:"It holds words that are not the user's own."`
	Importance  float64   `json:"importance" doc:"From 0 to 1."`
	Pinned      bool      `json:"pinned" doc:"It never expires. A pinned preference goes into a task before any other."`
	Replaces    string    `json:"replaces,omitempty" doc:"The older preferences that this one contradicted, one to a line."`
	TaskID      string    `json:"task_id,omitempty" doc:"The task that made it."`
	Fingerprint string    `json:"fingerprint,omitempty" doc:"Of the page's content, when it was summarised."`
	CreatedAt   time.Time `json:"created_at" gorm:"autoCreateTime:false"`
	UpdatedAt   time.Time `json:"updated_at" gorm:"autoUpdateTime:false" doc:"When its text was last written. Its age counts from here."`
	StoredAt    time.Time `json:"-"` // how long it is kept counts from here, so that an import does not expire at once
	RepeatKey   string    `json:"-"` // equal for memories that merge
	Revision    int       `json:"-"`
}

// Filter narrows a search or a list. Its zero value admits everything.
type Filter struct {
	Type Type
	Site string // with its subdomains
}

// MemorySettings are a person's choices for their memory.
type MemorySettings struct {
	CaptureSites []string `json:"capture_sites" doc:"The hosts whose pages are memorised as the user browses."`
	KeepDays     KeepDays `json:"keep_days"`
}

// KeepDays is how long each kind is kept. Zero is for ever.
type KeepDays struct {
	Preference       int `json:"preference" minimum:"0" maximum:"36500"`
	ExtractedData    int `json:"extracted_data" minimum:"0" maximum:"36500"`
	PageSummary      int `json:"page_summary" minimum:"0" maximum:"36500"`
	WorkflowLearning int `json:"workflow_learning" minimum:"0" maximum:"36500"`
	Conversation     int `json:"conversation" minimum:"0" maximum:"36500"`
}

// DefaultSettings are the settings of someone who has changed none.
func DefaultSettings() MemorySettings {
	return MemorySettings{CaptureSites: []string{}, KeepDays: KeepDays{PageSummary: 90}}
}

// Selection picks rows of one owner, the last written first. Its zero value picks all.
type Selection struct {
	Filter
	IDs           []string
	RepeatKey     string
	ExpiredBefore time.Time // stored before then, and not pinned
	Offset, Limit int
}

// Version names one state of a memory.
type Version struct {
	ID       string
	OwnerID  string
	Revision int
}

// Store keeps the rows. A write is durable when it returns.
type Store interface {
	Memories(ctx context.Context, ownerID string, selection Selection) ([]Memory, error)
	// ChangeMemories saves some and removes others, all or nothing. It gives new ones their ids, and drops
	// the vectors of the rest.
	ChangeMemories(ctx context.Context, ownerID string, saved []*Memory, removedIDs []string) error
	// MemoryVersions lists everybody's memories.
	MemoryVersions(ctx context.Context) ([]Version, error)
	MemoryOwners(ctx context.Context) ([]string, error)
	MemorySettings(ctx context.Context, ownerID string) (MemorySettings, error)

	// Traces returns the latest.
	Traces(ctx context.Context, ownerID string) ([]Trace, error)
	ChangeTraces(ctx context.Context, ownerID string, saved []Trace, removedKeys []string) error

	Vectors(ctx context.Context, ownerID, model string) ([]Vector, error)
	// Unembedded returns memories that have no vector of that model, the newest first.
	Unembedded(ctx context.Context, ownerID, model string, limit int) ([]Memory, error)
	SaveVectors(ctx context.Context, ownerID, model string, vectors []Vector) error
}
