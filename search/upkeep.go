package search

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

const (
	chunkSize    = 250
	sweepEvery   = time.Hour
	logEvery     = 5 * time.Second
	compactAfter = 3 * time.Second // deletions come in bursts
)

// gatheringWrites lets memories, which come one at a time, share their way to the disk.
var gatheringWrites = map[string]any{"scorchPersisterOptions": map[string]any{"PersisterNapTimeMSec": 500, "PersisterNapUnderNumFiles": 1000}}

// upkeep is the work that goes on in the background.
type upkeep struct {
	resync, compact chan struct{}
	stop            context.CancelFunc
	workers         sync.WaitGroup

	mu       sync.Mutex
	progress map[string]IndexProgress // by owner, while they have memories to index
	synced   chan struct{}            // open from a call of Resync until its work is done
}

func signal(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

// Open opens the index in a folder of its own, and brings it up to date in the background.
func (l *Library) Open(dir string) (err error) {
	if l.index, _, err = openIndex(dir, "", gatheringWrites); err != nil {
		return fmt.Errorf("open the memory index %s: %w", dir, err)
	}
	ctx, stop := context.WithCancel(context.Background())
	l.upkeep = upkeep{resync: make(chan struct{}, 1), compact: make(chan struct{}, 1), stop: stop}
	l.meaning = meaning{wanted: make(chan struct{}, 1), everybody: make(chan struct{}, 1), owners: map[string]*shelf{}}
	l.BackendsEdited()
	l.Resync()
	l.upkeep.workers.Go(func() { l.maintain(ctx) })
	l.upkeep.workers.Go(func() { l.embedAll(ctx) })
	return nil
}

// Close stops the background work, which goes on at the next start.
func (l *Library) Close() error {
	l.upkeep.stop()
	l.upkeep.workers.Wait()
	l.writing.Lock()
	defer l.writing.Unlock()
	return l.index.close("")
}

// Resync has the index catch up with the rows, and what has expired removed. Call it after changing rows in any other
// way, as removing a person does.
func (l *Library) Resync() {
	l.upkeep.mu.Lock()
	defer l.upkeep.mu.Unlock()
	if l.upkeep.synced == nil {
		l.upkeep.synced = make(chan struct{})
	}
	signal(l.upkeep.resync)
}

// awaitIndex gives a short rebuild the time to finish. During a long one, a search finds what is there already.
func (l *Library) awaitIndex(ctx context.Context, patience time.Duration) {
	l.upkeep.mu.Lock()
	synced := l.upkeep.synced
	l.upkeep.mu.Unlock()
	if synced != nil {
		select {
		case <-synced:
		case <-ctx.Done():
		case <-time.After(patience):
		}
	}
}

func (l *Library) maintain(ctx context.Context) {
	sweep := time.NewTicker(sweepEvery)
	defer sweep.Stop()
	var compaction <-chan time.Time
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case <-sweep.C:
			err = l.expire(ctx)
		case <-l.upkeep.compact:
			compaction = time.After(compactAfter)
		case <-compaction:
			err = l.index.compact(ctx)
		case <-l.upkeep.resync:
			if err = l.catchUp(ctx); err == nil {
				err = l.expire(ctx)
			}
			l.upkeep.settle()
			debug.FreeOSMemory() // an idle hub would hold on to the lists of ids for minutes
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("the upkeep of memory failed", "error", err)
		}
	}
}

func (u *upkeep) settle() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.progress = nil
	if len(u.resync) == 0 {
		close(u.synced)
		u.synced = nil
	}
}

func (u *upkeep) advance(ownerID string, done, total int) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.progress == nil {
		u.progress = map[string]IndexProgress{}
	}
	u.progress[ownerID] = IndexProgress{done, total}
}

// catchUp makes the index hold just the rows' versions, whatever came between them: a crash, a restored backup or a
// lost folder.
func (l *Library) catchUp(ctx context.Context) error {
	missing, err := l.dropStale(ctx)
	total := 0
	for ownerID, ids := range missing {
		l.upkeep.advance(ownerID, 0, len(ids))
		total += len(ids)
	}
	if err != nil || total == 0 {
		return err
	}
	slog.Info("indexing memories", "total", total)
	done, logged := 0, time.Now()
	for ownerID, ids := range missing {
		ownDone := 0
		for chunk := range slices.Chunk(ids, chunkSize) {
			if err := l.indexRows(ctx, ownerID, chunk); err != nil {
				return err
			}
			ownDone += len(chunk)
			done += len(chunk)
			l.upkeep.advance(ownerID, ownDone, len(ids))
			if time.Since(logged) > logEvery || done == total {
				logged = time.Now()
				slog.Info("indexing memories", "done", done, "total", total)
			}
		}
	}
	return nil
}

// dropStale returns the ids of the memories that the index lacks, by owner.
func (l *Library) dropStale(ctx context.Context) (map[string][]string, error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	stale, err := l.index.documentIDs()
	if err != nil {
		return nil, err
	}
	versions, err := l.Store.MemoryVersions(ctx)
	if err != nil {
		return nil, err
	}
	missing := map[string][]string{}
	for _, version := range versions {
		id := documentID(version.ID, version.Revision)
		if !stale[id] {
			missing[version.OwnerID] = append(missing[version.OwnerID], version.ID)
		}
		delete(stale, id)
	}
	if len(stale) == 0 {
		return missing, nil
	}
	signal(l.upkeep.compact)
	return missing, l.index.change(nil, slices.Collect(maps.Keys(stale)))
}

func (l *Library) indexRows(ctx context.Context, ownerID string, ids []string) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	memories, err := l.Store.Memories(ctx, ownerID, Selection{IDs: ids})
	if err != nil {
		return err
	}
	if err := l.index.change(documentsOf(memories), nil); err != nil {
		return err
	}
	return ctx.Err()
}
