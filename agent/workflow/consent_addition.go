package workflow

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"errand/agent/act"
	"errand/agent/gate"
	"errand/agent/risk"
)

// Series is the runs of one schedule or one batch, or else a single run with its continuations.
type Series struct {
	OwnerID    string
	WorkflowID string
	ID         string `gorm:"column:series_id"` // the schedule's, the batch's or the run's
}

// Addition extends the Consent of a series by a concern that a step did not show when that was given, and that the user
// has approved in a run since. Like a Consent, it covers the step only as it then was.
type Addition struct {
	Series  `gorm:"embedded"`
	Step    string // its digest
	Site    string
	Concern risk.Concern
}

// AdditionStore keeps additions.
type AdditionStore interface {
	AdditionsTo(ctx context.Context, series Series) ([]Addition, error)
	// AddToConsent ignores an addition that is there already, or whose workflow is gone.
	AddToConsent(ctx context.Context, addition Addition) error
}

// Additions are those of one series. Nil grants nothing and keeps nothing.
type Additions struct {
	store  AdditionStore
	series Series
	oneRun bool

	mu  sync.Mutex // a late request may be settled after its run has moved on
	all []Addition
}

// AdditionsOf reads the additions of a series.
func AdditionsOf(ctx context.Context, store AdditionStore, series Series, oneRun bool) (*Additions, error) {
	all, err := store.AdditionsTo(ctx, series)
	if err != nil {
		return nil, fmt.Errorf("read what earlier runs were allowed: %w", err)
	}
	return &Additions{store: store, series: series, oneRun: oneRun, all: all}, nil
}

func stepDigest(step Step) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(encode(step.alone()))))
}

func (a *Additions) grantsFor(step Step) (grants []gate.Grant) {
	if a == nil {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	digest := stepDigest(step)
	for _, addition := range a.all {
		if addition.Step == digest {
			grants = append(grants, gate.Grant{Site: addition.Site, Concern: addition.Concern})
		}
	}
	return grants
}

func (a *Additions) consentTo(step Step) *act.Consent {
	if a == nil {
		return nil
	}
	extend := func(ctx context.Context, grants []gate.Grant) error {
		for _, grant := range grants {
			addition := Addition{Series: a.series, Step: stepDigest(step), Site: grant.Site, Concern: grant.Concern}
			if err := a.store.AddToConsent(ctx, addition); err != nil {
				return fmt.Errorf("extend the consent: %w", err)
			}
			a.add(addition)
		}
		return nil
	}
	if a.oneRun {
		return &act.Consent{Extend: extend, OneRun: true}
	}
	return &act.Consent{Shown: step.Concerns, Extend: extend}
}

func (a *Additions) add(addition Addition) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.all = append(a.all, addition)
}

func (a *Additions) lasts() bool { return a != nil && !a.oneRun }

// agreement stands among the additions for a step or a flow of a consent that the user has given in a run.
func (a *Additions) agreement(part any) Addition {
	return Addition{Series: a.series, Step: "agreed " + shortDigest(part)}
}

func (a *Additions) agreeTo(ctx context.Context, consent Consent) error {
	var parts []any
	for _, step := range consent.Steps {
		parts = append(parts, step)
	}
	for _, flow := range consent.Flows {
		parts = append(parts, flow)
	}
	for i := 0; i < len(parts) && a != nil; i++ {
		if err := a.store.AddToConsent(ctx, a.agreement(parts[i])); err != nil {
			return fmt.Errorf("keep the consent: %w", err)
		}
	}
	return nil
}

// agreedOf adds to a consent, which may be nil, the parts of another that the user has agreed to.
func (a *Additions) agreedOf(asked Consent, given *Consent) *Consent {
	if a == nil {
		return given
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	steps := slices.DeleteFunc(slices.Clone(asked.Steps), func(step Step) bool { return !slices.Contains(a.all, a.agreement(step)) })
	flows := slices.DeleteFunc(slices.Clone(asked.Flows), func(flow Flow) bool { return !slices.Contains(a.all, a.agreement(flow)) })
	if len(steps)+len(flows) == 0 {
		return given
	}
	given = cmp.Or(given, &Consent{})
	return &Consent{Steps: slices.Concat(given.Steps, steps), Flows: slices.Concat(given.Flows, flows)}
}
