// Package query answers a question about a table's rows, so that a model need not count, add or compare.
package query

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/workflow/formula/amount"
	"errand/internal/words"
)

// What can be asked.
const (
	Least   = "least"
	Most    = "most"
	Count   = "count"
	Sum     = "sum"
	Average = "average"
	List    = "list"
)

const maxCellRunes = 80

// Asks lists them.
var Asks = []string{Least, Most, Count, Sum, Average, List}

// Query is a question about a table.
type Query struct {
	Ask    string
	Column string    // that is compared or added up
	Where  string    // which rows count, as in "Status = paid and Total > 100"; empty for all
	Now    time.Time // for cells such as "Yesterday"
}

// Answer is for a model to read.
type Answer struct {
	Findings []string
	Rows     []string // that they are about, each on one line, after the line of the columns
}

// On answers the question. Its error tells a model how to ask better.
func (q Query) On(table browser.Table) (Answer, error) {
	rows, err := q.filter(table)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{Findings: []string{fmt.Sprintf("The table has %d rows.", len(rows))}}
	if strings.TrimSpace(q.Where) != "" {
		answer.Findings = []string{fmt.Sprintf("%d of %d rows match %q.", len(rows), len(table.Rows), q.Where)}
	}
	switch {
	case len(rows) == 0:
		answer.Findings = append(answer.Findings, "The table begins:")
		answer.Rows = linesOf(table, firstRows(table))
	case q.Ask == List:
		answer.Rows = linesOf(table, rows)
	case q.Ask != Count:
		err = q.measure(table, rows, &answer)
	}
	return answer, err
}

func firstRows(table browser.Table) (rows []int) {
	for row := range min(len(table.Rows), 2) {
		rows = append(rows, row)
	}
	return rows
}

func (q Query) measure(table browser.Table, rows []int, answer *Answer) error {
	at, err := columnNamed(table, q.Column)
	if err != nil {
		return err
	}
	column, err := readColumn(table, at, q.Now)
	if err != nil {
		return err
	}
	unread := slices.DeleteFunc(slices.Clone(rows), column.has)
	rows = slices.DeleteFunc(rows, func(row int) bool { return !column.has(row) })
	adds := q.Ask == Sum || q.Ask == Average
	if len(rows) > 1 && column.isTotal(table, rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
		answer.Findings = append(answer.Findings, "The last row is the table's own total, and is left out.")
	}
	switch {
	case len(rows) == 0:
		return fmt.Errorf("no row that matches has a value in %q", column.name)
	case adds && column.dated:
		return errors.New("dates cannot be added up; ask for the least or the most")
	case adds:
		answer.Findings = append(answer.Findings, fmt.Sprintf("The %s of %s is %s.", q.Ask, column.name, q.total(column, rows)))
	default:
		best := q.extremes(column, rows)
		answer.Findings = append(answer.Findings, fmt.Sprintf("The %s in %s is %s.", q.Ask, column.name, cell(table, best[0], at)))
		answer.Rows = linesOf(table, best)
	}
	if len(unread) > 0 {
		answer.Findings = append(answer.Findings,
			fmt.Sprintf("Left out, since it has no such value: %d of the rows, as with %.30q.", len(unread), cell(table, unread[0], at)))
	}
	answer.Findings = append(answer.Findings, column.caveats...)
	return nil
}

func (q Query) total(column column, rows []int) string {
	sum := 0.0
	for _, row := range rows {
		sum += column.values[row]
	}
	if q.Ask == Average {
		return fmt.Sprintf("%.2f", sum/float64(len(rows)))
	}
	return amount.Print(math.Round(sum*1e6) / 1e6)
}

// extremes returns every row that has the least, or the most.
func (q Query) extremes(column column, rows []int) []int {
	best := column.values[rows[0]]
	for _, row := range rows {
		if q.Ask == Least {
			best = min(best, column.values[row])
		} else {
			best = max(best, column.values[row])
		}
	}
	return slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return column.values[row] != best })
}

func cell(table browser.Table, row, column int) string {
	if column >= len(table.Rows[row]) {
		return ""
	}
	return strings.TrimSpace(table.Rows[row][column])
}

func linesOf(table browser.Table, rows []int) []string {
	lines := []string{strings.Join(table.Columns, " | ")}
	for _, row := range rows {
		cells := make([]string, len(table.Rows[row]))
		for i, text := range table.Rows[row] {
			cells[i] = words.Shorten(text, maxCellRunes)
		}
		lines = append(lines, strings.Join(cells, " | "))
	}
	return lines
}
