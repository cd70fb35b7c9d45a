package gate

import (
	"context"
	"slices"
	"time"

	"errand/agent/limit"
)

// Standing is how far a set of limits has been used.
type Standing struct {
	Site         string      `json:"site" doc:"Empty for the person's own limits."`
	ActionsToday int         `json:"actions_today" doc:"Counted while a daily number or a longest run is set."`
	Hold         *limit.Hold `json:"hold,omitempty"`
}

// Standings lists the person's own limits, and then each site's.
func (g *Gate) Standings(ctx context.Context, ownerID string) ([]Standing, error) {
	rules, err := g.Store.Rules(ctx, ownerID)
	if err != nil {
		return nil, err
	}
	usage, err := g.Store.Usage(ctx, ownerID)
	now := rules.now()
	var standings []Standing
	for _, rule := range append(rules.rulesOn(), rules.Sites...) {
		standings = append(standings, Standing{rule.Site, usage[rule.Site].Today(now), rule.Limits.HoldAt(now, usage[rule.Site])})
	}
	return standings, err
}

// withinLimits returns a refusal if a limit holds on the hosts, and counts nothing.
func (g *Guard) withinLimits(ctx context.Context, hosts ...string) error {
	usage, err := g.gate.Store.Usage(ctx, g.asker.OwnerID)
	if err != nil {
		return err
	}
	return held(g.rulesOn(hosts...), usage, g.now())
}

// count counts one action on the hosts, or returns a refusal if a limit holds there.
func (g *Guard) count(ctx context.Context, hosts ...string) error {
	rules, now := g.rulesOn(hosts...), g.now()
	if !slices.ContainsFunc(rules, func(rule SiteRule) bool { return rule.Limits.Counts() }) {
		return held(rules, nil, now)
	}
	return g.gate.Store.ChangeUsage(ctx, g.asker.OwnerID, func(usage map[string]limit.Usage) (map[string]limit.Usage, error) {
		changed := map[string]limit.Usage{}
		for _, rule := range rules {
			if rule.Limits.Counts() {
				changed[rule.Site] = usage[rule.Site].Plus(now)
			}
		}
		return changed, held(rules, usage, now)
	})
}

// held refuses with the limit that lifts last.
func held(rules []SiteRule, usage map[string]limit.Usage, now time.Time) error {
	var last *limit.Hold
	var by SiteRule
	for _, rule := range rules {
		hold := rule.Limits.HoldAt(now, usage[rule.Site])
		if hold != nil && (last == nil || hold.LiftsAt.After(last.LiftsAt)) {
			last, by = hold, rule
		}
	}
	if last == nil {
		return nil
	}
	minute := last.LiftsAt.Add(time.Minute - time.Nanosecond).Truncate(time.Minute)
	lifts := minute.Format("Monday at 15:04 MST")
	reason := limitReached[last.Limit].New(
		"actions", by.Limits.DailyActions, "minutes", by.Limits.RunMinutes, "from", by.Limits.From,
		"until", by.Limits.Until, "time", minute.Format(time.RFC3339))
	why := last.Why
	if by.Site != "" {
		reason = limitOnSite.New("site", by.Site, "cause", reason)
		why = "on " + by.Site + ", " + why
	}
	return blocked(reason, "%s. This lifts on %s. Stop and tell the user.", why, lifts)
}
