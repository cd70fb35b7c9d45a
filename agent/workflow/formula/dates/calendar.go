package dates

import "time"

// clockOn is a time of day on a date. Where a clock change skips that time, it is the one after the change,
// so that the date stays the date: Go may go back into the day before.
func clockOn(year int, month time.Month, day int, clock time.Duration, zone *time.Location) time.Time {
	wanted := time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Add(clock)
	year, month, day = wanted.Date()
	hour, minute, second := wanted.Clock()
	at := time.Date(year, month, day, hour, minute, second, wanted.Nanosecond(), zone)
	_, offset := at.Zone()
	shown := at.Add(time.Duration(offset) * time.Second)
	return at.Add(max(wanted.Sub(shown), 0))
}

func clockOf(at time.Time) time.Duration {
	if at.Equal(StartOfDay(at)) {
		return 0
	}
	hour, minute, second := at.Clock()
	return time.Duration(hour*3600+minute*60+second)*time.Second + time.Duration(at.Nanosecond())
}

func daysIn(year int, month time.Month) int {
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

// AddDays keeps the time of day, also across a clock change.
func AddDays(at time.Time, days int) time.Time {
	return clockOn(at.Year(), at.Month(), at.Day()+days, clockOf(at), at.Location())
}

// AddMonths stops at the end of a shorter month: a month before 31 March is the last of February.
func AddMonths(at time.Time, months int) time.Time {
	month := at.Month() + time.Month(months)
	return clockOn(at.Year(), month, min(at.Day(), daysIn(at.Year(), month)), clockOf(at), at.Location())
}

// DaysBetween counts on the calendar, whatever the times of day.
func DaysBetween(from, until time.Time) int {
	day := func(at time.Time) int64 {
		return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, time.UTC).Unix() / (24 * 3600)
	}
	return int(day(until) - day(from))
}

// StartOfDay is the date without its time.
func StartOfDay(at time.Time) time.Time {
	return clockOn(at.Year(), at.Month(), at.Day(), 0, at.Location())
}

// StartOfWeek is the Monday.
func StartOfWeek(at time.Time) time.Time {
	return AddDays(StartOfDay(at), -(int(at.Weekday())+6)%7)
}

// EndOfWeek is the Sunday.
func EndOfWeek(at time.Time) time.Time { return AddDays(StartOfWeek(at), 6) }

// StartOfMonth is the month's first day.
func StartOfMonth(at time.Time) time.Time { return clockOn(at.Year(), at.Month(), 1, 0, at.Location()) }

// EndOfMonth is the month's last day.
func EndOfMonth(at time.Time) time.Time { return clockOn(at.Year(), at.Month()+1, 0, 0, at.Location()) }

// StartOfQuarter is the first of January, April, July or October.
func StartOfQuarter(at time.Time) time.Time { return AddMonths(StartOfMonth(at), -int(at.Month()-1)%3) }

// EndOfQuarter is the quarter's last day.
func EndOfQuarter(at time.Time) time.Time { return EndOfMonth(AddMonths(StartOfQuarter(at), 2)) }

// StartOfYear is 1 January.
func StartOfYear(at time.Time) time.Time { return clockOn(at.Year(), 1, 1, 0, at.Location()) }

// EndOfYear is 31 December.
func EndOfYear(at time.Time) time.Time { return clockOn(at.Year(), 12, 31, 0, at.Location()) }
