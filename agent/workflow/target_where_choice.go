package workflow

import (
	"slices"
	"time"

	"errand/agent/browser"
	"errand/agent/workflow/formula/dates"
)

// The values of a Where's Pick.
const (
	pickFirst  = "first"
	pickLast   = "last"
	pickNewest = "newest"
	pickOldest = "oldest"
)

// sortedRows is how many rows must be in the order of their dates for a list to count as sorted by them.
const sortedRows = 10

var (
	noDates = sentence(CodeAmbiguous, "no_dates",
		"{count} rows fit, and they show no dates that can be read for sure. Choose the first or the last instead.")
	sameDates   = sentence(CodeAmbiguous, "same_dates", `Several rows that fit show "{date}", so it cannot be told which is meant.`)
	datesDiffer = sentence(CodeAmbiguous, "dates_differ", "The columns {columns} have dates, and speak for different rows.")
)

func (w *Where) among(rows []browser.ListRow) []browser.ListRow {
	return slices.DeleteFunc(slices.Clone(rows), func(row browser.ListRow) bool { return !w.fits(row) })
}

func (s *rowSearch) choose(rows []browser.ListRow) (none browser.ListRow, err error) {
	where := s.target.Where
	fitting := where.among(rows)
	hasColumn := func(row browser.ListRow) bool { return len(where.cellsIn(row)) > 0 }
	switch {
	case len(rows) > 0 && !slices.ContainsFunc(rows, hasColumn):
		return none, stop(noSuchColumn, "column", where.Column, "columns", samplesOf(rows[0].Columns))
	case len(fitting) == 0:
		return none, stop(noSuchRow, "count", len(rows), "text", where.Holds)
	case len(fitting) == 1, where.Pick == pickFirst:
		return fitting[0], nil
	case where.Pick == pickLast:
		return fitting[len(fitting)-1], nil
	case where.Pick == pickNewest, where.Pick == pickOldest:
		return s.byDates(rows)
	}
	return none, stop(severalRows, "count", len(fitting), "text", where.Holds)
}

// byDates asks every column in which all the rows have a date, and wants one answer from them.
func (s *rowSearch) byDates(all []browser.ListRow) (none browser.ListRow, err error) {
	rows := s.target.Where.among(all)
	columns := s.dateColumns(all)
	if len(columns) == 0 {
		return none, stop(noDates, "count", len(rows))
	}
	beaten := make([]bool, len(rows))
	for _, column := range columns {
		shown := s.datesAmong(all, column)
		top := slices.MinFunc(shown, s.inOrderWanted)
		for i, date := range shown {
			beaten[i] = beaten[i] || !date.Equal(top)
		}
	}
	var best []browser.ListRow
	for i, row := range rows {
		if !beaten[i] {
			best = append(best, row)
		}
	}
	switch len(best) {
	case 0:
		return none, stop(datesDiffer, "columns", samplesOf(columns))
	case 1:
		return best[0], nil
	}
	return none, stop(sameDates, "date", cellOf(best[0], columns[0]))
}

func (s *rowSearch) inOrderWanted(a, b time.Time) int {
	if s.target.Where.Pick == pickNewest {
		return b.Compare(a)
	}
	return a.Compare(b)
}

func (s *rowSearch) dateColumns(rows []browser.ListRow) []string {
	lacksDates := func(column string) bool { return s.datesAmong(rows, column) == nil }
	return slices.DeleteFunc(slices.Clone(s.target.Where.among(rows)[0].Columns), lacksDates)
}

// datesAmong returns the dates of the rows that fit. The other rows help to read them, where they can.
func (s *rowSearch) datesAmong(rows []browser.ListRow, column string) (fitting []time.Time) {
	for i, date := range s.datesIn(rows, column) {
		if s.target.Where.fits(rows[i]) {
			fitting = append(fitting, date)
		}
	}
	if fitting == nil {
		return s.datesIn(s.target.Where.among(rows), column)
	}
	return fitting
}

// datesIn returns nil unless every row has one. Read together, one 25/03 tells the order of the others.
func (s *rowSearch) datesIn(rows []browser.ListRow, column string) []time.Time {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = cellOf(row, column)
	}
	read, err := dates.ReadAll(texts, s.now())
	if err != nil {
		return nil
	}
	return read
}

func cellOf(row browser.ListRow, column string) string {
	if at := slices.Index(row.Columns, column); at >= 0 && at < len(row.Cells) {
		return row.Cells[at]
	}
	return ""
}

// isSettled reports whether the pages that are left cannot change the choice.
func (s *rowSearch) isSettled(rows []browser.ListRow, way browser.Pager) bool {
	where := s.target.Where
	fitting := where.among(rows)
	switch {
	case len(fitting) == 0, where.Pick == pickLast:
		return false
	case where.Pick == pickFirst:
		return true
	case where.Pick == "":
		return len(fitting) > 1
	case len(rows) < sortedRows || way.Next == nil && way.LastRow == 0:
		return false
	}
	columns := s.dateColumns(rows)
	if len(columns) != 1 {
		return false
	}
	shown := s.datesIn(rows, columns[0])
	best := s.datesAmong(rows, columns[0])[0]
	if shown == nil || !slices.IsSortedFunc(shown, s.inOrderWanted) || shown[len(shown)-1].Equal(best) {
		return false
	}
	s.note(chosenFromTop, "column", columns[0], "count", len(rows))
	return true
}
