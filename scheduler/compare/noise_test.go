package compare

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

var (
	then = time.Date(2027, 3, 4, 9, 12, 20, 0, time.UTC) // a Thursday
	now  = then.Add(25*time.Hour + 7*time.Minute)
)

func reading(at time.Time, lines ...Line) Reading {
	return Reading{At: at, Lines: append([]Line{{Text: "Title"}}, lines...)}
}

// differs takes a line as it was, as it is and, if that is otherwise, as the next load has it.
func differs(loads string) bool {
	lines := Bare(strings.Split(loads, " > "))
	again := reading(now, lines[len(lines)-1])
	return len(reading(now, lines[1]).Since(reading(then, lines[0]), &again)) > 0
}

func TestWhatTimeAloneChanges(t *testing.T) {
	for _, loads := range []string{
		"It is 09:12 > It is 10:19",
		"4:12:20 AM in New York > 5:19:18 AM in New York",
		"Il est 10h12 > Il est 11h19",
		"Delhi 14:42 > Delhi 15:49",
		"Thursday, 4 March 2027 > Friday, 5 March 2027",
		"Thu Mar 04 2027 09:12:20 GMT+0000 > Fri Mar 05 2027 10:19:20 GMT+0000",
		"quinta-feira, 4 de março de 2027 > sexta-feira, 5 de março de 2027",
		"As of 2027-03-04T09:12:19.120Z > As of 2027-03-05T10:19:19.981Z",
		"3/4/2027, 9:12:20 AM > 3/5/2027, 10:19:20 AM",
		"#12 opened 5 minutes ago by Ada > #12 opened about an hour ago by Ada",
		"Saved just now > Saved 2h ago",
		"Saved 1 day, 3 hours ago > Saved last week",
		"Saved 6 days ago > Saved Feb 26",
		"Today 08:00 > Yesterday 08:00",
		"Aberto há 5 minutos > Aberto ontem",
		"Aberto agora mesmo > Aberto 2 dias atrás",
		"Ouvert à l’instant > Ouvert il y a 3 heures",
		"Ends in 3 days > Ends in 2 days",
		"Fin demain > Fin aujourd’hui",
		"Generated in 0.021 seconds > Generated in 0.034 seconds",
		"Page rendered in 12ms > Page rendered in 9ms",
		"Took 12ms > Took 15ms > Took 11ms",
		"Request a81f-22c0 > Request 9b7e-01aa > Request 77d1-c3e4",
		"Visit 1,041 > Visit 1,042 > Visit 1,043",
		"Tip: drink tea > Have you tried our pots? > Kettles are here",
	} {
		assert.False(t, differs(loads), loads)
	}
}

func TestWhatIsARealChange(t *testing.T) {
	for _, loads := range []string{
		"6 open > 7 open",
		"Open > open",
		"Departs 14:05 > Departs 14:35",
		"Departs 09:12 > Departs 11:19",
		"Departs 08:00 > Departs 10:19",
		"Due 4 March 2027 > Due 9 March 2027",
		"Due 2027-03-01 > Due 2027-03-05",
		"Duration: 2h 15m > Duration: 2h 45m",
		"Wait: 5 minutes > Wait: 20 minutes",
		"Lap: 58.2 s > Lap: 57.9 s",
		"Latency 120 ms > Latency 900 ms",
		"Ships in 3 days > Ships in 5 days",
		"Ships in 9 days > Ships in 2 days",
		"Delivery today > Delivery tomorrow",
		"€59, 5 minutes ago > €44, 9 minutes ago",
		"6 open (12ms) > 7 open (15ms) > 7 open (11ms)",
		"Open, request a81f > Closed, request 9b7e > Closed, request 77d1",
		"Bid €59 > Bid €60 > Bid €61",
	} {
		assert.True(t, differs(loads), loads)
	}
}

func TestACountdownNeedsTimeToPass(t *testing.T) {
	later := reading(then.Add(time.Minute), Line{Text: "Ships in 2 days"})
	assert.NotEmpty(t, later.Since(reading(then, Line{Text: "Ships in 3 days"}), nil))
}

func TestMarkupTellsAnAgeInAnyLanguage(t *testing.T) {
	stamped := func(text string, at time.Time) Line {
		return Line{Text: "Stand: " + text, Stamps: []browser.Stamp{{Text: text, At: at}}}
	}
	since := func(was, is Line) Difference { return reading(now, is).Since(reading(then, was), nil) }
	fixed := then.Add(-time.Hour)
	assert.Empty(t, since(stamped("vor einer Stunde", fixed), stamped("gestern", fixed)))
	assert.NotEmpty(t, since(stamped("vor einer Stunde", fixed), stamped("vor 2 Stunden", now.Add(-2*time.Hour))))
	assert.NotEmpty(t, since(stamped("10:30", fixed), stamped("11:00", fixed)), "the markup is stale")
}

func TestARenderTimeIsRememberedOrInTheFooter(t *testing.T) {
	took := func(at time.Time, text string) Reading { return reading(at, Line{Text: text}) }
	first := took(then, "Server 12ms")
	assert.NotEmpty(t, took(now, "Server 13ms").Since(first, nil))
	first.Timed = first.TimedLines(took(then, "Server 14ms"), nil)
	assert.Empty(t, took(now, "Server 13ms").Since(first, nil))
	assert.Empty(t, reading(now, Line{Text: "Server 13ms", Footer: true}).Since(took(then, "Server 12ms"), nil))
}

func TestNoiseIsLeftOutOfARealDifference(t *testing.T) {
	before := Reading{At: then, Lines: Bare([]string{"Tea, 5 minutes ago", "Pot, 2 hours ago"})}
	after := Reading{At: now, Lines: Bare([]string{"Cup, just now", "Tea, yesterday", "Pot, yesterday"})}
	assert.Equal(t, Difference{"+Cup, just now"}, after.Since(before, nil))
}

func TestTheOnlyValueWatchedCountsThoughItNeverRests(t *testing.T) {
	only := func(text string) Reading { return Reading{At: now, Lines: []Line{{Text: text}}} }
	assert.NotEmpty(t, only("Queue: 8").Since(only("Queue: 9"), new(only("Queue: 7"))))
}
