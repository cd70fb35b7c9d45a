package search

import (
	"context"

	"errand/internal/failure"
)

// IndexProgress is how far the index has come in catching up with the rows.
type IndexProgress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// MemoryStatus is the state of a person's index and vectors.
type MemoryStatus struct {
	Indexing          *IndexProgress   `json:"indexing,omitempty" doc:"Set while the index is being rebuilt. A search meanwhile finds what is done."`
	IndexingHistory   bool             `json:"indexing_history,omitempty" doc:"Set while a search of conversations may miss older ones."`
	Embedding         bool             `json:"embedding" doc:"Some memories are still to get their vectors."`
	EmbeddingsError   string           `json:"embeddings_error,omitempty" doc:"Why search goes by words alone for now."`
	EmbeddingsFailure *failure.Failure `json:"embeddings_failure,omitempty" doc:"The same, for translations."`
}

// Status returns a person's MemoryStatus.
func (l *Library) Status(ctx context.Context, ownerID string) (status MemoryStatus, err error) {
	l.upkeep.mu.Lock()
	if l.upkeep.synced != nil {
		status.Indexing = new(l.upkeep.progress[ownerID])
	}
	l.upkeep.mu.Unlock()
	embedder, err := l.Embedders(ctx, ownerID)
	if embedder == nil || err != nil {
		return status, err
	}
	if why := l.meaning.fault(ownerID, embedder); why != nil {
		status.EmbeddingsError, status.EmbeddingsFailure = why.Message, why
	}
	waiting, err := l.Store.Unembedded(ctx, ownerID, embedder.Model, 1)
	status.Embedding = len(waiting) > 0
	return status, err
}
