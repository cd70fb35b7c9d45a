package workflow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/agent/goal"
)

// shared returns the cell that all the rows that were done have in a column.
func (r *rule) shared(x int) (cell string, is bool) {
	cell = cellAt(r.table.Rows[r.rows[0]], x)
	return cell, !slices.ContainsFunc(r.rows, func(y int) bool { return cellAt(r.table.Rows[y], x) != cell })
}

// sharedLead returns the first word of a column's cells, with its space, if all the rows that were done have the same.
func (r *rule) sharedLead(x int) string {
	word, _, _ := strings.Cut(cellAt(r.table.Rows[r.rows[0]], x), " ")
	if slices.ContainsFunc(r.rows, func(y int) bool { return !strings.HasPrefix(cellAt(r.table.Rows[y], x), word+" ") }) {
		return ""
	}
	return word + " "
}

// flagCells are what a column of yes and no holds.
var flagCells = strings.Fields("true false yes no on off sim nao oui non si ja nein ✓ ✔ ✗ ✘ - —")

// takeFlag serves "paid", "unpaid" and "not paid", where a column Paid says yes or no.
func (r *rule) takeFlag(term goal.Term) bool {
	return !term.Idle && r.takeOne(func(x int, cell string) string {
		value, isShared := r.shared(x)
		heading := plain(r.table.Columns[x])
		isFlag := value == "" || slices.Contains(flagCells, plain(value))
		prefix, named := strings.CutSuffix(singular(term.Text), singular(heading))
		if !isShared || !isFlag || !tells(heading) || !named || len(prefix) > len("non-") {
			return ""
		}
		return cell + " == " + strconv.Quote(value)
	})
}

// takeWord prefers a cell that the goal has whole, as a sender's name. A test too many only narrows the loop.
func (r *rule) takeWord(term goal.Term) bool {
	word := singular(term.Text)
	tests, _ := r.passing(func(x int, cell string) string {
		value, isShared := r.shared(x)
		if !isShared || !hasStem(value, word) || !r.gave(value) && singular(plain(value)) != word {
			return ""
		}
		return fmt.Sprintf("same(%s, %s)", cell, strconv.Quote(value))
	})
	if len(tests) == 0 && !term.Idle {
		tests, _ = r.passing(func(x int, cell string) string {
			if !tells(word) || slices.ContainsFunc(r.rows, func(y int) bool { return !hasStem(cellAt(r.table.Rows[y], x), word) }) {
				return ""
			}
			if lead := r.sharedLead(x); singular(plain(lead)) == word && !r.gave(r.table.Columns[x]) {
				return cell + " startsWith " + strconv.Quote(lead) // a cell with the sender first may go on with the subject
			}
			return fmt.Sprintf("holds(%s, %s)", cell, strconv.Quote(word))
		})
	}
	if len(tests) > 0 {
		r.add(slices.MinFunc(tests, func(a, b string) int { return len(r.picks(a)) - len(r.picks(b)) }))
	}
	return len(tests) > 0
}
