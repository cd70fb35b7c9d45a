package workflow

import (
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/goal"
	"errand/agent/workflow/formula"
	"errand/agent/workflow/formula/amount"
	"errand/agent/workflow/moving"
)

// rule works out a loop's condition from a goal and from the rows that were done.
type rule struct {
	*lesson
	rounds
	table browser.Table
	tests []string
}

// condition reports true only if every word of the goal is accounted for, by a test or by what the rounds did, and the
// tests pick exactly the rows that were done. With no test, the goal must ask for every row.
func (l *lesson) condition(found rounds) (string, bool) {
	r := rule{lesson: l, rounds: found, table: *found.list.Table}
	accounted := !l.selection.LeavesOut
	for _, bound := range l.selection.Bounds {
		accounted = r.takeBound(bound) && accounted
	}
	for _, period := range l.selection.Periods {
		accounted = (r.takePeriod(period) || r.entersPeriod(period)) && accounted
	}
	about := r.surroundings()
	for _, term := range l.selection.Terms {
		tested := r.takeFlag(term) || !term.Negated && r.takeWord(term)
		accounted = accounted && (tested || term.Idle || !term.Negated && about.mentions(term.Text))
	}
	if len(r.tests) == 0 {
		return "", accounted && l.selection.Every && len(found.rows) == len(r.table.Rows)
	}
	all := strings.Join(r.tests, " and ")
	return "${" + all + "}", accounted && len(r.picks(all)) == len(found.rows)
}

// picks returns the rows that pass a test. It returns none unless those that were done do, and all can be tested.
func (r *rule) picks(test string) (rows []int) {
	for y, cells := range r.table.Rows {
		scope := formula.Scope{Values: map[string]any{rowName: rowOf(r.table.Columns, cells)}, Now: r.Began}
		holds, err := formula.Truth("${"+test+"}", scope)
		if err != nil || !holds && slices.Contains(r.rows, y) {
			return nil
		}
		if holds {
			rows = append(rows, y)
		}
	}
	return rows
}

// passing returns a test for each column in which all the rows that were done pass it. A column may have none.
func (r *rule) passing(testOf func(x int, cell string) string) (tests []string, columns []int) {
	for x, heading := range r.table.Columns {
		if test := testOf(x, formula.Path(rowName, heading)); test != "" && heading != linkColumn && r.picks(test) != nil {
			tests = append(tests, test)
			columns = append(columns, x)
		}
	}
	return tests, columns
}

func (r *rule) add(test string) {
	if !slices.Contains(r.tests, test) {
		r.tests = append(r.tests, test)
	}
}

// takeOne adds the test of the only column that passes, or else of the only one among them that the goal names.
func (r *rule) takeOne(testOf func(x int, cell string) string) bool {
	tests, columns := r.passing(testOf)
	var named []string
	for i, x := range columns {
		if r.gave(r.table.Columns[x]) {
			named = append(named, tests[i])
		}
	}
	if len(named) > 0 {
		tests = named
	}
	if len(tests) == 1 {
		r.add(tests[0])
	}
	return len(tests) == 1
}

func (r *rule) takeBound(bound goal.Bound) bool {
	figure, err := amount.Read(bound.Figure, "")
	if err != nil { // 1,000 could be either, but the goal's language tells
		figure, err = amount.Read(bound.Figure, map[bool]string{true: ".", false: ","}[goal.TagOf(r.Goal) == "en"])
	}
	return err == nil && r.takeOne(func(x int, cell string) string {
		if idHeading.MatchString(plain(r.table.Columns[x])) && !r.gave(r.table.Columns[x]) {
			return ""
		}
		return fmt.Sprintf("number(%s) %s %s", cell, bound.Operator, amount.Print(figure))
	})
}

func (r *rule) takePeriod(period goal.Period) bool {
	first, last := moving.Span(period)
	return r.takeOne(func(_ int, cell string) string {
		return fmt.Sprintf("date(%s) >= %s and date(%s) < addDays(%s, 1)", cell, first, cell, last)
	})
}

// entersPeriod reports whether a period is one that was typed or chosen, and so stays moving there.
func (r *rule) entersPeriod(period goal.Period) bool {
	finder := moving.NewFinder([]goal.Period{period}, r.Began, "", "")
	for _, action := range r.actions {
		if action.Do.spec().enters || action.Do.spec().address {
			finder.InAddress(action.Value)
		}
	}
	return len(finder.Found) > 0
}
