package workflow

import (
	"time"

	"errand/agent/gate"
)

// Batch runs a workflow once for each row of a table, one row at a time.
type Batch struct {
	ID             string           `json:"id"`
	OwnerID        string           `json:"-"`
	WorkflowID     string           `json:"workflow_id"`
	BrowserID      string           `json:"browser_id"`
	ConversationID string           `json:"conversation_id,omitempty" doc:"Holds the tasks of its rows."`
	Mode           gate.Mode        `json:"mode,omitempty" enum:"assistive,supervised,autonomous"`
	Reason         string           `json:"reason,omitempty" doc:"Why it paused by itself."`
	Approved       *Consent         `json:"approved,omitempty" gorm:"serializer:json"`
	Counts         map[RowState]int `json:"counts" gorm:"-" doc:"Of its rows, by state. It is under way while any is queued or running."`
	CreatedAt      time.Time        `json:"created_at"`
}

// RowState is how far a row has come.
type RowState string

// The states. A held row waits for the batch to be resumed.
const (
	Held       RowState = "held"
	Queued     RowState = "queued"
	RowRunning RowState = "running"
	RowDone    RowState = "done"
	RowFailed  RowState = "failed"
)

// BatchRow is one run of a batch.
type BatchRow struct {
	BatchID string   `json:"-" gorm:"primaryKey"`
	OwnerID string   `json:"-"`
	Number  int      `json:"number" gorm:"primaryKey" doc:"From 1."`
	Params  Values   `json:"params" gorm:"serializer:json"`
	Tries   int      `json:"tries" doc:"How many of its runs have ended."`
	State   RowState `json:"state" enum:"held,queued,running,done,failed"`
	TaskID  string   `json:"task_id,omitempty"`
	Result  string   `json:"result,omitempty" doc:"Its output, or why it failed."`
}

// Claim makes a queued row the running one. One that is running stays as it is.
func (r *BatchRow) Claim() {
	if r.State == Queued {
		r.State = RowRunning
		r.TaskID = ""
		r.Result = ""
	}
}
