package workflow

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/workflow/formula"
	"errand/internal/words"
)

// EndFor marks where the actions for one row end. It is no kind of step.
const EndFor Kind = "end_for"

// example is the row for which a loop's steps were shown.
type example struct {
	item string // the loop's name for it
	row  int
	keys []string // the references that say which row it is
	// open is the row as an item, if it is known for sure and nothing has been sent for it yet.
	open *doneItem
}

// draftFor begins a loop over the latest list. Its steps follow it, until nestLoops puts them inside.
func (d *drafter) draftFor(step *Step, action RecordedAction) {
	d.endLoop()
	if d.list == nil || d.list.step < 0 {
		step.Name = ""
		return // the check says what it lacks
	}
	d.example = &example{item: cmp.Or(action.Name, d.freeName("row")), row: action.row}
	for _, x := range keyColumns(d.list.Table) {
		d.keepColumn(x)
		d.example.keys = append(d.example.keys, "${"+formula.Path(d.example.item, d.cellName(x))+"}")
	}
	*step = Step{Do: For, Name: d.example.item, Value: "${" + d.Steps[d.list.step].Name + "}"}
	if !action.noKey {
		step.Key = strings.Join(d.example.keys, " · ")
	}
	d.loops = append(d.loops, loop{condition: action.Value, list: d.addressOf(d.list.address)})
	if action.row < len(d.list.Rows) {
		d.rememberRow(d.example.item, d.list.Rows[action.row])
	}
	if action.onlyRow {
		names := make([]string, len(d.list.Columns))
		for x := range names {
			names[x] = d.cellName(x)
		}
		d.example.open = &doneItem{step.Value, rowOf(names, d.list.Rows[action.row])}
	}
}

// noteExampleDone counts the example as done once the site has taken something for it. Opening a record does not count,
// whatever a script sends for that: the steps that matter may be added later.
func (d *drafter) noteExampleDone(step Step, action RecordedAction) {
	if d.example == nil || d.example.open == nil || step.OnLogin || !step.commits() {
		return
	}
	opens := len(step.Concerns) == 0 && slices.Contains([]string{"link", "row", "text", "tab"}, action.element().Role)
	if action.sent() && !action.surelyRefused() && !opens {
		d.done = append(d.done, *d.example.open)
		d.example.open = nil
	}
}

// rememberRow goes backwards, so that the first of two equal cells is the one that is used.
func (d *drafter) rememberRow(item string, cells []string) {
	for x, cell := range slices.Backward(cells[:min(len(cells), len(d.list.Columns))]) {
		if name := d.cellName(x); name != "" {
			telling := isTelling(cell) && tellApart(d.list.Table, x)
			isKey := tellApart(d.list.Table, x) && (x == 0 || idHeading.MatchString(plain(d.list.Columns[x])))
			d.remember(carried{expression: formula.Path(item, name), text: cell, ofRow: true, isKey: isKey, telling: telling})
		}
	}
}

func (d *drafter) endLoop() {
	if d.example != nil {
		d.forget(func(value carried) bool { return value.ofRow })
	}
	d.example = nil
}

// targetFor makes a control of the example's row that of whichever row the loop has come to.
func (d *drafter) targetFor(element browser.Element, action RecordedAction) *Target {
	if d.example == nil || !samePage(action.Before, d.list.address) ||
		!slices.Contains(rowsWith(d.list.Table, element), d.example.row) {
		return targetOf(element, d.values)
	}
	row, cells := d.list.Rows[d.example.row], Values{}
	for x, cell := range row {
		if x < len(d.list.Columns) && d.cellName(x) != "" {
			cells[formula.Path(d.example.item, d.cellName(x))] = cell
		}
	}
	recorded := targetOf(element, nil)
	target := &Target{
		Role: recorded.Role, Name: cells.out(recorded.Name), Naming: recorded.Naming,
		Frame: recorded.Frame, Row: slices.Clone(d.example.keys),
	}
	if !isOfRow(row, recorded.Section) {
		target.Section = recorded.Section
	}
	switch meaning := meaningOf(element); {
	case meaning.Twins > 0 && (element.Role == "button" && !numbers.MatchString(recorded.Name) || !isOfRow(row, recorded.Name)):
		target.Name = recorded.Name
	case target.Name != recorded.Name:
		target.Shape = meaning.Shape
	case isOfRow(row, recorded.Name) || numbers.MatchString(recorded.Name):
		target.Name = ""
		target.Shape = meaning.Shape
	}
	return target
}

// isOfRow reports whether a text is a row's own: a part of a cell, or a cell with words around it.
func isOfRow(cells []string, text string) bool {
	text = strings.TrimSuffix(text, "…")
	return text != "" && slices.ContainsFunc(cells, func(cell string) bool {
		return tells(cell) && words.Holds(text, cell) || isTelling(text) && strings.Contains(folded(cell), folded(text))
	})
}

// rowsWith returns the rows of a table that a control may have been in, by its link or by the texts around it.
func rowsWith(table browser.Table, element browser.Element) (rows []int) {
	meaning := meaningOf(element)
	texts := mapped(append([]string{element.Name}, meaning.Row...), func(text string) string {
		return folded(strings.TrimSuffix(text, "…"))
	})
	link := slices.Index(table.Columns, linkColumn)
	best := 0
	for y, row := range table.Rows {
		filled, shown := 0, 0
		for x, cell := range mapped(row, folded) {
			if x == link || cell == "" {
				continue
			}
			filled++
			if slices.ContainsFunc(texts, func(text string) bool { return isPartOf(cell, text) }) {
				shown++
			}
		}
		if link >= 0 && element.Href != "" && element.Href == cellAt(row, link) {
			shown += filled
		}
		switch {
		case shown*2 < filled || shown < min(filled, 2) || shown < best || shown == 0:
		case shown > best:
			best = shown
			rows = []int{y}
		default:
			rows = append(rows, y)
		}
	}
	return rows
}

// isPartOf takes a text for a cell's where it is all of it, or so much that it would not be another row's too.
func isPartOf(cell, text string) bool {
	return text == cell || len(text)*2 > len(cell) && words.Holds(cell, text) || len(text) >= 60 && strings.HasPrefix(cell, text)
}

// shownFor returns the row that some actions were for: the one whose control they use, else whose cells they type.
func shownFor(list RecordedAction, actions []RecordedAction) (row int, only bool) {
	votes := make([]int, max(len(list.Table.Rows), 1))
	for _, action := range actions {
		if action.Do == EndFor {
			break
		}
		rows := rowsWith(*list.Table, action.element())
		if len(rows) > 0 && samePage(action.Before, list.Before) {
			return rows[0], len(rows) == 1
		}
		for y, row := range list.Table.Rows {
			for _, cell := range row {
				typed := cell == action.Value || tells(cell) && words.Holds(action.Value, cell) || isAmountOf(action.Value, cell)
				if strings.TrimSpace(cell) != "" && typed {
					votes[y] += len(cell)
				}
			}
		}
	}
	most := slices.Max(votes)
	row = slices.Index(votes, most)
	return row, most > 0 && !slices.Contains(votes[row+1:], most)
}
