package sheet

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

// The media types of what is written.
const (
	CSVType  = "text/csv; charset=utf-8"
	XLSXType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

// ByteOrderMark starts a CSV file, since Excel misreads accents without it.
const ByteOrderMark = "\uFEFF"

const (
	textFormat = 49 // the built-in number format "@", under which a cell stays text when it is edited
	minWidth   = 10
	maxWidth   = 60
)

// CSV writes a table in which no cell is a formula.
func CSV(columns []string, rows [][]string) []byte {
	out := append([]byte(ByteOrderMark), CSVLine(columns)...)
	for _, row := range rows {
		out = append(out, CSVLine(row)...)
	}
	return out
}

// CSVLine writes one row of such a table.
func CSVLine(cells []string) []byte {
	inert := make([]string, len(cells))
	for i, cell := range cells {
		inert[i] = Guard(cell)
	}
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{inert}) // a buffer takes everything
	return line.Bytes()
}

// Formatted is a number or a time, with the format in which a workbook shows it, such as "0.00".
type Formatted struct {
	Value  any
	Format string
}

// String is about as wide as the cell.
func (f Formatted) String() string { return fmt.Sprintf("%.12s%s", fmt.Sprint(f.Value), f.Format) }

// formatStyles puts each format of a table's cells into the workbook, once.
func formatStyles[Cell any](book *excelize.File, rows [][]Cell) (styles map[string]int, err error) {
	styles = map[string]int{}
	for _, cell := range slices.Concat(rows...) {
		if formatted, is := any(cell).(Formatted); is && styles[formatted.Format] == 0 {
			styles[formatted.Format], err = book.NewStyle(&excelize.Style{CustomNumFmt: &formatted.Format})
		}
		if err != nil {
			return nil, err
		}
	}
	return styles, nil
}

// XLSX writes a workbook of one sheet. A string stays text, whatever it looks like; a Go number is a number.
func XLSX[Cell any](columns []string, rows [][]Cell) ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	if err := fill(book, columns, rows); err != nil {
		return nil, fmt.Errorf("write the workbook: %w", err)
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		return nil, fmt.Errorf("write the workbook: %w", err)
	}
	return out.Bytes(), nil
}

func fill[Cell any](book *excelize.File, columns []string, rows [][]Cell) error {
	heading, err := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	text, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	styles, err := formatStyles(book, rows)
	if err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	for column, name := range columns {
		if err := stream.SetColWidth(column+1, column+1, widthOf(name, rows, column)); err != nil {
			return err
		}
	}
	if err := writeRow(stream, 1, columns, heading, nil); err != nil {
		return err
	}
	for i, row := range rows {
		if err := writeRow(stream, i+2, row, text, styles); err != nil {
			return err
		}
	}
	return stream.Flush()
}

func widthOf[Cell any](name string, rows [][]Cell, column int) float64 {
	width := max(minWidth, utf8.RuneCountInString(name))
	for _, row := range rows {
		if column < len(row) {
			width = max(width, utf8.RuneCountInString(fmt.Sprint(row[column])))
		}
	}
	return float64(min(width+2, maxWidth))
}

func writeRow[Cell any](stream *excelize.StreamWriter, number int, row []Cell, textStyle int, styles map[string]int) error {
	cells := make([]any, len(row))
	for i, value := range row {
		cells[i] = value
		if formatted, is := cells[i].(Formatted); is {
			cells[i] = excelize.Cell{StyleID: styles[formatted.Format], Value: formatted.Value}
		}
		text, isText := cells[i].(string)
		if !isText {
			continue
		}
		if len(utf16.Encode([]rune(text))) > excelize.TotalCellChars { // the library would cut it short
			return longCell.New("line", number, "count", excelize.TotalCellChars)
		}
		cells[i] = excelize.Cell{StyleID: textStyle, Value: text}
	}
	return stream.SetRow(fmt.Sprint("A", number), cells)
}
