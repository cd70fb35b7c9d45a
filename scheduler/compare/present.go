package compare

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	fullDay = 24 * time.Hour
	// A page is drawn a little before it is read, by a clock that may be a little off.
	clockBehind = 45 * time.Second
	clockAhead  = 15 * time.Second
	zoneStep    = 30 * time.Minute
	firstZone   = -12 * time.Hour
	lastZone    = 14 * time.Hour
)

var (
	digits    = regexp.MustCompile(`\d+`)
	monthName = regexp.MustCompile(`\b` + month)
	lastUnit  = regexp.MustCompile(`(\d*) ?([a-z]+)$`)

	months = [][]string{
		{"jan"}, {"fe"}, {"mar"}, {"ap", "ab", "av"}, {"may", "mai"}, {"jun", "juin"},
		{"jul", "juil"}, {"au", "ag", "ao"}, {"se"}, {"o"}, {"nov"}, {"de"},
	}
	units = []struct {
		starts []string
		length time.Duration
	}{
		{[]string{"tomorrow", "amanha", "d", "j"}, fullDay},
		{[]string{"w", "sem"}, 7 * fullDay},
		{[]string{"mo", "me"}, 30 * fullDay},
		{[]string{"y", "an"}, 365 * fullDay},
		{[]string{"h"}, time.Hour},
		{[]string{"m"}, time.Minute},
		{[]string{"s"}, time.Second},
	}
)

// bothPresent reports whether two clocks or dates each showed the time of their own reading, in one and the same zone.
// A reading whose time is not known shows any.
func bothPresent(was, is figure, then, now time.Time) bool {
	for zone := firstZone; zone <= lastZone; zone += zoneStep {
		if is.shows(now.UTC().Add(zone)) && (then.IsZero() || was.shows(then.UTC().Add(zone))) {
			return true
		}
	}
	return false
}

func (f figure) shows(local time.Time) bool {
	if f.kind == isDate {
		return showsDay(f.text, local)
	}
	parts := numbersIn(f.text)
	shown := time.Duration(parts[0])*time.Hour + time.Duration(parts[1])*time.Minute
	precision := time.Minute
	if len(parts) > 2 {
		shown += time.Duration(parts[2]) * time.Second
		precision = time.Second
	}
	// A clock may count twelve hours, and a zone is not known anyway.
	behind := (local.Sub(local.Truncate(fullDay)) - shown + 5*fullDay + clockAhead) % (fullDay / 2)
	return behind < clockAhead+clockBehind+precision
}

func showsDay(text string, local time.Time) bool {
	y, m, d := local.Year(), int(local.Month()), local.Day()
	orders := [][]int{{y, m, d}, {d, m, y}, {m, d, y}, {d, m, y % 100}, {m, d, y % 100}}
	if names := monthName.FindAllString(text, -1); names != nil {
		if !startsWithAny(names[len(names)-1], months[m-1]) {
			return false
		}
		orders = [][]int{{d}, {d, y}}
	}
	written := numbersIn(text)
	return slices.ContainsFunc(orders, func(order []int) bool { return slices.Equal(order, written) })
}

// countsDown reports whether the time that has passed explains how "in 3 hours" became "in 2 hours".
func countsDown(was, is figure, passed time.Duration) bool {
	before, coarse := was.ahead()
	after, _ := is.ahead()
	drop := before - after
	return drop > 0 && drop <= passed+coarse && passed <= drop+coarse && passed >= drop/100
}

// ahead is how far in the future a figure lies, and the unit in which it says so.
func (f figure) ahead() (distance, unit time.Duration) {
	if f.kind != isFuture {
		return 0, fullDay
	}
	text := f.text
	for match := lastUnit.FindStringSubmatch(text); match != nil; match = lastUnit.FindStringSubmatch(text) {
		count, err := strconv.Atoi(match[1])
		if err != nil && distance > 0 {
			break
		}
		length := lengthOf(match[2])
		distance += time.Duration(max(count, 1)) * length
		if unit == 0 {
			unit = length
		}
		text = strings.TrimRight(strings.TrimSuffix(text, match[0]), ", ")
	}
	return distance, unit
}

func lengthOf(word string) time.Duration {
	for _, known := range units {
		if startsWithAny(word, known.starts) {
			return known.length
		}
	}
	return 0
}

func startsWithAny(word string, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(word, start) })
}

func numbersIn(text string) (numbers []int) {
	for _, written := range digits.FindAllString(text, -1) {
		value, _ := strconv.Atoi(written) // one that is too long is no time anyway
		numbers = append(numbers, value)
	}
	return numbers
}
