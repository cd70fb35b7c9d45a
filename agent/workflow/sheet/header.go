package sheet

import (
	"slices"
	"strings"

	"errand/internal/failure"
	"errand/internal/words"
)

const maxTitleLines = 10

func keysOf(names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = words.Letters(name)
	}
	return keys
}

// naming counts the parameters that a line's cells name.
func (l line) naming(params []string) int {
	undivided := func(cell string) bool { return strings.ContainsAny(cell, "\t;,|") }
	keys := keysOf(slices.DeleteFunc(slices.Clone(l.cells), undivided))
	return len(slices.DeleteFunc(keysOf(params), func(param string) bool { return !slices.Contains(keys, param) }))
}

// reach is the number of a line's last cell that is not blank.
func (l line) reach() int {
	reach := len(l.cells)
	for l.cells[reach-1] == "" {
		reach--
	}
	return reach
}

// firstWide skips the lines of a title.
func firstWide(top []line, divided bool) int {
	widest := filled(slices.MaxFunc(top, func(a, b line) int { return filled(a.cells) - filled(b.cells) }).cells)
	at := slices.IndexFunc(top, func(l line) bool { return filled(l.cells)*2 > widest })
	asWide := func(l line) bool { return len(l.cells) == len(top[at].cells) }
	if divided && filled(top[0].cells) == 1 && !slices.ContainsFunc(top[at+1:], asWide) {
		return 0 // one wide line is a fault in a table of one column, not a header
	}
	return at
}

// findHeader takes the first wide line. A later one that names more parameters takes its place only if it is wider,
// or is mostly such names, since a cell may hold a word like "phone".
func (r *reading) findHeader(params []string) {
	if len(r.lines) == 0 {
		r.err = emptyTable.New()
		return
	}
	top := r.lines[:min(len(r.lines), maxTitleLines)]
	at := firstWide(top, r.separator != 0)
	r.named = top[at].naming(params)
	for i, l := range top {
		named, first := l.naming(params), top[at]
		if named <= r.named || i > at && l.reach() <= first.reach() && named*2 <= filled(l.cells) {
			continue
		}
		if i > at && l.reach() == 1 && l.number == top[i-1].number+1 {
			r.err = twoHeaders.New("first", first.number, "second", l.number, "name", failure.Quoted(l.cells[0]))
		}
		at = i
		r.named = named
	}
	r.lines = r.lines[at:]
	r.width = len(r.lines[0].cells)
	if r.separator == 0 { // in a sheet, a cell beyond the header has pushed no other aside
		for _, l := range r.lines {
			r.width = max(r.width, l.reach())
		}
		r.lines[0].cells = append(r.lines[0].cells, make([]string, r.width-len(r.lines[0].cells))...)
	}
	tooWide := slices.IndexFunc(r.lines, func(l line) bool { return l.reach() > r.width })
	if tooWide > 0 && r.err == nil {
		l := r.lines[tooWide]
		r.err = wideLine.New("line", l.number, "count", len(l.cells), "header", r.lines[0].number, "width", r.width, "separators", separators[r.separator])
	}
}
