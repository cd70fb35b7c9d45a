package workflow

import (
	"slices"
	"strings"

	"errand/agent/browser"
)

// longestRound is the most actions that are taken for the work on one row.
const longestRound = 40

// rounds are the same actions, done for one row of a list after another.
type rounds struct {
	list     RecordedAction // the extraction that gives the rows: all that the task saw of them
	paged    bool
	from, to int              // the actions that they stand for
	first    []RecordedAction // the first round
	rows     []int
}

// listAt returns the extraction of the list that an action was done on, with the rows that later scenes add to it.
func (l *lesson) listAt(at int) (found rounds) {
	scene := l.actions[at].scene
	table := *scene.Table
	table.Rows = slices.Clone(table.Rows)
	keys := keyColumns(table)
	for _, action := range l.actions[at:] {
		if !action.shows(table) {
			continue
		}
		found.paged = found.paged || action.scene.Paged
		for _, row := range action.scene.Table.Rows {
			same := func(known []string) bool { return slices.Equal(cellsAt(known, keys), cellsAt(row, keys)) }
			if !slices.ContainsFunc(table.Rows, same) {
				table.Rows = append(table.Rows, row)
			}
		}
	}
	found.list = RecordedAction{
		Do: Extract, Name: "rows", Table: &table, Columns: table.Columns, Shape: table.Shape, Before: scene.URL,
	}
	return found
}

func cellsAt(row []string, columns []int) (cells []string) {
	for _, x := range columns {
		cells = append(cells, cellAt(row, x))
	}
	return cells
}

// shows reports whether an action was done on a page with a list.
func (a RecordedAction) shows(list browser.Table) bool {
	return a.scene != nil && a.scene.Table != nil && slices.Equal(a.scene.Table.Columns, list.Columns)
}

// onlyLooksAt reports whether an action only served the model to see a list, which a run does by itself.
func (a RecordedAction) onlyLooksAt(list browser.Table) bool {
	if a.Do == Click && a.shows(list) && a.scene.Paged && !a.sent() {
		return turnsPage(a.element()) || targetOf(a.element(), nil).isPageNumber()
	}
	return a.Do == Extract && a.shows(list) || a.Do == Scroll || a.Do == Wait
}

// findRounds looks for the first rounds over the list that an action was done on.
func (l *lesson) findRounds(at int) (rounds, bool) {
	found := l.listAt(at)
	var places []int
	for i := at; i < len(l.actions); i++ {
		if !l.actions[i].onlyLooksAt(*found.list.Table) {
			places = append(places, i)
		}
	}
	for start, place := range places {
		if start > 0 && l.actions[place].shows(*found.list.Table) && l.actions[place].scene != l.actions[places[0]].scene {
			break // the list has been searched or sorted since, and that one is meant
		}
		for length := 1; length <= longestRound && start+length < len(places); length++ {
			if l.count(&found, places[start:], length) {
				return found, true
			}
		}
	}
	return found, false
}

// count takes as many rounds of a length as are alike. The last may lack the way back to where they begin.
func (l *lesson) count(found *rounds, places []int, length int) bool {
	found.rows = nil
	for i := length; i < min(2*length, len(places)); i++ {
		if !sameKinds(l.actions[places[i]], l.actions[places[i-length]]) {
			return false
		}
	}
	var model []string
	for round := range slices.Chunk(places, length) {
		actions := make([]RecordedAction, len(round))
		for i, place := range round {
			actions[i] = l.actions[place]
		}
		row, _ := shownFor(found.list, actions)
		outline := l.outline(found.list, row, actions)
		if model == nil {
			found.first = actions
			model = outline
		}
		whole := slices.Equal(outline, model)
		short := len(outline) < len(model) && slices.Equal(outline, model[:len(outline)]) && onlyLead(found.first[len(round):])
		if len(outline) == 0 || !whole && (!short || len(round) == length) || slices.Contains(found.rows, row) {
			break
		}
		found.rows = append(found.rows, row)
		found.from = places[0]
		found.to = round[len(round)-1] + 1
	}
	return len(found.rows) > 1
}

func sameKinds(a, b RecordedAction) bool { return a.Do == b.Do && a.element().Role == b.element().Role }

func onlyLead(actions []RecordedAction) bool {
	return !slices.ContainsFunc(actions, func(action RecordedAction) bool {
		leads := action.Do.spec().address || action.Do == CloseTab || action.Do == Click && action.element().Type != "submit"
		return !leads || action.sent() || len(action.concerns) > 0
	})
}

// outline drafts a round as the loop's only one. Rounds are alike if their outlines are, so a text that only looked
// like a cell in one of them makes no loop. It is empty if nothing in the round is of the row.
func (l *lesson) outline(list RecordedAction, row int, actions []RecordedAction) (lines []string) {
	marked := slices.Concat([]RecordedAction{list, {Do: For, Name: rowName, row: row}}, actions)
	d := newDrafter(list.Before, marked, l.prepare)
	defaults := d.defaults()
	for _, step := range d.Steps[min(2, len(d.Steps)):] {
		parts := []any{step.Do, step.Value, step.Label, step.Secret, step.Submit, step.Target.inWords(), step.To.inWords()}
		lines = append(lines, defaults.in(encode(parts)))
	}
	ofRow := func(line string) bool {
		return strings.Contains(line, rowName+".") || strings.Contains(line, rowName+"[")
	}
	if !slices.ContainsFunc(lines, ofRow) {
		return nil
	}
	return lines
}
