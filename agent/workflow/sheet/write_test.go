package sheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

func TestTextStaysTextInAWorkbook(t *testing.T) {
	texts := []string{"=1+1", "007", "-$1,200.00", "2027-03-04", "'a", "<b>&", "two\nlines", "_x0041_", "12345678901234567890"}
	data, err := XLSX(texts, [][]any{{"=A1", 12.5}})
	require.NoError(t, err)
	book, err := excelize.OpenReader(bytes.NewReader(data))
	require.NoError(t, err)
	rows, err := book.GetRows("Sheet1")
	require.NoError(t, err)
	assert.Equal(t, [][]string{texts, {"=A1", "12.5"}}, rows)
	for cell, want := range map[string]excelize.CellType{"A2": excelize.CellTypeInlineString, "B2": excelize.CellTypeUnset} {
		kind, err := book.GetCellType("Sheet1", cell)
		require.NoError(t, err)
		assert.Equal(t, want, kind, cell)
	}
}

func TestACellTooLongForAWorkbookIsNotCutShort(t *testing.T) {
	_, err := XLSX([]string{"note"}, [][]string{{strings.Repeat("a", 40_000)}})
	assert.ErrorContains(t, err, "row 2")
}

func TestNoSpreadsheetFindsAFormula(t *testing.T) {
	formula := regexp.MustCompile(`^\s*"?[=+\-@＝]`)
	for _, text := range []string{"=1+1", " +A1", "-A1", "@SUM(A1)", "＝1", "\t=1", "a;=1", `a;"=1"`, "a\n=1", "a\r-A1", "a;\n =1", "\n=1"} {
		line := string(CSVLine([]string{"first", text}))
		cells, err := csv.NewReader(strings.NewReader(line)).Read()
		require.NoError(t, err)
		// A spreadsheet that expects semicolons takes a quote in the middle of its cell for a plain character.
		cells = append(cells, strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(";\r\n", r) })...)
		for _, cell := range cells {
			assert.NotRegexp(t, formula, strings.ReplaceAll(cell, `""`, `"`), "of %q", text)
		}
	}
	assert.Equal(t, "-4.20,+5%,a=b,\"two\nlines\"\n", string(CSVLine([]string{"-4.20", "+5%", "a=b", "two\nlines"})))
}
