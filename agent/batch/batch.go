// Package batch runs a workflow once for each row of a table.
package batch

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"errand/agent"
	"errand/agent/browser"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/failure"
	"errand/internal/wake"
)

const outagePause = 5 * time.Second

// Store keeps batches.
type Store interface {
	Batch(ctx context.Context, ownerID, id string) (workflow.Batch, error)
	Workflow(ctx context.Context, ownerID, id string) (workflow.Workflow, error)
	Outage(err error) *failure.Failure
	// ActiveBatches lists everybody's batches that have a row queued or running.
	ActiveBatches(ctx context.Context) ([]workflow.Batch, error)
	// ClaimRow returns the running row, or else makes the first queued one so. It returns nil if there is neither.
	ClaimRow(ctx context.Context, batch workflow.Batch) (*workflow.BatchRow, error)
	// SaveRow also notes the conversation of the row's task. With a reason it pauses the batch.
	SaveRow(ctx context.Context, row workflow.BatchRow, conversationID string, pause *failure.Failure) error
	// Twins lists the rows of the workflow's other batches that have the values of a row.
	Twins(ctx context.Context, batch workflow.Batch, row workflow.BatchRow) ([]workflow.BatchRow, error)
	Task(ctx context.Context, ownerID, id string) (tasks.Task, error)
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

	claiming sync.Mutex // held from claiming a row until it is known to be no other batch's twin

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
		b.workThroughOutages(batch)
		for b.wasWoken(batch) {
			b.workThroughOutages(batch)
		}
	})
}

// wasWoken reports whether rows were queued meanwhile. If not, the batch is no longer being worked on.
func (b *Runner) wasWoken(batch workflow.Batch) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.again[batch.ID] {
		delete(b.again, batch.ID)
		return false
	}
	b.again[batch.ID] = false
	return true
}

func (b *Runner) workThroughOutages(batch workflow.Batch) {
	err := b.work(batch)
	for b.store.Outage(err) != nil && wake.Sleep(b.ctx, outagePause, nil) == nil {
		err = b.work(batch)
	}
	if err != nil && b.ctx.Err() == nil && !errors.Is(err, tasks.ErrNotFound) {
		slog.Error("a batch halted; it goes on when resumed, or at the next start", "batch", batch.ID, "error", err)
	}
}

// work runs rows until none is queued. A shutdown is no failure: the row goes on at the next start.
func (b *Runner) work(batch workflow.Batch) error {
	failures := 0
	for b.ctx.Err() == nil {
		row, err := b.claim(batch)
		if row == nil || err != nil {
			return err
		}
		if row.State != workflow.RowRunning {
			b.tellIfOver(batch)
			continue
		}
		task, err := b.runRow(batch, *row)
		if b.ctx.Err() != nil || b.store.Outage(err) != nil {
			return err
		}
		if err != nil {
			task = unstarted(*row, err)
		}
		settle(row, task)
		failures++
		if row.State == workflow.RowDone {
			failures = 0
		}
		if err := b.store.SaveRow(b.ctx, *row, "", pauseAfter(*row, task, failures)); err != nil {
			return err
		}
		if task.Status != tasks.Stopped {
			b.tellIfOver(batch)
		}
	}
	return nil
}
