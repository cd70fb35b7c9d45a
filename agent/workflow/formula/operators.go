package formula

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
)

func unary(operator string, value any) (any, error) {
	if operator == "not" || operator == "!" {
		truth, err := asTruth(value)
		return !truth, err
	}
	number, err := asNumber(value)
	if err != nil {
		return nil, err
	}
	return arithmetic(operator, 0, number)
}

func (e *evaluation) binary(operator string, left, right any) (any, error) {
	if err := e.spend(sizeOf(left, mostWork) + sizeOf(right, mostWork)); err != nil {
		return nil, err
	}
	switch operator {
	case "==", "!=":
		same, err := e.equal(left, right)
		return same == (operator == "=="), err
	case "<", "<=", ">", ">=":
		order, err := e.order(left, right)
		return order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>' || order == 0 && len(operator) == 2, err
	case "in":
		return e.isIn(left, right)
	case "contains", "startsWith", "endsWith", "matches":
		return e.textTest(operator, left, right)
	case "..":
		return e.wholeRange(left, right)
	}
	if value, applies := timeArithmetic(operator, left, right); applies {
		return value, nil
	}
	_, leftIsText := left.(string)
	_, rightIsText := right.(string)
	if operator == "+" && leftIsText && rightIsText {
		return e.sized(Print(left) + Print(right))
	}
	if operator == "+" && (leftIsText || rightIsText) {
		return nil, notAddable.New("left", shown(left), "right", shown(right))
	}
	a, b, err := both(asNumber, left, right)
	if err != nil {
		return nil, err
	}
	return arithmetic(operator, a, b)
}

func both[T any](as func(any) (T, error), left, right any) (a, b T, err error) {
	if a, err = as(left); err != nil {
		return a, b, err
	}
	b, err = as(right)
	return a, b, err
}

// arithmetic works on the decimals that the numbers print as, so that 100.10 - 100 is 0.1.
func arithmetic(operator string, a, b float64) (any, error) {
	if b == 0 && (operator == "/" || operator == "%") {
		return nil, dividesByZero.New()
	}
	x, y := decimal(a), decimal(b)
	if x == nil || y == nil {
		return nil, errTooLarge
	}
	var result float64
	switch operator {
	case "+":
		result, _ = x.Add(x, y).Float64()
	case "-":
		result, _ = x.Sub(x, y).Float64()
	case "*":
		result, _ = x.Mul(x, y).Float64()
	case "/":
		result, _ = x.Quo(x, y).Float64()
	case "%":
		result = math.Mod(a, b)
	default:
		result = math.Pow(a, b)
	}
	if math.IsInf(result, 0) || math.IsNaN(result) {
		return nil, noFiniteNumber.New()
	}
	return numeric(result), nil
}

func decimal(number float64) *big.Rat {
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(number, 'g', -1, 64))
	return exact
}

// numeric makes a whole number an int, which is what the functions of expr and of Go's times take.
func numeric(number float64) any {
	if number == math.Trunc(number) && math.Abs(number) <= math.MaxInt32 {
		return int(number)
	}
	return number
}

func timeArithmetic(operator string, left, right any) (any, bool) {
	sign := map[string]time.Duration{"+": 1, "-": -1}[operator]
	from, fromTime := left.(time.Time)
	length, fromLength := left.(time.Duration)
	until, untilTime := right.(time.Time)
	by, byLength := right.(time.Duration)
	switch {
	case fromTime && untilTime && operator == "-":
		return from.Sub(until), true
	case fromTime && byLength && sign != 0:
		return from.Add(sign * by), true
	case fromLength && byLength && sign != 0:
		return length + sign*by, true
	}
	return nil, false
}

func (e *evaluation) textTest(operator string, left, right any) (bool, error) {
	text, part, err := both(asText, left, right)
	if err != nil {
		return false, err
	}
	switch operator {
	case "contains":
		return strings.Contains(text, part), nil
	case "startsWith":
		return strings.HasPrefix(text, part), nil
	case "endsWith":
		return strings.HasSuffix(text, part), nil
	}
	found, err := e.search(text, part)
	return found != nil, err
}

func (e *evaluation) wholeRange(left, right any) (any, error) {
	from, to, err := both(asWhole, left, right)
	if err != nil {
		return nil, err
	}
	if to-from > largestValue/operation {
		return nil, errTooLarge
	}
	list := []any{}
	for n := from; n <= to; n++ {
		list = append(list, n)
	}
	return e.sized(list)
}
