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
	// ClaimRow returns a running row that is not one of busy, or else makes the first queued one so, or returns nil.
	ClaimRow(ctx context.Context, batch workflow.Batch, busy []int) (*workflow.BatchRow, error)
	// SaveRow also notes the conversation of the row's task. With a reason it pauses the batch.
	SaveRow(ctx context.Context, row workflow.BatchRow, conversationID string, pause *failure.Failure) error
	// Twins lists the rows of the workflow's other batches that have the values of a row.
	Twins(ctx context.Context, batch workflow.Batch, row workflow.BatchRow) ([]workflow.BatchRow, error)
	Task(ctx context.Context, ownerID, id string) (tasks.Task, error)
}

// Runner runs the queued rows of batches. A row's task is started under a key made of the row and its try, so a
// restart finds that task rather than starting another.
type Runner struct {
	store    Store
	tasks    *agent.Runner
	browsers Browsers
	news     replay.Teller

	ctx     context.Context
	suspend context.CancelCauseFunc
	working sync.WaitGroup

	claiming sync.Mutex // held from claiming a row until it is known to be no other batch's twin

	mu    sync.Mutex
	woken map[string]chan struct{} // of each batch being worked on; full if rows were queued meanwhile
}

// NewRunner returns a Runner that runs nothing until Resume or Wake.
func NewRunner(store Store, runner *agent.Runner, browsers Browsers, news replay.Teller) *Runner {
	ctx, suspend := context.WithCancelCause(context.Background())
	return &Runner{
		store: store, tasks: runner, browsers: browsers, news: news,
		ctx: ctx, suspend: suspend, woken: map[string]chan struct{}{},
	}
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
	if b.ctx.Err() != nil {
		return
	}
	if woken, working := b.woken[batch.ID]; working {
		select {
		case woken <- struct{}{}:
		default:
		}
		return
	}
	woken := make(chan struct{}, 1)
	b.woken[batch.ID] = woken
	b.working.Go(func() {
		b.workThroughOutages(batch, woken)
		for b.wasWoken(batch) {
			b.workThroughOutages(batch, woken)
		}
	})
}

// wasWoken reports whether rows were queued meanwhile. If not, the batch is no longer being worked on.
func (b *Runner) wasWoken(batch workflow.Batch) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	select {
	case <-b.woken[batch.ID]:
		return true
	default:
		delete(b.woken, batch.ID)
		return false
	}
}

func (b *Runner) workThroughOutages(batch workflow.Batch, woken <-chan struct{}) {
	err := b.work(batch, woken)
	for b.store.Outage(err) != nil && wake.Sleep(b.ctx, outagePause, nil) == nil {
		err = b.work(batch, woken)
	}
	if err != nil && b.ctx.Err() == nil && !errors.Is(err, tasks.ErrNotFound) {
		slog.Error("a batch halted; it goes on when resumed, or at the next start", "batch", batch.ID, "error", err)
	}
}
