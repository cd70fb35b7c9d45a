package moving

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"errand/agent/goal"
	"errand/internal/words"
)

// Finder replaces the dates of some periods.
type Finder struct {
	// Found holds each text that has been replaced.
	Found []string

	anchors   []anchor
	spellings []spelling // the longest first
	seen      string
	language  string
	yearless  *anchor // a month that was found with no year beside it
}

// NewFinder takes the moment at which the texts were written. Where two notations write a date alike, the other dates
// in what was seen then decide, and after them the language, such as "pt".
func NewFinder(periods []goal.Period, now time.Time, seen, language string) *Finder {
	f := &Finder{seen: strings.ToLower(seen), language: language}
	for _, period := range periods {
		f.anchors = append(f.anchors, anchorsOf(period, now)...)
	}
	for _, from := range f.anchors {
		f.spellings = append(f.spellings, spell(from, patternsOf(from.unit)...)...)
	}
	slices.SortStableFunc(f.spellings, func(a, b spelling) int { return len(b.text) - len(a.text) })
	return f
}

// InText replaces the dates in a text of format 2, outside of its expressions.
func (f *Finder) InText(text string) string { return f.replace(text, false) }

// InAddress is InText for an address, where a date may be escaped or make up several parts of the path.
func (f *Finder) InAddress(address string) string {
	return queryField.ReplaceAllStringFunc(f.replace(address, true), func(field string) string {
		name, value, _ := strings.Cut(field, "=")
		return name + "=" + f.InField(name, value)
	})
}

var (
	queryField = regexp.MustCompile(`[?&][\w-]+=\w+\b`)
	expression = regexp.MustCompile(`\$\{(?:[^}"]|"(?:\\.|[^"\\])*")*\}`)
)

func (f *Finder) replace(text string, inAddress bool) string {
	if at := expression.FindStringIndex(text); at != nil {
		return f.replace(text[:at[0]], inAddress) + text[at[0]:at[1]] + f.replace(text[at[1]:], inAddress)
	}
	searched := strings.ToLower(text)
	if inAddress {
		searched += "\n" + strings.ToLower(words.Unescape(strings.ReplaceAll(text, "+", " ")))
	}
	hasDigit := strings.ContainsFunc(text, unicode.IsDigit)
	for _, one := range f.spellings {
		if !hasDigit && one.pattern != "MMMM" || !strings.Contains(searched, one.lowered) {
			continue
		}
		forms := []string{one.text}
		if escaped := url.QueryEscape(one.text); inAddress {
			forms = append(forms, escaped, strings.ReplaceAll(escaped, "+", "%20"))
		}
		for _, form := range forms {
			at := one.index(text, form)
			if at < 0 {
				continue
			}
			found := text[at : at+len(form)]
			before, after := text[:at], f.replace(text[at+len(form):], inAddress)
			return f.replace(before, inAddress) + f.written(one, found, inAddress) + after
		}
	}
	return text
}

// What shows that a month or a year is only a part of some other date.
var (
	dateBefore = regexp.MustCompile(`(?i)\b\d+([-/._]|\.? | de )$`)
	dateAfter  = regexp.MustCompile(`(?i)^([-/._]\d|,? \d{4}\b| de \d{4}\b)`)
	dayAfter   = regexp.MustCompile(`^ \d`)
)

// index finds a form of the spelling where it is a date of its own, or returns -1.
func (s spelling) index(text, form string) int {
	lowered, wanted := strings.ToLower(text), strings.ToLower(form)
	for from := 0; len(lowered) == len(text) && len(wanted) == len(form); from++ {
		next := strings.Index(lowered[from:], wanted)
		if next < 0 {
			break
		}
		from += next
		before, after := text[:from], text[from+len(form):]
		last, _ := utf8.DecodeLastRuneInString(before)
		first, _ := utf8.DecodeRuneInString(after)
		isPart := s.unit != goal.Day && (dateBefore.MatchString(before) || dateAfter.MatchString(after))
		otherYear := !strings.Contains(s.pattern, "y") && (dateAfter.MatchString(after) || dayAfter.MatchString(after))
		isVerb := s.pattern == "MMMM" && text[from:from+len(form)] == "may" && strings.HasPrefix(after, " ")
		timeFollows := first == 'T' && s.unit == goal.Day
		if !joins(last) && (!joins(first) || timeFollows) && !isPart && !otherYear && !isVerb {
			return from
		}
	}
	return -1
}

