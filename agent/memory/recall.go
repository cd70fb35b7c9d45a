package memory

import (
	"cmp"
	"context"
	"math"
	"slices"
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
		relevance := relevance(hit.Memory, subject, here)
		if relevance == 0 && hit.Type == search.Preference && len(hit.Sites) == 0 {
			standing = append(standing, hit) // no word shows that "I'm vegetarian" bears on "Pick a dish"
		}
		if relevance == 0 || !o.admits(hit.Memory, here, named) {
			continue
		}
		hit.Score = priority(hit, relevance, here)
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
			used = append(used, whole)
			spent += cost
		}
	}
	return used, spent
}

// priority orders the memories that are relevant, from 0 to 1.
func priority(hit search.Hit, relevance float64, here string) float64 {
	onSite := one(slices.Contains(hit.Sites, here))
	importance := max(hit.Importance, one(hit.Pinned))
	freshness := math.Exp2(-float64(max(time.Since(hit.UpdatedAt), 0)) / float64(halfLife))
	return 0.3*relevance + 0.2*hit.Score + 0.15*onSite + 0.2*importance + 0.15*freshness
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
