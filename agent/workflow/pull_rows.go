package workflow

import (
	"context"
	"maps"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/workflow/formula"
)

var noColumn = sentence(CodeBadValue, "no_column", `The table has no column "{column}". It has: {columns}`)

// nameRows gives an extraction's name to the rows of some outputs, which are its pages.
func (p *Player) nameRows(ctx context.Context, extract Step, outputs []string) error {
	if extract.Name == "" && len(extract.With) == 0 {
		return nil
	}
	_, tables, err := p.gather(ctx, outputs)
	if err != nil {
		return err
	}
	var table browser.Table
	if len(tables) > 0 {
		table, err = chosenColumns(join(tables[0]).Table, extract.With)
	}
	if err != nil {
		return err
	}
	rows := make([]any, len(table.Rows))
	for y, cells := range table.Rows {
		rows[y] = rowOf(table.Columns, cells)
	}
	return p.setName(extract.Name, rows)
}

// chosenColumns keeps the columns of a joined table that an extraction asks for, under their new names.
func chosenColumns(table browser.Table, with []Field) (browser.Table, error) {
	if len(with) == 0 {
		return table, nil
	}
	chosen := browser.Table{Name: table.Name, Rows: make([][]string, len(table.Rows))}
	for _, field := range with {
		at := columnOf(table, field)
		if at < 0 && len(table.Rows) > 0 {
			return table, stop(noColumn, "column", field.heading(), "columns", strings.Join(table.Columns, ", "))
		}
		chosen.Columns = append(chosen.Columns, field.Name)
		for y, cells := range table.Rows {
			chosen.Rows[y] = append(chosen.Rows[y], cells[at])
		}
	}
	return chosen, nil
}

func (f Field) heading() string {
	if f.Value == "" {
		return f.Name
	}
	return f.Value
}

// columnOf lets a heading differ in case, accents and marks, unless two then fit.
func columnOf(table browser.Table, field Field) int {
	if at := slices.Index(table.Columns, field.heading()); at >= 0 {
		return at
	}
	headings, wanted := mapped(table.Columns, plain), plain(field.heading())
	at := slices.Index(headings, wanted)
	if slices.Contains(headings[at+1:], wanted) {
		return -1
	}
	return at
}

// cellsOf is an item in a few words.
func cellsOf(item any) string {
	row, isRow := item.(map[string]any)
	if !isRow {
		return formula.Print(item)
	}
	var cells []string
	for _, column := range slices.Sorted(maps.Keys(row)) {
		if cell := formula.Print(row[column]); cell != "" && !strings.Contains(cell, "://") {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, ", ")
}

func rowOf(columns, cells []string) map[string]any {
	row := map[string]any{}
	for x, column := range columns {
		row[column] = cellAt(cells, x)
	}
	return row
}
