package workflow

import (
	"slices"

	"errand/agent/browser"
	"errand/agent/workflow/pull"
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

func pagesOf(parts []part) []pull.Page {
	pages := make([]pull.Page, len(parts))
	for i, one := range parts {
		pages[i] = pull.Page{Table: one.Table, Pull: one.Pull, Scrolled: one.Scrolled}
	}
	return pages
}

func join(parts []part) pull.Joined { return pull.Join(pagesOf(parts)) }
