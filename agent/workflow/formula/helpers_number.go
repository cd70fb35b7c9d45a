package formula

import (
	"strconv"
	"strings"

	"errand/agent/workflow/formula/amount"
)

var errEmptyList = emptyList.New()

func number(_ *evaluation, arguments []any) (any, error) {
	if text, isText := arguments[0].(string); isText {
		read, err := amount.Read(text, option(arguments, 1))
		return numeric(read), err
	}
	read, err := asNumber(arguments[0])
	return numeric(read), err
}

func ofNumber(change func(float64) float64) func(*evaluation, []any) (any, error) {
	return func(_ *evaluation, arguments []any) (any, error) {
		read, err := asNumber(arguments[0])
		return numeric(change(read)), err
	}
}

// rounded rounds halves away from zero, as they are written: 1.005 gives 1.01.
func rounded(value, decimals any) (string, error) {
	read, err := asNumber(value)
	if err != nil {
		return "", err
	}
	places, err := asWhole(decimals)
	if err != nil || places < 0 || places > 15 {
		return "", badDecimals.New("value", shown(decimals))
	}
	written := decimal(read).FloatString(places)
	if strings.Trim(written, "-0.") == "" {
		return strings.TrimPrefix(written, "-"), nil
	}
	return written, nil
}

func round(_ *evaluation, arguments []any) (any, error) {
	var decimals any = 0
	if len(arguments) > 1 {
		decimals = arguments[1]
	}
	written, err := rounded(arguments[0], decimals)
	if err != nil {
		return nil, err
	}
	read, err := strconv.ParseFloat(written, 64)
	return numeric(read), err
}

func fixed(_ *evaluation, arguments []any) (any, error) {
	written, err := rounded(arguments[0], arguments[1])
	if mark := option(arguments, 2); mark != "" {
		written = strings.Replace(written, ".", mark, 1)
	}
	return written, err
}

func sum(_ *evaluation, arguments []any) (any, error) {
	list, err := asList(arguments[0])
	if err != nil {
		return nil, err
	}
	var total any = 0
	for _, item := range list {
		a, b, err := both(asNumber, total, item)
		if err != nil {
			return nil, err
		}
		if total, err = arithmetic("+", a, b); err != nil {
			return nil, err
		}
	}
	return total, nil
}

func mean(e *evaluation, arguments []any) (any, error) {
	total, err := sum(e, arguments)
	if err != nil {
		return nil, err
	}
	list, _ := asList(arguments[0])
	if len(list) == 0 {
		return nil, errEmptyList
	}
	return e.binary("/", total, len(list))
}

func extreme(direction int) func(*evaluation, []any) (any, error) {
	return func(e *evaluation, list []any) (any, error) {
		if items, err := asList(list[0]); err == nil && len(list) == 1 {
			list = items
		}
		if len(list) == 0 {
			return nil, errEmptyList
		}
		best := list[0]
		for _, item := range list[1:] {
			order, err := e.order(item, best)
			if err != nil {
				return nil, err
			}
			if order == direction {
				best = item
			}
		}
		return best, nil
	}
}
