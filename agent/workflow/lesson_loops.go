package workflow

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/agent/workflow/formula"
)

const rowName = "row"

// doneItem is a row that was done as the workflow was taught.
type doneItem struct {
	list string // the value of its loop's step
	row  map[string]any
}

// MarkOwnRows keeps the loops of a draft that has been stored from doing again the rows that it was taught with.
func (d Draft) MarkOwnRows(ctx context.Context, store LedgerStore, saved Workflow) error {
	for _, step := range Numbered(saved.Steps) {
		var keys []string
		for _, item := range d.done {
			if step.Do != For || step.Key == "" || step.Value != item.list {
				continue
			}
			key, err := formula.Text(step.Key, formula.Scope{Values: map[string]any{step.Name: item.row}}, nil)
			if err != nil {
				return err
			}
			keys = append(keys, key)
		}
		if err := MarkFinished(ctx, store, saved, *step, keys); err != nil {
			return err
		}
	}
	return nil
}

func (l *lesson) prepare(d *drafter) { d.given = l.gave }

// markLoops makes a loop of each run of rounds. The actions stay as they are if there is none.
func (l *lesson) markLoops() {
	untidied, marked := l.actions, false
	l.actions = tidied(l.actions)
	for at := 0; at < len(l.actions); at++ {
		scene := l.actions[at].scene
		if scene == nil || scene.Table == nil || len(scene.Table.Rows) < 2 || l.sceneBefore(at) != at {
			continue
		}
		if found, has := l.findRounds(at); has {
			end, folded := l.fold(at, found)
			marked = marked || folded
			at = end - 1
		}
	}
	if !marked {
		l.actions = untidied
	}
}

// fold puts a loop in the place of the rounds, and returns where it ends. Rows that the goal names one by one, or for
// which it hints at no rule, keep their own steps.
func (l *lesson) fold(at int, found rounds) (end int, folded bool) {
	table := *found.list.Table
	ticks := !slices.ContainsFunc(found.first, func(action RecordedAction) bool { return !action.byClick || action.sent() })
	browses := l.answers && !slices.ContainsFunc(found.first, RecordedAction.sent)
	condition, borneOut := l.condition(found)
	seeksRule := l.selection.Every || len(l.selection.Bounds) > 0
	if browses || ticks && found.paged || l.namesEach(found) || !borneOut && !seeksRule {
		return found.to, false
	}
	list := found.list
	list.Name = l.nameList()
	if ticks {
		l.keepToOnePage(&list)
	}
	loop := []RecordedAction{{Do: For, Name: rowName, Value: condition, Before: list.Before, row: found.rows[0], noKey: ticks}}
	if !borneOut {
		loop[0].Value = onlyThose(found)
		l.stopBefore(list.Name, found)
	}
	between := slices.DeleteFunc(slices.Clone(l.actions[at:found.from]), func(action RecordedAction) bool { return action.onlyLooksAt(table) })
	marked := slices.Concat([]RecordedAction{list}, between, loop, found.first, []RecordedAction{{Do: EndFor}})
	for i := range marked {
		marked[i].inLoop = i > len(between)
	}
	l.actions = slices.Replace(l.actions, at, found.to, marked...)
	for _, y := range found.rows {
		l.done = append(l.done, doneItem{"${" + list.Name + "}", rowOf(table.Columns, table.Rows[y])})
	}
	return at + len(marked), true
}

func (l *lesson) nameList() string {
	l.lists++
	if l.lists == 1 {
		return "rows"
	}
	return "rows_" + strconv.Itoa(l.lists)
}

// namesEach reports whether the goal has, for each row that was done, a cell that is that row's alone.
func (l *lesson) namesEach(found rounds) bool {
	return !slices.ContainsFunc(found.rows, func(y int) bool { return l.namedCell(found.list, y) < 0 })
}

// namedCell returns the column in which the goal names a row and no other, or -1.
func (l *lesson) namedCell(list RecordedAction, y int) int {
	for x, cell := range list.Table.Rows[y] {
		others := slices.Delete(cellsUnder(*list.Table, x), y, y+1)
		if tells(cell) && l.gave(cell) && !slices.Contains(others, cell) {
			return x
		}
	}
	return -1
}

// keepToOnePage has a run fail on a list that has grown a second page, since turning it may drop the ticks.
func (l *lesson) keepToOnePage(list *RecordedAction) {
	list.limit = 1
	name := list.Name
	l.mends = append(l.mends, func(d *drafter) {
		d.Steps[slices.IndexFunc(d.Steps, func(step Step) bool { return step.Name == name })].Enough = false
	})
}

// onlyThose is a condition that keeps to the rows that were done.
func onlyThose(found rounds) string {
	table := *found.list.Table
	var either []string
	for _, y := range found.rows {
		var all []string
		for _, x := range keyColumns(table) {
			all = append(all, formula.Path(rowName, table.Columns[x])+" == "+strconv.Quote(cellAt(table.Rows[y], x)))
		}
		either = append(either, strings.Join(all, " and "))
	}
	return "${" + strings.Join(either, " or ") + "}"
}

// stopBefore keeps a draft from running until the user has said which rows its loop is for. It would otherwise end as
// done, and have left every new row alone.
func (l *lesson) stopBefore(list string, found rounds) {
	message := fmt.Sprintf("The task did %d of %d rows, and its goal does not show by what rule. "+
		"Write the condition in the loop over %q, then remove this check.", len(found.rows), len(found.list.Table.Rows), list)
	l.mends = append(l.mends, func(d *drafter) {
		d.Steps = slices.Insert(d.Steps, 0, Step{Do: Verify, Value: "${false}", Message: message})
	})
}
