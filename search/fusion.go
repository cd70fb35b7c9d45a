package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

type spread struct{ sum, squares float64 }

func (s *spread) add(x float64) { s.sum, s.squares = s.sum+x, s.squares+x*x }

// over takes the values that were not added as zero. Where all are equal, the deviation is 1.
func (s spread) over(count int) (mean, deviation float64) {
	mean = s.sum / float64(count)
	if variance := s.squares/float64(count) - mean*mean; variance > 1e-9 {
		return mean, math.Sqrt(variance)
	}
	return mean, 1
}

// fused adds the two scores in standard deviations, which needs no weight and suits a model with any range of cosines.
// A memory that shares no word must be at least as near as the average. One that has no vector yet is taken to be as
// near in meaning as it is in words.
func fused(lexical, similar []scored) []scored {
	var all spread
	for _, s := range similar {
		all.add(s.score)
	}
	mean, deviation := all.over(len(similar))
	byWords := make(map[string]float64, len(lexical))
	for _, s := range lexical {
		byWords[s.id] = s.score
	}
	var ranking []scored
	nearest := 0.0
	for _, s := range similar {
		byMeaning := (s.score - mean) / deviation
		if nearest = max(nearest, byMeaning); byMeaning >= 0 || byWords[s.id] > 0 {
			ranking = append(ranking, scored{s.id, byMeaning + byWords[s.id]})
		}
		delete(byWords, s.id)
	}
	for id, score := range byWords {
		ranking = append(ranking, scored{id, score + nearest*score/lexical[0].score})
	}
	slices.SortFunc(ranking, func(a, b scored) int {
		if a.score == b.score {
			return strings.Compare(b.id, a.id)
		}
		return cmp.Compare(b.score, a.score)
	})
	return ranking
}
