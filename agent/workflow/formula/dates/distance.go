package dates

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// readDistance reads "3 days ago", "il y a 2 heures", "1 day, 2 hours ago" and "last month".
func readDistance(tokens []string, now time.Time) (time.Time, bool) {
	phrase := strings.Join(tokens, " ")
	if _, is := justNow[phrase]; is {
		return now, true
	}
	for _, idiom := range []struct{ words, means string }{{"il y a ", "ago "}, {"daqui a ", "in "}} {
		if rest, found := strings.CutPrefix(phrase, idiom.words); found {
			tokens = strings.Fields(idiom.means + rest)
		}
	}
	sign, found := direction(tokens)
	if !found {
		return now, false
	}
	at := now
	count, moves := -1, 0
	for i, word := range tokens {
		number, err := strconv.Atoi(word)
		unit, isUnit := units[word]
		isLast := i == len(tokens)-1
		switch {
		case count < 0 && err == nil && len(word) <= 4:
			count = number
		case count < 0 && ones[word] && !isLast && isUnitWord(tokens[i+1]):
			count = 1
		case isUnit && (count >= 0 || periods[word]):
			if count < 0 {
				count = 1
			}
			at = move(at, unit, sign*count)
			count = -1
			moves++
		case !past[word] && !future[word] && !present[word] && !roughly[word]:
			return now, false
		}
	}
	return at, moves > 0 && count < 0
}

func isUnitWord(word string) bool {
	_, is := units[word]
	return is
}

func direction(tokens []string) (sign int, found bool) {
	has := func(set map[string]bool) bool {
		return slices.ContainsFunc(tokens, func(word string) bool { return set[word] })
	}
	switch {
	case has(past):
		return -1, !has(future)
	case has(future):
		return 1, true
	}
	return 0, has(present)
}

func move(at time.Time, by unit, count int) time.Time {
	switch by {
	case second:
		return at.Add(time.Duration(count) * time.Second)
	case minute:
		return at.Add(time.Duration(count) * time.Minute)
	case hour:
		return at.Add(time.Duration(count) * time.Hour)
	case day:
		return AddDays(at, count)
	case week:
		return AddDays(at, 7*count)
	case month:
		return AddMonths(at, count)
	}
	return AddMonths(at, 12*count)
}
