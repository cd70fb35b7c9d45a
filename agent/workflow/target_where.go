package workflow

import (
	"context"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/workflow/pull"
)

const (
	linkColumn = "link"
	// maxWherePages is how many pages of a list are read to choose one row.
	maxWherePages = 50
)

var (
	noSuchRow    = sentence(CodeNoTarget, "no_such_row", `None of the list's {count} rows holds "{text}".`)
	noSuchColumn = sentence(CodeFailed, "no_such_column", `The list has no column "{column}". It has {columns}.`)
	severalRows  = sentence(CodeAmbiguous, "several_rows",
		`{count} rows hold "{text}". Say whether the first, the last, the newest or the oldest is meant.`)
	severalLists = sentence(CodeAmbiguous, "several_lists", "The page has several lists with such a row.")
	rowsUnread   = sentence(CodeAmbiguous, "rows_unread",
		"The list goes on after the {count} rows that were read, so another row could be meant. Search or filter it first.")
	noControl = sentence(CodeNoTarget, "no_control", "The row that is meant has no such control: {row}")
)

// cellsIn returns the cells of a row that the condition is about. It has none if the row lacks its column.
func (w *Where) cellsIn(row browser.ListRow) (cells []string) {
	for i, column := range row.Columns[:min(len(row.Columns), len(row.Cells))] {
		if w.Column == "" && column != linkColumn || w.Column != "" && sameHeading(column, w.Column) {
			cells = append(cells, row.Cells[i])
		}
	}
	return cells
}

// sameHeading overlooks what sorting adds to a heading.
func sameHeading(a, b string) bool {
	trimmed := func(text string) string { return strings.Trim(plain(text), " ▲▼↑↓⇅↕") }
	return trimmed(a) == trimmed(b)
}

// fits takes a part of a word, but not of a number: "Invoice 12" is not held by "Invoice 123".
func (w *Where) fits(row browser.ListRow) bool {
	return slices.ContainsFunc(w.cellsIn(row), func(cell string) bool { return holdsPart(folded(cell), folded(w.Holds)) })
}

func holdsPart(text, part string) bool {
	isDigit := func(text string, at int) bool { return at >= 0 && at < len(text) && '0' <= text[at] && text[at] <= '9' }
	for from := 0; from <= len(text); from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return false
		}
		from += at
		cutBefore := isDigit(part, 0) && isDigit(text, from-1)
		cutAfter := isDigit(part, len(part)-1) && isDigit(text, from+len(part))
		if !cutBefore && !cutAfter {
			return true
		}
	}
	return false
}

// likelihood ranks a row as a sign of the list that is meant.
func (w *Where) likelihood(row browser.ListRow) int {
	switch {
	case w == nil || len(w.cellsIn(row)) == 0:
		return 0
	case w.fits(row):
		return 2
	}
	return 1
}

func (s *rowSearch) locateWhere(ctx context.Context) (int, error) {
	if err := s.awaitRows(ctx); err != nil {
		return 0, err
	}
	rows, err := s.readRows(ctx)
	if err != nil {
		return 0, err
	}
	chosen, err := s.choose(rows)
	if err != nil {
		return 0, err
	}
	ref, err := s.locateBy(ctx, func(element browser.Element) bool {
		row := meaningOf(element).ListRow
		return row != nil && slices.Equal(row.Cells, chosen.Cells) && (row.Number == chosen.Number || !hasTwin(rows, chosen))
	})
	if missed := asStop(err); missed != nil && missed.Code == CodeNoTarget {
		err = stop(noControl, "row", samplesOf(chosen.Cells))
	}
	return ref, err
}

func hasTwin(rows []browser.ListRow, row browser.ListRow) bool {
	return slices.ContainsFunc(rows, func(other browser.ListRow) bool {
		return other.Number != row.Number && slices.Equal(other.Cells, row.Cells)
	})
}

// awaitRows waits for a row that fits, unless it may be on another page.
func (s *rowSearch) awaitRows(ctx context.Context) error {
	lists := map[string]bool{}
	var shown sighting
	_, err := poll(ctx, func(waited time.Duration) (bool, error) {
		controls, err := s.controls(ctx, waited)
		for _, element := range controls {
			if row := meaningOf(element).ListRow; row != nil && s.target.Where.fits(*row) {
				lists[encode([]any{element.FrameURL, row.List})] = true
			}
		}
		if err != nil || len(lists) > 0 {
			return true, err
		}
		shown, err = s.sight(ctx)
		return len(controls) > 0 && !shown.way().Loading && (shown.way().Next != nil || shown.way().Back != nil), err
	})
	switch {
	case err != nil:
		return err
	case len(lists) > 1:
		return stop(severalLists)
	case len(lists) == 0 && shown.table == nil:
		return stop(noList, "address", s.Address)
	}
	return nil
}

// readRows reads the list from its first page, for as far as a row could still be the one.
func (s *rowSearch) readRows(ctx context.Context) (rows []browser.ListRow, err error) {
	if err := s.toFirst(ctx); err != nil {
		return nil, err
	}
	var last sighting
	settled, err := s.onwards(ctx, func() (bool, error) {
		shown, err := s.sight(ctx)
		if err != nil || shown.table == nil {
			return false, err
		}
		rows = withPage(rows, *shown.table, s.Scrolled || last.rows > 0 && shown.rows > last.rows)
		last = shown
		if s.isSettled(rows, shown.way()) {
			return true, nil
		}
		if s.Page >= maxWherePages && shown.way().Next != nil || shown.table.Omitted > 0 {
			return false, stop(rowsUnread, "count", len(rows))
		}
		return false, nil
	})
	if err == nil && !settled && last.table != nil && last.table.Total > len(rows) {
		err = stop(rowsUnread, "count", len(rows))
	}
	return rows, err
}

// withPage leaves out the rows that a page which has grown in place, or whose rows have links, shows again.
func withPage(rows []browser.ListRow, table browser.Table, inPlace bool) []browser.ListRow {
	earlier := map[string]bool{}
	for _, row := range rows {
		earlier[pull.RowText(row.Cells)] = true
	}
	for number, cells := range table.Rows {
		if !earlier[pull.RowText(cells)] || !inPlace && len(table.IDs) == 0 {
			rows = append(rows, browser.ListRow{Number: number, Columns: table.Columns, Cells: cells})
		}
	}
	return rows
}
