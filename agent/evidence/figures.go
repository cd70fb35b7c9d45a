package evidence

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/workflow/formula/amount"
)

const (
	largestCount = 99 // a whole number up to this may be a count, a day or a place in a list
	fewFigures   = 12 // among more, some two add up to almost anything
)

var (
	figure    = regexp.MustCompile(`\d+(?:[.,'’]\d+|[ \x{a0}\x{202f}]\d{3}\b)*`)
	digits    = regexp.MustCompile(`\d+`)
	date      = regexp.MustCompile(`\b\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b`)
	clock     = regexp.MustCompile(`\b(\d{1,2})[:h](\d\d)(?::\d\d)?`)
	signFirst = regexp.MustCompile(`(\p{Sc}|\b[A-Z]{3}) ?$`)
	signLast  = regexp.MustCompile(`^[ \x{a0}]?(\p{Sc}|%|[A-Z]{3}\b|(?i:euro|dollar|d[oó]lar|pound|rea(l|is)\b|franc))`)
)

// unseenFigures passes over dates, which a model works out from today's and from words such as "yesterday".
func unseenFigures(answer, shown string) (missing []string) {
	if !digits.MatchString(answer) {
		return nil
	}
	known := figuresIn(shown)
	answer = date.ReplaceAllString(answer, " ")
	for _, match := range clock.FindAllStringSubmatch(answer, -1) {
		if !hourKnown(match[1], known) {
			missing = append(missing, match[0])
		}
	}
	answer = clock.ReplaceAllString(answer, " ")
	var operands []float64
	if len(known) <= fewFigures {
		operands = slices.Clone(known)
	}
	var doubted []string
	for _, at := range figure.FindAllStringIndex(answer, -1) {
		written := answer[at[0]:at[1]]
		measured := signFirst.MatchString(answer[:at[0]]) || signLast.MatchString(answer[at[1]:])
		if strings.Contains(shown, written) && len(written) > 4 || restates(written, known) || !measured && mayBeCounted(written) {
			operands = append(operands, valuesOf(written)...)
		} else {
			doubted = append(doubted, written)
		}
	}
	derived := workedOut(operands)
	for _, written := range doubted {
		if !restates(written, derived) {
			missing = append(missing, written)
		}
	}
	return missing
}

// valuesOf returns all that a figure can mean: 1,250 is two amounts.
func valuesOf(written string) (values []float64) {
	for _, mark := range []string{".", ","} {
		if value, err := amount.Read(written, mark); err == nil && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// figuresIn also takes each figure apart, since "3 120" may be two cells and 10.05.2027 holds a day.
func figuresIn(text string) (values []float64) {
	for _, written := range figure.FindAllString(text, -1) {
		parts := strings.Fields(written)
		whole := valuesOf(written)
		if len(whole) == 0 {
			parts = append(parts, digits.FindAllString(written, -1)...)
		}
		values = append(values, whole...)
		for _, part := range parts {
			values = append(values, valuesOf(part)...)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// restates reports whether a figure is one of the values, perhaps rounded, or in thousands or millions.
func restates(written string, values []float64) bool {
	parts := strings.Fields(written)
	if len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return !restates(part, values) }) {
		return true
	}
	for _, said := range valuesOf(written) {
		whole, fraction, _ := strings.Cut(amount.Print(said), ".")
		slack := 0.5 * math.Pow10(-len(fraction))
		if zeros := len(whole) - len(strings.TrimRight(whole, "0")); fraction == "" && zeros >= 2 {
			slack = min(0.5*math.Pow10(zeros), said/50) // "about 1,200"
		}
		near := func(value float64) bool {
			scaled := func(unit float64) bool {
				return value >= unit && math.Abs(value/unit-said) <= slack || value != math.Trunc(value) && math.Abs(value*unit-said) < 0.5
			}
			return math.Abs(value-said) <= slack+1e-9 || slices.ContainsFunc([]float64{1e3, 1e6, 1e9}, scaled)
		}
		if slices.ContainsFunc(values, near) {
			return true
		}
	}
	return false
}

func mayBeCounted(written string) bool {
	number, err := strconv.Atoi(written)
	isYear := number >= 1990 && number <= 2099
	return err == nil && (number <= largestCount || isYear)
}

// hourKnown allows for a clock of twelve hours, and for "noon".
func hourKnown(written string, known []float64) bool {
	hour, _ := strconv.Atoi(written) // it is one or two digits
	return hour%12 == 0 || slices.Contains(known, float64(hour%12)) || slices.Contains(known, float64(hour%12+12))
}

// workedOut returns the sum of all the operands, and what any two of them come to.
func workedOut(operands []float64) (results []float64) {
	operands = operands[:min(len(operands), 4*fewFigures)]
	sum := 0.0
	for i, a := range operands {
		sum += a
		results = append(results, sum)
		for _, b := range operands[:i] {
			results = append(results, a+b, math.Abs(a-b), a*b)
		}
	}
	return results
}
