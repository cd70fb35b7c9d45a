package timing_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/scheduler/timing"
)

func FuzzRule(f *testing.F) {
	for _, seed := range [][2]string{{"*/15 9-17 L * mon-fri", ""}, {"0 0 29 2 *", ""}, {"@daily", ""}, {"", "1h 30m"}, {"", "2d"}} {
		f.Add(seed[0], seed[1], uint8(0))
	}
	f.Fuzz(func(t *testing.T, cron, every string, zone uint8) {
		last := time.Date(2027, time.March, 27, 12, 0, 0, 0, time.UTC)
		times, err := timing.Rule{Cron: cron, Every: every, Timezone: changingZones[int(zone)%len(changingZones)]}.Parse(last)
		if err != nil {
			require.Regexp(t, `^(cron|every|at, every, cron): `, err.Error())
			return
		}
		for range 3 {
			next := times.Next(last)
			require.NotNil(t, next, "a repeating rule that was accepted has no time")
			require.True(t, next.After(last))
			last = *next
		}
	})
}

func TestAnIntervalKeepsItsBeatThroughAnyDowntime(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 8))
	for range 500 {
		period := time.Duration(1+random.IntN(200_000)) * time.Second
		first := time.Unix(1_800_000_000+random.Int64N(1e8), 0)
		times, err := timing.Rule{At: &first, Every: period.String(), Timezone: changingZones[random.IntN(len(changingZones))]}.Parse(first)
		require.NoError(t, err)
		due, claimed := first, 0
		for range 10 {
			now := due.Add(time.Duration(random.Int64N(int64(5 * period))))
			last, count := times.Since(due, now)
			due, claimed = *times.Next(last), claimed+count
			require.True(t, !last.After(now) && due.After(now))
			require.Equal(t, first.Add(time.Duration(claimed)*period).Unix(), due.Unix(), "a time was lost or counted twice")
		}
	}
}
