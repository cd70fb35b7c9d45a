package query

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/workflow/formula/amount"
	"errand/agent/workflow/formula/dates"
	"errand/internal/words"
)

var (
	comparison = regexp.MustCompile(`(?is)^(.+?)\s*(>=|<=|!=|<>|==|=|>|<|: | is not | is | contains )\s*(.*)$`)
	between    = regexp.MustCompile(`(?i) and |\s*&&\s*|[,;] `)
	yearOrMore = regexp.MustCompile(`^\d{4}(-\d\d)?$`)

	otherSpellings = map[string]string{"==": "=", ":": "=", "is": "=", "<>": "!=", "is not": "!="}
)

// test reports whether a row meets a condition.
type test func(row int) bool

// filter returns the rows that meet every condition.
func (q Query) filter(table browser.Table) (rows []int, err error) {
	var tests []test
	for _, condition := range conditionsIn(q.Where) {
		holds, err := q.testOf(table, condition)
		if err != nil {
			return nil, err
		}
		tests = append(tests, holds)
	}
	for row := range table.Rows {
		if !slices.ContainsFunc(tests, func(holds test) bool { return !holds(row) }) {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// conditionsIn splits only before a comparison, so that "Name = Smith and Sons" stays whole.
func conditionsIn(where string) (conditions []string) {
	where = strings.TrimSpace(where)
	end := len(where)
	for _, gap := range slices.Backward(between.FindAllStringIndex(where, -1)) {
		if next := between.Split(where[gap[1]:end], 2)[0]; comparison.MatchString(next) {
			conditions = append(conditions, where[gap[1]:end])
			end = gap[0]
		}
	}
	if end > 0 {
		conditions = append(conditions, where[:end])
	}
	return conditions
}

func (q Query) testOf(table browser.Table, condition string) (test, error) {
	parts := comparison.FindStringSubmatch(condition)
	if parts == nil {
		return mentions(table, condition), nil
	}
	operator := strings.ToLower(strings.TrimSpace(parts[2]))
	operator = cmp.Or(otherSpellings[operator], operator)
	value := strings.Trim(parts[3], `"'“” `)
	at, err := columnNamed(table, parts[1])
	if err != nil {
		return nil, err
	}
	compare, err := q.comparer(table, at, value)
	switch {
	case operator == "contains":
		return func(row int) bool {
			return strings.Contains(words.Padded(cell(table, row, at)), words.Plain(value))
		}, nil
	case err != nil && operator != "=" && operator != "!=":
		return nil, err
	case err != nil:
		return sameText(table, at, value, operator == "="), nil //nolint:nilerr // it is no amount or date, but texts can be equal
	}
	wanted := map[string][]int{"=": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}[operator]
	return func(row int) bool {
		order, read := compare(row)
		return read && slices.Contains(wanted, order)
	}, nil
}

// mentions is for a condition that only has words. A cell that is just those words beats one that holds them.
func mentions(table browser.Table, text string) test {
	whole := func(row []string) bool {
		return slices.ContainsFunc(row, func(own string) bool { return words.Plain(own) == words.Plain(text) })
	}
	if slices.ContainsFunc(table.Rows, whole) {
		return func(row int) bool { return whole(table.Rows[row]) }
	}
	return func(row int) bool { return words.Holds(strings.Join(table.Rows[row], " "), text) }
}

// sameText goes by whole cells where any has the value, so that "paid" is not "not paid", and else by whole words.
func sameText(table browser.Table, at int, value string, wanted bool) test {
	for row := range table.Rows {
		if words.Plain(cell(table, row, at)) == words.Plain(value) {
			return func(row int) bool { return (words.Plain(cell(table, row, at)) == words.Plain(value)) == wanted }
		}
	}
	return func(row int) bool { return words.Holds(cell(table, row, at), value) == wanted }
}

// comparer orders each row's amount or date against a value.
func (q Query) comparer(table browser.Table, at int, value string) (func(row int) (order int, read bool), error) {
	column, err := readColumn(table, at, q.Now)
	if err != nil {
		return nil, err
	}
	if !column.dated {
		bound, err := amount.Read(value, "")
		if err != nil {
			bound, err = amount.Read(value, cmp.Or(column.mark, "."))
		}
		if err != nil {
			return nil, fmt.Errorf("compare %q with a number, not with %.40q", column.name, value)
		}
		return func(row int) (int, bool) { return cmp.Compare(column.values[row], bound), column.has(row) }, nil
	}
	if !yearOrMore.MatchString(value) {
		day, err := dates.Read(value, q.Now, "")
		if err != nil {
			return nil, fmt.Errorf("compare %q with a date such as 2027-03-04 or a month such as 2027-03, not with %.40q", column.name, value)
		}
		value = day.Format(time.DateOnly)
	}
	return func(row int) (int, bool) {
		day := time.Unix(int64(column.values[row]), 0).In(q.Now.Location()).Format(time.DateOnly)
		return cmp.Compare(day[:len(value)], value), column.has(row)
	}, nil
}
