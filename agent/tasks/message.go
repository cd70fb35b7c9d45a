package tasks

import (
	"encoding/json"
	"time"

	"errand/agent/browser"
	"errand/agent/llm"
)

// Message is a turn of a task. A "user" message is the hub's look at the page, or a remark; the goal is on the task.
type Message struct {
	ID        string          `json:"id"`
	OwnerID   string          `json:"-"`
	TaskID    string          `json:"task_id"`
	ThreadID  string          `json:"-"`
	Position  int             `json:"position"`
	Role      llm.Role        `json:"role" enum:"user,assistant,tool"`
	Content   string          `json:"content"`
	Thinking  string          `json:"thinking,omitempty"`
	Calls     []llm.Call      `json:"calls,omitempty" gorm:"serializer:json"`
	CallID    string          `json:"call_id,omitempty"`
	Advice    string          `json:"advice,omitempty" doc:"The hub's own words to the model, after the page's."`
	Echo      json.RawMessage `json:"-" gorm:"serializer:json"`
	Outcome   Outcome         `json:"-" gorm:"serializer:json"`
	CreatedAt time.Time       `json:"created_at"`
}

// Outcome is what the loop needs to know of a tool's result.
type Outcome struct {
	Step      string        `json:"step,omitempty"` // the call in words, for the digest
	Call      string        `json:"call,omitempty"` // equal for equal calls
	Tool      string        `json:"tool,omitempty"`
	Ref       int           `json:"ref,omitempty"`
	Typed     string        `json:"typed,omitempty"`
	Submitted bool          `json:"submitted,omitempty"`
	Taken     bool          `json:"taken,omitempty"` // it sent a form, and the site took it
	Wrote     bool          `json:"wrote,omitempty"` // the site took a request of it, with a form or without
	Effect    string        `json:"effect,omitempty"`
	Fault     browser.Fault `json:"fault,omitempty"`
	Skipped   bool          `json:"skipped,omitempty"`
	Withdraws bool          `json:"withdraws,omitempty"` // the turn before it was a slip, which the prompt leaves out
	Acted     bool          `json:"acted,omitempty"`
	Navigated bool          `json:"navigated,omitempty"`
	Trusted   bool          `json:"trusted,omitempty"` // the content is the user's or the hub's, not a page's
	Page      *browser.Page `json:"page,omitempty"`
	Remark    string        `json:"remark,omitempty"` // the id of the remark that the message holds
	Ending    Ending        `json:"ending,omitempty"` // of an answer

	// What the content holds, for code to read.
	Said     string            `json:"said,omitempty"` // the user's own words
	Lines    browser.Lines     `json:"lines,omitempty"`
	Controls []browser.Control `json:"controls,omitempty"`
	Parts    int               `json:"parts,omitempty"`   // of the page, if the content is a reading
	Partial  bool              `json:"partial,omitempty"` // it may leave out what a reading would show
}

// Ending is a model's own word that its task is not done.
type Ending string

// The endings. An answer with neither says that the task is done.
const (
	NotDone   Ending = "not_done"
	NeedsUser Ending = "needs_user"
)

// PartialReply is the reply that a task's model is writing. It is stored only if the task ends meanwhile.
type PartialReply struct {
	TaskID   string `json:"task_id"`
	Text     string `json:"text"`
	Thinking string `json:"thinking"`
}

// Remark is a word that the user adds to a task under way.
type Remark struct {
	ID        string    `json:"id"`
	OwnerID   string    `json:"-"`
	TaskID    string    `json:"task_id"`
	ThreadID  string    `json:"-"`
	Text      string    `json:"text"`
	CreatedAt time.Time `json:"created_at"`
}
