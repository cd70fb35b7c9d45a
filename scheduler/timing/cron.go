package timing

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

const (
	allHours = 1<<24 - 1
	starBit  = 1 << 63 // how the parser marks a field that is "*"
	// longestWait spans the gap between two leap days around 2100.
	longestWait = 9 * 366
)

// calendar is a cron line. The library only parses it: its own times skip a day, or repeat one, when the clocks change.
type calendar struct {
	*cron.SpecSchedule
	lastDay bool
}

var (
	shorthands = map[string]string{
		"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *",
	}
	untilSunday = regexp.MustCompile(`(?i)-(7|sun)(,|$)`)
	sunday      = regexp.MustCompile(`(^|,)7(,|$)`)
)

func parseCron(written string) (*calendar, error) {
	line := strings.TrimSpace(written)
	if long, known := shorthands[strings.ToLower(line)]; known {
		line = long
	}
	fields := strings.Fields(line)
	if len(fields) != 5 || strings.ContainsAny(line, "=@") {
		return nil, Invalid("cron", noCron)
	}
	lastDay := strings.EqualFold(fields[2], "L")
	if lastDay {
		fields[2] = "31"
	}
	fields[4] = sunday.ReplaceAllString(untilSunday.ReplaceAllString(fields[4], "-6,0$2"), "${1}0$2")
	parsed, err := cron.ParseStandard(strings.Join(fields, " "))
	if err != nil {
		return nil, Invalid("cron", noCron)
	}
	c := &calendar{SpecSchedule: parsed.(*cron.SpecSchedule), lastDay: lastDay}
	for range c.after(time.Unix(0, 0), time.UTC) {
		return c, nil
	}
	return nil, Invalid("cron", noDay)
}

func has(set uint64, value int) bool { return set&(1<<value) != 0 }

// fits follows cron's rule: when both the day of the month and the weekday are given, either will do.
func (c *calendar) fits(date time.Time) bool {
	byDay := has(c.Dom, date.Day()) || c.lastDay && date.Add(day).Day() == 1
	byWeekday := has(c.Dow, int(date.Weekday()))
	if (c.Dom|c.Dow)&starBit != 0 {
		return has(c.Month, int(date.Month())) && byDay && byWeekday
	}
	return has(c.Month, int(date.Month())) && (byDay || byWeekday)
}

// after walks through dates as a wall calendar shows them, written in UTC, where every day is alike.
func (c *calendar) after(last time.Time, zone *time.Location) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		year, month, today := last.In(zone).Date()
		date := time.Date(year, month, today, 0, 0, 0, 0, time.UTC)
		for idle := 0; idle < longestWait; idle, date = idle+1, date.Add(day) {
			for _, moment := range c.on(date, zone) {
				if !moment.After(last) {
					continue
				}
				last, idle = moment, 0
				if !yield(moment) {
					return
				}
			}
		}
	}
}

// on lists a date's moments. A line that names its hours runs once for each time, whatever the clocks do; one for
// every hour keeps its pace through an hour that is skipped or repeated.
func (c *calendar) on(date time.Time, zone *time.Location) (moments []time.Time) {
	if !c.fits(date) {
		return nil
	}
	for minute := range 24 * 60 {
		if !has(c.Hour, minute/60) || !has(c.Minute, minute%60) {
			continue
		}
		shown, jump := whenClocksShow(date.Add(time.Duration(minute)*time.Minute), zone)
		switch {
		case c.Hour&allHours == allHours:
			moments = append(moments, shown...)
		case len(shown) == 0:
			moments = append(moments, jump)
		default:
			moments = append(moments, shown[0])
		}
	}
	slices.SortFunc(moments, time.Time.Compare)
	return moments
}

// whenClocksShow returns the moments at which a zone's clocks show a time: one, two, or none. With none, jump is the
// moment at which they pass over it.
func whenClocksShow(wall time.Time, zone *time.Location) (shown []time.Time, jump time.Time) {
	offsetAt := func(moment time.Time) time.Duration {
		_, seconds := moment.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	offsets := slices.Compact([]time.Duration{offsetAt(wall.Add(-day)), offsetAt(wall.Add(day))})
	for _, offset := range offsets {
		if moment := wall.Add(-offset); offsetAt(moment) == offset {
			shown = append(shown, moment.In(zone))
		}
	}
	if len(shown) == 0 {
		jump, _ = wall.Add(-offsets[0]).In(zone).ZoneBounds()
	}
	return shown, jump
}
