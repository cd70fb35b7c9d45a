package store

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/agent/llm"
	"errand/search"
)

var (
	setDir          = flag.String("set", "", "a folder with docs.jsonl (id, text, owner) and queries.jsonl (text, relevant, owner)")
	embeddingsURL   = flag.String("embeddings-url", "", "an OpenAI-compatible server, such as http://127.0.0.1:11434/v1")
	embeddingsModel = flag.String("embeddings-model", "all-minilm", "its embedding model")
)

type labelled struct {
	ID, Text, Owner string
	Relevant        []string
}

func readSet(b *testing.B, name string) (rows []labelled) {
	if *setDir == "" {
		b.Skip("name a labelled set with -set")
	}
	file, err := os.Open(filepath.Join(*setDir, name+".jsonl"))
	require.NoError(b, err)
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var row labelled
		require.NoError(b, decoder.Decode(&row))
		rows = append(rows, row)
	}
	return rows
}

// A ranker indexes texts, and returns a search that gives the places of the best ten.
type ranker func(b *testing.B, texts []string) func(query string) []int

func errandWith(embedder *search.Embedder) ranker {
	return func(b *testing.B, texts []string) func(string) []int {
		s := newShelf(b, embedder)
		places := map[string]int{}
		for place, id := range s.fill(b, texts...) {
			places[id] = place
		}
		s.Resync()
		s.BackendsEdited()
		require.Empty(b, s.settle(b).EmbeddingsError)
		b.Cleanup(func() { require.Empty(b, s.embeddingsError(b), "some searches went by words alone") })
		return func(query string) (found []int) {
			for _, hit := range s.find(b, query) {
				found = append(found, places[hit.ID])
			}
			return found
		}
	}
}

func (s *shelf) embeddingsError(b *testing.B) string {
	status, err := s.Status(context.Background(), s.owner)
	require.NoError(b, err)
	return status.EmbeddingsError
}

// BenchmarkRecall scores each ranker on a labelled set, with an index for each of its owners.
func BenchmarkRecall(b *testing.B) {
	docs, queries := readSet(b, "docs"), readSet(b, "queries")
	rankers := map[string]ranker{"tf-idf": plainTFIDF, "bleve": bleveAlone, "errand": errandWith(nil)}
	if *embeddingsURL != "" {
		client, backend := llm.NewClient(), llm.Backend{URL: *embeddingsURL, Model: *embeddingsModel}
		defer client.Close()
		embed := func(ctx context.Context, texts []string) ([][]float32, error) {
			return client.Embed(ctx, backend, texts)
		}
		rankers["fused"] = errandWith(&search.Embedder{Model: backend.Model, Embed: embed})
	}
	ids, texts := map[string][]string{}, map[string][]string{}
	for _, doc := range docs {
		ids[doc.Owner], texts[doc.Owner] = append(ids[doc.Owner], doc.ID), append(texts[doc.Owner], doc.Text)
	}
	for _, name := range slices.Sorted(maps.Keys(rankers)) {
		b.Run(name, func(b *testing.B) {
			searches, total := map[string]func(string) []int{}, 0.0
			for owner := range texts {
				searches[owner] = rankers[name](b, texts[owner])
			}
			for _, query := range queries {
				total += ndcg(searches[query.Owner](query.Text), ids[query.Owner], query.Relevant)
			}
			b.ReportMetric(total/float64(len(queries)), "nDCG@10")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func ndcg(found []int, ids, relevant []string) float64 {
	var gain, ideal float64
	for rank, place := range found {
		if slices.Contains(relevant, ids[place]) {
			gain += 1 / math.Log2(float64(rank+2))
		}
	}
	for rank := range min(len(relevant), 10) {
		ideal += 1 / math.Log2(float64(rank+2))
	}
	return gain / ideal
}

// BenchmarkSearch times the set's questions over one person's memories, each made of two of its texts.
func BenchmarkSearch(b *testing.B) {
	docs, queries := readSet(b, "docs"), readSet(b, "queries")
	for _, size := range []int{10_000, 100_000} {
		random, texts := rand.New(rand.NewPCG(1, 2)), make([]string, size)
		for i := range texts {
			texts[i] = strings.Join([]string{docs[random.IntN(len(docs))].Text, docs[random.IntN(len(docs))].Text, strconv.Itoa(i)}, " ")
		}
		for name, index := range map[string]ranker{"bleve": bleveAlone, "errand": errandWith(nil)} {
			b.Run(fmt.Sprintf("%d/%s", size, name), func(b *testing.B) {
				began := processorTime(b)
				find := index(b, texts)
				b.ReportMetric((processorTime(b) - began).Seconds(), "cpu-s-to-fill")
				for _, query := range queries[:len(queries)/5] { // lets the index finish merging
					find(query.Text)
				}
				times := map[string][]time.Duration{}
				for _, query := range queries {
					wall, processor := time.Now(), processorTime(b)
					find(query.Text)
					times["cpu"], times["wall"] = append(times["cpu"], processorTime(b)-processor), append(times["wall"], time.Since(wall))
				}
				for clock, taken := range times {
					slices.Sort(taken)
					b.ReportMetric(taken[len(taken)/2].Seconds()*1000, clock+"-p50-ms")
					b.ReportMetric(taken[len(taken)*99/100].Seconds()*1000, clock+"-p99-ms")
				}
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

// processorTime counts all of the process's threads, the collector's too. Other programs' load moves it little.
func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
