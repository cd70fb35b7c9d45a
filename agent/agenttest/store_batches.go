package agenttest

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"errand/agent/workflow"
	"errand/internal/failure"
)

// Batch implements batch.Store.
func (s *Store) Batch(_ context.Context, _, id string) (workflow.Batch, error) {
	batch, err := one(s, &s.Batches, func(batch workflow.Batch) bool { return batch.ID == id })
	batch.Counts = map[workflow.RowState]int{}
	for _, row := range s.RowsOf(id) {
		batch.Counts[row.State]++
	}
	return batch, err
}

// RowsOf lists a batch's rows.
func (s *Store) RowsOf(batchID string) []workflow.BatchRow {
	return all(s, &s.BatchRows, func(row workflow.BatchRow) bool { return row.BatchID == batchID })
}

// ActiveBatches implements batch.Store.
func (s *Store) ActiveBatches(context.Context) ([]workflow.Batch, error) {
	return all(s, &s.Batches, func(batch workflow.Batch) bool { return s.nextRow(batch.ID, nil) >= 0 }), nil
}

func (s *Store) nextRow(batchID string, busy []int) int {
	for _, state := range []workflow.RowState{workflow.RowRunning, workflow.Queued} {
		at := slices.IndexFunc(s.BatchRows, func(row workflow.BatchRow) bool {
			return row.BatchID == batchID && row.State == state && !slices.Contains(busy, row.Number)
		})
		if at >= 0 {
			return at
		}
	}
	return -1
}

// ClaimRow implements batch.Store.
func (s *Store) ClaimRow(ctx context.Context, batch workflow.Batch, busy []int) (claimed *workflow.BatchRow, err error) {
	err = s.write(ctx, func() error {
		if at := s.nextRow(batch.ID, busy); at >= 0 {
			s.BatchRows[at].Claim()
			claimed = new(stored(s.BatchRows[at]))
		}
		return nil
	})
	return claimed, err
}

// SaveRow implements batch.Store.
func (s *Store) SaveRow(ctx context.Context, row workflow.BatchRow, conversationID string, pause *failure.Failure) error {
	return s.write(ctx, func() error {
		put(&s.BatchRows, row, func(other workflow.BatchRow) bool { return other.BatchID == row.BatchID && other.Number == row.Number })
		batch := &s.Batches[slices.IndexFunc(s.Batches, func(batch workflow.Batch) bool { return batch.ID == row.BatchID })]
		batch.ConversationID = cmp.Or(conversationID, batch.ConversationID)
		if pause == nil {
			return nil
		}
		batch.Reason = pause.Message
		batch.PausedFor = pause
		for i, other := range s.BatchRows {
			if other.BatchID == row.BatchID && other.State == workflow.Queued {
				s.BatchRows[i].State = workflow.Held
			}
		}
		return nil
	})
}

// Twins implements batch.Store.
func (s *Store) Twins(_ context.Context, _ workflow.Batch, row workflow.BatchRow) ([]workflow.BatchRow, error) {
	return all(s, &s.BatchRows, func(other workflow.BatchRow) bool {
		return other.BatchID != row.BatchID && maps.Equal(other.Params, row.Params)
	}), nil
}
