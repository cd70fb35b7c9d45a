package agenttest

import (
	"context"
	"slices"

	"errand/agent/workflow/logbook"
)

// AppendRow implements replay.Store.
func (s *Store) AppendRow(ctx context.Context, entry logbook.Entry) error {
	return s.write(ctx, func() error {
		if !slices.ContainsFunc(s.Appended, func(had logbook.Entry) bool { return had.ID == entry.ID }) {
			s.Appended = append(s.Appended, entry)
		}
		return nil
	})
}
