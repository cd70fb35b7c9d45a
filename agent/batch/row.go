package batch

import (
	"context"
	"errors"
	"fmt"
	"time"

	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/failure"
)

var (
	sentBefore = failure.Define("repeat", "row_sent_before",
		"The batch of {time} has sent these values, so they were not sent again.")
	unconfirmedBefore = failure.Define(tasks.CodeUnconfirmed, "row_unconfirmed_before",
		"The batch of {time} may have sent these values. Look at the site before you send them again.")
	partlySent = failure.Define(tasks.CodeUnconfirmed, "row_partly_sent",
		"A part of this row was sent, and its run cannot go on from there. Look at the site before you send it again.")
)

// errTaken says that the user has found a row on the site, and that no task is left to finish it.
var errTaken = errors.New("the site has the row")

// Rerun queues the failed rows, or with a choice those that wait for one.
func Rerun(numbers []int, choice tasks.Choice) workflow.RowMove {
	move := workflow.RowMove{From: []workflow.RowState{workflow.RowFailed}, To: workflow.Queued, Numbers: numbers, Choice: choice}
	if choice != "" {
		move.From = []workflow.RowState{workflow.RowUnconfirmed, workflow.RowSkipped}
	}
	return move
}

// claim returns the next row, or nil. A row that another batch has sent, or may have, comes back settled.
func (b *Runner) claim(batch workflow.Batch, busy []int) (*workflow.BatchRow, error) {
	b.claiming.Lock()
	defer b.claiming.Unlock()
	row, err := b.store.ClaimRow(b.ctx, batch, busy)
	if row == nil || err != nil || row.TaskID != "" || row.Choice != "" {
		return row, err
	}
	twins, err := b.store.Twins(b.ctx, batch, *row)
	if err != nil {
		return nil, err
	}
	for _, twin := range twins {
		if err := b.holdAgainst(batch, row, twin); err != nil {
			return nil, err
		}
	}
	if row.State == workflow.RowRunning {
		return row, nil
	}
	row.TaskID = row.LastTaskID
	return row, b.store.SaveRow(b.ctx, *row, "", nil)
}

// holdAgainst settles a row if its twin keeps it from being sent.
func (b *Runner) holdAgainst(batch workflow.Batch, row *workflow.BatchRow, twin workflow.BatchRow) error {
	// A twin that is itself held against another row says nothing more than that row does.
	inDoubt := twin.State == workflow.RowUnconfirmed && !unconfirmedBefore.Is(twin.Error)
	if !inDoubt && !twin.Sent && twin.State != workflow.RowRunning {
		return nil
	}
	other, err := b.store.Batch(b.ctx, batch.OwnerID, twin.BatchID)
	if err != nil {
		return err
	}
	began := other.CreatedAt.Format(time.RFC3339)
	recent := time.Since(other.CreatedAt) < workflow.RecentBatch
	skips := batch.Repeats == workflow.SkipRepeats || batch.Repeats == "" && recent
	switch {
	case inDoubt:
		fail(row, workflow.RowUnconfirmed, unconfirmedBefore.New("time", began))
	case skips && row.State == workflow.RowRunning:
		fail(row, workflow.RowSkipped, sentBefore.New("time", began))
	}
	return nil
}

// place is where a row runs. Without a conversation it begins one.
type place struct{ browserID, conversationID string }

// goesOn reports whether a row's next try continues its last one, and so needs that one's browser.
func goesOn(row workflow.BatchRow) bool { return row.Sent || row.Choice == tasks.Taken }

// runRow returns the row's task once it has ended.
func (b *Runner) runRow(ctx context.Context, batch workflow.Batch, row workflow.BatchRow, at place) (tasks.Task, error) {
	if row.TaskID != "" {
		return b.tasks.AwaitEnd(ctx, batch.OwnerID, row.TaskID)
	}
	task, err := b.taskFor(ctx, batch, row, at)
	if err != nil {
		return task, err
	}
	task.Progress.CloseAfter = true
	started, err := b.tasks.StartOnce(ctx, task)
	if err != nil && task.ConversationID != "" { // that conversation is deleted, in use, or has moved on
		task.ConversationID = ""
		started, err = b.tasks.StartOnce(ctx, task)
	}
	if err != nil {
		return tasks.Task{}, err
	}
	row.TaskID = started.ID
	row.BrowserID = started.BrowserID
	if err := b.store.SaveRow(ctx, row, started.ConversationID, nil); err != nil {
		return started, err
	}
	return b.tasks.AwaitEnd(ctx, started.OwnerID, started.ID)
}

// taskFor starts a row afresh, with the workflow's latest version, unless that would send again what the site has.
func (b *Runner) taskFor(ctx context.Context, batch workflow.Batch, row workflow.BatchRow, at place) (tasks.Task, error) {
	saved, err := b.store.Workflow(ctx, batch.OwnerID, batch.WorkflowID)
	if err != nil {
		return tasks.Task{}, err
	}
	task, err := replay.NewRowTask(saved, row.Params, batch)
	if err != nil {
		return task, err
	}
	task.BrowserID = at.browserID
	task.Mode = batch.Mode
	task.ConversationID = at.conversationID
	task.RunKey = fmt.Sprintf("%s.%d.%d", batch.ID, row.Number, row.Tries)
	if row.LastTaskID != "" {
		task.RunKey = tasks.SuccessorKey(row.LastTaskID)
	}
	if !goesOn(row) {
		return task, nil
	}
	return b.continuation(ctx, row, task)
}

// continuation goes on with the row's last task, with the values that the row has now.
func (b *Runner) continuation(ctx context.Context, row workflow.BatchRow, afresh tasks.Task) (tasks.Task, error) {
	last, err := b.store.Task(ctx, row.OwnerID, row.LastTaskID)
	if err != nil && !errors.Is(err, tasks.ErrNotFound) {
		return last, err
	}
	// Where the doubt is not the task's own, going on with it would send the row.
	if err == nil && (last.Unconfirmed != nil || row.Choice != tasks.Taken) {
		if next, err := b.tasks.Continuation(last, row.Choice); err == nil {
			next.Replay = new(*next.Replay)
			next.Replay.Params = afresh.Replay.Params
			return next, nil
		}
	}
	switch row.Choice {
	case tasks.Taken:
		return afresh, errTaken
	case tasks.SendAgain:
		return afresh, nil
	}
	return afresh, partlySent.New()
}
