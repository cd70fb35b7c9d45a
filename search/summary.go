package search

import (
	"context"
	"time"
)

// SummaryLife is how long a page's summary may stand in for the page.
const SummaryLife = 24 * time.Hour

// Summary returns the page's summary if it is fresh, was made from that content and tells of no forgotten preference.
func (l *Library) Summary(ctx context.Context, ownerID, address, fingerprint string) (*Memory, error) {
	found, err := l.Store.Memories(ctx, ownerID, Selection{RepeatKey: RepeatKey(PageSummary, PageOf(address)), Limit: 1})
	if err != nil || len(found) == 0 || fingerprint == "" || found[0].Fingerprint != fingerprint || time.Since(found[0].UpdatedAt) > SummaryLife {
		return nil, err
	}
	forgotten, err := l.Forgotten(ctx, ownerID)
	if err != nil || forgotten.FromMemory(found[0]).Text != found[0].Text {
		return nil, err
	}
	return &found[0], nil
}

// Summarises reports whether the memory is the summary of that page.
func (m Memory) Summarises(address string) bool {
	return m.RepeatKey == RepeatKey(PageSummary, PageOf(address))
}
