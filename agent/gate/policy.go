package gate

import (
	"fmt"
	"slices"
	"time"

	"errand/agent/limit"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/internal/failure"
	"errand/internal/site"
)

// Mode is how much a task may do by itself.
type Mode string

// The modes, from the strictest.
const (
	Assistive  Mode = "assistive"
	Supervised Mode = "supervised"
	Autonomous Mode = "autonomous"
)

func stricter(a, b Mode) Mode {
	for _, mode := range []Mode{Assistive, Supervised} {
		if a == mode || b == mode {
			return mode
		}
	}
	return Autonomous
}

// waives reports whether a concern needs no approval in a mode.
func (m Mode) waives(concern risk.Concern) bool {
	return m == Autonomous && concern.Level() != tools.Critical
}

// Policy is what a person allows, beside their mode.
type Policy struct {
	Timezone string       `json:"timezone" doc:"Of the active hours and the day, such as Europe/Lisbon. Empty is the hub's."`
	Limits   limit.Limits `json:"limits" doc:"For all sites together."`
	Allow    []string     `json:"allow" doc:"If it has any hosts, only they and those below them are used."`
	Block    []string     `json:"block" doc:"Hosts that are never used, with those below them."`
	Sites    []SiteRule   `json:"sites"`

	SecondOpinion bool `json:"second_opinion,omitempty" doc:"The default backend is asked about each press that is not critical already. It can only raise the level."`
}

// SiteRule tightens the mode and the limits on a host and those below it.
type SiteRule struct {
	Site   string       `json:"site"`
	Mode   Mode         `json:"mode,omitempty" enum:"assistive,supervised,autonomous" doc:"The stricter of this and a task's mode holds."`
	Limits limit.Limits `json:"limits"`
}

// ForbidsAutomation lists the sites whose terms are known to. Each starts with the careful profile.
var ForbidsAutomation = []string{"linkedin.com"}

// Careful is the profile for a site that watches for automation.
func Careful(host string) SiteRule {
	limits := limit.Limits{DailyActions: 50, RunMinutes: 30, From: "09:00", Until: "18:00", Pacing: true}
	return SiteRule{Site: host, Mode: Assistive, Limits: limits}
}

// DefaultPolicy is the policy of a person who has changed nothing.
func DefaultPolicy() Policy {
	policy := Policy{Allow: []string{}, Block: []string{}}
	for _, host := range ForbidsAutomation {
		policy.Sites = append(policy.Sites, Careful(host))
	}
	return policy
}

var (
	notAZone = failure.Refusal("policy_zone", "{text} is not a time zone. Write one such as Europe/Lisbon.")
	twoRules = failure.Refusal("policy_two_rules", "{site} has a rule already.")
)

// Tidy turns the sites, as a person wrote them, into hosts, or says what is wrong.
func (p *Policy) Tidy() (err error) {
	if _, err := time.LoadLocation(p.Timezone); err != nil {
		return notAZone.New("text", failure.Quoted(p.Timezone))
	}
	for _, list := range []*[]string{&p.Allow, &p.Block} {
		for i, written := range *list {
			(*list)[i], err = site.Entry(written)
			if err != nil {
				return err
			}
		}
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	for i := range p.Sites {
		rule := &p.Sites[i]
		rule.Site, err = site.Entry(rule.Site)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(p.Sites[:i], func(other SiteRule) bool { return other.Site == rule.Site }) {
			return twoRules.New("site", rule.Site)
		}
		if err := rule.Limits.Check(); err != nil {
			return fmt.Errorf("%s: %w", rule.Site, err)
		}
	}
	return p.Limits.Check()
}

// rulesOn returns every rule that holds on any of the hosts. The first, with no site, is the person's own.
func (p Policy) rulesOn(hosts ...string) []SiteRule {
	rules := []SiteRule{{Limits: p.Limits}}
	for _, rule := range p.Sites {
		if slices.ContainsFunc(hosts, func(host string) bool { return site.Covers(rule.Site, host) }) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// Zone is the person's time zone.
func (p Policy) Zone() *time.Location {
	if zone, err := time.LoadLocation(p.Timezone); err == nil && p.Timezone != "" {
		return zone
	}
	return time.Local
}

func (p Policy) now() time.Time { return time.Now().In(p.Zone()) }
