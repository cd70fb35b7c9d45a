package search

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"
)

const (
	embedBatch    = 16
	embedRunes    = 1000 // about what the smallest models read
	embedPatience = 2 * time.Minute
	queryPatience = 3 * time.Second
)

func embeddable(text string) string { return fmt.Sprintf("%.*s", embedRunes, strings.TrimSpace(text)) }

// embedAll gives memories their vectors, a batch for each person in turn, for as long as the library is open.
func (l *Library) embedAll(ctx context.Context) {
	retry := time.NewTicker(outagePause)
	defer retry.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-retry.C:
		case <-l.meaning.wanted:
		case <-l.meaning.everybody:
			owners, err := l.Store.MemoryOwners(ctx)
			if err != nil {
				slog.Error("the people with memories could not be listed", "error", err)
			}
			for _, ownerID := range owners {
				l.meaning.changed(ownerID, nil)
			}
		}
		for _, ownerID := range l.meaning.takeDue() {
			more, err := l.embedSome(ctx, ownerID)
			if err != nil && ctx.Err() == nil {
				slog.Error("memories could not be given their vectors", "error", err)
			}
			l.meaning.with(ownerID, func(s *shelf) { s.due = s.due || more })
		}
	}
}

// takeDue also lets go of the vectors that nobody has searched for a while.
func (m *meaning) takeDue() (owners []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for ownerID, s := range m.owners {
		if s.due {
			s.due = false
			owners = append(owners, ownerID)
		}
		if time.Since(s.usedAt) > shelfLife {
			s.vectors = nil
		}
	}
	return owners
}

// BackendsEdited has everybody's memories embedded by the backend that they now have.
func (l *Library) BackendsEdited() { signal(l.meaning.everybody) }

func (l *Library) embedSome(ctx context.Context, ownerID string) (more bool, err error) {
	embedder, err := l.Embedders(ctx, ownerID)
	if embedder == nil || err != nil {
		return false, err
	}
	if l.meaning.fault(ownerID, embedder) != nil {
		return true, nil //nolint:nilerr // the status tells of that failure
	}
	memories, err := l.Store.Unembedded(ctx, ownerID, embedder.Model, embedBatch)
	if len(memories) == 0 || err != nil {
		return false, err
	}
	texts := make([]string, len(memories))
	for i, memory := range memories {
		texts[i] = embeddable(memory.Title + "\n" + memory.Text)
	}
	vectors, fault := embedEach(ctx, embedder, texts)
	if fault != nil {
		l.meaning.failed(ownerID, embedder, fault)
	} else if err = l.saveVectors(ctx, ownerID, embedder.Model, memories, vectors); err == nil {
		signal(l.meaning.wanted)
	}
	return true, err
}

// embedEach keeps one text that the model refuses from holding up the rest. A text that fails alone, and again when cut
// to a quarter, gets no vector, provided that the backend does embed something else.
func embedEach(ctx context.Context, embedder *Embedder, texts []string) ([][]float32, error) {
	ctx, cancel := context.WithTimeout(ctx, embedPatience)
	defer cancel()
	vectors, fault := embedder.Embed(ctx, texts)
	if fault == nil {
		return vectors, nil
	}
	works := func() bool {
		_, err := embedder.Embed(ctx, []string{"hello"})
		return err == nil
	}
	if !works() {
		return nil, fault
	}
	vectors = make([][]float32, len(texts))
	for i, text := range texts {
		one, err := embedder.Embed(ctx, []string{text})
		if err != nil {
			one, err = embedder.Embed(ctx, []string{fmt.Sprintf("%.*s", embedRunes/4, text)})
		}
		if err == nil {
			vectors[i] = one[0]
		} else if !works() {
			return nil, err
		}
	}
	return vectors, nil
}

// saveVectors leaves out the memories that changed while the backend was at work.
func (l *Library) saveVectors(ctx context.Context, ownerID, model string, embedded []Memory, vectors [][]float32) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	ids := make([]string, len(embedded))
	for i, memory := range embedded {
		ids[i] = memory.ID
	}
	current, err := l.Store.Memories(ctx, ownerID, Selection{IDs: ids})
	if err != nil {
		return err
	}
	var saved []Vector
	for _, memory := range current {
		if i := slices.Index(ids, memory.ID); embedded[i].Revision == memory.Revision {
			saved = append(saved, Vector{memory.ID, memory.Type, memory.Sites, quantised(vectors[i])})
		}
	}
	if err := l.Store.SaveVectors(ctx, ownerID, model, saved); err != nil {
		return err
	}
	l.meaning.with(ownerID, func(s *shelf) {
		if s.vectors != nil && s.model == model {
			s.add(saved)
		}
	})
	return nil
}

// similar returns nothing where there is no embeddings backend, or it does not answer.
func (l *Library) similar(ctx context.Context, ownerID string, query Query) ([]scored, error) {
	embedder, err := l.Embedders(ctx, ownerID)
	if embedder == nil || err != nil || l.meaning.fault(ownerID, embedder) != nil {
		return nil, err
	}
	text, err := l.WithoutSecrets(ctx, ownerID, query.Text)
	if err != nil {
		return nil, err
	}
	asking, cancel := context.WithTimeoutCause(ctx, queryPatience, tooSlow.New("duration", queryPatience))
	defer cancel()
	vectors, fault := embedder.Embed(asking, []string{embeddable(text)})
	if fault != nil {
		if ctx.Err() == nil {
			l.meaning.failed(ownerID, embedder, fault)
		}
		return nil, ctx.Err()
	}
	err = l.shelve(ctx, ownerID, embedder.Model)
	return l.meaning.similarities(ownerID, vectors[0], query.Filter), err
}
