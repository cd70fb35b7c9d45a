package agent

import "slices"

// Retry is a task that starts a goal afresh in its conversation. first is the task that was given the goal; the model
// is not shown what came of it, or it would only say the same again.
func Retry(first Task) Task {
	return Task{
		OwnerID: first.OwnerID, ConversationID: first.ConversationID, BrowserID: first.BrowserID, BackendID: first.BackendID,
		Goal: first.Goal, Mode: first.Mode, StartURL: first.StartURL, ToolMode: first.ToolMode, StepLimit: first.StepLimit,
		WithoutMemory: first.WithoutMemory, Selection: first.Selection,
		Progress: Progress{
			Language: first.Progress.Language, WithoutWorkflow: first.Progress.WithoutWorkflow,
			Retried: append(slices.Clone(first.Progress.Retried), first.ThreadID),
		},
	}
}
