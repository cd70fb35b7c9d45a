package goal

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"errand/internal/words"
)

// Unit is a length of the calendar.
type Unit string

// The units. Each is also a key of the word files.
const (
	Day     Unit = "day"
	Week    Unit = "week"
	Month   Unit = "month"
	Quarter Unit = "quarter"
	Year    Unit = "year"
)

// Period is a time that moves with the calendar. "Last month" is the month at the offset -1.
type Period struct {
	Unit     Unit `json:"unit" enum:"day,week,month,quarter,year"`
	Offset   int  `json:"offset" minimum:"-999" maximum:"999"`
	UntilNow bool `json:"until_now,omitempty" doc:"It reaches from then until today, as the last 7 days do."`
}

// periodWords is a way to say a period. Where its pattern has a number, that multiplies the offset.
type periodWords struct {
	pattern *regexp.Regexp
	period  Period
	tag     string
}

// waysToSayPeriods has the longer ways first: "the day before yesterday" is not also "yesterday".
var waysToSayPeriods = sync.OnceValue(func() (ways []periodWords) {
	add := func(key string, period Period) {
		for _, l := range languages {
			if len(l.vocabulary[key]) == 0 {
				continue
			}
			number := `(?P<n>` + strings.Join(append([]string{`\d{1,3}`}, l.vocabulary["counts"]...), "|") + `)`
			blanks := strings.NewReplacer("{unit}", l.expand("{"+string(period.Unit)+"}"), "{n}", number)
			pattern := `(?:^|[^a-z0-9])(` + blanks.Replace(l.expand("{"+key+"}")) + `)(?:$|[^a-z0-9])`
			ways = append(ways, periodWords{regexp.MustCompile(pattern), period, l.tag})
		}
	}
	units := []Unit{Day, Week, Month, Quarter, Year}
	for _, unit := range units {
		add("units_until_now", Period{Unit: unit, Offset: -1, UntilNow: true})
		add("units_ago", Period{Unit: unit, Offset: -1})
		add("units_ahead", Period{Unit: unit, Offset: 1})
	}
	add("before_yesterday", Period{Unit: Day, Offset: -2})
	add("after_tomorrow", Period{Unit: Day, Offset: 2})
	add("yesterday", Period{Unit: Day, Offset: -1})
	add("today", Period{Unit: Day})
	add("tomorrow", Period{Unit: Day, Offset: 1})
	for _, unit := range units[1:] { // "the last day of the month" is not yesterday
		add("last_unit", Period{Unit: unit, Offset: -1})
		add("this_unit", Period{Unit: unit})
		add("next_unit", Period{Unit: unit, Offset: 1})
	}
	return ways
})

// PeriodsIn lists the moving times that a goal names, outside of its quotations.
func PeriodsIn(text string) []Period {
	periods, _ := cutPeriods(words.Fold(literal.ReplaceAllString(text, " ")))
	return periods
}

// cutPeriods also returns the folded text without them.
func cutPeriods(folded string) (periods []Period, rest string) {
	german := languageFor(folded).tag == "de"
	for _, way := range waysToSayPeriods() {
		for !german || way.tag != "fr" {
			at := way.pattern.FindStringSubmatchIndex(folded)
			if at == nil {
				break
			}
			period := way.period
			period.Offset *= way.countIn(folded, at)
			if !slices.Contains(periods, period) {
				periods = append(periods, period)
			}
			folded = folded[:at[2]] + " " + folded[at[3]:]
		}
	}
	return periods, folded
}

// countIn returns the number in a match, or 1.
func (w periodWords) countIn(folded string, at []int) int {
	said := string(w.pattern.ExpandString(nil, "$n", folded, at))
	if count, err := strconv.Atoi(said); err == nil {
		return count
	}
	return max(slices.Index(wordsOf(w.tag)["counts"], said)+1, 1)
}

// UnitNamedBy returns the unit that a field's name speaks of, as "Start month" does, or "".
func UnitNamedBy(name string) Unit {
	for _, word := range words.Split(words.Fold(name)) {
		for _, unit := range []Unit{Month, Year, Day} {
			if unitWords()[unit].MatchString(word) {
				return unit
			}
		}
	}
	return ""
}

var unitWords = sync.OnceValue(func() map[Unit]*regexp.Regexp {
	return map[Unit]*regexp.Regexp{Day: compile(`^{day}$`), Month: compile(`^({month}|mm?)$`), Year: compile(`^({year}|y|yyyy)$`)}
})

// TagOf returns the tag, such as pt, of the language that a goal is most likely in.
func TagOf(text string) string { return languageFor(words.Fold(text)).tag }
