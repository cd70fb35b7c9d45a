package act

import (
	"time"

	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/tools"
)

// State is how far an action has come.
type State string

// The states. Only Running is not final.
const (
	Running State = "running"
	Done    State = "done"
	Failed  State = "failed"
	Blocked State = "blocked"
	Unknown State = "unknown"
)

// Action is a row of the journal, which is also the activity log.
type Action struct {
	ID        string            `json:"id"`
	OwnerID   string            `json:"-"`
	BrowserID string            `json:"browser_id"`
	TaskID    string            `json:"task_id" doc:"Empty for a direct call."`
	Tool      string            `json:"tool"`
	Arguments string            `json:"arguments" doc:"As the caller gave them."`
	Target    string            `json:"target" doc:"The element or address that it was aimed at, in words."`
	Site      string            `json:"site,omitempty" doc:"Where it was done, or where a navigation was to go."`
	Risk      tools.Risk        `json:"risk" enum:"safe,low,medium,high,critical" doc:"As the gate judged it."`
	Concerns  []risk.Concern    `json:"concerns,omitempty" gorm:"serializer:json" doc:"What raised its risk."`
	State     State             `json:"state" enum:"running,done,failed,blocked,unknown"`
	Text      string            `json:"text" doc:"The result, in the words that a model gets."`
	Fault     browser.Fault     `json:"fault,omitempty"`
	Page      *browser.Page     `json:"page,omitempty" gorm:"serializer:json" doc:"Where the tab was afterwards."`
	Changed   bool              `json:"changed"`
	Navigated bool              `json:"navigated"`
	Files     []FileInfo        `json:"files,omitempty" gorm:"serializer:json" doc:"Tables and screenshots that it made."`
	Targets   []browser.Target  `json:"-" gorm:"serializer:json"`
	Elements  []browser.Element `json:"-" gorm:"serializer:json"`
	Hint      string            `json:"-" gorm:"-"` // the hub's own words for a model
	CreatedAt time.Time         `json:"created_at"`
	EndedAt   *time.Time        `json:"ended_at,omitempty"`
}

// FileKind says where a file came from.
type FileKind string

// The kinds of file.
const (
	Upload     FileKind = "upload"
	Table      FileKind = "table" // a browser.Table as JSON
	Screenshot FileKind = "screenshot"
	Download   FileKind = "download"
)

// FileInfo describes a file that the hub keeps.
type FileInfo struct {
	ID        string    `json:"id"`
	Kind      FileKind  `json:"kind" enum:"upload,table,screenshot,download"`
	Name      string    `json:"name"`
	MIME      string    `json:"mime"`
	Size      int       `json:"size"`
	CreatedAt time.Time `json:"created_at"`
}

// File is a file with its content.
type File struct {
	FileInfo
	OwnerID string
	Data    []byte
}
