// Package steer helps a model to choose its next action: the json mode with its schema, pointers for a small model,
// and advice when it goes round in circles. It does no I/O.
package steer

import (
	"errand/agent/goal"
	"errand/agent/tasks"
)

// The names of the loop's own tools.
const (
	AskUser   = "ask_user"
	MoreTools = "more_tools"
)

// View is what a model has seen and done so far.
type View struct {
	Goal     goal.Goal
	Orders   []goal.Clause // the parts of the goal that need an action, where the goal still says all that is to do
	Amended  bool          // the user has added to the goal
	Small    bool
	Messages []tasks.Message
	Digested int             // how many of the messages have left the prompt
	Results  []tasks.Outcome // of this task's calls that were tried

	Long   bool  // the page is shown as an outline
	Likely []int // then, the refs of the controls that fit the goal best
}
