package search

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
			return count, refused("memory %d of %d: %v", i+1, len(entries), err)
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

func refused(format string, args ...any) error {
	return RefusedError("Nothing was imported: " + fmt.Sprintf(format, args...) + ".")
}

func readArchive(file []byte) ([]json.RawMessage, error) {
	// Windows programs save with a byte order mark, and some as UTF-16.
	file, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || !utf8.Valid(file) || bytes.IndexByte(file, 0) >= 0 {
		return nil, refused("the file is not UTF-8 text; save it as UTF-8")
	}
	var head struct {
		Format  any
		Version any
	}
	err = json.Unmarshal(file, &head)
	if syntax, broken := errors.AsType[*json.SyntaxError](err); broken {
		return nil, refused("line %d is not valid JSON: %v", 1+bytes.Count(file[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	if head.Format != archiveFormat {
		return nil, refused(`this is no export of memories, which is one JSON object with "format": %q`, archiveFormat)
	}
	if version, _ := head.Version.(float64); version > archiveVersion {
		return nil, refused("the file has version %v, and this Errand reads up to %d; update Errand", version, archiveVersion)
	} else if version < 1 {
		return nil, refused(`"version" must be a number such as 1, without quotation marks`)
	}
	var whole archive[json.RawMessage]
	if err := decodeStrictly(file, &whole); err != nil {
		return nil, refused("%v", err)
	}
	if whole.Memories == nil {
		return nil, refused(`the list "memories" is missing`)
	}
	return whole.Memories, nil
}

// decodeStrictly refuses a field that it does not know, whose value would be lost.
func decodeStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return fmt.Errorf("%s cannot be this %s", cmp.Or(mistyped.Field, "a memory"), mistyped.Value)
	}
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

func readEntry(raw json.RawMessage) (Memory, error) {
	var e entry
	if err := decodeStrictly(raw, &e); err != nil {
		return Memory{}, err
	}
	if utf8.RuneCountInString(e.Title) > MaxTitle {
		return Memory{}, fmt.Errorf("title is longer than %d characters", MaxTitle)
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
	return otherwise, fmt.Errorf("%s %.40q is no time such as 2026-01-31T09:30:00Z", field, written)
}
