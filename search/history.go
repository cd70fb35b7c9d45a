package search

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/blevesearch/bleve/v2/document"
)

const (
	historyUpdateEvery = 10 * time.Second
	closePatience      = 5 * time.Second
	unfinishedMark     = "unfinished"
)

// fewSegments has Bleve merge its files early, since a search costs about the same in each of them, whatever its size.
var fewSegments = map[string]any{"scorchMergePlanOptions": map[string]any{"MaxSegmentsPerTier": 1}}

// Talk is what was said in a conversation.
type Talk struct {
	ID, OwnerID string
	LastTaskID  string // orders conversations by time
	Title       string
	Texts       []string
}

// HistoryStore keeps the conversations.
type HistoryStore interface {
	// HistoryMark differs whenever the rows do.
	HistoryMark(ctx context.Context) (string, error)
	// ConversationIDs lists everybody's conversations below an id, the highest first. "" is above all.
	ConversationIDs(ctx context.Context, below string, limit int) ([]string, error)
	// TakeChangedConversations returns those that were written or removed since the last call.
	TakeChangedConversations() []string
	// Talks leaves out those that do not exist.
	Talks(ctx context.Context, ids []string) ([]Talk, error)
	// LastUsed returns the ids of the owner's conversations among some, the last used first, whose last task is below one.
	LastUsed(ctx context.Context, ownerID string, among []string, before string, limit int) ([]string, error)
}

// History finds conversations by their words. Its Bleve index is a cache of the rows. It is safe for concurrent use.
type History struct {
	store  HistoryStore
	index  *index
	built  chan struct{} // closed once the index has had every conversation
	stop   context.CancelFunc
	worker sync.WaitGroup

	writing sync.Mutex // held from reading rows until the index has them
	pending []string   // the conversations that it still lacks the changes of
	removed bool       // its files may still hold the words of some that are gone
}

// OpenHistory opens the index in a folder of its own. Unless it was closed on the same rows, it is rebuilt in the background.
func OpenHistory(ctx context.Context, store HistoryStore, dir string) (*History, error) {
	mark, err := store.HistoryMark(ctx)
	if err != nil {
		return nil, err
	}
	x, kept, err := openIndex(dir, mark, fewSegments)
	if err != nil {
		return nil, fmt.Errorf("open the history index %s: %w", dir, err)
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	h := &History{store: store, index: x, built: make(chan struct{}), stop: stop, removed: kept}
	if kept {
		close(h.built)
	}
	h.worker.Go(func() { h.maintain(ctx) })
	return h, nil
}

// Close must come after the last write to the rows, or the next start rebuilds the index.
func (h *History) Close() error {
	h.stop()
	h.worker.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), closePatience)
	defer cancel()
	mark, err := h.store.HistoryMark(ctx)
	if h.Rebuilding() || errors.Join(err, h.update(ctx), h.index.persist(ctx)) != nil {
		mark = unfinishedMark
	}
	return h.index.close(mark)
}

// Rebuilding reports whether a search may miss older conversations for now.
func (h *History) Rebuilding() bool {
	select {
	case <-h.built:
		return false
	default:
		return true
	}
}

func (h *History) maintain(ctx context.Context) {
	update, sweep := time.NewTicker(historyUpdateEvery), time.NewTicker(sweepEvery)
	defer update.Stop()
	defer sweep.Stop()
	err := h.rebuild(ctx)
	for ctx.Err() == nil {
		if err != nil {
			slog.Error("the upkeep of the history index failed, and is tried again", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-update.C:
			err = errors.Join(h.rebuild(ctx), h.update(ctx))
		case <-sweep.C:
			err = h.compact(ctx)
		}
	}
}

// rebuild starts with the newest conversations, which are the likeliest to be looked for.
func (h *History) rebuild(ctx context.Context) error {
	for below := ""; h.Rebuilding() && ctx.Err() == nil; {
		ids, err := h.store.ConversationIDs(ctx, below, chunkSize)
		if err != nil {
			return err
		}
		if len(ids) == 0 {
			close(h.built)
			break
		}
		h.writing.Lock()
		err = h.indexRows(ctx, ids)
		h.writing.Unlock()
		if err != nil {
			return err
		}
		below = ids[len(ids)-1]
	}
	return ctx.Err()
}

// update gives the index every change that has been committed.
func (h *History) update(ctx context.Context) error {
	h.writing.Lock()
	defer h.writing.Unlock()
	h.pending = append(h.pending, h.store.TakeChangedConversations()...)
	for ids := range slices.Chunk(h.pending, chunkSize) {
		if err := h.indexRows(ctx, ids); err != nil {
			return err
		}
	}
	h.pending = nil
	return nil
}

func (h *History) indexRows(ctx context.Context, ids []string) error {
	talks, err := h.store.Talks(ctx, ids)
	if err != nil {
		return err
	}
	h.removed = h.removed || len(talks) < len(ids)
	documents := make([]*document.Document, len(talks))
	for i, talk := range talks {
		documents[i] = talk.document()
	}
	return h.index.change(documents, ids)
}

func (h *History) compact(ctx context.Context) error {
	h.writing.Lock()
	removed := h.removed
	h.removed = false
	h.writing.Unlock()
	if !removed {
		return nil
	}
	return h.index.compact(ctx)
}
