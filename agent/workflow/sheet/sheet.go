// Package sheet reads a table as spreadsheets save it or put it on the clipboard, and makes cells safe to open in one.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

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
}

// Decode reads UTF-8, UTF-16 with or without its mark, and else Windows-1252.
func Decode(data []byte) string {
	head := data[:min(len(data), 200)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), zeros[1] > len(head)/8 && zeros[1] > zeros[0]:
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data) // it replaces what is invalid
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), zeros[0] > len(head)/8:
		data, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data):
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	return strings.TrimRight(strings.TrimLeft(string(data), "\uFEFF"), "\x1a")
}

var (
	separatorLine = regexp.MustCompile(`(?i)^"?sep=(.)"?\n`)
	codeFence     = regexp.MustCompile("(?s)^\\s*```\\w*\n(.*)\n```\\s*$")
	controlCode   = regexp.MustCompile(`[\x00-\x08\x0e-\x1f]`)
	totalCell     = regexp.MustCompile(`^(grand|sub)?(totals?|totais|totaux|sum|soma|somme)(geral|general)?$`)
	separators    = map[rune]string{'\t': "tabs", ';': "semicolons", ',': "commas", '|': "bars"}
)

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

// reading is a text as one separator divides it.
type reading struct {
	separator rune
	lines     []line // from the header on
	named     int    // how many of the header's cells name a parameter
	width     int
	err       error
}

// Read finds the separator and the header, and maps the columns that are named after one of params.
func Read(data []byte, params []string) (Sheet, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return Sheet{}, errors.New("this is a workbook; save it as CSV, or copy its cells and paste them")
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u00A0", " ").Replace(norm.NFC.String(Decode(data)))
	if fenced := codeFence.FindStringSubmatch(text); fenced != nil {
		text = "\n" + fenced[1]
	}
	if at := controlCode.FindStringIndex(text); at != nil {
		return Sheet{}, fmt.Errorf("line %d holds the control code %U, which cannot be typed; remove it, or save the table as CSV",
			1+strings.Count(text[:at[0]], "\n"), text[at[0]])
	}
	tried := []rune("\t;,|")
	if declared := separatorLine.FindStringSubmatch(text); declared != nil {
		tried, text = []rune(declared[1]), "\n"+text[len(declared[0]):]
	}
	var readings []reading
	for _, separator := range tried {
		readings = append(readings, divide(text, separator, params))
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return b.rank() - a.rank() })
	best := readings[0]
	if len(readings) > 1 && best.width > 1 && best.err == nil && best.separator != '\t' && readings[1].rank() == best.rank() {
		return Sheet{}, fmt.Errorf("line %d can be divided by %s or by %s; put the line sep=%c at the top, or name the columns after the parameters",
			best.lines[0].number, separators[best.separator], separators[readings[1].separator], best.separator)
	}
	if best.err != nil {
		return Sheet{}, best.err
	}
	return best.sheet(params)
}

// rank prefers a header that names parameters, then one that is divided at all, then a table without a fault.
func (r reading) rank() int {
	rank := r.named*4 + min(max(r.width-1, 0), 1)*2
	if r.err == nil {
		rank++
	}
	return rank
}

func key(name string) string { return strings.Join(words.Split(words.Fold(name)), "") }

func filled(cells []string) int {
	return len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }))
}

func divide(text string, separator rune, params []string) reading {
	r := reading{separator: separator}
	text = requoted(text, separator)
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	for from := int64(0); len(r.lines) <= 2*MaxRows; from = reader.InputOffset() {
		cells, err := reader.Read()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				r.err = err
			}
			break
		}
		number, _ := reader.FieldPos(0)
		// A stray quotation mark is taken as text, but one that opens a cell and never closes swallows the rows below.
		if written := strings.TrimSpace(text[from:reader.InputOffset()]); strings.Contains(written, "\n") && strings.Count(written, `"`)%2 == 1 {
			r.err = fmt.Errorf("a quotation mark on line %d is never closed", number)
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(unguard(strings.TrimSpace(cells[i])))
		}
		if filled(cells) > 0 {
			r.lines = append(r.lines, line{number, cells})
		}
	}
	r.findHeader(params)
	return r
}

func (r reading) sheet(params []string) (Sheet, error) {
	header := r.lines[0]
	body := slices.DeleteFunc(slices.Clone(r.lines[1:]), func(l line) bool { return slices.Equal(l.cells, header.cells) })
	switch {
	case len(body) == 0:
		return Sheet{}, fmt.Errorf("there is no row below the header on line %d; the first line must name the columns", header.number)
	case len(body) > MaxRows:
		return Sheet{}, fmt.Errorf("a batch takes at most %d rows; split the table", MaxRows)
	case len(body)*r.width > maxCells:
		return Sheet{}, fmt.Errorf("the table has %d columns; remove those that the workflow does not need", r.width)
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
		if at := slices.Index(keys, key(name)); at >= 0 {
			if _, taken := sheet.Mapping[params[at]]; taken {
				return Sheet{}, fmt.Errorf("two columns on line %d are named %q; rename one", header.number, name)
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
	if key(strings.Join(first.cells, "")) == "" && slices.Contains(first.cells, "") {
		return fmt.Errorf("line %d holds only signs, as a row of units does; remove it", first.number)
	}
	label := last.cells[slices.IndexFunc(last.cells, func(cell string) bool { return cell != "" })]
	if len(body) > 1 && len(last.cells) > 1 && totalCell.MatchString(key(label)) {
		return fmt.Errorf("line %d begins with %q, as a row of totals does; remove it, or move it up if it is to be run", last.number, label)
	}
	return nil
}
