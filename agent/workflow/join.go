package workflow

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
)

// Pulled says of an extracted table which pull it is a page of.
type Pulled struct {
	Pull     int  `json:"pull"`
	Scrolled bool `json:"scrolled,omitempty"` // so it overlaps the page before

	With []Field `json:"with,omitempty"` // the columns that are wanted of it
}

// part is one extracted table.
type part struct {
	browser.Table
	Pulled
	file string
}

// sameTable reports whether two parts belong one below the other.
func sameTable(a, b part) bool {
	switch {
	case a.Shape != b.Shape, !slices.Equal(a.With, b.With):
		return false
	case a.Shape != "", a.Pull != 0 && a.Pull == b.Pull && sharesHalf(a.Columns, b.Columns):
		return true
	}
	return shared(a.Columns, b.Columns)*2 > max(len(a.Columns), len(b.Columns))
}

func shared(columns, wanted []string) int {
	names := mapped(columns, plain)
	return len(slices.DeleteFunc(mapped(wanted, plain), func(name string) bool { return !slices.Contains(names, name) }))
}

func sharesHalf(columns, wanted []string) bool { return shared(columns, wanted)*2 >= len(wanted) }

// grouped keeps the order of the parts, within each group and among them.
func grouped(parts []part, together func(a, b part) bool) (groups [][]part) {
	for _, one := range parts {
		at := slices.IndexFunc(groups, func(group []part) bool { return together(group[0], one) })
		if at < 0 {
			at = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], one)
	}
	return groups
}

// joined is parts as one table.
type joined struct {
	browser.Table
	doubtful int  // rows that were kept, though they may only have slid from one page to the next
	gap      bool // scrolling has passed over rows
}

// join puts parts one below the other, each cell under its own column, and each row of a pull once.
func join(parts []part) joined {
	whole := joined{Table: browser.Table{Name: parts[0].Name, Rows: [][]string{}}}
	places := make([][]int, len(parts))
	for i, one := range parts {
		places[i] = whole.placesOf(one.Table)
	}
	parts = slices.Clone(parts)
	for i := range parts {
		parts[i].Rows = spread(parts[i].Rows, places[i], len(whole.Columns))
	}
	for _, pages := range grouped(parts, func(a, b part) bool { return a.Pull != 0 && a.Pull == b.Pull }) {
		whole.addPages(pages)
	}
	whole.Keys = nil
	return whole
}

var columnNumber = regexp.MustCompile(` \d+$`)

// placesOf says where each of a table's columns is in the whole, which gains those that it lacks.
func (j *joined) placesOf(table browser.Table) (places []int) {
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
			j.Columns = append(j.Columns, freeName(name, j.Columns))
		}
		places = append(places, slices.Index(j.Keys, key))
	}
	return places
}

func freeName(name string, taken []string) string {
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

func rowText(cells []string) string { return strings.Join(cells, "\x00") }
