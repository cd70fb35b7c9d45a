package phrase

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/scheduler/timing"
)

// The grammar of a time, over folded text.
const (
	every     = `(?:every|each|tod[oa]s?(?: [oa]s)?|(?:a )?cada|tou(?:te)?s les|chaque)`
	workdays  = `(?:week ?days?|work(?:ing)? ?days?|business days?|dias? (?:ute?i[ls]|de semana|da semana)|jours? (?:ouvr(?:e|able)s?|de (?:la )?semaine))`
	weekends  = `(?:week-?ends?|fi(?:m|ns) de semana)`
	dayName   = `(?:(?:sun|mon|tues|wednes|thurs|fri|satur)day|domingo|segunda|terca|quarta|quinta|sexta|sabado|dimanche|lundi|mardi|mercredi|jeudi|vendredi|samedi)s?(?:[- ]feiras?)?`
	dayNames  = dayName + `(?:(?:,|,? and| e| et) ` + dayName + `)*`
	morning   = `(?:mornings?|manhas?|matins?)`
	afternoon = `(?:afternoons?|tardes?|apres-midi)`
	evening   = `(?:evenings?|nights?|noites?|soirs?)`
	dayPart   = `(?:` + morning + `|` + afternoon + `|` + evening + `)`
	month     = `(?:month|mes|meses|mois)`
	week      = `(?:weeks?|semanas?|semaines?)`
	unit      = `(?:min(?:ut[eo])?s?|hours?|horas?|heures?|days?|dias?|jours?|` + week + `)`
	date      = `(?:(?:on )?the |(?:no )?dia |le )(?:\d{1,2}(?:st|nd|rd|th|er)?|first|last|premier|dernier)(?: day| jour)?`
	tomorrow  = `(?:tomorrow|amanha|demain)`
	hourOfDay = `(?:(\d{1,2})(?:[:.h](\d\d))?(?: ?(?:([ap])\.?m\b\.?|h\b|horas?|heures?|o.clock))?|(noon|midday|meio-dia|midi)|(midnight|meia-noite|minuit))`
	clock     = `(?:at|as|ao|a) ` + hourOfDay + `(?: (?:in the|at|da|du|de l.) ?` + dayPart + `)?`

	days = `(?:` + date + ` (?:of|de) ` + every + ` ` + month + `|(?:` + every + ` ` + month + `|monthly|mensalmente)(?:,? ` + date + `)?` +
		`|(?:` + every + ` ` + week + `|weekly|semanalmente)(?:,? (?:on|n[ao]|as|aos|le) ` + dayNames + `)?` +
		`|` + every + ` (?:` + workdays + `|` + weekends + `|` + dayNames + `|` + dayPart + `|(?:\d{1,4} )?` + unit + `)` +
		`|(?:on|nos|em) ` + workdays + `|daily|hourly|diariamente|quotidiennement)(?: (?:de |a |pela )?` + dayPart + `)?`
	when = `(?:` + days + `(?:,? ` + clock + `)?|` + clock + `,? ` + days + `|` + tomorrow + `(?: ` + dayPart + `)? ` + clock + `)`
)

const defaultHour = 9

var (
	once       = regexp.MustCompile(tomorrow)
	clockIn    = regexp.MustCompile(`\b(?:at|as|ao|a) ` + hourOfDay)
	intervalIn = regexp.MustCompile(`hourly|` + every + ` (?:(\d+) )?(` + unit + `)\b`)
	dateIn     = regexp.MustCompile(`\d+|last|dernier`)

	isMonthly   = regexp.MustCompile(`\b` + month + `\b|monthly|mensalmente`)
	isWeekly    = regexp.MustCompile(`\b` + week + `\b|weekly|semanalmente`)
	isWorkdays  = regexp.MustCompile(workdays)
	isWeekends  = regexp.MustCompile(weekends)
	isAfternoon = regexp.MustCompile(afternoon)
	isEvening   = regexp.MustCompile(evening)
)

var weekdays = [7][]string{
	{"sunday", "domingo", "dimanche"}, {"monday", "segunda", "lundi"}, {"tuesday", "terca", "mardi"}, {"wednesday", "quarta", "mercredi"},
	{"thursday", "quinta", "jeudi"}, {"friday", "sexta", "vendredi"}, {"saturday", "sabado", "samedi"},
}

// ruleOf reads a phrase that matches the grammar. The rule may still be impossible, as at 25 o'clock.
func ruleOf(phrase string, now time.Time) timing.Rule {
	rule := timing.Rule{Timezone: now.Location().String()}
	hour, minute := timeIn(phrase)
	timed := clockIn.MatchString(phrase)
	phrase = clockIn.ReplaceAllString(phrase, "")
	onDay := func(daysAhead int) *time.Time {
		return new(time.Date(now.Year(), now.Month(), now.Day()+daysAhead, hour, minute, 0, 0, now.Location()))
	}
	switch interval := intervalOf(phrase); {
	case hour > 23 || minute > 59:
	case once.MatchString(phrase):
		rule.At = onDay(1)
	case interval != "":
		rule.Every = interval
		if timed {
			rule.At = onDay(0)
		}
	case isMonthly.MatchString(phrase):
		day := strings.NewReplacer("last", "L", "dernier", "L").Replace(dateIn.FindString(phrase))
		rule.Cron = fmt.Sprintf("%d %d %s * *", minute, hour, cmp.Or(day, "1"))
	default:
		rule.Cron = fmt.Sprintf("%d %d * * %s", minute, hour, weekdaysIn(phrase, now))
	}
	return rule
}

func timeIn(phrase string) (hour, minute int) {
	said := clockIn.FindStringSubmatch(phrase)
	late := isAfternoon.MatchString(phrase) || isEvening.MatchString(phrase)
	switch {
	case said == nil && isEvening.MatchString(phrase):
		return 20, 0
	case said == nil && late:
		return 14, 0
	case said == nil:
		return defaultHour, 0
	case said[4] != "":
		return 12, 0
	case said[5] != "":
		return 0, 0
	}
	hour, _ = strconv.Atoi(said[1])
	minute, _ = strconv.Atoi(said[2])
	smallHours := isEvening.MatchString(phrase) && (hour < 5 || hour == 12) // "every night at 2"
	switch {
	case hour > 12:
	case said[3] == "p" || said[3] == "" && late && !smallHours:
		hour = hour%12 + 12
	case said[3] == "a" || smallHours:
		hour %= 12
	}
	return hour, minute
}

// intervalOf is empty for one day or one week, which keep their time of day when the clocks change.
func intervalOf(phrase string) string {
	said := intervalIn.FindStringSubmatch(phrase)
	if said == nil {
		return ""
	}
	count, _ := strconv.Atoi(cmp.Or(said[1], "1"))
	switch initial := cmp.Or(said[2], "hour")[:1]; {
	case initial == "m" || initial == "h":
		return strconv.Itoa(count) + initial
	case count == 1:
		return ""
	case isWeekly.MatchString(said[2]):
		count *= 7
	}
	return strconv.Itoa(count) + "d"
}

func weekdaysIn(phrase string, now time.Time) string {
	var named []string
	for day, names := range weekdays {
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(phrase, name) }) {
			named = append(named, strconv.Itoa(day))
		}
	}
	switch {
	case len(named) > 0:
		return strings.Join(named, ",")
	case isWorkdays.MatchString(phrase):
		return "1-5"
	case isWeekends.MatchString(phrase):
		return "0,6"
	case isWeekly.MatchString(phrase):
		return strconv.Itoa(int(now.Weekday()))
	}
	return "*"
}
