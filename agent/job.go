// Package agent keeps a task's life: it starts, stops, resumes and ends tasks, and lets them wait. The work itself is
// done by the Job of the task's kind. All that a task needs is in its rows, so it goes on from them after a restart.
package agent

import (
	"context"

	"errand/agent/tasks"
	"errand/internal/failure"
)

// Job does the work of one kind of task. It alone reads and writes the task's JobState.
type Job interface {
	// Run works from wherever the task's rows end, so it is called again after a restart or an outage of the database.
	// A *failure.Failure is shown to the user as it is, and ErrStopped ends the task as stopped.
	// It keeps the task's Sent and Unconfirmed true to what it knows, however it returns.
	Run(ctx context.Context, env *Env) (Result, error)
	// Continue gives next what it needs to go on where ended left off. Its error says why that cannot be.
	Continue(ended tasks.Task, choice tasks.Choice, next *tasks.Task) error
	// TakesRemarks reports whether Run reads the user's remarks.
	TakesRemarks() bool
}

// Result is what a job that has succeeded leaves. Beside an error, only its Answer and Phrases count.
type Result struct {
	Answer   string
	Phrases  failure.Phrases       // the hub's own sentences that the answer may hold
	KeepTabs bool                  // the tabs that it opened are for the user to see, so they are not closed
	After    func(context.Context) // runs once the task's end is stored; may be nil
}

var restoredSince = failure.Define(tasks.CodeRestored, "go_on_restored", "the hub was restored from a backup, and the task may have done more since; "+
	"look at the site, and choose to send it again if it has not")

// Continuation makes a task that goes on where an ended one left off, in its tab and with its history.
func (r *Runner) Continuation(ended tasks.Task, choice tasks.Choice) (tasks.Task, error) {
	if ended.Unconfirmed != nil && ended.Unconfirmed.Restored && choice != tasks.SendAgain {
		return tasks.Task{}, restoredSince.New()
	}
	next := tasks.Task{
		Kind: ended.Kind, OwnerID: ended.OwnerID, ConversationID: ended.ConversationID,
		BrowserID: ended.BrowserID, BackendID: ended.BackendID,
		Goal: ended.Goal, Mode: ended.Mode, StepLimit: ended.StepLimit, WithoutMemory: ended.WithoutMemory,
		RunKey: tasks.SuccessorKey(ended.ID), ContinuesID: ended.ID, ThreadID: ended.ThreadID, Sent: ended.Sent || choice == tasks.Taken,
		Progress: tasks.Progress{KeepDownloads: ended.Progress.KeepDownloads, OnDefault: ended.Progress.OnDefault},
	}
	if choice == "" {
		next.Unconfirmed = ended.Unconfirmed // until the job knows better
	}
	err := r.jobs[ended.Kind].Continue(ended, choice, &next)
	return next, err
}
