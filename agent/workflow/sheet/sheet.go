// Package sheet reads a table as spreadsheets save it or put it on the clipboard, and writes tables that are safe to open
// in one.
package sheet

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"errand/internal/failure"
	"errand/internal/words"
)

// MaxRows bounds a table.
const MaxRows = 5000

// maxCells keeps a small file of many short lines under a wide header from filling the memory.
const maxCells = 10_000_000

// Sheet is a table. Cells are text, exactly as saved but for the spaces around them.
type Sheet struct {
	Columns []string       `json:"columns"`
	Rows    [][]string     `json:"rows"`
	Mapping map[string]int `json:"mapping" doc:"For each parameter that a column is named after, that column's place, from 0."`

	Encoding   string   `json:"encoding,omitempty" doc:"What a text file was read as."`
	Sheets     []string `json:"sheets,omitempty" doc:"Those that a workbook shows."`
	Sheet      string   `json:"sheet,omitempty" doc:"The one that was read."`
	HiddenRows int      `json:"hidden_rows,omitempty" doc:"How many rows were left out because the sheet hides them."`
}

// Options are what the user may say about a file. Each applies to one kind of file, and the other ignores it.
type Options struct {
	Encoding string `query:"encoding" maxLength:"40" doc:"Of a text file: a WHATWG label, such as windows-1251."`
	Sheet    string `query:"sheet" maxLength:"100" doc:"Of a workbook. Default: the one whose header names most parameters."`
}

// Read finds the table in a text file or a workbook, and maps the columns that are named after one of params.
// With an error, it still lists the Sheets of a workbook that it could open.
func Read(data []byte, params []string, options Options) (Sheet, error) {
	switch {
	case bytes.HasPrefix(data, []byte(zipMark)):
		return readWorkbook(data, params, options.Sheet)
	case bytes.HasPrefix(data, []byte(compoundMark)):
		return Sheet{}, whyNotCompound(data)
	}
	return readText(data, params, options.Encoding)
}

var totalCell = regexp.MustCompile(`^(grand|sub)?(totals?|totais|totaux|sum|soma|somme)(geral|general)?$`)

// line is a record that is not blank.
type line struct {
	number int
	cells  []string
}

func (l line) cell(column int) string {
	if column < len(l.cells) {
		return l.cells[column]
	}
	return ""
}

// reading is a sheet, or a text as one separator divides it.
type reading struct {
	separator rune   // zero for a sheet
	lines     []line // from the header on
	named     int    // how many of the header's cells name a parameter
	width     int
	err       error
}

// rank prefers a header that names parameters, then one that is divided at all, then a table without a fault.
func (r reading) rank() int {
	rank := r.named*4 + min(max(r.width-1, 0), 1)*2
	if r.err == nil {
		rank++
	}
	return rank
}

func filled(cells []string) int {
	return len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }))
}

func (r reading) sheet(params []string) (Sheet, error) {
	header := r.lines[0]
	body := slices.DeleteFunc(slices.Clone(r.lines[1:]), func(l line) bool { return slices.Equal(l.cells, header.cells) })
	switch {
	case len(body) == 0:
		return Sheet{}, onlyHeader.New("line", header.number)
	case len(body) > MaxRows:
		return Sheet{}, longTable.New("count", MaxRows)
	case len(body)*r.width > maxCells:
		return Sheet{}, wideTable.New("count", r.width)
	}
	if err := checkEnds(body); err != nil {
		return Sheet{}, err
	}
	sheet := Sheet{Rows: make([][]string, len(body)), Mapping: map[string]int{}}
	keys := keysOf(params)
	for column, name := range header.cells {
		if name == "" && !slices.ContainsFunc(body, func(l line) bool { return l.cell(column) != "" }) {
			continue
		}
		if at := slices.Index(keys, words.Letters(name)); at >= 0 {
			if _, taken := sheet.Mapping[params[at]]; taken {
				return Sheet{}, twinColumns.New("line", header.number, "name", failure.Quoted(name))
			}
			sheet.Mapping[params[at]] = len(sheet.Columns)
		}
		sheet.Columns = append(sheet.Columns, name)
		for i, l := range body {
			sheet.Rows[i] = append(sheet.Rows[i], l.cell(column))
		}
	}
	return sheet, nil
}

// checkEnds refuses a row of units below the header and a row of totals at the foot, which would be run like any other.
func checkEnds(body []line) error {
	first, last := body[0], body[len(body)-1]
	if words.Letters(strings.Join(first.cells, "")) == "" && slices.Contains(first.cells, "") {
		return unitsLine.New("line", first.number)
	}
	label := last.cells[slices.IndexFunc(last.cells, func(cell string) bool { return cell != "" })]
	if len(body) > 1 && len(last.cells) > 1 && totalCell.MatchString(words.Letters(label)) {
		return totalsLine.New("line", last.number, "word", failure.Quoted(label))
	}
	return nil
}
