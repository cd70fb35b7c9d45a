package store

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"errand/agent/tasks"
	"errand/search"
)

// BenchmarkHistorySearch compares a page of matches at two lengths of history, which take turns. Each is a year of
// conversations whose goals and answers are texts of the set, with an order number of their own.
func BenchmarkHistorySearch(b *testing.B) {
	docs, sizes := readSet(b, "docs"), [2]int{10_000, 100_000}
	var finds [2]historySearch
	for side, size := range sizes {
		finds[side] = longHistory(b, docs, size)
	}
	for _, pageSize := range []int{50, 10} {
		fmt.Printf("%-24s %16d %16d %6s\n", "Median ms (matches)", sizes[0], sizes[1], "ratio")
		compareSearches(finds, pageSize)
	}
	b.ReportMetric(0, "ns/op")
}

// historySearch counts the conversations on the first page.
type historySearch func(query string, pageSize int) int

func compareSearches(finds [2]historySearch, pageSize int) {
	const rounds = 41
	for _, query := range []string{"1000007", "nowhere4", "order", "order 1000007", "painting", "pottery class", "great fam", "shop7"} {
		var times [2][]time.Duration
		var matches [2]int
		for range rounds {
			for side, find := range finds {
				began := time.Now()
				matches[side] = find(query, pageSize)
				times[side] = append(times[side], time.Since(began))
			}
		}
		var median [2]float64
		for side := range times {
			slices.Sort(times[side])
			median[side] = times[side][rounds/2].Seconds() * 1000
		}
		fmt.Printf("%-24s %11.2f (%2d) %11.2f (%2d) %6.2f\n", query, median[0], matches[0], median[1], matches[1], median[1]/median[0])
	}
}

func longHistory(b *testing.B, docs []labelled, size int) historySearch {
	const year = 365 * 24 * time.Hour
	s := newShelf(b, nil)
	random, first := rand.New(rand.NewPCG(1, 2)), time.Now().Add(-year)
	require.NoError(b, s.rows.writer.Transaction(func(tx *gorm.DB) error {
		for i := range size {
			at := first.Add(year / time.Duration(size) * time.Duration(i))
			id := fmt.Sprintf("%012x-%06x", at.UnixMilli(), i)
			title := fmt.Sprintf("Order %d at shop%d", 1_000_000+i, i%100)
			if err := tx.Create(&Conversation{ID: id, OwnerID: s.owner, Title: title, LastTaskID: id}).Error; err != nil {
				return err
			}
			task := tasks.Task{
				ID: id, OwnerID: s.owner, ConversationID: id, ThreadID: id, EndedAt: &at,
				Goal: docs[random.IntN(len(docs))].Text, Answer: docs[random.IntN(len(docs))].Text,
			}
			if err := tx.Create(&task).Error; err != nil {
				return err
			}
		}
		return nil
	}))
	began := processorTime(b)
	index, err := search.OpenHistory(b.Context(), s.rows, filepath.Join(b.TempDir(), "history"))
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, index.Close()) })
	require.Eventually(b, func() bool { return !index.Rebuilding() }, 10*time.Minute, 50*time.Millisecond)
	b.ReportMetric((processorTime(b) - began).Seconds(), fmt.Sprintf("cpu-s-to-index-%d", size))
	return func(query string, pageSize int) int {
		found, err := s.rows.FindConversations(b.Context(), index, s.owner, query, Window{Limit: pageSize})
		require.NoError(b, err)
		return len(found)
	}
}
