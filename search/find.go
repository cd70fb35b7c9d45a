package search

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
)

const (
	indexPatience = 2 * time.Second
	hastyPatience = 200 * time.Millisecond
	fusionDepth   = 100
)

// Query asks for memories. Without Text it lists them, the last written first.
type Query struct {
	Filter
	Text          string // whatever a person types; nothing in it is syntax
	Offset, Limit int
	Hasty         bool // go by words alone, and wait neither for a backend nor long for the index
	ForModel      bool // leave out the words of preferences that were deleted or replaced
}

// Hit is a memory that was found.
type Hit struct {
	Memory
	Score   float64 `json:"score,omitempty" doc:"Orders the hits of one search."`
	Snippet []Span  `json:"snippet,omitempty" doc:"The passage that matches best."`
}

// Search returns the best matches first.
func (l *Library) Search(ctx context.Context, ownerID string, query Query) ([]Hit, error) {
	hits, terms, err := l.find(ctx, ownerID, query)
	if err != nil || !query.ForModel || len(hits) == 0 {
		return hits, err
	}
	forgotten, err := l.Forgotten(ctx, ownerID)
	if err != nil {
		return nil, err
	}
	return forgotten.fromHits(hits, terms), nil
}

func (l *Library) find(ctx context.Context, ownerID string, query Query) ([]Hit, []string, error) {
	if strings.TrimSpace(query.Text) == "" {
		memories, err := l.Store.Memories(ctx, ownerID, Selection{Filter: query.Filter, Offset: query.Offset, Limit: query.Limit})
		hits := make([]Hit, len(memories))
		for i, memory := range memories {
			hits[i].Memory = memory
		}
		return hits, nil, err
	}
	ranking, terms, err := l.rank(ctx, ownerID, query)
	if err != nil || len(ranking) <= query.Offset {
		return nil, nil, err
	}
	ranking = ranking[query.Offset:min(query.Offset+query.Limit, len(ranking))]
	ids := make([]string, len(ranking))
	for i, found := range ranking {
		ids[i] = found.id
	}
	memories, err := l.Store.Memories(ctx, ownerID, Selection{IDs: ids})
	hits := make([]Hit, len(memories))
	for i, memory := range memories {
		hits[i] = Hit{memory, ranking[slices.Index(ids, memory.ID)].score, snippet(memory.Text, terms)}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	return hits, terms, err
}

func (l *Library) rank(ctx context.Context, ownerID string, query Query) (ranking []scored, terms []string, err error) {
	var similar []scored
	patience, depth := hastyPatience, query.Offset+query.Limit
	if !query.Hasty {
		if similar, err = l.similar(ctx, ownerID, query); err != nil {
			return nil, nil, err
		}
		patience = indexPatience
	}
	l.awaitIndex(ctx, patience)
	if len(similar) > 0 {
		depth = max(depth, fusionDepth)
	}
	ranking, terms, err = l.byWords(ctx, ownerID, query.Text, query.Filter, depth)
	if len(similar) > 0 {
		ranking = fused(ranking, similar, depth)
	}
	return ranking, terms, err
}
