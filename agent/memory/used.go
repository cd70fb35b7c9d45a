package memory

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/budget"
	"errand/internal/words"
	"errand/search"
)

// UsedMemory is a memory as a task was given it.
type UsedMemory struct {
	ID        string      `json:"id"`
	Type      search.Type `json:"type" enum:"preference,extracted_data,page_summary,workflow_learning,conversation"`
	Text      string      `json:"text" doc:"As much as the model got."`
	URL       string      `json:"url,omitempty"`
	Sites     []string    `json:"sites"`
	Untrusted bool        `json:"untrusted"`
	UpdatedAt time.Time   `json:"updated_at"`
	Via       string      `json:"via" enum:"prompt,summary,tool" doc:"Put in the prompt unasked, given in place of the page, or found by the recall tool."`
}

// The ways in which a memory reaches a model.
const (
	ViaPrompt  = "prompt"
	ViaSummary = "summary"
	ViaTool    = "tool"
)

// Use returns as much of a memory as fits, keeping what matters to the purpose.
func Use(m search.Memory, via, purpose string, tokens int) UsedMemory {
	text := m.Text
	if m.Title != "" && via != ViaSummary {
		text = m.Title + "\n" + text
	}
	if budget.Estimate(text) > tokens {
		text = budget.Excerpt(text, purpose, tokens)
	}
	return UsedMemory{m.ID, m.Type, text, m.URL, m.Sites, m.Untrusted, m.UpdatedAt, via}
}

// ReadFrom lists the hosts whose words the memory may hold.
func (u UsedMemory) ReadFrom() []string {
	if u.Untrusted {
		return u.Sites
	}
	return nil
}

// Line writes the memory for a model, with its source and age unless it is a preference.
func (u UsedMemory) Line(now time.Time) string {
	text := words.Line(strings.ReplaceAll(u.Text, "\n", " | "))
	if u.Type == search.Preference {
		return "- The user said: " + text
	}
	return fmt.Sprintf("- (%s) %s", strings.Join(append(slices.Clone(u.Sites), Age(now.Sub(u.UpdatedAt))), ", "), text)
}

// Age writes how long ago something was.
func Age(age time.Duration) string {
	switch {
	case age < 2*time.Minute:
		return "a minute ago"
	case age < 2*time.Hour:
		return fmt.Sprintf("%d minutes ago", age/time.Minute)
	case age < 48*time.Hour:
		return fmt.Sprintf("%d hours ago", age/time.Hour)
	}
	return fmt.Sprintf("%d days ago", age/(24*time.Hour))
}

// Still returns what a task that goes on may keep of the memories that it was given.
func Still(given []UsedMemory, preferences []search.Memory, forgotten search.Forgotten) (kept []UsedMemory) {
	for _, used := range given {
		unchanged := func(m search.Memory) bool { return m.ID == used.ID && m.UpdatedAt.Equal(used.UpdatedAt) }
		if used.Type != search.Preference {
			used.Text = forgotten.From(used.Text, used.UpdatedAt)
		} else if !slices.ContainsFunc(preferences, unchanged) {
			continue
		}
		kept = append(kept, used)
	}
	return kept
}

// Fit takes the first few memories, cutting the long ones so that all fit the tokens together.
func Fit(hits []search.Hit, via, purpose string, tokens int) []UsedMemory {
	hits = hits[:min(len(hits), MaxRecalled)]
	now := time.Now()
	for ; len(hits) > 0; hits = hits[:len(hits)-1] {
		sizes, room := make([]int, len(hits)), tokens
		for i, hit := range hits {
			sizes[i] = budget.Estimate(hit.Title + "\n" + hit.Text)
			room -= budget.Estimate(UsedMemory{Type: hit.Type, Sites: hit.Sites, UpdatedAt: hit.UpdatedAt}.Line(now)) + 1
		}
		if level := min(budget.Level(sizes, room), maxLineTokens); level >= min(minLineTokens, slices.Max(sizes)) {
			used := make([]UsedMemory, len(hits))
			for i, hit := range hits {
				used[i] = Use(hit.Memory, via, purpose, level)
			}
			return used
		}
	}
	return nil
}
