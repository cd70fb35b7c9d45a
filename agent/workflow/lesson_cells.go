package workflow

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"errand/agent/workflow/formula"
)

// markCells reads anew, in every run, the cells of one row that were entered outside of any loop.
func (l *lesson) markCells() {
	for at := len(l.actions) - 1; at >= 0; at-- {
		action := l.actions[at]
		if action.scene == nil || action.scene.Table == nil || action.inLoop || l.sceneBefore(at) != at {
			continue
		}
		if y, used, sure := l.rowEntered(at); sure {
			l.lookUp(at, y, used)
		}
	}
}

// rowEntered returns the one row of a scene's list from which later actions took a cell that is its alone, and for each
// column the actions that took it.
func (l *lesson) rowEntered(at int) (row int, used map[int][]int, sure bool) {
	scene := l.actions[at].scene
	entered := map[int]string{}
	for i := at; i < len(l.actions); i++ {
		if action := l.actions[i]; !action.sourced && !action.inLoop && action.Do.spec().enters {
			entered[i] = l.entered(action)
		}
	}
	for y, cells := range scene.Table.Rows {
		taken, own := map[int][]int{}, false
		for i, text := range entered {
			for x, cell := range cells[:min(len(cells), len(scene.Table.Columns))] {
				if l.takes(l.actions[i], text, scene.Table.Columns[x], cell) && !l.echoes(scene, at, cell) {
					taken[x] = append(taken[x], i)
					own = own || !slices.Contains(slices.Delete(cellsUnder(*scene.Table, x), y, y+1), cell)
				}
			}
		}
		if own && used != nil {
			return 0, nil, false
		}
		if own {
			row = y
			used = taken
		}
	}
	return row, used, used != nil
}

// lookUp knows the row as the goal does: by a cell that it names, as the first, or as the only one. Any other row is
// known by its key, which is then a parameter, since nothing shows why the model chose it.
func (l *lesson) lookUp(at, y int, used map[int][]int) {
	scene := l.actions[at].scene
	table := *scene.Table
	list := RecordedAction{Do: Extract, Table: &table, Columns: table.Columns, Shape: table.Shape, Before: scene.URL, limit: 1}
	key := l.namedCell(list, y)
	byPlace := key < 0 && y == 0 && (l.selection.Topmost || len(table.Rows) == 1)
	if keys := keyColumns(table); key < 0 && !byPlace {
		key = keys[0]
		delete(used, key)
		if len(used) == 0 || !tellApart(table, key) {
			return
		}
	}
	list.Name = l.nameList()
	marked := []RecordedAction{list}
	row := list.Name + "[0]"
	switch {
	case !byPlace:
		row = l.rowByKey(list, key, table.Rows[y][key])
	case !l.selection.Topmost:
		marked = append(marked, RecordedAction{Do: Verify, Value: "${len(" + list.Name + ") == 1}"})
	}
	for _, x := range slices.Sorted(maps.Keys(used)) {
		cell := strings.TrimPrefix(formula.Path(rowName, table.Columns[x]), rowName)
		marked = append(marked, RecordedAction{Do: Set, Label: table.Columns[x], Value: table.Rows[y][x], expression: "${" + row + cell + "}"})
		for _, i := range used[x] {
			l.actions[i].sourced = true
		}
	}
	end := at
	if l.actions[at].Do == Extract { // the model's own, whose place this one takes
		end++
	}
	l.actions = slices.Replace(l.actions, at, end, marked...)
}

// rowByKey writes the search for a row, in which a parameter takes the key's place once the steps are there.
func (l *lesson) rowByKey(list RecordedAction, column int, key string) string {
	heading := list.Table.Columns[column]
	search := func(key string) string {
		return fmt.Sprintf("find(%s, same(#%s, %s))", list.Name, strings.TrimPrefix(formula.Path(rowName, heading), rowName), key)
	}
	fixed := search(strconv.Quote(key))
	l.mends = append(l.mends, func(d *drafter) {
		at := slices.IndexFunc(d.Params, func(param Parameter) bool { return param.Default == key })
		if at < 0 {
			at = len(d.Params)
			d.Params = append(d.Params, Parameter{Name: d.freeName(heading), Default: key})
		}
		walk(d.Steps, func(step *Step) {
			step.Value = strings.Replace(step.Value, fixed, search(formula.Path(d.Params[at].Name)), 1)
		})
	})
	return fixed
}
