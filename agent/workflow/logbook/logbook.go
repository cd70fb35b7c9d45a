// Package logbook holds standing files, the tables that workflows append to. The hub keeps their rows, and
// writes the CSV file or the workbook when it is fetched, so a crash cannot leave half a file.
package logbook

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"errand/internal/failure"
)

// The bounds keep every file small enough to be written in memory, and to be opened by a spreadsheet.
const (
	MaxFiles    = 500
	maxRows     = 100_000
	maxColumns  = 200
	maxBytes    = 32 << 20
	longestName = 120
	longestCell = 32_767
)

// ErrFull is wrapped by an error that says which bound a row would pass.
var ErrFull = noRoom.New()

// StandingFile is a table that lasts until the user removes it.
type StandingFile struct {
	ID        string    `json:"id"`
	OwnerID   string    `json:"-"`
	Name      string    `json:"name" doc:"Ends in .csv or .xlsx."`
	Folded    string    `json:"-"` // the name as it is compared
	Columns   []string  `json:"columns" gorm:"serializer:json"`
	RowCount  int       `json:"rows"`
	Bytes     int       `json:"-"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Entry is a row on its way into a file, which is made if there is none.
type Entry struct {
	ID      string // a file takes each id once
	OwnerID string
	File    string
	Columns []string
	Cells   []Cell
}

// Fold makes names alike that a disk would take for the same.
func Fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// CheckName says what is wrong with a file's name.
func CheckName(name string) error {
	unfit := func(r rune) bool {
		return unicode.In(r, unicode.Cc, unicode.Cf) || strings.ContainsRune(`/\:*?"<>|`, r)
	}
	switch extension := path.Ext(Fold(name)); {
	case extension != ".csv" && extension != ".xlsx" || extension == Fold(name):
		return badEnding.New("name", failure.Quoted(name))
	case strings.ContainsFunc(name, unfit) || utf8.RuneCountInString(name) > longestName:
		return badName.New("name", failure.Quoted(name), "count", longestName)
	}
	return nil
}

// Take counts an entry in, and returns its cells in the file's order. A column that is new goes at the end.
func (f *StandingFile) Take(entry Entry) ([]Cell, error) {
	columns := slices.Clone(f.Columns)
	row := make([]Cell, len(columns))
	size := f.Bytes
	for i, cell := range entry.Cells {
		if len(utf16.Encode([]rune(cell.Text))) > longestCell {
			return nil, fmt.Errorf("%w: %w", ErrFull, longCell.New("count", longestCell, "column", failure.Quoted(entry.Columns[i])))
		}
		size += len(cell.Text)
		at := slices.IndexFunc(columns, func(column string) bool { return Fold(column) == Fold(entry.Columns[i]) })
		if at >= 0 {
			row[at] = cell
			continue
		}
		columns = append(columns, strings.TrimSpace(entry.Columns[i]))
		row = append(row, cell)
	}
	size += len(row) * emptyCellBytes
	if f.RowCount >= maxRows || len(columns) > maxColumns || size > maxBytes {
		return nil, fmt.Errorf("%w: %w", ErrFull, fullFile.New("rows", maxRows, "columns", maxColumns, "megabytes", maxBytes>>20))
	}
	f.Columns = columns
	f.Bytes = size
	f.RowCount++
	return row, nil
}

const emptyCellBytes = 8
