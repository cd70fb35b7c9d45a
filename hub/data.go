package hub

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"errand/config"
	"errand/hub/store"
	"errand/internal/wake"
)

const pruneEvery = time.Hour

func (h *Hub) openData(ctx context.Context, settings config.Config) (*store.Store, error) {
	at := store.Location{Dir: settings.DataDir, URL: settings.Database}
	unlock, err := at.Lock()
	if err != nil {
		return nil, err
	}
	h.closers = append(h.closers, unlock)
	rows, err := at.Open(ctx)
	if err != nil {
		return nil, err
	}
	h.closers = append(h.closers, rows.Close)
	_, unreadable, err := rows.SealedValues(ctx)
	if unreadable > 0 {
		slog.Warn("the data folder's key does not open some model keys, secrets or webhooks; put the right key back, or enter them again", "values", unreadable)
	}
	return rows, err
}

// startPruning prunes now, and then every hour.
func (h *Hub) startPruning(rows *store.Store, keep config.Retention) {
	if keep == (config.Retention{}) {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	var pruning sync.WaitGroup
	pruning.Go(func() {
		for ctx.Err() == nil {
			prune(ctx, rows, keep)
			_ = wake.Sleep(ctx, pruneEvery, nil)
		}
	})
	h.onClose(func() {
		stop()
		pruning.Wait()
	})
}

func prune(ctx context.Context, rows *store.Store, keep config.Retention) {
	ago := func(days int) time.Time {
		if days == 0 {
			return time.Time{}
		}
		return time.Now().UTC().AddDate(0, 0, -days)
	}
	pruned, err := rows.Prune(ctx, store.Cutoffs{Tasks: ago(keep.KeepTaskDays), Logs: ago(keep.KeepLogDays), Screenshots: ago(keep.KeepScreenshotDays)})
	switch {
	case ctx.Err() != nil:
	case err != nil:
		slog.Error("pruning failed, and is tried again in an hour", "error", err)
	case pruned != store.Pruned{}:
		slog.Info("pruned old history", "conversations", pruned.Conversations, "logs", pruned.Logs,
			"direct_calls", pruned.DirectCalls, "runs", pruned.Runs, "files", pruned.Files)
	}
}
