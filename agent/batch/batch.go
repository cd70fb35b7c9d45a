// Package batch runs a workflow once for each row of a table.
package batch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"errand/agent"
	"errand/agent/browser"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/wake"
	"errand/internal/words"
)

const (
	failuresInARow = 3
	outagePause    = 5 * time.Second
	resultRunes    = 2000
)

// Store keeps batches.
type Store interface {
	Batch(ctx context.Context, ownerID, id string) (workflow.Batch, error)
	Workflow(ctx context.Context, ownerID, id string) (workflow.Workflow, error)
	Outage(err error) string
	// ActiveBatches lists everybody's batches that have a row queued or running.
	ActiveBatches(ctx context.Context) ([]workflow.Batch, error)
	// ClaimRow returns the running row, or else makes the first queued one so. It returns nil if there is neither.
	ClaimRow(ctx context.Context, batch workflow.Batch) (*workflow.BatchRow, error)
	// SaveRow also notes the conversation of the row's task. With a reason it pauses the batch.
	SaveRow(ctx context.Context, row workflow.BatchRow, conversationID, pauseReason string) error
}

// Runner runs the queued rows of batches. A row's task is started under a key made of the row and its try, so a
// restart finds that task rather than starting another.
type Runner struct {
	store Store
	tasks *agent.Runner
	news  replay.Teller

	ctx     context.Context
	suspend context.CancelCauseFunc
	working sync.WaitGroup

	mu    sync.Mutex
	again map[string]bool // of each batch being worked on, whether rows were queued meanwhile
}

// NewRunner returns a Runner that runs nothing until Resume or Wake.
func NewRunner(store Store, runner *agent.Runner, news replay.Teller) *Runner {
	ctx, suspend := context.WithCancelCause(context.Background())
	return &Runner{store: store, tasks: runner, news: news, ctx: ctx, suspend: suspend, again: map[string]bool{}}
}

// Resume goes on with every batch that was under way.
func (b *Runner) Resume(ctx context.Context) error {
	active, err := b.store.ActiveBatches(ctx)
	for _, batch := range active {
		b.Wake(batch)
	}
	return err
}

// Close leaves every batch where it is.
func (b *Runner) Close() {
	b.mu.Lock()
	b.suspend(browser.ErrSuspended)
	b.mu.Unlock()
	b.working.Wait()
}

// Wake has a batch's queued rows run.
func (b *Runner) Wake(batch workflow.Batch) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, working := b.again[batch.ID]; working || b.ctx.Err() != nil {
		b.again[batch.ID] = true
		return
	}
	b.again[batch.ID] = false
	b.working.Go(func() {
		for again := true; again; {
			err := b.work(batch)
			for b.store.Outage(err) != "" && wake.Sleep(b.ctx, outagePause, nil) == nil {
				err = b.work(batch)
			}
			if err != nil && b.ctx.Err() == nil && !errors.Is(err, tasks.ErrNotFound) {
				slog.Error("a batch halted; it goes on when resumed, or at the next start", "batch", batch.ID, "error", err)
			}
			b.mu.Lock()
			if again, b.again[batch.ID] = b.again[batch.ID], false; !again {
				delete(b.again, batch.ID)
			}
			b.mu.Unlock()
		}
	})
}

// everyRowWould are the failures that say nothing of their row.
var everyRowWould = []string{
	workflow.CodeLoggedOut, workflow.CodeNoSecret, tasks.CodeBlocked, tasks.CodeBrowserOffline, tasks.CodeBrowserRevoked, tasks.CodeNoAnswer, tasks.CodeInternal,
}

func (b *Runner) work(batch workflow.Batch) error {
	for failures := 0; b.ctx.Err() == nil; {
		row, err := b.store.ClaimRow(b.ctx, batch)
		if row == nil || err != nil {
			return err
		}
		task, err := b.runRow(batch, *row)
		if b.ctx.Err() != nil {
			break
		}
		if b.store.Outage(err) != "" {
			return err
		}
		row.Tries, row.TaskID, row.State = row.Tries+1, task.ID, workflow.RowFailed
		reason := ""
		switch failures++; {
		case err != nil:
			row.Result, reason = err.Error(), err.Error()
		case task.Status == tasks.Done:
			row.State, row.Result, failures = workflow.RowDone, words.Shorten(task.Answer, resultRunes), 0
		case task.Status == tasks.Stopped:
			row.Result, reason = "It was stopped.", fmt.Sprintf("Row %d was stopped.", row.Number)
		case slices.Contains(everyRowWould, task.Error.Code):
			row.Result, reason = task.Error.Message, task.Error.Message
		default:
			if row.Result = task.Error.Message; failures >= failuresInARow {
				reason = fmt.Sprintf("%d rows failed one after the other.", failures)
			}
		}
		if err := b.store.SaveRow(b.ctx, *row, task.ConversationID, reason); err != nil {
			return err
		}
		if task.Status != tasks.Stopped {
			b.tellIfOver(batch)
		}
	}
	return nil //nolint:nilerr // a shutdown is no failure: the row goes on at the next start
}

// tellIfOver tells of a batch that has run its last row, or has paused by itself.
func (b *Runner) tellIfOver(batch workflow.Batch) {
	batch, err := b.store.Batch(b.ctx, batch.OwnerID, batch.ID)
	counts := batch.Counts
	if err != nil || counts[workflow.Queued] > 0 || counts[workflow.Held] > 0 && batch.Reason == "" {
		return
	}
	news := replay.News{OwnerID: batch.OwnerID, BrowserID: batch.BrowserID, WorkflowID: batch.WorkflowID, Event: replay.BatchDone}
	news.Message = fmt.Sprintf("Rows done: %d. Failed: %d.", counts[workflow.RowDone], counts[workflow.RowFailed])
	if held := counts[workflow.Held]; held > 0 {
		news.Event, news.Message = replay.BatchPaused, fmt.Sprintf("%s Held: %d. %s", news.Message, held, batch.Reason)
	}
	b.news.Tell(b.ctx, news)
}

// runRow takes the workflow's latest version, so a step that one row mended is free for the rest.
func (b *Runner) runRow(batch workflow.Batch, row workflow.BatchRow) (tasks.Task, error) {
	ctx, runner := b.ctx, b.tasks
	if row.TaskID != "" {
		return runner.AwaitEnd(ctx, batch.OwnerID, row.TaskID)
	}
	batch, err := b.store.Batch(ctx, batch.OwnerID, batch.ID)
	if err != nil {
		return tasks.Task{}, err
	}
	saved, err := b.store.Workflow(ctx, batch.OwnerID, batch.WorkflowID)
	if err != nil {
		return tasks.Task{}, err
	}
	task, err := replay.NewTask(saved, row.Params, batch.Approved)
	if err != nil {
		return task, err
	}
	task.RunKey = fmt.Sprintf("%s.%d.%d", batch.ID, row.Number, row.Tries)
	task.BrowserID, task.Mode, task.ConversationID, task.Progress.CloseAfter = batch.BrowserID, batch.Mode, batch.ConversationID, true
	started, err := runner.StartOnce(ctx, task)
	if err != nil && task.ConversationID != "" { // the user has deleted that conversation, or is using it
		task.ConversationID = ""
		started, err = runner.StartOnce(ctx, task)
	}
	if err != nil {
		return tasks.Task{}, err
	}
	row.TaskID = started.ID
	if err := b.store.SaveRow(ctx, row, started.ConversationID, ""); err != nil {
		return started, err
	}
	return runner.AwaitEnd(ctx, started.OwnerID, started.ID)
}
