package api

import (
	"encoding/csv"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoSpreadsheetFindsAFormula(t *testing.T) {
	formula := regexp.MustCompile(`^\s*"?[=+\-@＝]`)
	for _, text := range []string{"=1+1", " +A1", "-A1", "@SUM(A1)", "＝1", "\t=1", "a;=1", `a;"=1"`, "a\n=1", "a\r-A1", "a;\n =1", "\n=1"} {
		line := string(csvLine([]string{"first", text}))
		cells, err := csv.NewReader(strings.NewReader(line)).Read()
		require.NoError(t, err)
		// A spreadsheet that expects semicolons takes a quote in the middle of its cell for a plain character.
		cells = append(cells, strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(";\r\n", r) })...)
		for _, cell := range cells {
			assert.NotRegexp(t, formula, strings.ReplaceAll(cell, `""`, `"`), "of %q", text)
		}
	}
	assert.Equal(t, "-4.20,+5%,a=b,\"two\nlines\"\n", string(csvLine([]string{"-4.20", "+5%", "a=b", "two\nlines"})))
}
