package api

import (
	"bytes"
	"cmp"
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
	return tableAs(format, fileName(file.Name, "table"), table)
}

// tableAs gives a table as a file to download. The name lacks its extension.
func tableAs(format, name string, table browser.Table) (*download, error) {
	switch format {
	case "json":
		return attachment(name+".json", "application/json", tableJSON(table)), nil
	case "xlsx":
		book, err := sheet.XLSX(table.Columns, table.Rows)
		if err != nil {
			return nil, invalid("format", err)
		}
		return attachment(name+".xlsx", sheet.XLSXType, book), nil
	}
	return attachment(name+".csv", sheet.CSVType, sheet.CSV(table.Columns, table.Rows)), nil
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
				taken[heading] = true
				keys = append(keys, jsonString(heading))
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
