package timing_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/scheduler/timing"
)

func moment(t *testing.T, written string) time.Time {
	t.Helper()
	parsed, err := time.Parse(time.RFC3339, written)
	require.NoError(t, err)
	return parsed
}

func TestNextTimes(t *testing.T) {
	start := moment(t, "2027-01-01T08:00:00Z")
	for name, c := range map[string]struct {
		rule   timing.Rule
		after  string
		wanted []string
	}{
		"a skipped time runs as the clocks jump": {
			timing.Rule{Cron: "30 2 * * *", Timezone: "America/New_York"}, "2027-03-13T17:00:00Z", []string{"03-14 03:00 EDT", "03-15 02:30 EDT"},
		},
		"a repeated time runs the first time": {
			timing.Rule{Cron: "30 1 * * *", Timezone: "America/New_York"}, "2027-11-06T17:00:00Z", []string{"11-07 01:30 EDT", "11-08 01:30 EST"},
		},
		"an hourly line keeps its pace": {
			timing.Rule{Cron: "@hourly", Timezone: "Europe/Paris"}, "2027-10-30T23:30:00Z", []string{"10-31 02:00 CEST", "10-31 02:00 CET"},
		},
		"weekdays":        {timing.Rule{Cron: "0 8 * * mon-fri"}, "2027-01-01T08:00:00Z", []string{"01-04 08:00 UTC", "01-05 08:00 UTC"}},
		"Sunday as seven": {timing.Rule{Cron: "0 8 * * 6-7"}, "2027-01-01T08:00:00Z", []string{"01-02 08:00 UTC", "01-03 08:00 UTC"}},
		"the last day":    {timing.Rule{Cron: "0 8 L * *"}, "2028-01-31T09:00:00Z", []string{"02-29 08:00 UTC", "03-31 08:00 UTC"}},
		"day or weekday":  {timing.Rule{Cron: "0 8 2 * 7"}, "2027-01-01T00:00:00Z", []string{"01-02 08:00 UTC", "01-03 08:00 UTC"}},
		"an interval":     {timing.Rule{Every: "90m"}, "2027-01-01T11:00:00Z", []string{"01-01 12:30 UTC", "01-01 14:00 UTC"}},
		"days from a time": {
			timing.Rule{Every: "2d", At: new(start.Add(time.Hour))}, "2027-01-01T00:00:00Z", []string{"01-01 09:00 UTC", "01-03 09:00 UTC"},
		},
		"once":         {timing.Rule{At: &start}, "2027-01-01T00:00:00Z", []string{"01-01 08:00 UTC"}},
		"once, passed": {timing.Rule{At: &start}, "2027-01-01T08:00:00Z", nil},
	} {
		t.Run(name, func(t *testing.T) {
			times, err := c.rule.Parse(start)
			require.NoError(t, err)
			var got []string
			for next := range times.After(moment(t, c.after)) {
				if got = append(got, next.Format("01-02 15:04 MST")); len(got) == 2 {
					break
				}
			}
			require.Equal(t, c.wanted, got)
		})
	}
}

func TestBadRulesNameTheirField(t *testing.T) {
	for field, rules := range map[string][]timing.Rule{
		"at, every, cron": {{}, {Every: "1h", Cron: "* * * * *"}},
		"at":              {{At: &time.Time{}}},
		"every":           {{Every: "0s"}, {Every: "-1h"}, {Every: "soon"}, {Every: "9999d"}},
		"cron":            {{Cron: "* * * *"}, {Cron: "61 * * * *"}, {Cron: "0 0 30 2 *"}, {Cron: "TZ=UTC * * * *"}, {Cron: ", * * * *"}},
		"timezone":        {{Every: "1h", Timezone: "Mars/Base"}, {Every: "1h", Timezone: "Local"}, {Every: "1h", Timezone: "../UTC"}},
	} {
		for _, rule := range rules {
			_, err := rule.Parse(time.Now())
			require.ErrorContains(t, err, field+": ", "%+v", rule)
		}
	}
}

// Among them: changes at midnight, of half an hour, of two hours, and for Ramadan.
var changingZones = []string{
	"America/New_York", "Europe/Lisbon", "Europe/Paris", "America/Santiago", "America/Havana", "America/Nuuk",
	"Australia/Lord_Howe", "Pacific/Chatham", "Antarctica/Troll", "Africa/Cairo", "Africa/Casablanca", "Asia/Beirut",
}

// The reference watches the zone's clock minute by minute, as a person would.
func TestTimesAcrossClockChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 2027))
	for range 600 {
		name := changingZones[random.IntN(len(changingZones))]
		zone, err := time.LoadLocation(name)
		require.NoError(t, err)
		change := nextChange(t, time.Date(2019+random.IntN(6), time.Month(1+random.IntN(12)), 1, 0, 0, 0, 0, zone))
		from, to := change.Add(-time.Duration(1800+random.IntN(1440))*time.Minute), change.Add(48*time.Hour)
		hour, minute, hourly := (change.Hour()+22+random.IntN(4))%24, random.IntN(4)*15, random.IntN(4) == 0
		rule := timing.Rule{Cron: fmt.Sprintf("%d %d * * *", minute, hour), Timezone: name}
		if hourly {
			rule.Cron = fmt.Sprintf("%d * * * *", minute)
		}

		var wanted []int64
		lastDay := func(now time.Time) string { // the latest day on which the clock has reached the time
			if now.Hour()*60+now.Minute() >= hour*60+minute {
				return now.Format(time.DateOnly)
			}
			return time.Date(now.Year(), now.Month(), now.Day()-1, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		}
		done := lastDay(from)
		for now := from.Add(time.Minute); !now.After(to); now = now.Add(time.Minute) {
			if hourly && now.Minute() == minute || !hourly && now.Minute()%15 == 0 && lastDay(now) > done {
				wanted, done = append(wanted, now.Unix()), lastDay(now)
			}
		}

		times, err := rule.Parse(from)
		require.NoError(t, err)
		var got []int64
		for next := times.Next(from); !next.After(to); {
			got = append(got, next.Unix())
			following := times.Next(*next)
			restart := next.Add(time.Duration(random.Int64N(int64(following.Sub(*next)))))
			require.Equal(t, following.Unix(), times.Next(restart).Unix(), "%+v asked at %s", rule, restart)
			next = following
		}
		require.Equal(t, wanted, got, "%+v around %s", rule, change)
		last, count := times.Since(time.Unix(got[0], 0), to)
		require.Equal(t, []int64{got[len(got)-1], int64(len(got))}, []int64{last.Unix(), int64(count)})
	}
}

func nextChange(t *testing.T, from time.Time) time.Time {
	t.Helper()
	_, before := from.Zone()
	for range 10 * 366 {
		from = from.Add(24 * time.Hour)
		if _, offset := from.Zone(); offset != before {
			change, _ := from.ZoneBounds()
			return change
		}
	}
	require.FailNow(t, "the clocks never change", from.Location())
	return from
}
