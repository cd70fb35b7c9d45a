package logbook

import (
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"errand/agent/workflow/formula"
	"errand/agent/workflow/formula/amount"
	"errand/agent/workflow/sheet"
)

// Cell is a value as it prints, and what it is.
type Cell struct {
	Text string `json:"text,omitempty"`
	Kind Kind   `json:"kind,omitempty"`
}

// Kind is empty for a text.
type Kind string

// The other kinds.
const (
	Number Kind = "number"
	Date   Kind = "date"
)

// CellOf takes the value of an expression.
func CellOf(value any) Cell {
	cell := Cell{Text: formula.Print(value)}
	switch value.(type) {
	case int, int64, float64:
		cell.Kind = Number
	case time.Time:
		cell.Kind = Date
	}
	return cell
}

// Write returns the file, and its media type.
func (f StandingFile) Write(rows [][]Cell) (data []byte, mediaType string, err error) {
	if path.Ext(Fold(f.Name)) == ".csv" {
		return sheet.CSV(f.Columns, table(f, rows, func(cell Cell) string { return cell.Text })), sheet.CSVType, nil
	}
	data, err = sheet.XLSX(f.Columns, table(f, rows, Cell.inWorkbook))
	return data, sheet.XLSXType, err
}

// table gives earlier rows an empty cell in each column that came later.
func table[T any](f StandingFile, rows [][]Cell, as func(Cell) T) [][]T {
	whole := make([][]T, len(rows))
	for i, row := range rows {
		whole[i] = make([]T, len(f.Columns))
		for column, cell := range row {
			whole[i][column] = as(cell)
		}
	}
	return whole
}

var dateFormats = map[string]string{
	time.DateOnly: "yyyy-mm-dd", "2006-01-02 15:04": "yyyy-mm-dd hh:mm", time.DateTime: "yyyy-mm-dd hh:mm:ss",
}

func (c Cell) inWorkbook() any {
	switch c.Kind {
	case Number:
		if number, err := strconv.ParseFloat(c.Text, 64); err == nil {
			return number
		}
	case Date:
		for layout, format := range dateFormats {
			if at, err := time.Parse(layout, c.Text); err == nil && at.Year() > 1900 {
				return sheet.Formatted{Value: at, Format: format}
			}
		}
	default:
		if money, is := asMoney(c.Text); is {
			return money
		}
	}
	return c.Text
}

var (
	money = regexp.MustCompile(`^([A-Z]{0,2}\p{Sc} ?|[A-Z]{3} )?([1-9][\d.,' ]*?|0)([.,]\d\d)?( ?\p{Sc}| [A-Z]{3})?$`)
	signs = strings.NewReplacer("-", "", "−", "", "(", "", ")", "", "\u00a0", " ", "\u202f", " ", "’", "'")
)

// asMoney makes a number of a text with a currency or with cents, so that its column can be summed. It keeps the
// currency and the decimals in sight. Other digits, such as 007 or an order's number, stay text.
func asMoney(text string) (sheet.Formatted, bool) {
	parts := money.FindStringSubmatch(signs.Replace(text))
	number, err := amount.Read(text, "")
	if parts == nil || err != nil {
		return sheet.Formatted{}, false
	}
	before, whole, cents, after := parts[1], parts[2], parts[3], parts[4]
	if before+cents+after == "" || cents == "" && number != float64(int64(number)) {
		return sheet.Formatted{}, false
	}
	format := "0"
	if strings.ContainsAny(whole, ".,' ") {
		format = "#,##0"
	}
	if cents != "" {
		format += ".00"
	}
	return sheet.Formatted{Value: number, Format: literal(before) + format + literal(after)}, true
}

func literal(text string) string {
	if text == "" {
		return ""
	}
	return `"` + text + `"`
}
