// Package timing says when a schedule falls due, in a time zone and across its clock changes.
package timing

import (
	"iter"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // the program is static, and its machine may have no zone files
)

const (
	day           = 24 * time.Hour
	longestPeriod = 366 * day
)

// Rule is when a schedule runs, as the user wrote it.
type Rule struct {
	At       *time.Time `json:"at,omitempty" doc:"Once, at this time. Together with every, the first time."`
	Every    string     `json:"every,omitempty" maxLength:"40" doc:"An interval, such as 15m, 1h30m or 2d."`
	Cron     string     `json:"cron,omitempty" maxLength:"200" doc:"Minute, hour, day of the month (L is the last), month and weekday."`
	Timezone string     `json:"timezone,omitempty" maxLength:"80" doc:"An IANA name, such as Europe/Lisbon. Default: UTC."`
}

// Times are the moments of a Rule.
type Times struct {
	Zone     *time.Location
	first    time.Time
	period   time.Duration
	calendar *calendar
}

// Parse checks the rule. An interval with no first time counts from since. An error is a FieldError.
func (r Rule) Parse(since time.Time) (times Times, err error) {
	times.Zone, err = Zone(r.Timezone)
	if err != nil {
		return times, err
	}
	switch {
	case (r.Cron != "") == (r.At != nil || r.Every != ""):
		return times, Invalid("at, every, cron", notOneRule)
	case r.Cron != "":
		times.calendar, err = parseCron(r.Cron)
	case r.Every != "":
		times.period, err = parsePeriod(r.Every)
		times.first = since.Truncate(time.Second).Add(times.period)
	}
	if r.At != nil {
		times.first = *r.At
		if r.At.Year() < 2000 || r.At.Year() > 2200 {
			return times, Invalid("at", farTime)
		}
	}
	return times, err
}

// Zone returns the time zone with an IANA name, or UTC for none.
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return nil, Invalid("timezone", noZone)
	}
	return zone, nil
}

func parsePeriod(written string) (time.Duration, error) {
	period, err := time.ParseDuration(strings.ReplaceAll(written, " ", ""))
	if count, inDays := strings.CutSuffix(strings.TrimSpace(written), "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(strings.TrimSpace(count), 10, 16)
		period = time.Duration(days) * day
	}
	if err != nil || period < time.Second || period > longestPeriod {
		return 0, Invalid("every", noInterval)
	}
	return period, nil
}

// After yields the moments later than a given one, in order and in the rule's zone.
func (t Times) After(after time.Time) iter.Seq[time.Time] {
	if t.calendar != nil {
		return t.calendar.after(after, t.Zone)
	}
	return func(yield func(time.Time) bool) {
		next := t.first.In(t.Zone)
		if t.period == 0 {
			_ = next.After(after) && yield(next)
			return
		}
		if !next.After(after) {
			next = next.Add(after.Sub(next).Truncate(t.period)).Add(t.period)
		}
		for yield(next) {
			next = next.Add(t.period)
		}
	}
}

// Next is the first moment later than a given one, or nil.
func (t Times) Next(after time.Time) *time.Time {
	for next := range t.After(after) {
		return &next
	}
	return nil
}

// Since counts the moments from one of them up to now, and returns the last.
func (t Times) Since(first, now time.Time) (last time.Time, count int) {
	if t.period > 0 {
		passed := now.Sub(first) / t.period
		return first.Add(passed * t.period), int(passed) + 1
	}
	last, count = first, 1
	for next := range t.After(first) {
		if next.After(now) {
			break
		}
		last, count = next, count+1
	}
	return last, count
}
