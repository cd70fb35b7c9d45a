package loop

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// now is the time in the user's zone: the one that they have set, or else their browser's or schedule's, or else the hub's.
func (r *run) now(ctx context.Context) (time.Time, error) {
	rules, err := r.env.Actor.Gate.Store.Rules(ctx, r.task.OwnerID)
	if err != nil {
		return time.Time{}, fmt.Errorf("read the time zone: %w", err)
	}
	rules.Timezone = cmp.Or(rules.Timezone, r.state.Timezone)
	return time.Now().In(rules.Zone()), nil
}

// today tells a model the date. It has no time of day, which would be wrong before long.
func (r *run) today(ctx context.Context) (string, error) {
	now, err := r.now(ctx)
	if err != nil {
		return "", err
	}
	zone := now.Location().String()
	if now.Location() == time.Local { // whose name is not known
		zone = now.Format("UTC-07:00")
	}
	return fmt.Sprintf("Today is %s (%s).", now.Format("Monday 2006-01-02"), zone), nil
}
