package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/search"
)

func (s *shelf) keep(t *testing.T, memory search.Memory) search.Memory {
	t.Helper()
	if memory.OwnerID = s.owner; memory.Type == "" {
		memory.Type = search.Conversation
	}
	kept, err := s.Keep(t.Context(), memory)
	require.NoError(t, err)
	return kept
}

func (s *shelf) texts(t *testing.T, query string) (texts []string) {
	for _, hit := range s.find(t, query) {
		texts = append(texts, hit.Text)
	}
	return texts
}

func TestSearchTakesWhatPeopleType(t *testing.T) {
	t.Parallel()
	s := newShelf(t, nil)
	cases := map[string][]string{
		"My code is on github.com/ada":       {"github", "GitHub.com", "gith", `+"github" AND (`, "https://github.com/"},
		"As informações do cartão de viagem": {"informacao", "CARTÕES", "viagens"},
		"L’hôtel près de l'œuvre":            {"hotel", "oeuvre", "d'hôtels"},
		"Los niños de la ciudad":             {"¿nino?", "ciudades"},
		"我喜欢喝绿茶":                             {"绿茶", "茶", "绿茶是什么？"},
		"The Who":                            {"the who"},
		"Her son was running late":           {"son", "runs", "ｌａｔｅ"},
	}
	for text := range cases {
		s.keep(t, search.Memory{Text: text})
	}
	for text, queries := range cases {
		for _, query := range queries {
			assert.Equal(t, []string{text}, s.texts(t, query), query)
		}
	}
	for _, query := range []string{"*", `\`, "text:/.*/", "\x00\xff", strings.Repeat("zz9 ", 5000)} {
		assert.Empty(t, s.texts(t, query), query)
	}
}

func TestIndexCatchesUp(t *testing.T) {
	t.Parallel()
	eachFile := func(change func([]byte) []byte) func(*testing.T, *shelf) {
		return func(t *testing.T, s *shelf) {
			files, err := filepath.Glob(filepath.Join(s.dir, "*.*"))
			require.NoError(t, err)
			require.NotEmpty(t, files)
			for _, file := range files {
				data, err := os.ReadFile(file)
				require.NoError(t, err)
				require.NoError(t, os.WriteFile(file, change(data), 0o600))
			}
		}
	}
	for name, mishap := range map[string]func(*testing.T, *shelf){
		"stale":       func(*testing.T, *shelf) {},
		"missing":     func(t *testing.T, s *shelf) { require.NoError(t, os.RemoveAll(s.dir)) },
		"not closed":  func(t *testing.T, s *shelf) { require.NoError(t, os.Remove(filepath.Join(s.dir, "seal"))) },
		"cut short":   eachFile(func(data []byte) []byte { return data[:len(data)/2] }),
		"overwritten": eachFile(func(data []byte) []byte { return []byte(strings.Repeat("x", len(data))) }),
	} {
		t.Run(name, func(t *testing.T) {
			s := newShelf(t, nil)
			s.keep(t, search.Memory{Text: "green tea"})
			edited, removed := s.keep(t, search.Memory{Text: "black tea"}), s.keep(t, search.Memory{Text: "tea tea tea"})
			require.NoError(t, s.Close())
			mishap(t, s)
			edited.Text, edited.Revision = "black coffee", edited.Revision+1
			require.NoError(t, s.rows.ChangeMemories(t.Context(), s.owner, []*search.Memory{&edited}, []string{removed.ID}))
			s.fill(t, "white coffee")
			s.open(t)
			s.settle(t)
			best, err := s.Search(t.Context(), s.owner, search.Query{Text: "tea", Limit: 1})
			require.NoError(t, err)
			assert.Len(t, best, 1, "a removed memory must not hold the first place")
			assert.Equal(t, []string{"green tea"}, s.texts(t, "tea"))
			assert.ElementsMatch(t, []string{"black coffee", "white coffee"}, s.texts(t, "coffee"))
		})
	}
}

func TestSummariesAndRetentionGoByAge(t *testing.T) {
	t.Parallel()
	s := newShelf(t, nil)
	age := func(memory search.Memory, by time.Duration) {
		then := time.Now().Add(-by)
		require.NoError(t, s.rows.writer.Model(&memory).Updates(search.Memory{UpdatedAt: then, StoredAt: then}).Error)
	}
	cached := func(address, fingerprint string) bool {
		summary, err := s.Summary(t.Context(), s.owner, address, fingerprint)
		require.NoError(t, err)
		return summary != nil
	}
	const page = "https://shop.example/s?q=tea"
	s.keep(t, search.Memory{Type: search.PageSummary, URL: page + "&utm_medium=mail", Text: "Three teas", Fingerprint: "a"})
	summary := s.keep(t, search.Memory{Type: search.PageSummary, URL: page, Text: "Four teas", Fingerprint: "b"})
	assert.Equal(t, []string{"Four teas"}, s.texts(t, "teas"))
	age(summary, 23*time.Hour)
	assert.True(t, cached(page+"#top", "b"))
	assert.False(t, cached(page, "a"))
	assert.False(t, cached("https://shop.example/s?q=coffee", "b"))
	age(summary, 25*time.Hour)
	assert.False(t, cached(page, "b"))

	age(summary, 91*24*time.Hour)
	age(s.keep(t, search.Memory{Type: search.PageSummary, Text: "Pinned teas", Pinned: true}), 91*24*time.Hour)
	age(s.keep(t, search.Memory{Text: "Talk of teas"}), 91*24*time.Hour)
	require.NoError(t, s.Expire(t.Context(), s.owner))
	assert.ElementsMatch(t, []string{"Pinned teas", "Talk of teas"}, s.texts(t, "teas"))
}

func TestEmbeddings(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	var requests atomic.Int32
	topics := [][]string{{"sencha", "drink"}, {"bicycle", "ride"}, {"invoice"}}
	s := newShelf(t, &search.Embedder{Model: "topics", Embed: func(_ context.Context, texts []string) (vectors [][]float32, _ error) {
		requests.Add(1)
		for _, text := range texts {
			if down.Load() || strings.Contains(text, "indigestible") {
				return nil, errors.New("refused")
			}
			vector := make([]float32, len(topics))
			for i, topic := range topics {
				for _, word := range topic {
					vector[i] += float32(strings.Count(text, word))
				}
			}
			vectors = append(vectors, vector)
		}
		return vectors, nil
	}})
	s.fill(t, "an indigestible text", "a new bicycle", "the invoice")
	s.Resync()
	tea := s.keep(t, search.Memory{Text: "some sencha"})
	require.Empty(t, s.settle(t).EmbeddingsError)
	assert.Equal(t, []string{"some sencha"}, s.texts(t, "drink"))
	assert.ElementsMatch(t, []string{"a new bicycle", "an indigestible text"}, s.texts(t, "ride text"))
	filtered, err := s.Search(t.Context(), s.owner, search.Query{Text: "drink", Limit: 5, Filter: search.Filter{Type: search.Preference}})
	require.NoError(t, err)
	assert.Empty(t, filtered)

	_, _, err = s.Edit(t.Context(), s.owner, tea.ID, func(m *search.Memory) { m.Text = "an old bicycle" })
	require.NoError(t, err)
	s.settle(t)
	assert.ElementsMatch(t, []string{"a new bicycle", "an old bicycle"}, s.texts(t, "ride"))

	down.Store(true)
	before := requests.Load()
	assert.Equal(t, []string{"the invoice"}, s.texts(t, "invoice"))
	assert.Empty(t, s.texts(t, "ride"))
	assert.Equal(t, before+1, requests.Load(), "a backend that failed is left alone")
	assert.Equal(t, "refused", s.settle(t).EmbeddingsError)
}
