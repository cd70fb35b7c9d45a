package dates

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
)

var (
	eastern = regexp.MustCompile(`^(?:(\d{4}) ?年 ?)?(\d\d?) ?月(?: ?(\d\d?) ?[日号])?(?: ?\(?(?:星期|周)?\p{Han}(?:曜日)?\)?)?\s*$`)
	compact = regexp.MustCompile(`^((?:19|20)\d\d)(\d\d)(\d\d)$`)
	// A span of days, such as "March 4-6".
	span    = regexp.MustCompile(`\d ?- ?\d`)
	dotted  = regexp.MustCompile(`\d\. ?\d\d?\. ?\d`)
	numeric = regexp.MustCompile(`\d+(/\d+){1,2}|\d+(-\d+){1,2}|\d+(\. ?\d+){2}`)
)

// readCalendarDay reads a day that is given by numbers, or by numbers and a month's name.
func readCalendarDay(text string, tokens []string, now time.Time, order string) (time.Time, error) {
	if parts := eastern.FindStringSubmatch(text); parts != nil {
		return dayOf(parts[1], whole(parts[2]), parts[3], now)
	}
	if parts := compact.FindStringSubmatch(text); parts != nil {
		return dayOf(parts[1], whole(parts[2]), parts[3], now)
	}
	var numbers, names []string
	for _, word := range tokens {
		_, isWeekday := weekdays[word]
		switch {
		case unicode.IsDigit(rune(word[0])):
			numbers = append(numbers, word)
		case months[word] != 0:
			names = append(names, word)
		case !fillers[word] && !isWeekday:
			return time.Time{}, errNoDate
		}
	}
	// "mar." is a Tuesday as well as March.
	if len(names) == 2 && names[0] == "mar" || len(names) == 1 && names[0] == "mar" && len(numbers) == 3 {
		names = names[1:]
	}
	switch {
	case len(names) == 1 && !span.MatchString(text):
		return namedMonthDay(numbers, int(months[names[0]]), now, order)
	case len(numbers) == 0:
		return time.Time{}, errNoDate
	case len(names) > 0 || len(token.FindAllString(numeric.FindString(text), -1)) != len(numbers):
		return time.Time{}, errNoDate
	case order == "" && dotted.MatchString(text) && len(numbers[len(numbers)-1]) == 4:
		order = "DMY" // wherever dates are written with dots
	}
	return numberedDay(numbers, now, order, strings.Contains(text, "-"))
}

func namedMonthDay(numbers []string, month int, now time.Time, order string) (time.Time, error) {
	switch {
	case len(numbers) == 1 && len(numbers[0]) == 4:
		return dayOf(numbers[0], month, "", now)
	case len(numbers) == 1:
		return dayOf("", month, numbers[0], now)
	case len(numbers) != 2:
		return time.Time{}, errNoDate
	case len(numbers[0]) == 4 || order == "YMD" && len(numbers[1]) != 4:
		return dayOf(numbers[0], month, numbers[1], now)
	}
	return dayOf(numbers[1], month, numbers[0], now)
}

func numberedDay(numbers []string, now time.Time, order string, hyphens bool) (time.Time, error) {
	orders := []string{"DMY", "MDY"}
	switch {
	case len(numbers) == 2 && len(numbers[0]) == 4:
		return dayOf(numbers[0], whole(numbers[1]), "", now)
	case len(numbers) == 2 && len(numbers[1]) == 4:
		return dayOf(numbers[1], whole(numbers[0]), "", now)
	case len(numbers) == 2 && order != "":
		order = strings.Replace(order, "Y", "", 1)
		return dayOf("", whole(numbers[strings.Index(order, "M")]), numbers[strings.Index(order, "D")], now)
	case len(numbers) == 2:
		return time.Time{}, errUnsure
	case len(numbers) != 3:
		return time.Time{}, errNoDate
	case len(numbers[0]) == 4:
		orders = []string{"YMD"}
	case order != "":
		orders = []string{order}
	case hyphens:
		orders = append(orders, "YMD")
	}
	var readings []time.Time
	for _, order := range orders {
		part := func(letter string) string { return numbers[strings.Index(order, letter)] }
		if date, err := dayOf(part("Y"), whole(part("M")), part("D"), now); err == nil {
			readings = append(readings, date)
		}
	}
	switch readings = slices.CompactFunc(readings, time.Time.Equal); len(readings) {
	case 0:
		return time.Time{}, errNoDate
	case 1:
		return readings[0], nil
	}
	return time.Time{}, errUnsure
}

// dayOf takes a missing day as the first. A missing year is this one, or the last if the date would otherwise
// be over half a year away. A year of two digits is at most 20 years ahead.
func dayOf(yearDigits string, month int, dayDigits string, now time.Time) (time.Time, error) {
	year, day := whole(yearDigits), 1
	if dayDigits != "" {
		day = whole(dayDigits)
	}
	switch len(yearDigits) {
	case 0:
		year = now.Year()
		if month-int(now.Month()) > 6 {
			year--
		}
	case 2:
		latest := now.Year() + 20
		year = latest - (latest-year)%100
	case 4:
	default:
		return time.Time{}, errNoDate
	}
	if year < 1 || month < 1 || month > 12 || len(dayDigits) > 2 || day < 1 || day > daysIn(year, time.Month(month)) {
		return time.Time{}, errNoDate
	}
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC), nil
}
