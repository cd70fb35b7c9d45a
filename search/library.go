package search

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"errand/internal/failure"
	"errand/internal/site"
	"errand/internal/words"
)

// Library holds everybody's memories. Set its exported fields, then call Open. It is safe for concurrent use.
type Library struct {
	Store     Store
	Embedders Embedders
	Redact    func(ctx context.Context, ownerID, text string) (string, error) // takes a person's stored secrets out

	index   *index
	writing sync.Mutex // held from a row's change until the index and the vectors have it too
	upkeep  upkeep
	meaning meaning
}

// Keep stores a memory. It takes the place of any that it repeats, of the page's older summary, or of the preferences
// that it contradicts. The error may be a RefusedError.
func (l *Library) Keep(ctx context.Context, memory Memory) (Memory, error) {
	now := time.Now().UTC()
	memory.CreatedAt, memory.UpdatedAt, memory.StoredAt = now, now, now
	memory.Importance = cmp.Or(memory.Importance, usualImportance[memory.Type])
	if _, err := l.clean(ctx, &memory); err != nil {
		return memory, err
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	older, err := l.superseded(ctx, &memory)
	if err != nil {
		return memory, err
	}
	for _, old := range older {
		memory.ID, memory.Revision, memory.CreatedAt = old.ID, old.Revision, old.CreatedAt
		memory.Pinned, memory.Importance = memory.Pinned || old.Pinned, max(memory.Importance, old.Importance)
	}
	err = l.commit(ctx, memory.OwnerID, []*Memory{&memory}, older)
	return memory, err
}

// Preferences returns a person's, the last written first.
func (l *Library) Preferences(ctx context.Context, ownerID string) ([]Memory, error) {
	return l.Store.Memories(ctx, ownerID, Selection{Filter: Filter{Type: Preference}, Limit: maxPreferences})
}

// clean checks a memory, takes its secrets out and fills in what follows from the rest.
func (l *Library) clean(ctx context.Context, m *Memory) (redacted bool, err error) {
	if err := m.check(); err != nil {
		return false, err
	}
	m.Text, m.Title, m.URL = strings.TrimSpace(m.Text), words.Shorten(m.Title, MaxTitle), PageOf(m.URL)
	m.Sites = append([]string{}, m.Sites...)
	if host := SiteOf(m.URL); host != "" && !slices.Contains(m.Sites, host) {
		m.Sites = slices.Insert(m.Sites, 0, host)
	}
	page := m.URL
	for _, text := range m.texts() {
		if *text == "" {
			continue
		}
		safe, err := l.WithoutSecrets(ctx, m.OwnerID, *text)
		if err != nil {
			return false, err
		}
		redacted = redacted || safe != *text
		*text = safe
	}
	switch {
	case m.Type == PageSummary && page != "":
		m.RepeatKey = RepeatKey(PageSummary, page)
	case m.RepeatKey != "":
	case m.Type == Preference:
		m.RepeatKey = preferenceKey(m.Text)
	default:
		m.RepeatKey = RepeatKey(m.Type, m.Untrusted, m.Sites, page, Wording(m.Title), Wording(m.Text))
	}
	return redacted, nil
}

func (m Memory) check() error {
	var problem *failure.Failure
	switch _, known := usualImportance[m.Type]; {
	case !known:
		problem = unknownType.New("type", failure.Quoted(m.Type))
	case strings.TrimSpace(m.Text) == "":
		problem = blankText.New()
	case utf8.RuneCountInString(m.Text) > MaxText:
		problem = longText.New("limit", MaxText)
	case m.URL != "" && (SiteOf(PageOf(m.URL)) == "" || len(m.URL) > MaxURL):
		problem = badURL.New("url", failure.Quoted(m.URL), "limit", MaxURL)
	case m.Importance < 0 || m.Importance > 1:
		problem = badImportance.New("value", m.Importance)
	case m.Type == Preference && m.Untrusted:
		problem = notOwnWords.New()
	case slices.ContainsFunc(m.Sites, malformed):
		problem = badSites.New("sites", fmt.Sprintf("%.60q", m.Sites))
	default:
		return nil
	}
	return RefusedError{problem}
}

func malformed(host string) bool {
	entry, err := site.Entry(host)
	return err != nil || entry != host
}

// commit makes a change. A saved memory takes the place of an old one with its id; the other old ones are removed.
// The caller holds l.writing.
func (l *Library) commit(ctx context.Context, ownerID string, saved []*Memory, old []Memory) error {
	if err := l.trace(ctx, ownerID, saved, old); err != nil {
		return err
	}
	return l.write(ctx, ownerID, saved, old)
}

// write changes the rows and then the index.
func (l *Library) write(ctx context.Context, ownerID string, saved []*Memory, old []Memory) error {
	var removed, stale []string
	for _, memory := range old {
		stale = append(stale, memory.documentID())
		if !slices.ContainsFunc(saved, func(m *Memory) bool { return m.ID == memory.ID }) {
			removed = append(removed, memory.ID)
		}
	}
	for _, memory := range saved {
		memory.Revision++
	}
	if err := l.Store.ChangeMemories(ctx, ownerID, saved, removed); err != nil {
		return err
	}
	l.meaning.changed(ownerID, old)
	if len(saved) > chunkSize {
		l.Resync() // which shows its progress, and lets other writes through
		return nil
	}
	added := make([]Memory, len(saved))
	for i, memory := range saved {
		added[i] = *memory
	}
	if err := l.index.change(documentsOf(added), stale); err != nil {
		slog.Error("the memory index missed a change, and catches up from the database", "error", err)
		l.Resync()
	}
	return nil
}

// Edit applies a change to a memory. It returns false if there is none with that id.
func (l *Library) Edit(ctx context.Context, ownerID, id string, change func(*Memory)) (memory Memory, found bool, err error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	old, err := l.Store.Memories(ctx, ownerID, Selection{IDs: []string{id}})
	if err != nil || len(old) == 0 {
		return memory, false, err
	}
	memory = old[0]
	change(&memory)
	memory.StoredAt = time.Now().UTC()
	if memory.Text != old[0].Text {
		memory.UpdatedAt, memory.RepeatKey = memory.StoredAt, ""
	}
	if _, err := l.clean(ctx, &memory); err != nil {
		return memory, true, err
	}
	err = l.commit(ctx, ownerID, []*Memory{&memory}, old)
	return memory, true, err
}

// Forget removes the selected memories, and counts them.
func (l *Library) Forget(ctx context.Context, ownerID string, selection Selection) (int, error) {
	l.writing.Lock()
	defer l.writing.Unlock()
	old, err := l.Store.Memories(ctx, ownerID, selection)
	if err != nil || len(old) == 0 {
		return 0, err
	}
	defer signal(l.upkeep.compact)
	return len(old), l.commit(ctx, ownerID, nil, old)
}
