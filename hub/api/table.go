package api

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/workflow/sheet"
	"errand/internal/words"
)

func tableIn(file act.File) (table browser.Table, err error) {
	if err := json.Unmarshal(file.Data, &table); err != nil {
		return table, fmt.Errorf("read table %s: %w", file.ID, err)
	}
	return table, nil
}

// fileName makes a title fit to name a file on any system.
func fileName(title, otherwise string) string {
	return cmp.Or(fmt.Sprintf("%.60s", strings.Join(words.Split(title), "-")), otherwise)
}

func exportTable(file act.File, format string) (*download, error) {
	table, err := tableIn(file)
	if err != nil {
		return nil, err
	}
	name := fileName(file.Name, "table")
	if format == "json" {
		return attachment(name+".json", "application/json", tableJSON(table)), nil
	}
	return attachment(name+".csv", "text/csv; charset=utf-8", tableCSV(table)), nil
}

// tableJSON writes a list of objects whose keys keep the columns' order. A blank or repeated heading gets a number.
func tableJSON(table browser.Table) []byte {
	var keys [][]byte
	taken := map[string]bool{"": true}
	rows := make([][]byte, len(table.Rows))
	for i, row := range table.Rows {
		members := make([][]byte, len(row))
		for column, cell := range row {
			if column == len(keys) {
				heading := ""
				if column < len(table.Columns) {
					heading = table.Columns[column]
				}
				for taken[heading] {
					heading = strings.TrimSpace(fmt.Sprintf("%s %d", heading, column+1))
				}
				taken[heading], keys = true, append(keys, jsonString(heading))
			}
			members[column] = fmt.Appendf(nil, "%s: %s", keys[column], jsonString(cell))
		}
		rows[i] = fmt.Appendf(nil, "\n  {%s}", bytes.Join(members, []byte(", ")))
	}
	return fmt.Appendf(nil, "[%s\n]\n", bytes.Join(rows, []byte(",")))
}

func jsonString(text string) []byte {
	encoded, _ := json.Marshal(text) // a string always encodes
	return encoded
}

// byteOrderMark starts a CSV file, since Excel misreads accents without it.
const byteOrderMark = "\uFEFF"

func tableCSV(table browser.Table) []byte {
	out := append([]byte(byteOrderMark), csvLine(table.Columns)...)
	for _, row := range table.Rows {
		out = append(out, csvLine(row)...)
	}
	return out
}

func csvLine(cells []string) []byte {
	inert := make([]string, len(cells))
	for i, cell := range cells {
		inert[i] = sheet.Guard(cell)
	}
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{inert}) // a buffer takes everything
	return line.Bytes()
}
