package limit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHolds(t *testing.T) {
	zone, err := time.LoadLocation("America/New_York")
	require.NoError(t, err)
	at := func(written string) time.Time {
		parsed, err := time.ParseInLocation("2006-01-02 15:04", "2026-03-"+written, zone)
		require.NoError(t, err)
		return parsed
	}
	office := Limits{DailyActions: 2, From: "09:00", Until: "18:00"}
	run := []string{"02 10:00", "02 10:09", "02 10:18", "02 10:27"}
	for name, c := range map[string]struct {
		limits     Limits
		actions    []string
		now, lifts string
	}{
		"off":                        {Limits{}, run, "02 10:31", ""},
		"before the hours":           {office, nil, "02 08:59", "02 09:00"},
		"as they begin":              {office, nil, "02 09:00", ""},
		"as they end":                {office, nil, "02 18:00", "03 09:00"},
		"hours over midnight":        {Limits{From: "22:00", Until: "06:00"}, nil, "02 01:00", ""},
		"outside those":              {Limits{From: "22:00", Until: "06:00"}, nil, "02 12:00", "02 22:00"},
		"an hour that clocks skip":   {Limits{From: "02:30", Until: "05:00"}, nil, "08 01:45", "08 03:00"},
		"one action left":            {office, run[:1], "02 11:00", ""},
		"none left, until the hours": {office, run[:2], "02 11:00", "03 09:00"},
		"the day is the person's":    {Limits{DailyActions: 2}, run[:2], "02 23:30", "03 00:00"},
		"a new day":                  {office, run[:2], "03 09:00", ""},
		"within a run":               {Limits{RunMinutes: 30}, run, "02 10:29", ""},
		"a run too long":             {Limits{RunMinutes: 30}, run, "02 10:30", "02 10:37"},
		"after its rest":             {Limits{RunMinutes: 30}, append(run, "02 10:37"), "02 10:38", ""},
	} {
		var usage Usage
		for _, action := range c.actions {
			usage = usage.Plus(at(action))
		}
		lifts := ""
		if hold := c.limits.HoldAt(at(c.now), usage); hold != nil {
			lifts = hold.LiftsAt.Format("02 15:04")
		}
		assert.Equal(t, c.lifts, lifts, name)
	}
}
