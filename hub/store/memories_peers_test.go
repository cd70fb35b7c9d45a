package store

import (
	"cmp"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/stretchr/testify/require"

	"errand/internal/words"
)

// bleveAlone is Bleve's own match query and tf-idf scorer, with its English analyzer.
func bleveAlone(b *testing.B, texts []string) func(string) []int {
	field := bleve.NewTextFieldMapping()
	field.Analyzer, field.Store, field.IncludeInAll, field.IncludeTermVectors, field.DocValues = en.AnalyzerName, false, false, false, false
	mapping := bleve.NewIndexMapping()
	mapping.DefaultMapping.AddFieldMappingsAt("text", field)
	index, err := bleve.New(filepath.Join(b.TempDir(), "bleve"), mapping)
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, index.Close()) })
	batch := index.NewBatch()
	for place, text := range texts {
		require.NoError(b, batch.Index(strconv.Itoa(place), map[string]string{"text": text}))
		if batch.Size() == 1000 || place == len(texts)-1 {
			require.NoError(b, index.Batch(batch))
			batch.Reset()
		}
	}
	return func(text string) (found []int) {
		query := bleve.NewMatchQuery(text)
		query.SetField("text")
		result, err := index.Search(bleve.NewSearchRequest(query))
		require.NoError(b, err)
		for _, hit := range result.Hits {
			place, err := strconv.Atoi(hit.ID)
			require.NoError(b, err)
			found = append(found, place)
		}
		return found
	}
}

// plainTFIDF is the cosine of TF-IDF vectors over lower-case words, with no stop words or stems.
func plainTFIDF(_ *testing.B, texts []string) func(string) []int {
	counts := func(text string) map[string]float64 {
		counted := map[string]float64{}
		for _, word := range words.Split(strings.ToLower(text)) {
			counted[word]++
		}
		return counted
	}
	postings := map[string]map[int]float64{}
	for place, text := range texts {
		for word, count := range counts(text) {
			if postings[word] == nil {
				postings[word] = map[int]float64{}
			}
			postings[word][place] = count
		}
	}
	rarity := func(word string) float64 { return math.Log(float64(len(texts)) / float64(len(postings[word]))) }
	squares := make([]float64, len(texts))
	for word, having := range postings {
		for place, count := range having {
			squares[place] += count * count * rarity(word) * rarity(word)
		}
	}
	return func(query string) []int {
		scores := map[int]float64{}
		for word, wanted := range counts(query) {
			for place, count := range postings[word] {
				scores[place] += wanted * count * rarity(word) * rarity(word) / math.Sqrt(squares[place])
			}
		}
		found := slices.SortedFunc(maps.Keys(scores), func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
		return found[:min(len(found), 10)]
	}
}
