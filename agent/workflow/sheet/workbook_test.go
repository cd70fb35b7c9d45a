package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

type book struct {
	*testing.T
	*excelize.File
}

// newBook has the rows in Sheet1, below a header of the parameters.
func newBook(t *testing.T, rows ...[]any) book {
	b := book{t, excelize.NewFile()}
	b.add("Sheet1", append([][]any{{"Name", "Unit price"}}, rows...)...)
	return b
}

func (b book) add(sheet string, rows ...[]any) {
	_, err := b.NewSheet(sheet)
	require.NoError(b, err)
	for i, row := range rows {
		require.NoError(b, b.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row))
	}
}

func (b book) saved(options ...excelize.Options) []byte {
	var out bytes.Buffer
	require.NoError(b, b.Write(&out, options...))
	return out.Bytes()
}

func (b book) read(sheet string) (Sheet, error) {
	return Read(b.saved(), params, Options{Sheet: sheet})
}

func zipped(t *testing.T, parts map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, content := range parts {
		part, err := archive.Create(name)
		require.NoError(t, err)
		_, err = part.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return out.Bytes()
}

// withSheet is the workbook with other XML for its sheet.
func (b book) withSheet(content string) []byte {
	data := b.saved()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(b, err)
	parts := map[string]string{}
	for _, file := range archive.File {
		part, err := fs.ReadFile(archive, file.Name)
		require.NoError(b, err)
		parts[file.Name] = string(part)
	}
	parts["xl/worksheets/sheet1.xml"] = content
	return zipped(b.T, parts)
}

func TestAWorkbooksCellsAreReadAsTheyAreShown(t *testing.T) {
	custom := func(code string) excelize.Style { return excelize.Style{CustomNumFmt: &code} }
	bold := excelize.Style{Font: &excelize.Font{Bold: true}}
	for shown, cell := range map[string]struct {
		value any
		style excelize.Style
	}{
		"04/03/2027":       {46450, custom("dd/mm/yyyy")},
		"2027-03-04":       {46450, excelize.Style{NumFmt: 14}},
		"2027-03-04 18:00": {46450.75, excelize.Style{NumFmt: 22}},
		"00742":            {742, custom("00000")},
		"1,200.50":         {1200.5, excelize.Style{NumFmt: 4}},
		"12.50 €":          {12.5, custom(`0.00\ "€"`)},
		"15%":              {0.15, excelize.Style{NumFmt: 9}},
		"0.3":              {0.30000000000000004, bold},
		"351912345678":     {351912345678, bold},
		"38.72225123456":   {38.72225123456, bold},
		"4006381333931":    {4006381333931, custom("General")},
		"TRUE":             {true, bold},
		"'=1":              {"'=1", bold},
	} {
		b := newBook(t, []any{"Ada", cell.value})
		style, err := b.NewStyle(&cell.style)
		require.NoError(t, err)
		require.NoError(t, b.SetCellStyle("Sheet1", "B2", "B2", style))
		table, err := b.read("")
		require.NoError(t, err, shown)
		assert.Equal(t, [][]string{{"Ada", shown}}, table.Rows)
	}
}

func TestTheSheetIsChosenByItsHeaderOrByTheUser(t *testing.T) {
	b := book{t, excelize.NewFile()}
	b.add("Sheet1", []any{"About", "this file"}, []any{"Made", "in May"})
	for _, month := range []string{"April", "May", "June"} {
		b.add(month, []any{"Prices"}, []any{"name", "unit price"}, []any{month, 1})
	}
	require.NoError(t, b.SetSheetVisible("April", false))
	for wanted, read := range map[string]string{"": "May", "june": "June"} {
		table, err := b.read(wanted)
		require.NoError(t, err)
		assert.Equal(t, [][]string{{read, "1"}}, table.Rows)
		assert.Equal(t, read, table.Sheet)
		assert.Equal(t, []string{"Sheet1", "May", "June"}, table.Sheets)
	}
	_, err := b.read("July")
	assert.ErrorContains(t, err, `only ["Sheet1" "May" "June"]`)
}

func TestRowsAreThoseThatTheSheetShows(t *testing.T) {
	b := newBook(t, []any{"Ada", 5}, []any{"Bo"}, []any{}, []any{"Cy", 6}, []any{"Di", 7, "a note"})
	require.NoError(t, b.MergeCell("Sheet1", "B2", "B3"))
	require.NoError(t, b.SetRowVisible("Sheet1", 5, false))
	table, err := b.read("")
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"Ada", "5", ""}, {"Bo", "5", ""}, {"Di", "7", "a note"}}, table.Rows)
	assert.Equal(t, 1, table.HiddenRows)
}

func TestAWorkbookThatCannotBeReadSaysWhy(t *testing.T) {
	b := newBook(t, []any{"Ada", 5})
	const top = `<worksheet><sheetData><row><c t="str"><v>name</v></c><c t="str"><v>unit price</v></c></row><row><c><v>1</v></c>`
	const end = `</row></sheetData></worksheet>`
	for cause, data := range map[string][]byte{
		"encrypted":                newBook(t).saved(excelize.Options{Password: "secret"}),
		"(.xls)":                   []byte(compoundMark + strings.Repeat("\x00", 600)),
		"(.ods)":                   zipped(t, map[string]string{"content.xml": ""}),
		"is no workbook":           zipped(t, map[string]string{"word/document.xml": ""}),
		"not a valid zip":          b.saved()[:500],
		"unpacks to more":          b.withSheet(strings.Repeat(" ", maxUnzipped)),
		"unexpected EOF":           b.withSheet(top),
		"B2 shows the error #N/A":  b.withSheet(top + `<c r="B2" t="e"><v>#N/A</v></c>` + end),
		"B2 has a formula that wa": b.withSheet(top + `<c r="B2"><f>1+1</f><v/></c>` + end),
		"16384 columns":            b.withSheet(top + strings.Repeat(`</row><row><c r="XFD1"><v>1</v></c>`, 700) + end),
	} {
		_, err := Read(data, params, Options{})
		assert.ErrorContains(t, err, cause)
	}
}
