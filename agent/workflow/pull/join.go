// Package pull joins the pages of a list into one table, with each row once.
package pull

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
)

// Page is one extracted table.
type Page struct {
	browser.Table
	Pull     int  // shared by the pages of one list, and zero for a table that stands alone
	Scrolled bool // so it overlaps the page before
}

// Grouped keeps the order of the parts, within each group and among them.
func Grouped[T any](parts []T, together func(a, b T) bool) (groups [][]T) {
	for _, one := range parts {
		at := slices.IndexFunc(groups, func(group []T) bool { return together(group[0], one) })
		if at < 0 {
			at = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], one)
	}
	return groups
}

// Joined is parts as one table.
type Joined struct {
	browser.Table
	Doubtful int  // rows that were kept, though they may only have slid from one page to the next
	Gap      bool // scrolling has passed over rows
}

// Join puts parts one below the other, each cell under its own column, and each row of a pull once.
func Join(parts []Page) Joined {
	whole := Joined{Table: browser.Table{Name: parts[0].Name, Rows: [][]string{}}}
	places := make([][]int, len(parts))
	for i, one := range parts {
		places[i] = whole.placesOf(one.Table)
	}
	parts = slices.Clone(parts)
	for i := range parts {
		parts[i].Rows = spread(parts[i].Rows, places[i], len(whole.Columns))
	}
	for _, pages := range Grouped(parts, func(a, b Page) bool { return a.Pull != 0 && a.Pull == b.Pull }) {
		whole.addPages(pages)
	}
	whole.Keys = nil
	return whole
}

var columnNumber = regexp.MustCompile(` \d+$`)

// placesOf says where each of a table's columns is in the whole, which gains those that it lacks.
func (j *Joined) placesOf(table browser.Table) (places []int) {
	for i, name := range table.Columns {
		key := name
		if i < len(table.Keys) {
			key = table.Keys[i]
		}
		for slices.Contains(places, slices.Index(j.Keys, key)) {
			key += "+"
		}
		if !slices.Contains(j.Keys, key) {
			j.Keys = append(j.Keys, key)
			j.Columns = append(j.Columns, FreeName(name, j.Columns))
		}
		places = append(places, slices.Index(j.Keys, key))
	}
	return places
}

// FreeName numbers a column's name until it is none of those that are taken.
func FreeName(name string, taken []string) string {
	base := columnNumber.ReplaceAllString(name, "")
	for number := 2; slices.Contains(taken, name); number++ {
		name = fmt.Sprint(base, " ", number)
	}
	return name
}

func spread(rows [][]string, places []int, width int) [][]string {
	wide := make([][]string, len(rows))
	for y, row := range rows {
		wide[y] = make([]string, width)
		for x, cell := range row[:min(len(row), len(places))] {
			wide[y][places[x]] = cell
		}
	}
	return wide
}

// RowText is equal for rows with equal cells.
func RowText(cells []string) string { return strings.Join(cells, "\x00") }
