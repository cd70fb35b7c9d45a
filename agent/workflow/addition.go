package workflow

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"

	"errand/agent/act"
	"errand/agent/gate"
	"errand/agent/risk"
)

// Series is the runs of one schedule or one batch.
type Series struct {
	OwnerID    string
	WorkflowID string
	ID         string `gorm:"column:series_id"` // the schedule's or the batch's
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

// Additions are those of one series. A run of no series has nil, which grants nothing and keeps nothing.
type Additions struct {
	store  AdditionStore
	series Series

	mu  sync.Mutex // a late request may be settled after its run has moved on
	all []Addition
}

// AdditionsOf reads the additions of a series.
func AdditionsOf(ctx context.Context, store AdditionStore, series Series) (*Additions, error) {
	if series.ID == "" {
		return nil, nil
	}
	all, err := store.AdditionsTo(ctx, series)
	if err != nil {
		return nil, fmt.Errorf("read what earlier runs were allowed: %w", err)
	}
	return &Additions{store: store, series: series, all: all}, nil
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

// consentTo is nil for what a run does on the way to a step, which has no site and could be anything next time.
func (a *Additions) consentTo(step Step) *act.Consent {
	if a == nil || step.Site == "" && step.Target == nil {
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
	return &act.Consent{Shown: step.Concerns, Extend: extend}
}

func (a *Additions) add(addition Addition) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.all = append(a.all, addition)
}
