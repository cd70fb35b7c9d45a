package goal

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDestination(t *testing.T) {
	for goal, reached := range map[string]string{
		"open Wikipedia":                   "https://en.wikipedia.org/wiki/Main_Page",
		"Please go to the BBC website.":    "https://www.bbc.co.uk/",
		"abra a Wikipédia, por favor":      "https://pt.wikipedia.org/",
		"vá para o site do Mercado Livre":  "https://www.mercadolivre.com.br/",
		"va sur lemonde.fr":                "https://www.lemonde.fr/",
		"Ouvre Le Monde !":                 "https://www.lemonde.fr/",
		"visit http://localhost:3000/shop": "http://localhost:3000/shop",
	} {
		if to := Parse(goal).Destination; assert.NotNil(t, to, goal) {
			assert.NotEmpty(t, to.Reached(reached), goal)
			for _, elsewhere := range []string{
				"https://wikipedia.example.com/", "https://example.com/?q=lemonde.fr",
				"https://lemonde.fr@example.com/", "https://notlemonde.fr/",
			} {
				assert.Empty(t, to.Reached(elsewhere), goal)
			}
		}
	}
	for _, goal := range []string{
		"Open Wikipedia and summarise it", "abra a Wikipedia e resuma", "va sur lemonde.fr et lis la une",
		"open example.com, then log in",
		"open the first mail", "open my inbox", "open report.pdf", "go to checkout", "go to page 2",
		"open a new tab", "What is Wikipedia?", "open",
	} {
		assert.Nil(t, Parse(goal).Destination, goal)
	}
}

func TestStoredDestination(t *testing.T) {
	for stored, answer := range map[string]string{
		`{"URL":"https://a.org","Name":"a.org","Done":"Opened %s."}`:      "Opened a.org.",
		`{"URL":"https://a.org","Name":"a.org","Done":"Abri %s."}`:        "Abri a.org.",
		`{"URL":"https://a.org","Name":"a.org","Done":"J’ai ouvert %s."}`: "J’ai ouvert a.org.",
		`{"url":"https://a.org","name":"a.org","language":"pt"}`:          "Abri a.org.",
		`{"url":"https://a.org","name":"a.org","language":"xx"}`:          "Opened a.org.",
	} {
		var to Destination
		require.NoError(t, json.Unmarshal([]byte(stored), &to))
		assert.Equal(t, "https://a.org", to.URL)
		assert.Equal(t, "a.org", to.Name)
		assert.Equal(t, answer, to.Answer("a.org"))
	}
	written, err := json.Marshal(Parse("ouvre a.org").Destination)
	require.NoError(t, err)
	assert.JSONEq(t, `{"url":"https://a.org","name":"a.org","language":"fr"}`, string(written))
}
