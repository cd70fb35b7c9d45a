package search

import (
	"context"
	"time"
)

func (l *Library) expire(ctx context.Context) error {
	owners, err := l.Store.MemoryOwners(ctx)
	for _, ownerID := range owners {
		if err := l.Expire(ctx, ownerID); err != nil {
			return err
		}
	}
	return err
}

// Expire removes a person's memories that have been kept for as long as they wish.
func (l *Library) Expire(ctx context.Context, ownerID string) error {
	settings, err := l.Store.MemorySettings(ctx, ownerID)
	for kind, days := range settings.KeepDays.byType() {
		if days > 0 && err == nil {
			_, err = l.Forget(ctx, ownerID, Selection{Filter: Filter{Type: kind}, ExpiredBefore: time.Now().UTC().AddDate(0, 0, -days)})
		}
	}
	return err
}

func (k KeepDays) byType() map[Type]int {
	return map[Type]int{
		Preference: k.Preference, ExtractedData: k.ExtractedData, PageSummary: k.PageSummary,
		WorkflowLearning: k.WorkflowLearning, Conversation: k.Conversation,
	}
}
