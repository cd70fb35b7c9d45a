package workflow

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/agent/workflow/pull"
	"errand/agent/workflow/token"
)

// sample is a list that was extracted under a name, as it was then.
type sample struct {
	browser.Table
	step    int // its place among the drafted steps, or -1
	address string
}

// draftExtract names the rows, and keeps the columns that were chosen.
func (d *drafter) draftExtract(step *Step, action RecordedAction) {
	if action.limit > 0 {
		step.Limit = action.limit
		step.Enough = true
	}
	if action.Name == "" {
		return
	}
	d.Format = formulaFormat
	step.Name = action.Name
	step.With = slices.Clone(action.With)
	if action.Table != nil {
		d.list = &sample{Table: *action.Table, step: len(d.Steps), address: action.Before}
	}
}

// noteLooks keeps what a picked list is known by: not the link that is added to a table, nor what only some cards have.
func noteLooks(effect *Effect, action RecordedAction) {
	table := action.Table
	if table == nil || action.Name == "" {
		return
	}
	effect.Shape = table.Shape
	effect.Title = table.Name
	effect.Columns = nil
	for x, column := range table.Columns {
		isCard := x < len(table.Keys)
		if isCard && !slices.Contains(cellsUnder(*table, x), "") || !isCard && column != linkColumn {
			effect.Columns = append(effect.Columns, column)
		}
		if isCard {
			effect.Places = append(effect.Places, Field{Name: column, Value: table.Keys[x]})
		}
	}
}

func cellsUnder(table browser.Table, x int) (cells []string) {
	for _, row := range table.Rows {
		cells = append(cells, cellAt(row, x))
	}
	return cells
}

func cellAt(row []string, x int) string {
	if x < len(row) {
		return row[x]
	}
	return ""
}

// cellName is what a run calls a column. It is empty for one that was not chosen.
func (d *drafter) cellName(x int) string {
	heading := d.list.Columns[x]
	if d.list.step < 0 || len(d.Steps[d.list.step].With) == 0 {
		return heading
	}
	with := d.Steps[d.list.step].With
	if at := slices.IndexFunc(with, func(field Field) bool { return field.Value == heading }); at >= 0 {
		return cmp.Or(with[at].Name, heading)
	}
	return ""
}

// keepColumn adds a column that a loop needs to those that were chosen.
func (d *drafter) keepColumn(x int) {
	extract, heading := &d.Steps[d.list.step], d.list.Columns[x]
	if d.cellName(x) == "" {
		taken := make([]string, len(extract.With))
		for i, field := range extract.With {
			taken[i] = field.Name
		}
		extract.With = append(extract.With, Field{Name: pull.FreeName(heading, taken), Value: heading})
	}
}

var (
	idHeading = regexp.MustCompile(`^(#|(.* )?(id|no|nº|n°|nr|number|numero|ref|reference|referencia|code|codigo|key|sku))$`)
	idValue   = regexp.MustCompile(`^(#\d+|\p{Lu}{1,8}[-_/ ]?\d+([-_/]\d+)*)$`)
	fullDate  = regexp.MustCompile(`\b(19|20)\d\d\b`)
)

// keyColumns returns those that say which record a row is: its number, else its link, else as few as tell the rows apart.
func keyColumns(table browser.Table) []int {
	link := slices.Index(table.Columns, linkColumn)
	if link >= 0 && (!tellApart(table, link) || slices.ContainsFunc(cellsUnder(table, link), hasToken)) {
		link = -1
	}
	for x, heading := range table.Columns {
		cells := cellsUnder(table, x)
		looksLikeID := !slices.ContainsFunc(cells, func(cell string) bool { return !idValue.MatchString(cell) })
		// A card's columns have no headings to vouch for them, and a later one may name another record, such as its customer.
		first := x == 0 || link < 0
		if first && (idHeading.MatchString(plain(heading)) || looksLikeID) && tellApart(table, x) && !countsRows(cells) {
			return []int{x}
		}
	}
	if link >= 0 {
		return []int{link}
	}
	var chosen []int
	for x, heading := range table.Columns {
		cells := cellsUnder(table, x)
		passes := slices.ContainsFunc(cells, func(cell string) bool { return relativeTime.MatchString(plain(cell)) })
		isDate := len(cells) > 0 && !slices.ContainsFunc(cells, func(cell string) bool { return !fullDate.MatchString(cell) })
		needed := len(chosen) == 0 || !tellApart(table, chosen...)
		if heading != linkColumn && !passes && !countsRows(cells) && !slices.Contains(cells, "") && (needed || isDate) {
			chosen = append(chosen, x)
		}
	}
	if len(chosen) == 0 && len(table.Columns) > 0 {
		return []int{0}
	}
	return chosen
}

func hasToken(address string) bool { return token.Without(address) != address }

func tellApart(table browser.Table, columns ...int) bool {
	seen := map[string]bool{"": true}
	for _, row := range table.Rows {
		var cells []string
		for _, x := range columns {
			cells = append(cells, cellAt(row, x))
		}
		if seen[strings.Join(cells, "\n")] {
			return false
		}
		seen[strings.Join(cells, "\n")] = true
	}
	return true
}

// countsRows reports whether a column only numbers the rows as they stand.
func countsRows(cells []string) bool {
	for i, cell := range cells {
		if strings.TrimSuffix(cell, ".") != strconv.Itoa(i+1) {
			return false
		}
	}
	return len(cells) > 0
}
