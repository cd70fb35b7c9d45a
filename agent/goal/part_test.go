package goal

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyPlainWordsAskForAPartOfAList(t *testing.T) {
	for text, part := range map[string]bool{
		"Save the first two pages of invoices":         true,
		"Extract the top 10":                           true,
		"Salve as duas primeiras páginas":              true,
		"Enregistre la première page":                  true,
		"Save the table on this page":                  false,
		"Save all invoices, starting on page 1":        false,
		"Save the first page and all the other pages":  false,
		"Save the invoices of the first 3 months here": false,
	} {
		assert.Equal(t, part, Parse(text).WantsPart, text)
	}
}