func joins(r rune) bool { return unicode.IsDigit(r) || unicode.Is(unicode.Latin, r) }

// written returns the text as it was found if its day cannot be told from its month.
func (f *Finder) written(like spelling, found string, inAddress bool) string {
	alike := slices.DeleteFunc(slices.Clone(f.spellings), func(other spelling) bool { return other.lowered != like.lowered })
	best, sure := f.likeliest(alike)
	if !sure {
		return found
	}
	f.Found = append(f.Found, found)
	if !strings.Contains(best.pattern, "y") {
		f.yearless = &best.anchor
	}
	through := ""
	if inAddress && found != best.text && found == strings.ToLower(best.text) {
		through = "lower"
	}
	if !inAddress || !strings.Contains(found, "/") {
		return best.written(through)
	}
	var parts []string // a slash within one expression would be escaped
	for pattern := range strings.SplitSeq(best.pattern, "/") {
		best.pattern = pattern
		parts = append(parts, best.written(through))
	}
	return strings.Join(parts, "/")
}

func (f *Finder) likeliest(alike []spelling) (best spelling, sure bool) {
	support := func(s spelling) int {
		return len(slices.DeleteFunc(s.neighbours(), func(text string) bool { return s.index(f.seen, text) < 0 }))
	}
	foreign := func(s spelling) int { return map[bool]int{true: 1}[s.language != f.language] }
	best = slices.MinFunc(alike, func(a, b spelling) int { return cmp.Or(support(b)-support(a), foreign(a)-foreign(b)) })
	return best, !slices.ContainsFunc(alike, func(other spelling) bool {
		return other.isDayFirst() != best.isDayFirst() && support(other) >= support(best)
	})
}

// MonthWithin returns the expression for the month of a text that is one of its days, such as 17/11/2026, or "".
func (f *Finder) MonthWithin(text string) string {
	for _, one := range f.spellings {
		rest := strings.Replace(strings.ToLower(text), one.lowered, "", 1)
		if one.unit == goal.Month && strings.Contains(one.pattern, "y") && len(rest) < len(text) && dayAlone.MatchString(rest) {
			return f.written(one, one.text, false)
		}
	}
	return ""
}

var dayAlone = regexp.MustCompile(`^(\d\d?([-/.]|\.? | de )|[-/.]\d\d?)( \d\d?:\d\d.*)?$`)

// InField replaces a value that is a month, a year or a day alone, where the field's name says so. A year or a day
// moves only with a month that has been found alone, so call it for the months first.
func (f *Finder) InField(name, value string) string {
	var spellings []spelling
	switch unit := goal.UnitNamedBy(name); {
	case unit == goal.Month:
		for _, from := range f.anchors {
			if from.unit == goal.Month || from.of == goal.Day {
				spellings = append(spellings, spell(from, "MMMM", "MMM", "MM", "M")...)
			}
		}
	case unit == goal.Year && f.yearless != nil:
		spellings = spell(*f.yearless, "yyyy")
	case unit == goal.Day && f.yearless != nil && f.yearless.unit == goal.Day:
		spellings = spell(*f.yearless, "d", "dd")
	}
	spellings = slices.DeleteFunc(spellings, func(one spelling) bool { return !strings.EqualFold(one.text, value) })
	if len(spellings) == 0 {
		return value
	}
	best, _ := f.likeliest(spellings)
	f.Found = append(f.Found, value)
	f.yearless = &best.anchor
	return best.written("")
}
