package search

import (
	"context"
	"strings"
	"time"

	"errand/internal/words"
)

// superseded returns the memories that a new one takes the place of, and notes in it the preferences among them.
func (l *Library) superseded(ctx context.Context, memory *Memory) ([]Memory, error) {
	if memory.Type != Preference {
		return l.Store.Memories(ctx, memory.OwnerID, Selection{RepeatKey: memory.RepeatKey})
	}
	known, err := l.Preferences(ctx, memory.OwnerID)
	var older []Memory
	var replaced []string
	for _, old := range known {
		switch {
		case old.RepeatKey == memory.RepeatKey:
			older = append(older, old)
			replaced = append(replaced, old.Replaces)
		case supersedes(memory.Text, old.Text):
			older = append(older, old)
			replaced = append(replaced, words.Line(old.Text))
		}
	}
	memory.Replaces = strings.TrimSpace(strings.Join(replaced, "\n"))
	return older, err
}

// Reinstate brings back the preferences that one has replaced, and removes that one unless both are to stay. It
// returns false if there is none with that id.
func (l *Library) Reinstate(ctx context.Context, ownerID, id string, both bool) (found bool, err error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	old, err := l.Store.Memories(ctx, ownerID, Selection{IDs: []string{id}})
	if err != nil || len(old) == 0 {
		return false, err
	}
	if old[0].Replaces == "" { // undone already
		return true, nil
	}
	newer, now := old[0], time.Now().UTC()
	newer.Replaces = ""
	var saved []*Memory
	for text := range strings.Lines(old[0].Replaces) {
		if strings.TrimSpace(text) == "" {
			continue
		}
		older := Memory{
			OwnerID: ownerID, Type: Preference, Text: text, Importance: newer.Importance, Pinned: newer.Pinned,
			CreatedAt: newer.CreatedAt, UpdatedAt: now, StoredAt: now,
		}
		if _, err := l.clean(ctx, &older); err != nil {
			return true, err
		}
		saved = append(saved, &older)
	}
	if both {
		saved = append(saved, &newer)
	}
	return true, l.commit(ctx, ownerID, saved, old)
}
