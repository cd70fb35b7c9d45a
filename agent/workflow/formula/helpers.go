package formula

import (
	"math"
	"time"

	"errand/agent/workflow/formula/dates"
)

// A helper is a function that an expression may call, with least to most arguments.
type helper struct {
	usage       string
	least, most int
	run         func(e *evaluation, arguments []any) (any, error)
}

const many = 100

var helpers = map[string]helper{
	"number": {`text) or number(text, ","`, 1, 2, number},
	"float":  {"text", 1, 1, number},
	"int":    {"number", 1, 1, ofNumber(math.Trunc)},
	"abs":    {"number", 1, 1, ofNumber(math.Abs)},
	"ceil":   {"number", 1, 1, ofNumber(math.Ceil)},
	"floor":  {"number", 1, 1, ofNumber(math.Floor)},
	"round":  {"number, decimals", 1, 2, round},
	"fixed":  {`number, 2) or fixed(number, 2, ","`, 2, 3, fixed},
	"sum":    {"list", 1, 1, sum},
	"mean":   {"list", 1, 1, mean},
	"min":    {"list", 1, many, extreme(-1)},
	"max":    {"list", 1, many, extreme(1)},

	"text":  {"value", 1, 1, toText},
	"holds": {"text, part", 2, 2, holds},
	"same":  {"text, other", 2, 2, same},
	"blank": {"value", 1, 1, blank},
	"slug":  {"text", 1, 1, slug},
	"match": {"text, pattern", 2, 2, match},
	"join":  {`list, ", "`, 1, 2, join},
	"uniq":  {"list", 1, 1, uniq},

	"date":           {`text) or date(text, "DMY"`, 1, 2, date},
	"now":            {"", 0, 0, func(e *evaluation, _ []any) (any, error) { return e.Now, nil }},
	"today":          {"", 0, 0, func(e *evaluation, _ []any) (any, error) { return dates.StartOfDay(e.Now), nil }},
	"addDays":        {"date, days", 2, 2, moved(dates.AddDays)},
	"addMonths":      {"date, months", 2, 2, moved(dates.AddMonths)},
	"addYears":       {"date, years", 2, 2, moved(func(d time.Time, n int) time.Time { return dates.AddMonths(d, 12*n) })},
	"addDate":        {"date, years, months, days", 4, 4, addDate},
	"startOfDay":     {"date", 1, 1, ofDate(dates.StartOfDay)},
	"startOfWeek":    {"date", 1, 1, ofDate(dates.StartOfWeek)},
	"endOfWeek":      {"date", 1, 1, ofDate(dates.EndOfWeek)},
	"startOfMonth":   {"date", 1, 1, ofDate(dates.StartOfMonth)},
	"endOfMonth":     {"date", 1, 1, ofDate(dates.EndOfMonth)},
	"startOfQuarter": {"date", 1, 1, ofDate(dates.StartOfQuarter)},
	"endOfQuarter":   {"date", 1, 1, ofDate(dates.EndOfQuarter)},
	"startOfYear":    {"date", 1, 1, ofDate(dates.StartOfYear)},
	"endOfYear":      {"date", 1, 1, ofDate(dates.EndOfYear)},
	"daysBetween":    {"earlier, later", 2, 2, daysBetween},
	"format":         {`date, "d MMMM yyyy") or format(date, "MMMM", "pt"`, 2, 3, format},
}

// option is the text of an argument that may be left out.
func option(arguments []any, index int) string {
	if index < len(arguments) {
		return Print(arguments[index])
	}
	return ""
}
