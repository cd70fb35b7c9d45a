package memory

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"errand/agent/budget"
	"errand/agent/goal"
	"errand/internal/site"
	"errand/search"
)

const (
	// MaxRecalled is the most memories that a model gets at once, beside preferences.
	MaxRecalled = 6

	maxPreferences = 20
	candidates     = 40
	maxStanding    = 200
	minLineTokens  = 24
	maxLineTokens  = 200
	halfLife       = 30 * 24 * time.Hour
	plentyOfShared = 4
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
	text := strings.Join(strings.Fields(strings.ReplaceAll(u.Text, "\n", " | ")), " ")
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

// Occasion is a task that is about to start.
type Occasion struct {
	OwnerID string
	Goal    goal.Goal
	PageURL string
	Told    []string // the ids of tasks whose questions and answers the prompt has already
	Tokens  int
}

// Recall chooses the memories that a task is given unasked: the user's preferences, and few others or none, since an
// unrelated one derails a small model. It sends no request to any backend.
func Recall(ctx context.Context, library *search.Library, o Occasion) ([]UsedMemory, error) {
	pool, err := o.pool(ctx, library)
	if err != nil {
		return nil, err
	}
	subject, here, named := subjectOf(o.Goal.Text), search.SiteOf(o.PageURL), o.Goal.Sites
	var chosen, standing []search.Hit
	for _, hit := range pool {
		relevance, onSite := relevance(hit.Memory, subject, here), slices.Contains(hit.Sites, here)
		if relevance == 0 && hit.Type == search.Preference && len(hit.Sites) == 0 {
			standing = append(standing, hit) // no word shows that "I'm vegetarian" bears on "Pick a dish"
		}
		if relevance == 0 || !o.admits(hit.Memory, here, named) {
			continue
		}
		freshness := math.Exp2(-float64(max(time.Since(hit.UpdatedAt), 0)) / float64(halfLife))
		hit.Score = 0.3*relevance + 0.2*hit.Score + 0.15*one(onSite) + 0.2*max(hit.Importance, one(hit.Pinned)) + 0.15*freshness
		chosen = append(chosen, hit)
	}
	slices.SortStableFunc(chosen, func(a, b search.Hit) int { return cmp.Compare(b.Score, a.Score) })
	room := o.Tokens
	if slices.ContainsFunc(chosen, func(hit search.Hit) bool { return hit.Type != search.Preference }) {
		room = o.Tokens * 2 / 3
	}
	preferences, spent := wholePreferences(slices.Concat(chosen, standing), room)
	chosen = slices.DeleteFunc(chosen, func(hit search.Hit) bool {
		return slices.ContainsFunc(preferences, func(used UsedMemory) bool { return used.ID == hit.ID })
	})
	return append(preferences, Fit(chosen, ViaPrompt, o.Goal.Text, o.Tokens-spent)...), nil
}

// wholePreferences takes the first of them that fit the tokens uncut.
func wholePreferences(hits []search.Hit, tokens int) (used []UsedMemory, spent int) {
	for _, hit := range hits {
		if hit.Type != search.Preference || len(used) == maxPreferences {
			continue
		}
		whole := Use(hit.Memory, ViaPrompt, "", math.MaxInt)
		if cost := budget.Estimate(whole.Line(hit.UpdatedAt)) + 1; spent+cost <= tokens {
			used, spent = append(used, whole), spent+cost
		}
	}
	return used, spent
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

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// pool has the best matches of the goal's words, scored up to 1, and what may apply without sharing any.
func (o Occasion) pool(ctx context.Context, library *search.Library) ([]search.Hit, error) {
	queries := []search.Query{
		{Text: o.Goal.Text, Limit: candidates, Hasty: true, ForModel: true},
		{Filter: search.Filter{Type: search.Preference}, Limit: maxStanding},
	}
	if here := search.SiteOf(o.PageURL); here != "" {
		queries = append(queries, search.Query{Filter: search.Filter{Type: search.WorkflowLearning, Site: here}, Limit: maxStanding, ForModel: true})
	}
	var pool []search.Hit
	for _, query := range queries {
		hits, err := library.Search(ctx, o.OwnerID, query)
		if err != nil {
			return nil, err
		}
		for _, hit := range hits {
			if hit.Score > 0 {
				hit.Score /= hits[0].Score
			}
			if !slices.ContainsFunc(pool, func(known search.Hit) bool { return known.ID == hit.ID }) {
				pool = append(pool, hit)
			}
		}
	}
	return pool, nil
}

// relevance runs from 0, for a memory that must stay out, to 1.
func relevance(m search.Memory, subject []string, here string) float64 {
	common := shared(subject, search.Terms(m.Searched()))
	share := float64(common) / float64(max(len(subject), 1))
	switch {
	case m.Type == search.Preference && (common > 0 || m.Pinned || goal.AboutReplies(m.Text) || slices.Contains(m.Sites, here)),
		m.Type == search.WorkflowLearning && (m.TaskID == "" || m.Pinned) && slices.Contains(m.Sites, here):
		return max(share, 0.5)
	case share == 1 || common >= 2 && share >= 0.5 || common >= plentyOfShared && share >= 0.25:
		return share
	}
	return 0
}

func (o Occasion) admits(m search.Memory, here string, named goal.Sites) bool {
	switch {
	case m.Type != search.Preference && slices.Contains(o.Told, m.TaskID):
		return false
	case m.Type == search.PageSummary && (m.Summarises(o.PageURL) || time.Since(m.UpdatedAt) > search.SummaryLife):
		return false // the open page's summary is used only if the page is unchanged, and then in its place
	case m.TaskID != "" && search.Wording(m.Title) == search.Wording(titleOf(o.Goal.Text)):
		return false // whoever gives the same goal again wants it done again, not the old answer
	case !m.Untrusted:
		return true
	}
	return len(m.Sites) > 0 && !slices.ContainsFunc(m.Sites, func(host string) bool {
		return host != here && !named.Has(site.Address{Host: host}.Site())
	})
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
