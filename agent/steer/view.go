// Package steer helps a model to choose its next action: the json mode with its schema, pointers for a small model,
// and advice when it goes round in circles. It does no I/O.
package steer

import (
	"slices"

	"errand/agent/browser"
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
	Goal      goal.Goal
	Orders    []goal.Clause // the parts of the goal that need an action, where the goal still says all that is to do
	Amended   bool          // the user has added to the goal
	NeedsHelp bool          // the model is weak
	Messages  []tasks.Message
	Digested  int             // how many of the messages have left the prompt
	Results   []tasks.Outcome // of this task's calls that were tried

	Long   bool  // the page is shown as an outline
	Busy   bool  // it is, or it has too many controls to point at them by their names alone
	Opened bool  // then, the last action has brought up a dialog or a menu
	Likely []int // then, the refs of the controls that fit the goal best
}

func (v View) lastResult() tasks.Outcome {
	if len(v.Results) == 0 {
		return tasks.Outcome{}
	}
	return v.Results[len(v.Results)-1]
}

// nameOf is the name with which a control was last shown.
func (v View) nameOf(ref int) string {
	for _, message := range slices.Backward(v.Messages) {
		for _, shown := range message.Outcome.Controls {
			if shown.Ref == ref {
				return shown.Name
			}
		}
	}
	return ""
}

func (v View) timesShown(ref int) (times int) {
	for _, message := range v.Messages {
		if slices.ContainsFunc(message.Outcome.Controls, func(shown browser.Control) bool { return shown.Ref == ref }) {
			times++
		}
	}
	return times
}
