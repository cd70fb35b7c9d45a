package batch

import (
	"cmp"
	"errors"
	"slices"

	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/failure"
	"errand/internal/words"
)

const (
	failuresInARow = 3
	resultRunes    = 2000
)

var (
	notStarted     = failure.Define(tasks.CodeInternal, "row_not_started", "It could not start: {detail}")
	stopped        = failure.Define("stopped", "row_stopped", "It was stopped.")
	stoppedInDoubt = failure.Define(tasks.CodeUnconfirmed, "row_stopped_in_doubt",
		"It was stopped after it was sent, and the site had not confirmed it.")
	pausedByStop     = failure.Define("stopped", "batch_stopped", "Row {number} was stopped.")
	pausedByFailures = failure.Define("failures", "batch_failures", "{count} rows failed one after the other.")

	tally       = failure.Define("news", "batch_tally", "Rows done: {done}. Failed: {failed}.")
	withDoubts  = failure.Define("news", "batch_tally_unconfirmed", "{cause} Sent and not confirmed: {count}.")
	withSkipped = failure.Define("news", "batch_tally_skipped", "{cause} Sent by another batch: {count}.")
	withHeld    = failure.Define("news", "batch_tally_held", "Rows done: {done}. Failed: {failed}. Held: {held}. {cause}")
)

// everyRowWould are the failures that say nothing of their row.
var everyRowWould = []string{
	workflow.CodeLoggedOut, workflow.CodeNoSecret, workflow.CodeOtherAccount,
	tasks.CodeBlocked, tasks.CodeBrowserOffline, tasks.CodeBrowserRevoked, tasks.CodeNoAnswer, tasks.CodeInternal,
}

func lostItsBrowser(task tasks.Task) bool {
	return task.Error != nil && (task.Error.Code == tasks.CodeBrowserOffline || task.Error.Code == tasks.CodeBrowserRevoked)
}

// unstarted stands for the task of a try that got none.
func unstarted(row workflow.BatchRow, why error) tasks.Task {
	task := tasks.Task{ID: cmp.Or(row.TaskID, row.LastTaskID), Status: tasks.Failed, Sent: row.Sent}
	reason, known := errors.AsType[*failure.Failure](why)
	switch {
	case errors.Is(why, errTaken):
		task.Status = tasks.Done
		task.Sent = true
	case known:
		task.Error = reason
	default:
		task.Error = notStarted.New("detail", why)
	}
	// The doubt that the user's choice was to settle stays, and so does one about a task that is lost.
	if task.Status == tasks.Failed && (partlySent.Is(reason) || row.Choice != "" || row.TaskID != "") {
		task.Unconfirmed = &tasks.Unconfirmed{}
	}
	return task
}

// settle writes how a row's task has ended into the row.
func settle(row *workflow.BatchRow, task tasks.Task) {
	row.Tries++
	row.TaskID = task.ID
	row.BrowserID = cmp.Or(task.BrowserID, row.BrowserID)
	row.Sent = task.Sent
	row.Choice = ""
	switch {
	case task.Status == tasks.Done:
		row.State = workflow.RowDone
		row.Result = words.Shorten(task.Answer, resultRunes)
		row.Phrases = task.Phrases.In(row.Result)
	case task.Unconfirmed != nil:
		fail(row, workflow.RowUnconfirmed, cmp.Or(task.Error, stoppedInDoubt.New()))
	default:
		fail(row, workflow.RowFailed, cmp.Or(task.Error, stopped.New()))
	}
}

func fail(row *workflow.BatchRow, state workflow.RowState, reason *failure.Failure) {
	row.State = state
	row.Error = reason
	row.Result = reason.Message
}

// pauseAfter returns why the batch must pause after a row, or nil.
func pauseAfter(row workflow.BatchRow, task tasks.Task, failures int) *failure.Failure {
	switch {
	case task.Status == tasks.Done:
		return nil
	case task.Status == tasks.Stopped:
		return pausedByStop.New("number", row.Number)
	case slices.Contains(everyRowWould, task.Error.Code):
		return task.Error
	case failures >= failuresInARow:
		return pausedByFailures.New("count", failures)
	}
	return nil
}

// tellIfOver tells of a batch that has run its last row, or has paused by itself.
func (b *Runner) tellIfOver(batch workflow.Batch) {
	batch, err := b.store.Batch(b.ctx, batch.OwnerID, batch.ID)
	counts := batch.Counts
	if err != nil || counts[workflow.Queued] > 0 || counts[workflow.Held] > 0 && batch.PausedFor == nil {
		return
	}
	event := replay.BatchDone
	done, failed := counts[workflow.RowDone], counts[workflow.RowFailed]
	summary := tally.New("done", done, "failed", failed)
	if held := counts[workflow.Held]; held > 0 {
		event = replay.BatchPaused
		summary = withHeld.New("done", done, "failed", failed, "held", held, "cause", batch.PausedFor)
	}
	if count := counts[workflow.RowUnconfirmed]; count > 0 {
		summary = withDoubts.New("cause", summary, "count", count)
	}
	if count := counts[workflow.RowSkipped]; count > 0 {
		summary = withSkipped.New("cause", summary, "count", count)
	}
	b.news.Tell(b.ctx, replay.News{
		OwnerID: batch.OwnerID, BrowserID: batch.BrowserID, WorkflowID: batch.WorkflowID,
		Event: event, Message: summary.Message, Failure: summary,
	})
}
