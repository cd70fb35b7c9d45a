package tasks

import "errand/agent/browser"

// Unconfirmed is something that a task has sent, or may have, and that the site has neither confirmed nor refused.
// Nothing sends it again unless the user, told so, chooses SendAgain.
type Unconfirmed struct {
	ActionID string            `json:"action_id,omitempty"`
	Step     string            `json:"step,omitempty" doc:"The number of a workflow's step, such as 3 or 2.1."`
	Target   string            `json:"target,omitempty" doc:"The name of the control that sent it."`
	Requests []browser.Request `json:"requests,omitempty"`
	Restored bool              `json:"restored,omitempty" doc:"The hub was restored from a backup, and does not know how far the task got after that was made."`
}

// SuccessorKey is the RunKey of whatever takes up an ended task's work, so that only one task ever does.
func SuccessorKey(endedID string) string { return endedID + ".next" }

// Choice is the user's word on what is Unconfirmed, once they have looked at the site. With none, a task that goes on
// looks for a confirmation again.
type Choice string

// The choices.
const (
	Taken     Choice = "taken" // the site has it
	SendAgain Choice = "again"
)
