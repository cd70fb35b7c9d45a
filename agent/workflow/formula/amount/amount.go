// Package amount reads numbers as pages print them, and refuses those that it cannot be sure of.
package amount

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"errand/internal/failure"
	"errand/internal/words"
)

const (
	longestText = 200
	mostDigits  = 15 // which a float64 holds exactly
)

var (
	// The ending ",-" says that there are no cents.
	shape     = regexp.MustCompile(`^(\D*?)((?:\d[\d.,' ]*)?\d|[.,]\d+)(?:([.,])-{1,2})?(\D*)$`)
	notations = strings.NewReplacer("’", "'", "ʼ", "'", "٬", "'", "٫", "·", "−", "-", "–", "-", "—", "-", "‐", "-")
	grouped   = regexp.MustCompile(`^[1-9]\d{0,2}(_\d{3})+$|^[1-9]\d?(_\d\d)+_\d{3}$`)

	errNoNumber = noAmount.New()
	errUnsure   = twoAmounts.New()
	errDigits   = tooManyDigits.New("count", mostDigits)
)

// Read reads one amount, with its sign and currency. The decimal mark is "." or ",", or empty if it is not known.
func Read(text, decimalMark string) (float64, error) {
	if decimalMark != "" && decimalMark != "." && decimalMark != "," {
		return 0, badMark.New("mark", failure.Quoted(decimalMark))
	}
	number, err := read(text, decimalMark)
	if err != nil {
		return 0, fmt.Errorf("%.60q %w", text, err)
	}
	return number, nil
}

func read(text, mark string) (float64, error) {
	if len(text) > longestText {
		return 0, errNoNumber
	}
	text = notations.Replace(words.Typed(text))
	if strings.Contains(text, "·") { // a mark that is only ever the decimal one
		text = strings.Replace(text, "·", ".", 1)
		mark = "."
	}
	parts := shape.FindStringSubmatch(text)
	if parts == nil {
		return 0, errNoNumber
	}
	before, digits, centless, after := parts[1], parts[2], parts[3], parts[4]
	if strings.ContainsAny(digits[:1], ".,") && endsInLetter.MatchString(before) { // Rs.500
		before += digits[:1]
		digits = digits[1:]
	}
	around, err := readSurroundings(before, after)
	if err != nil {
		return 0, err
	}
	if centless != "" {
		digits += centless + "00"
	}
	if mark == "" {
		if mark, err = decimalMarkOf(digits, around.groupMark); err != nil {
			return 0, err
		}
	}
	number, err := readDigits(digits, mark)
	if around.negative && number != 0 {
		number = -number
	}
	return number, err
}

// decimalMarkOf tells the decimal mark from the digits, or else from the group mark that the currency is written with.
func decimalMarkOf(digits, groupMark string) (string, error) {
	at := strings.LastIndexAny(digits, ".,")
	if at < 0 {
		return ".", nil
	}
	last := digits[at : at+1]
	other := map[string]string{".": ",", ",": "."}[last]
	switch {
	case strings.Count(digits, last) > 1:
		return other, nil
	case !grouped.MatchString(strings.Replace(digits, last, "_", 1)):
		return last, nil
	case last == groupMark:
		return other, nil
	}
	return "", errUnsure
}

func readDigits(digits, mark string) (float64, error) {
	whole, fraction, _ := strings.Cut(digits, mark)
	if at := strings.IndexAny(whole, ".,' "); at >= 0 {
		whole = strings.ReplaceAll(whole, whole[at:at+1], "_")
		if !grouped.MatchString(whole) {
			return 0, errNoNumber
		}
	}
	plain := strings.ReplaceAll(whole, "_", "") + "." + fraction
	number, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		return 0, errNoNumber
	}
	if len(strings.TrimLeft(strings.Replace(strings.TrimRight(plain, "0"), ".", "", 1), "0")) > mostDigits {
		return 0, errDigits
	}
	return number, nil
}

// Print writes a number with no exponent, no groups and none of the noise of binary fractions.
func Print(number float64) string {
	if number == 0 {
		return "0"
	}
	near, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', mostDigits, 64), 64)
	return strconv.FormatFloat(near, 'f', -1, 64)
}
