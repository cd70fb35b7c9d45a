// Package dates reads dates as pages print them, and moves and writes them. It refuses a text with a word that
// it does not know, or that could mean two dates: a wrong date would pick the wrong rows and say nothing.
package dates

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"errand/internal/failure"
	"errand/internal/words"
)

const longestText = 200

var (
	errNoDate = noDate.New()
	errUnsure = twoDates.New()

	token = regexp.MustCompile(`\d+|[前后]天|[前后後]|[^\d\s.,/'’()\-前后後]+`)
)

// Read reads a date, with its time if it has one, in the time zone of now. The order is "DMY", "MDY", "YMD" or a
// pattern such as "dd/MM/yyyy", or empty if it is not known.
func Read(text string, now time.Time, order string) (time.Time, error) {
	if strings.Contains(order, "2006") { // a layout of Go, as expr's own date() takes
		at, err := time.ParseInLocation(order, text, now.Location())
		if err != nil {
			return at, unlikePattern.New("text", failure.Quoted(text), "pattern", failure.Quoted(order))
		}
		return at.In(now.Location()), nil
	}
	letters, known := orderOf(order)
	if !known {
		return time.Time{}, badOrder.New("order", failure.Quoted(order))
	}
	at, err := read(text, now, letters)
	if err != nil {
		return time.Time{}, fmt.Errorf("%.60q %w", text, err)
	}
	return at, nil
}

// ReadAll reads a column of dates. One such as 25/03/2027 tells the order of the others.
func ReadAll(texts []string, now time.Time) ([]time.Time, error) {
	all, err := readEach(texts, now, "")
	if !errors.Is(err, errUnsure) {
		return all, err
	}
	dayFirst, dayErr := readEach(texts, now, "DMY")
	monthFirst, monthErr := readEach(texts, now, "MDY")
	fitsDayFirst, fitsMonthFirst := dayErr == nil, monthErr == nil
	switch {
	case fitsDayFirst == fitsMonthFirst:
		return nil, err
	case fitsDayFirst:
		return dayFirst, nil
	}
	return monthFirst, nil
}

func readEach(texts []string, now time.Time, order string) (all []time.Time, err error) {
	for _, text := range texts {
		at, err := Read(text, now, order)
		if err != nil {
			return nil, err
		}
		all = append(all, at)
	}
	return all, nil
}

func orderOf(pattern string) (order string, known bool) {
	for _, letter := range strings.ToUpper(pattern) {
		if strings.ContainsRune("DMY", letter) && !strings.ContainsRune(order, letter) {
			order += string(letter)
		}
	}
	return order, pattern == "" || order == "DMY" || order == "MDY" || order == "YMD"
}

func read(text string, now time.Time, order string) (time.Time, error) {
	if len(text) > longestText {
		return time.Time{}, errNoDate
	}
	text = words.Fold(words.Typed(text))
	if at, is := readDistance(token.FindAllString(text, -1), now); is && text[0] != '-' {
		return at, nil
	}
	text, clock, err := cutClock(text, now)
	if err != nil {
		return time.Time{}, err
	}
	date, err := readDay(text, now, order, clock.given)
	if err != nil {
		return time.Time{}, err
	}
	return clockOn(date.Year(), date.Month(), date.Day(), clock.time, clock.zone).In(now.Location()), nil
}

func readDay(text string, now time.Time, order string, hasClock bool) (time.Time, error) {
	tokens := token.FindAllString(text, -1)
	for len(tokens) > 0 && fillers[tokens[len(tokens)-1]] {
		tokens = tokens[:len(tokens)-1]
	}
	phrase := strings.Join(tokens, " ")
	if days, is := namedDays[phrase]; is || phrase == "" && hasClock {
		return AddDays(now, days), nil
	}
	// Lists of mail give the last week's days by name, with a time.
	if weekday, is := weekdays[phrase]; is && hasClock {
		return AddDays(now, -(int(now.Weekday()-weekday)+7)%7), nil
	}
	return readCalendarDay(text, tokens, now, order)
}
