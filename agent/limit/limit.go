// Package limit bounds how much, how long and when a person's agent works.
package limit

import (
	"fmt"
	"time"
	_ "time/tzdata" // not every machine has the zones

	"errand/internal/failure"
)

// Rest is the pause that ends a continuous run.
const Rest = 10 * time.Minute

const clock = "15:04"

// Limits are off at their zero values.
type Limits struct {
	DailyActions int    `json:"daily_actions,omitempty" minimum:"0" maximum:"1000000"`
	RunMinutes   int    `json:"run_minutes,omitempty" minimum:"0" maximum:"1440" doc:"The longest run of actions without a rest of 10 minutes."`
	From         string `json:"from,omitempty" pattern:"^([01]\\d|2[0-3]):[0-5]\\d$" patternDescription:"a time such as 09:00" doc:"When the active hours begin."`
	Until        string `json:"until,omitempty" pattern:"^([01]\\d|2[0-3]):[0-5]\\d$" patternDescription:"a time such as 18:00" doc:"When they end, which may be after midnight."`
	Pacing       bool   `json:"pacing,omitempty" doc:"Pause, type and scroll at a person's pace."`
}

var hoursUnfit = failure.Refusal("policy_hours", "Active hours need a beginning and a different end.")

// Check says what is wrong with the hours.
func (l Limits) Check() error {
	if (l.From == "") != (l.Until == "") || l.From != "" && l.From == l.Until {
		return hoursUnfit.New()
	}
	return nil
}

// Counts reports whether the limits need a Usage to be kept.
func (l Limits) Counts() bool { return l.DailyActions > 0 || l.RunMinutes > 0 }

// Usage is what counts against one set of limits.
type Usage struct {
	Day      string // of the last action, in the person's time zone
	Actions  int    // on that day
	RunBegan time.Time
	LastAt   time.Time
}

// Today is the number of actions on the day of now, in its time zone.
func (u Usage) Today(now time.Time) int {
	if u.Day != now.Format(time.DateOnly) {
		return 0
	}
	return u.Actions
}

// Plus returns the usage with one more action.
func (u Usage) Plus(now time.Time) Usage {
	if now.Sub(u.LastAt) >= Rest {
		u.RunBegan = now
	}
	return Usage{Day: now.Format(time.DateOnly), Actions: u.Today(now) + 1, RunBegan: u.RunBegan, LastAt: now}
}

// Hold is a limit that is in force.
type Hold struct {
	Limit   string    `json:"limit" enum:"daily_actions,run_minutes,hours"`
	LiftsAt time.Time `json:"lifts_at" doc:"When every limit of this set allows an action again."`
	Why     string    `json:"-"`
}

// HoldAt returns nil if an action may happen now, which is in the person's time zone.
func (l Limits) HoldAt(now time.Time, usage Usage) *Hold {
	hold := Hold{"hours", now, fmt.Sprintf("the active hours are %s to %s", l.From, l.Until)}
	rested := usage.LastAt.Add(Rest).In(now.Location())
	switch {
	case l.DailyActions > 0 && usage.Today(now) >= l.DailyActions:
		hold = Hold{"daily_actions", nextTime(now, "00:00"), fmt.Sprintf("today's %d actions are used up", l.DailyActions)}
	case l.RunMinutes > 0 && now.Before(rested) && now.Sub(usage.RunBegan) >= time.Duration(l.RunMinutes)*time.Minute:
		hold = Hold{"run_minutes", rested, fmt.Sprintf("the limit is %d minutes at a stretch", l.RunMinutes)}
	}
	if !l.active(hold.LiftsAt) {
		hold.LiftsAt = nextTime(hold.LiftsAt, l.From)
	}
	if !hold.LiftsAt.After(now) {
		return nil
	}
	return &hold
}

func (l Limits) active(at time.Time) bool {
	now := at.Format(clock)
	if l.From < l.Until {
		return l.From <= now && now < l.Until
	}
	return now >= l.From || now < l.Until
}

// nextTime is the first moment after another at which the clock shows a time, or has jumped past it.
func nextTime(after time.Time, shown string) time.Time {
	wanted, _ := time.Parse(clock, shown) // the API has checked it
	for days := 0; ; days++ {
		day := time.Date(after.Year(), after.Month(), after.Day()+days, wanted.Hour(), wanted.Minute(), 0, 0, time.UTC)
		at := time.Date(day.Year(), day.Month(), day.Day(), day.Hour(), day.Minute(), 0, 0, after.Location())
		if at.Format(time.DateTime) < day.Format(time.DateTime) {
			_, at = at.ZoneBounds()
		}
		if at.After(after) {
			return at
		}
	}
}
