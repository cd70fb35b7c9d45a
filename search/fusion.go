package search

import (
	"cmp"
	"slices"

	"github.com/blevesearch/bleve/v2/fusion"
	blevesearch "github.com/blevesearch/bleve/v2/search"
)

// fused is Bleve's relative score fusion of the two rankings, with equal weights. Being no nearer in meaning than the
// average memory counts for nothing.
func fused(byWords, byMeaning []scored, depth int) []scored {
	var matches blevesearch.DocumentMatchCollection
	known := map[string]*blevesearch.DocumentMatch{}
	matchOf := func(id string) *blevesearch.DocumentMatch {
		if known[id] == nil {
			known[id] = &blevesearch.DocumentMatch{ID: id, HitNumber: uint64(len(matches))}
			matches = append(matches, known[id])
		}
		return known[id]
	}
	for _, s := range byWords {
		matchOf(s.id).Score = s.score
	}
	average := 0.0
	for _, s := range byMeaning {
		average += s.score / float64(len(byMeaning))
	}
	for _, s := range nearest(byMeaning, depth) {
		if s.score >= average {
			matchOf(s.id).ScoreBreakdown = map[int]float64{0: s.score}
		}
	}
	var ranking []scored
	for _, match := range fusion.RelativeScoreFusion(matches, []float64{1, 1}, depth, 1, false).Hits {
		ranking = append(ranking, scored{match.ID, match.Score})
	}
	return ranking
}

func nearest(all []scored, limit int) []scored {
	slices.SortFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return all[:min(len(all), limit)]
}
