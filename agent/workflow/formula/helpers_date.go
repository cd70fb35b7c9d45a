package formula

import (
	"time"

	"errand/agent/workflow/formula/dates"
)

var errFarDate = farDate.New()

func date(e *evaluation, arguments []any) (any, error) {
	if text, isText := arguments[0].(string); isText {
		return dates.Read(text, e.Now, option(arguments, 1))
	}
	return e.asDate(arguments[0])
}

func ofDate(change func(time.Time) time.Time) func(*evaluation, []any) (any, error) {
	return func(e *evaluation, arguments []any) (any, error) {
		from, err := e.asDate(arguments[0])
		return change(from), err
	}
}

func moved(move func(time.Time, int) time.Time) func(*evaluation, []any) (any, error) {
	return func(e *evaluation, arguments []any) (any, error) {
		from, err := e.asDate(arguments[0])
		if err != nil {
			return nil, err
		}
		count, err := asWhole(arguments[1])
		if err != nil {
			return nil, err
		}
		to := move(from, count)
		if to.Year() < 1 || to.Year() > 9999 {
			return nil, errFarDate
		}
		return to, nil
	}
}

// addDate stands in for Go's AddDate, for which a month before 31 March is 3 March.
func addDate(e *evaluation, arguments []any) (any, error) {
	years, months, err := both(asWhole, arguments[1], arguments[2])
	if err != nil {
		return nil, err
	}
	from, err := moved(dates.AddMonths)(e, []any{arguments[0], 12*years + months})
	if err != nil {
		return nil, err
	}
	return moved(dates.AddDays)(e, []any{from, arguments[3]})
}

func daysBetween(e *evaluation, arguments []any) (any, error) {
	from, until, err := both(e.asDate, arguments[0], arguments[1])
	return dates.DaysBetween(from, until), err
}

func format(e *evaluation, arguments []any) (any, error) {
	at, err := e.asDate(arguments[0])
	if err != nil {
		return nil, err
	}
	return dates.Format(at, option(arguments, 1), option(arguments, 2))
}
