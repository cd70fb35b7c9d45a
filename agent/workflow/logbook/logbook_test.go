package logbook

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"errand/agent/workflow/sheet"
)

func TestALaterRowMayHaveOtherColumns(t *testing.T) {
	file := StandingFile{Name: "Orders.CSV"}
	first, err := file.Take(Entry{Columns: []string{"No", "Total"}, Cells: []Cell{CellOf("=1+1"), CellOf(-12.5)}})
	require.NoError(t, err)
	second, err := file.Take(Entry{Columns: []string{"Note", "no"}, Cells: []Cell{CellOf("a,\nb"), CellOf("007")}})
	require.NoError(t, err)
	data, _, err := file.Write([][]Cell{first, second})
	require.NoError(t, err)
	assert.Equal(t, sheet.ByteOrderMark+"No,Total,Note\n'=1+1,-12.5,\n007,,\"a,\nb\"\n", string(data))
}

func TestAWorkbookHasAmountsAsNumbersAndTheRestAsText(t *testing.T) {
	cases := []struct {
		value      any
		raw, shown string
	}{
		{12.5, "12.5", "12.5"}, {"$1,250.00", "1250", "$1,250.00"}, {"12,50 €", "12.5", "12.50 €"}, {"(12.00)", "-12", "-12.00"},
		{"1.10", "1.1", "1.10"}, {"R$ 1.250", "1250", "R$ 1,250"}, {time.Date(2027, 3, 4, 0, 0, 0, 0, time.UTC), "46450", "2027-03-04"},
		{value: "007"}, {value: "1234"}, {value: "01.50"}, {value: "1,250"}, {value: "=1+1"}, {value: "+351 912 345 678"},
		{value: "10.11.12"}, {value: "1-2.50"}, {value: "$0.125"}, {value: "INV 12.50"}, {value: "03/04/2026"},
	}
	var rows [][]Cell
	for _, one := range cases {
		rows = append(rows, []Cell{CellOf(one.value)})
	}
	data, _, err := StandingFile{Name: "a.xlsx", Columns: []string{"A"}}.Write(rows)
	require.NoError(t, err)
	book, err := excelize.OpenReader(bytes.NewReader(data))
	require.NoError(t, err)
	raw, err := book.GetRows("Sheet1", excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	shown, err := book.GetRows("Sheet1")
	require.NoError(t, err)
	for i, one := range cases {
		cell, _ := excelize.CoordinatesToCellName(1, i+2)
		kind, err := book.GetCellType("Sheet1", cell)
		require.NoError(t, err)
		assert.Equal(t, one.raw == "", kind == excelize.CellTypeInlineString, one.value)
		if one.raw == "" {
			assert.Equal(t, one.value, shown[i+1][0])
		} else {
			assert.Equal(t, []string{one.raw, one.shown}, []string{raw[i+1][0], shown[i+1][0]})
		}
	}
}

func TestARowThatDoesNotFitChangesNothing(t *testing.T) {
	full := StandingFile{RowCount: maxRows}
	_, err := full.Take(Entry{Columns: []string{"A"}, Cells: []Cell{{}}})
	assert.ErrorIs(t, err, ErrFull)
	assert.Equal(t, StandingFile{RowCount: maxRows}, full)
	_, err = new(StandingFile).Take(Entry{Columns: []string{"A"}, Cells: []Cell{{Text: strings.Repeat("😀", 20_000)}}})
	assert.ErrorIs(t, err, ErrFull)
}

func TestNames(t *testing.T) {
	assert.NoError(t, CheckName("Faturas março.XLSX"))
	for _, name := range []string{"", "orders", ".csv", "orders.exe", "../orders.csv", "a\n.csv", strings.Repeat("a", 200) + ".csv"} {
		assert.Error(t, CheckName(name), name)
	}
}
