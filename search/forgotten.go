package search

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"time"
)

// Gap stands where the words of a forgotten preference were.
const Gap = "[…]"

// Trace is what is left of a preference that was deleted or replaced: enough to know its words again in older
// texts. It holds hashes of the words, not the sentence.
type Trace struct {
	OwnerID     string   `gorm:"primaryKey"`
	RepeatKey   string   `gorm:"primaryKey"`      // the preference's
	Terms       []string `gorm:"serializer:json"` // of all its words of substance
	Topic       []string `gorm:"serializer:json"` // of those that say what it is about
	Value       []string `gorm:"serializer:json"` // of "Ada" in "My name is Ada"
	ForgottenAt time.Time
}

//nolint:misspell // French
var beforeValue = regexp.MustCompile(`(?i)^.*?(?:\b(?:is|are|est|sont|es|call me|appelle-moi|me chame de)| é| são|:) `)

func hashed(term string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(term))) }

func traceOf(ownerID, preference string) Trace {
	hashes := func(terms []string) []string {
		for i, term := range terms {
			terms[i] = hashed(term)
		}
		return terms
	}
	return Trace{
		OwnerID: ownerID, RepeatKey: preferenceKey(preference), ForgottenAt: time.Now().UTC(),
		Terms: hashes(Terms(preference)), Topic: hashes(Topic(preference)), Value: hashes(Topic(beforeValue.ReplaceAllString(preference, ""))),
	}
}

// Withdraw keeps words out of what later tasks are given, as if they had been a preference that is now deleted.
func (l *Library) Withdraw(ctx context.Context, ownerID, preference string) error {
	return l.Store.ChangeTraces(ctx, ownerID, []Trace{traceOf(ownerID, preference)}, nil)
}

// trace notes the preferences that a change takes away, and drops the traces of those that it brings back.
func (l *Library) trace(ctx context.Context, ownerID string, saved []*Memory, old []Memory) error {
	var kept []string
	for _, memory := range saved {
		if memory.Type == Preference {
			kept = append(kept, preferenceKey(memory.Text))
		}
	}
	var traces []Trace
	for _, memory := range old {
		if memory.Type == Preference && !slices.Contains(kept, preferenceKey(memory.Text)) {
			traces = append(traces, traceOf(ownerID, memory.Text))
		}
	}
	if len(kept)+len(traces) == 0 {
		return nil
	}
	return l.Store.ChangeTraces(ctx, ownerID, traces, kept)
}

// Forgotten are a person's deleted and replaced preferences.
type Forgotten []Trace

// Forgotten returns a person's.
func (l *Library) Forgotten(ctx context.Context, ownerID string) (Forgotten, error) {
	return l.Store.Traces(ctx, ownerID)
}

// From returns a text without the words of the preferences that were forgotten after it was written. Whoever says
// such a thing again later means it again.
func (f Forgotten) From(text string, written time.Time) string {
	var said []token
	for _, trace := range f {
		if trace.ForgottenAt.Before(written) {
			continue
		}
		if said == nil {
			said = hashedTokens(text)
		}
		if passages := trace.passagesIn(said); len(passages) > 0 {
			for _, passage := range slices.Backward(passages) {
				text = text[:passage.start] + Gap + text[passage.end:]
			}
			said = nil
		}
	}
	return text
}

// FromMemory leaves alone what is a page's words alone, or what the user has written for themselves.
func (f Forgotten) FromMemory(m Memory) Memory {
	isTable := m.Type == ExtractedData && m.Title != ""
	byModel := m.TaskID != "" || m.Type == ExtractedData && m.Untrusted
	if m.Type == Conversation || byModel && !isTable && m.Type != Preference {
		m.Title, m.Text = f.From(m.Title, m.UpdatedAt), f.From(m.Text, m.UpdatedAt)
	}
	return m
}

// fromHits drops those that the terms had found only by a forgotten preference's words.
func (f Forgotten) fromHits(hits []Hit, terms []string) (rest []Hit) {
	matches := func(m Memory) bool {
		return slices.ContainsFunc(Terms(m.Searched()), func(term string) bool { return slices.Contains(terms, term) })
	}
	for _, hit := range hits {
		before := hit.Memory
		hit.Memory = f.FromMemory(before)
		if hit.Searched() != before.Searched() {
			if matches(before) && !matches(hit.Memory) {
				continue
			}
			hit.Snippet = snippet(hit.Text, terms)
		}
		hit.Replaces = ""
		rest = append(rest, hit)
	}
	return rest
}

func hashedTokens(text string) (said []token) {
	for t := range tokens(text) {
		if !t.stop && !t.character {
			t.term = hashed(t.term)
			said = append(said, t)
		}
	}
	return said
}

// passagesIn finds the runs of the preference's words that say enough to give it away. One word alone does so only if
// it is all that the preference is about: "vegetarian" does, but not "room" of "smoking rooms".
func (t Trace) passagesIn(said []token) (passages []token) {
	for at := 0; at < len(said); at++ {
		var run []string
		first := at
		for ; at < len(said) && slices.Contains(t.Terms, said[at].term); at++ {
			if !slices.Contains(run, said[at].term) {
				run = append(run, said[at].term)
			}
		}
		onTopic := len(without(run, t.Topic)) < len(run)
		whole := len(t.Value) > 0 && len(without(t.Value, run)) == 0
		if onTopic && (len(run) > 1 || whole) {
			passages = append(passages, token{start: said[first].start, end: said[at-1].end})
		}
	}
	return slices.CompactFunc(passages, func(a, b token) bool { return a.start < b.end && b.start < a.end })
}
