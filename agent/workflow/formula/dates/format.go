package dates

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-playground/locales"

	"errand/internal/failure"
)

// Print writes 2027-03-04, and the time of day if there is one.
func Print(at time.Time) string {
	switch {
	case clockOf(at) == 0:
		return at.Format(time.DateOnly)
	case at.Second() == 0:
		return at.Format("2006-01-02 15:04")
	}
	return at.Format(time.DateTime)
}

var (
	patternPart = regexp.MustCompile(`'[^']*'|y+|Y+|M+|d+|D+|E+|H+|h+|m+|s+|w+|[A-Za-z]`)
	layouts     = map[string]string{
		"yyyy": "2006", "YYYY": "2006", "y": "2006", "yy": "06", "YY": "06", "MM": "01", "M": "1",
		"dd": "02", "DD": "02", "d": "2", "D": "2", "HH": "15", "hh": "03", "h": "3", "mm": "04", "ss": "05", "a": "PM", "T": "T",
	}
)

// Format writes a date by a pattern such as "d MMMM yyyy", with names in a language, English if none is given.
func Format(at time.Time, pattern, language string) (string, error) {
	code, _, _ := strings.Cut(strings.ToLower(cmp.Or(language, "en")), "-")
	names, known := languages[code]
	if !known {
		return "", noSuchLanguage.New("name", failure.Quoted(language), "names", strings.Join(slices.Sorted(maps.Keys(languages)), ", "))
	}
	parts := patternPart.FindAllString(pattern, -1)
	hasHour := slices.ContainsFunc(parts, func(part string) bool { return part[0] == 'H' || part[0] == 'h' })
	if len(parts) == 0 || len(pattern) > longestText || slices.Contains(parts, "mm") && !hasHour {
		return "", badPattern.New("pattern", failure.Quoted(pattern))
	}
	// A week belongs to the year of its Thursday: 1 January 2027 is in 2026-W53.
	isWeekly := slices.Contains(parts, "w") || slices.Contains(parts, "ww")
	thursday := AddDays(StartOfWeek(at), 3)
	var err error
	written := patternPart.ReplaceAllStringFunc(pattern, func(part string) string {
		text, known := formatPart(at, part, names)
		if isWeekly && strings.ContainsAny(part[:1], "yY") {
			text, known = formatPart(thursday, part, names)
		}
		if !known {
			err = badLetters.New("letters", failure.Quoted(part))
		}
		return text
	})
	return written, err
}

func formatPart(at time.Time, part string, names locales.Translator) (string, bool) {
	switch part {
	case "MMMM":
		return names.MonthWide(at.Month()), true
	case "MMM":
		return names.MonthAbbreviated(at.Month()), true
	case "EEEE":
		return names.WeekdayWide(at.Weekday()), true
	case "EEE":
		return names.WeekdayAbbreviated(at.Weekday()), true
	case "H":
		return strconv.Itoa(at.Hour()), true
	case "Q":
		return strconv.Itoa(int(at.Month()+2) / 3), true
	case "w", "ww":
		_, week := at.ISOWeek()
		return fmt.Sprintf("%0*d", len(part), week), true
	case "''":
		return "'", true
	}
	if part[0] == '\'' {
		return strings.Trim(part, "'"), true
	}
	layout, known := layouts[part]
	return at.Format(layout), known
}
