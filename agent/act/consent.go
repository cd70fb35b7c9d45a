package act

import (
	"context"
	"slices"

	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/risk"
)

const (
	lastingNotice = " Approving also covers this step in the later runs of its schedule or batch."
	roundsNotice  = " Approving also covers this step for the other items of this run."
)

// Consent is what the user has allowed a step beforehand, for many runs.
type Consent struct {
	// Shown are the concerns that the step had when the user could consent to it.
	Shown []risk.Concern
	// Extend adds what the gate has found since, once the user has approved that.
	Extend func(context.Context, []gate.Grant) error
	// OneRun says that it is that of a single run, for the rounds of a loop.
	OneRun bool
}

// ask gets an approval. One for what no consent could have covered holds from then on, but never for a payment.
func (r Request) ask(ctx context.Context, guard *gate.Guard, approval ask.Approval, waiting func(ask.Approval) error) error {
	var lasting []gate.Grant
	for _, concern := range approval.Action.Concerns {
		if r.Consent != nil && concern != risk.Pay && concern != risk.Flow && !slices.Contains(r.Consent.Shown, concern) {
			lasting = append(lasting, gate.Grant{Site: approval.Action.Site, Concern: concern})
		}
	}
	switch {
	case len(lasting) == 0:
	case r.Consent.OneRun:
		approval.Summary += roundsNotice
		approval.Action.AllItems = true
	default:
		approval.Summary += lastingNotice
		approval.Action.Lasting = true
	}
	if err := guard.Ask(ctx, approval, waiting); err != nil || len(lasting) == 0 {
		return err
	}
	return r.Consent.Extend(ctx, lasting)
}
