package search

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errand/internal/failure"
)

const (
	archiveFormat  = "errand-memories"
	archiveVersion = 1
)

// archive is an export. Files of every version must stay readable, so a change to it or to entry needs a new version.
type archive[Entry any] struct {
	Format   string  `json:"format"`
	Version  float64 `json:"version"`
	Memories []Entry `json:"memories"`
}

type entry struct {
	Type        Type     `json:"type"`
	Title       string   `json:"title,omitempty"`
	Text        string   `json:"text"`
	URL         string   `json:"url,omitempty"`
	Sites       []string `json:"sites,omitempty"`
	Untrusted   *bool    `json:"untrusted"`
	Importance  *float64 `json:"importance"`
	Pinned      bool     `json:"pinned,omitempty"`
	Replaces    string   `json:"replaces,omitempty"`
	TaskID      string   `json:"task_id,omitempty"`
	Fingerprint string   `json:"fingerprint,omitempty"`
	CreatedAt   string   `json:"created_at"`
	UpdatedAt   string   `json:"updated_at"`
}

// Export returns all of a person's memories as a file that Import reads.
func (l *Library) Export(ctx context.Context, ownerID string) ([]byte, error) {
	memories, err := l.Store.Memories(ctx, ownerID, Selection{})
	if err != nil {
		return nil, err
	}
	file := archive[entry]{archiveFormat, archiveVersion, make([]entry, len(memories))}
	for i, m := range memories {
		file.Memories[len(memories)-1-i] = entry{
			m.Type, m.Title, m.Text, m.URL, m.Sites, &m.Untrusted, &m.Importance, m.Pinned, m.Replaces, m.TaskID, m.Fingerprint,
			m.CreatedAt.UTC().Format(time.RFC3339Nano), m.UpdatedAt.UTC().Format(time.RFC3339Nano),
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err = encoder.Encode(file)
	return out.Bytes(), err
}

// Imported counts what an import did.
type Imported struct {
	Added    int `json:"added"`
	Known    int `json:"known" doc:"They were here already, word for word."`
	Redacted int `json:"redacted" doc:"They were added with a secret taken out."`
}

// Import adds the memories of an export, all or none. It merges and replaces nothing. The error may be a RefusedError.
func (l *Library) Import(ctx context.Context, ownerID string, file []byte) (count Imported, err error) {
	entries, err := readArchive(file)
	if err != nil {
		return count, err
	}
	memories, redacted := make([]Memory, len(entries)), make([]bool, len(entries))
	for i, raw := range entries {
		if memories[i], err = readEntry(raw); err == nil {
			memories[i].OwnerID = ownerID
			redacted[i], err = l.clean(ctx, &memories[i])
		}
		if err != nil {
			return count, refused(inMemory.New("number", i+1, "count", len(entries), "cause", err))
		}
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	present, err := l.Store.Memories(ctx, ownerID, Selection{})
	if err != nil {
		return count, err
	}
	identity := func(m Memory) string { return RepeatKey(m.Type, m.Title, m.Text, m.URL) }
	known := map[string]int{}
	for _, memory := range present {
		known[identity(memory)]++
	}
	var added []*Memory
	for i := range memories {
		if key := identity(memories[i]); known[key] > 0 {
			known[key]--
			continue
		}
		if added = append(added, &memories[i]); redacted[i] {
			count.Redacted++
		}
	}
	count.Added, count.Known = len(added), len(memories)-len(added)
	return count, l.commit(ctx, ownerID, added, nil)
}

func refused(why error) error { return RefusedError{notImported.New("cause", why)} }

func readArchive(file []byte) ([]json.RawMessage, error) {
	// Windows programs save with a byte order mark, and some as UTF-16.
	file, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || !utf8.Valid(file) || bytes.IndexByte(file, 0) >= 0 {
		return nil, refused(notUTF8.New())
	}
	var head struct {
		Format  any
		Version any
	}
	err = json.Unmarshal(file, &head)
	if _, broken := errors.AsType[*json.SyntaxError](err); broken {
		return nil, refused(failure.OfJSON(file, err))
	}
	if head.Format != archiveFormat {
		return nil, refused(notAnExport.New())
	}
	if version, _ := head.Version.(float64); version > archiveVersion {
		return nil, refused(newerVersion.New("version", version, "most", archiveVersion))
	} else if version < 1 {
		return nil, refused(badVersion.New())
	}
	var whole archive[json.RawMessage]
	if err := decodeStrictly(file, &whole); err != nil {
		return nil, refused(err)
	}
	if whole.Memories == nil {
		return nil, refused(noList.New())
	}
	return whole.Memories, nil
}

// decodeStrictly refuses a field that it does not know, whose value would be lost.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return wrongType.New("name", cmp.Or(mistyped.Field, "memories[]"), "type", mistyped.Value)
	}
	if err != nil {
		return failure.OfJSON(data, err)
	}
	return nil
}

func readEntry(raw json.RawMessage) (Memory, error) {
	var e entry
	if err := decodeStrictly(raw, &e); err != nil {
		return Memory{}, err
	}
	if utf8.RuneCountInString(e.Title) > MaxTitle {
		return Memory{}, longTitle.New("limit", MaxTitle)
	}
	fromPage := e.Type != Preference && (e.URL != "" || len(e.Sites) > 0)
	m := Memory{
		Type: e.Type, Title: e.Title, Text: e.Text, URL: e.URL, Sites: e.Sites, Pinned: e.Pinned, Replaces: e.Replaces, TaskID: e.TaskID,
		Untrusted: *cmp.Or(e.Untrusted, &fromPage), Importance: *cmp.Or(e.Importance, new(usualImportance[e.Type])),
		Fingerprint: e.Fingerprint, StoredAt: time.Now().UTC(),
	}
	var created, updated error
	m.CreatedAt, created = readTime("created_at", cmp.Or(e.CreatedAt, e.UpdatedAt), m.StoredAt)
	m.UpdatedAt, updated = readTime("updated_at", e.UpdatedAt, m.CreatedAt)
	return m, cmp.Or(created, updated)
}

func readTime(field, written string, otherwise time.Time) (time.Time, error) {
	if written == "" {
		return otherwise, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700"} {
		if read, err := time.Parse(layout, strings.Replace(strings.ToUpper(written), " ", "T", 1)); err == nil {
			return read.UTC(), nil
		}
	}
	return otherwise, badTime.New("name", field, "value", failure.Quoted(written))
}
