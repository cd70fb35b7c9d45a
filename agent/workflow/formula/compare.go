package formula

import (
	"cmp"
	"reflect"
	"strings"
	"time"
	"unicode"

	"errand/internal/words"
)

// equal reads a text as a number, a date or a truth when that is what it is compared with. Two texts must be the same.
func (e *evaluation) equal(left, right any) (bool, error) {
	switch {
	case left == nil || right == nil:
		return left == nil && right == nil, nil
	case either[time.Month](left, right) && either[string](left, right),
		either[time.Weekday](left, right) && either[string](left, right):
		return strings.EqualFold(Print(left), Print(right)), nil
	}
	left, right = plainValue(left), plainValue(right)
	switch {
	case either[bool](left, right):
		a, b, err := both(asTruth, left, right)
		return a == b, err
	case either[float64](left, right), either[time.Time](left, right), either[time.Duration](left, right):
		order, err := e.order(left, right)
		return order == 0, err
	case reflect.TypeOf(left) != reflect.TypeOf(right):
		return false, incomparable(left, right)
	}
	return reflect.DeepEqual(JSON(left), JSON(right)), nil
}

// order never puts "9" after "100": texts with digits are compared as amounts or as dates, or not at all.
func (e *evaluation) order(left, right any) (int, error) {
	left, right = plainValue(left), plainValue(right)
	if either[time.Duration](left, right) {
		a, b, err := both(asDuration, left, right)
		return cmp.Compare(a, b), err
	}
	a, b, numberErr := both(asNumber, left, right)
	if numberErr == nil || either[float64](left, right) {
		return cmp.Compare(a, b), numberErr
	}
	from, until, dateErr := both(e.asDate, left, right)
	if dateErr == nil || either[time.Time](left, right) {
		return from.Compare(until), dateErr
	}
	first, second, err := both(asText, left, right)
	if err != nil || strings.ContainsFunc(first+second, unicode.IsDigit) {
		return 0, incomparable(left, right)
	}
	return strings.Compare(words.Fold(first), words.Fold(second)), nil
}

func asDuration(value any) (time.Duration, error) {
	length, is := value.(time.Duration)
	if !is {
		return 0, notADuration.New("value", shown(value))
	}
	return length, nil
}

func incomparable(left, right any) error {
	return notComparable.New("left", shown(left), "right", shown(right))
}

func either[T any](left, right any) bool {
	_, leftIs := left.(T)
	_, rightIs := right.(T)
	return leftIs || rightIs
}

func (e *evaluation) isIn(item, within any) (bool, error) {
	if row, is := plainValue(within).(map[string]any); is {
		_, err := column(row, Print(item))
		return err == nil, nil
	}
	list, err := asList(within)
	if err != nil {
		return false, useHolds.New("cause", err)
	}
	for _, other := range list {
		if same, err := e.equal(item, other); same || err != nil {
			return same, err
		}
	}
	return false, nil
}
