package tasks

import "errand/agent/browser"

// Unconfirmed is something that a task has sent, or may have, and that the site has neither confirmed nor refused.
// Nothing sends it again unless the user, told so, chooses SendAgain.
type Unconfirmed struct {
	ActionID string            `json:"action_id"`
	Step     string            `json:"step,omitempty" doc:"The number of a workflow's step, such as 3 or 2.1."`
	Target   string            `json:"target,omitempty" doc:"The name of the control that sent it."`
	Requests []browser.Request `json:"requests,omitempty"`
}

// Choice is the user's word on what is Unconfirmed, once they have looked at the site. With none, a task that goes on
// looks for a confirmation again.
type Choice string

// The choices.
const (
	Taken     Choice = "taken" // the site has it
	SendAgain Choice = "again"
)
