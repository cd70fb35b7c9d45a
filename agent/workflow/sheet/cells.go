package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"errand/internal/words"
)

// lines returns so many of a sheet's rows that are neither blank nor hidden, with each cell as it is shown.
func (b workbook) lines(name string, most int) (lines []line, hidden int, err error) {
	rows, err := b.Rows(name)
	if err != nil {
		return nil, 0, damaged(err)
	}
	defer rows.Close()
	room := maxCells
	for number := 1; len(lines) < most && rows.Next(); number++ {
		isHidden := rows.GetRowOpts().Hidden
		cells, err := rows.Columns()
		if err != nil {
			return nil, 0, damaged(err)
		}
		room -= len(cells)
		if room < 0 {
			return nil, 0, wideSheet.New("count", len(cells))
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(typable(cell))
		}
		switch {
		case filled(cells) == 0:
		case isHidden:
			hidden++
		default:
			lines = append(lines, line{number, cells})
		}
	}
	return lines, hidden, rows.Error()
}

func (b workbook) table(name string, params []string) (Sheet, error) {
	lines, hidden, err := b.lines(name, 2*MaxRows)
	if err != nil {
		return Sheet{}, err
	}
	marks, err := b.marksOf(name)
	if err != nil {
		return Sheet{}, damaged(err)
	}
	r := reading{lines: lines}
	r.findHeader(params)
	if r.err != nil {
		return Sheet{}, r.err
	}
	if err := r.checkCells(marks.faults, params); err != nil {
		return Sheet{}, err
	}
	r.spread(marks.merged)
	table, err := r.sheet(params)
	table.HiddenRows = hidden
	return table, err
}

// lineFrom returns the place of the first line with at least that number, and whether it has just that.
func (r reading) lineFrom(number int) (int, bool) {
	return slices.BinarySearchFunc(r.lines, number, func(l line, number int) int { return cmp.Compare(l.number, number) })
}

// checkCells refuses what cannot be typed. A formula without a value matters only in a parameter's column.
func (r reading) checkCells(faults []fault, params []string) error {
	header, keys := r.lines[0], keysOf(params)
	for _, fault := range faults {
		column, row, _ := excelize.CellNameToCoordinates(fault.cell) // a cell without a name is in no row
		_, shown := r.lineFrom(row)
		if shown && row > header.number && slices.Contains(keys, words.Letters(header.cell(column-1))) {
			return inCell.New("cell", fault.cell, "cause", fault.cause)
		}
	}
	for _, l := range r.lines {
		if code := controlCode.FindString(strings.Join(l.cells, "")); code != "" {
			return controlInCell.New("line", l.number, "code", fmt.Sprintf("%U", code[0]))
		}
	}
	return nil
}

// spread gives the text of a merged cell below the header to each row that shows it.
func (r reading) spread(merged []span) {
	for _, span := range merged {
		first, found := r.lineFrom(span.first)
		if !found || first == 0 {
			continue
		}
		text := r.lines[first].cell(span.column)
		for i := first + 1; text != "" && i < len(r.lines) && r.lines[i].number <= span.last; i++ {
			r.lines[i].set(span.column, text)
		}
	}
}

func (l *line) set(column int, text string) {
	l.cells = append(l.cells, make([]string, max(column+1-len(l.cells), 0))...)
	l.cells[column] = text
}
