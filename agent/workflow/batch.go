package workflow

import (
	"time"

	"errand/agent/gate"
	"errand/agent/tasks"
	"errand/internal/failure"
)

// Batch runs a workflow once for each row of a table.
type Batch struct {
	ID             string           `json:"id"`
	OwnerID        string           `json:"-"`
	WorkflowID     string           `json:"workflow_id"`
	BrowserID      string           `json:"browser_id"`
	ConversationID string           `json:"conversation_id,omitempty" doc:"Holds the tasks of its rows."`
	Mode           gate.Mode        `json:"mode,omitempty" enum:"assistive,supervised,autonomous"`
	Reason         string           `json:"reason,omitempty" doc:"Why it paused by itself."`
	PausedFor      *failure.Failure `json:"paused_for,omitempty" gorm:"serializer:json" doc:"The same, for translations."`
	Repeats        Repeats          `json:"repeats,omitempty" enum:"skip,send"`
	Approved       *Consent         `json:"approved,omitempty" gorm:"serializer:json"`
	Counts         map[RowState]int `json:"counts" gorm:"-" doc:"Of its rows, by state. It is under way while any is queued or running."`
	CreatedAt      time.Time        `json:"created_at"`

	Tabs            int      `json:"tabs,omitempty" doc:"How many rows run at once in each browser."`
	OtherBrowserIDs []string `json:"other_browser_ids,omitempty" gorm:"column:other_browser_ids;serializer:json" doc:"Those that share its rows with browser_id."`
}

// Browsers lists all that run its rows.
func (b Batch) Browsers() []string { return append([]string{b.BrowserID}, b.OtherBrowserIDs...) }

// Repeats says what becomes of a row whose values another batch of the workflow has sent. Unset, it is skipped if that
// batch is under RecentBatch old: long enough for a corrected file, and too short for a script that runs every day.
// A row that another batch has left unconfirmed is never sent without the user's choice.
type Repeats string

// The ways with repeats.
const (
	SkipRepeats Repeats = "skip"
	SendRepeats Repeats = "send"
)

// RecentBatch is explained at Repeats.
const RecentBatch = 12 * time.Hour

// RowState is how far a row has come.
type RowState string

// The states.
const (
	Held           RowState = "held" // until the batch is resumed
	Queued         RowState = "queued"
	RowRunning     RowState = "running"
	RowDone        RowState = "done"
	RowFailed      RowState = "failed"
	RowUnconfirmed RowState = "unconfirmed" // the site may have it
	RowSkipped     RowState = "skipped"     // another batch has sent the same values
)

// BatchRow is one run of a batch.
type BatchRow struct {
	BatchID string           `json:"-" gorm:"primaryKey"`
	OwnerID string           `json:"-"`
	Number  int              `json:"number" gorm:"primaryKey" doc:"From 1."`
	Params  Values           `json:"params" gorm:"serializer:json"`
	Tries   int              `json:"tries" doc:"How many of its runs have ended."`
	State   RowState         `json:"state" enum:"held,queued,running,done,failed,unconfirmed,skipped" doc:"An unconfirmed row may have been taken by the site. A skipped one was sent by another batch."`
	TaskID  string           `json:"task_id,omitempty"`
	Result  string           `json:"result,omitempty" doc:"Its output, or why it failed."`
	Phrases failure.Phrases  `json:"phrases,omitempty" gorm:"serializer:json" nullable:"false" doc:"The hub's own sentences within its output."`
	Error   *failure.Failure `json:"error,omitempty" gorm:"serializer:json"`
	Sent    bool             `json:"sent,omitempty" doc:"The site has taken something of it, so a rerun goes on after that."`

	BrowserID string `json:"browser_id,omitempty" doc:"Of its latest run."`

	LastTaskID string       `json:"-"` // while it runs, the task of its try before
	Choice     tasks.Choice `json:"-"` // the user's, for its next try
}

// Claim makes a queued row the running one. One that is running stays as it is.
func (r *BatchRow) Claim() {
	if r.State == Queued {
		r.State = RowRunning
		r.LastTaskID = r.TaskID
		r.TaskID = ""
		r.Result = ""
		r.Error = nil
	}
}

// RowMove gives some of a batch's rows another state.
type RowMove struct {
	From    []RowState
	To      RowState
	Numbers []int        // with none, all
	Choice  tasks.Choice // may be empty
}
