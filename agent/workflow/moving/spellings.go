// Package moving finds a period such as "last month" in texts, in whatever notation they have it, and puts in its
// place an expression that writes the period of a later run in that same notation.
package moving

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"errand/agent/goal"
	"errand/agent/workflow/formula"
	"errand/agent/workflow/formula/dates"
)

// anchor is a day of a period that a page may name: its first, its last, or the one after.
type anchor struct {
	expression string
	unit       goal.Unit // Day, or the unit for which that day stands
	at         time.Time
	of         goal.Unit // of its period
}

// spelling is an anchor in one notation.
type spelling struct {
	anchor
	pattern, language, text string
	lowered                 string
}

// Span returns the expressions of a period's first and last days.
func Span(period goal.Period) (first, last string) {
	within := "today()"
	switch steps := period.Offset; {
	case steps == 0:
	case period.Unit == goal.Day || period.Unit == goal.Week:
		within = fmt.Sprintf("addDays(today(), %d)", steps*map[goal.Unit]int{goal.Day: 1, goal.Week: 7}[period.Unit])
	default:
		within = fmt.Sprintf("addMonths(today(), %d)", steps*map[goal.Unit]int{goal.Month: 1, goal.Quarter: 3, goal.Year: 12}[period.Unit])
	}
	switch {
	case period.UntilNow:
		return within, "today()"
	case period.Unit == goal.Day:
		return within, within
	}
	unit := strings.ToUpper(string(period.Unit[:1])) + string(period.Unit[1:])
	return "startOf" + unit + "(" + within + ")", "endOf" + unit + "(" + within + ")"
}

func anchorsOf(period goal.Period, now time.Time) (anchors []anchor) {
	add := func(expression string, unit goal.Unit) {
		value, _ := formula.Value("${"+expression+"}", formula.Scope{Now: now}) // one beyond the calendar is no anchor
		if at, is := value.(time.Time); is {
			anchors = append(anchors, anchor{expression, unit, at, period.Unit})
		}
	}
	after := func(day string, days int) string { return fmt.Sprintf("addDays(%s, %d)", day, days) }
	first, last := Span(period)
	add(first, goal.Day)
	add(last, goal.Day)
	switch {
	case period.UntilNow: // with or without today
		add(after(first, 1), goal.Day)
		add(after(last, -1), goal.Day)
	case period.Unit == goal.Week: // which may begin on Sunday, or end with the working days
		for _, days := range []int{-1, 4, 5, 7} {
			add(after(first, days), goal.Day)
		}
		add(first, goal.Week)
	case period.Unit != goal.Day:
		add(after(last, 1), goal.Day)
		add(first[strings.Index(first, "(")+1:len(first)-1], period.Unit)
	}
	return anchors
}

var languages = []string{"en", "pt", "fr", "es", "de", "it"}

// patternsOf lists the notations of a unit. Of two that write a date alike, the more usual comes first.
func patternsOf(unit goal.Unit) (patterns []string) {
	withMarks := func(marks string, forms ...string) {
		for _, form := range forms {
			for _, mark := range marks {
				patterns = append(patterns, strings.ReplaceAll(form, "-", string(mark)))
			}
		}
	}
	switch unit {
	case goal.Day:
		withMarks("-/._", "yyyy-MM-dd", "dd-MM-yyyy", "MM-dd-yyyy", "d-M-yyyy", "M-d-yyyy", "yyyy-M-d")
		withMarks("/.", "dd-MM-yy", "MM-dd-yy", "d-M-yy", "M-d-yy")
		patterns = append(patterns, "yyyyMMdd", "yyyy年M月d日", "dd-MMM-yyyy")
		for _, form := range []string{"d MMMM", "d MMM", "dd MMM", "d. MMMM", "MMMM d,", "MMM d,", "MMM. d,", "d 'de' MMMM 'de'"} {
			yearless := strings.TrimSuffix(strings.TrimSuffix(form, ","), " 'de'")
			for _, weekday := range []string{"", "EEEE, ", "EEE, ", "EEEE ", "EEE "} {
				patterns = append(patterns, weekday+form+" yyyy", weekday+yearless)
			}
		}
	case goal.Week:
		withMarks("- ", "yyyy-'W'ww", "'W'ww-yyyy", "'week'-ww")
	case goal.Month:
		withMarks("-/._", "yyyy-MM", "MM-yyyy", "M-yyyy")
		withMarks(" -/_", "MMMM-yyyy", "MMM-yyyy", "yyyy-MMMM")
		patterns = append(patterns, "yyyyMM", "yyyy年M月", "MMMM 'de' yyyy", "MMMM, yyyy", "MMMM")
	case goal.Quarter:
		withMarks(" -/_", "'Q'Q-yyyy", "yyyy-'Q'Q", "'T'Q-yyyy")
	case goal.Year:
		patterns = []string{"yyyy"}
	}
	return patterns
}

func spell(from anchor, patterns ...string) (spellings []spelling) {
	for _, pattern := range patterns {
		for _, language := range languages {
			if strings.Contains(pattern, "'de'") && language != "pt" && language != "es" {
				continue
			}
			if text, err := dates.Format(from.at, pattern, language); err == nil {
				spellings = append(spellings, spelling{from, pattern, language, text, strings.ToLower(text)})
			}
			if !strings.Contains(pattern, "MMM") {
				break
			}
		}
	}
	return spellings
}

// written is the ${…} that gives the spelling in any run, through a function such as lower if one is named.
func (s spelling) written(through string) string {
	arguments := []string{s.expression, strconv.Quote(s.pattern), strconv.Quote(s.language)}
	if s.language == languages[0] || !strings.Contains(s.pattern, "MMM") {
		arguments = arguments[:2]
	}
	call := "format(" + strings.Join(arguments, ", ") + ")"
	if through != "" {
		call = through + "(" + call + ")"
	}
	return "${" + call + "}"
}

// neighbours are the same notation for earlier days or months, as a list of reports or a select shows them.
func (s spelling) neighbours() (texts []string) {
	for back := 1; back <= 12; back++ {
		at := dates.AddMonths(s.at, -back)
		if s.of == goal.Day || s.of == goal.Week {
			at = dates.AddDays(s.at, -back)
		}
		if text, _ := dates.Format(at, s.pattern, s.language); text != s.text { // it has worked for the anchor
			texts = append(texts, text)
		}
	}
	return texts
}

func (s spelling) isDayFirst() bool {
	return strings.Index(s.pattern, "d") < strings.Index(s.pattern, "M")
}
