package workflow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/internal/failure"
)

var notConsented = sentence(gate.CodeBlocked, "not_consented", "You did not allow what this workflow does.")

// stakes are those of the workflows as the run has them.
func (p *Player) stakes() *stakes {
	if p.staked == nil {
		p.staked = stakesOf(p.Definition, func(id string) (Definition, bool) {
			if callee := p.Called[id]; callee != nil {
				return callee.Definition, true
			}
			return Definition{}, false
		})
	}
	return p.staked
}

// stakeOf takes a step that the workflows did not have when the run began, such as a saved login's, as it is.
func (p *Player) stakeOf(step Step) stake {
	if p.Definition.Format >= formulaFormat {
		if found := p.stakes().steps[stepDigest(step)]; found != nil {
			return *found
		}
	}
	if len(step.Concerns) == 0 {
		return stake{}
	}
	return stake{shown: []Step{step.alone()}}
}

// consent is the one that the run was given, with what the user has agreed to in it or in its series since.
func (p *Player) consent(ctx context.Context) (*Consent, error) {
	if p.asked == nil {
		kept, err := p.Library.KeptWorkflows(ctx, p.Session.OwnerID)
		if err != nil {
			return nil, err
		}
		for i, saved := range kept {
			if callee := p.Called[saved.ID]; callee != nil {
				kept[i].Definition = callee.Definition
			}
		}
		p.asked = new(ConsentFor(p.Definition, kept))
		p.Consent = p.Additions.agreedOf(*p.asked, p.Consent)
	}
	return p.Consent, nil
}

// askConsent asks once for all that a workflow with a loop or a flow puts at stake, before the first step that needs it.
func (p *Player) askConsent(ctx context.Context, step Step) error {
	if p.Definition.Format < formulaFormat || p.Rehearsal != nil || p.Mode == gate.Assistive || !p.stakes().carriesOrLoops() {
		return nil
	}
	given, err := p.consent(ctx)
	if err != nil {
		return err
	}
	asksFor := func(shown Step) bool {
		return !given.has(shown) && p.asked.has(shown) && slices.ContainsFunc(shown.Concerns, p.asksAbout)
	}
	needsAsking := func(step Step) bool {
		at := p.stakeOf(step)
		return slices.ContainsFunc(at.shown, asksFor) || !given.allows(at.flows)
	}
	due := needsAsking(step) || step.mayChange() && slices.ContainsFunc(p.restOfItem(), needsAsking)
	if !due {
		return nil
	}
	question := p.asked.question(p.Additions.lasts())
	answer, err := p.Host.Ask(ctx, ask.Approval{
		ID: p.Session.TaskID + ".consent." + p.asked.Digest, Kind: ask.ConsentKind, Summary: question.Message, Wording: question,
	})
	switch {
	case err != nil:
		return err
	case answer.State != ask.Approved:
		return stop(notConsented)
	}
	p.Consent = p.asked
	return p.Additions.agreeTo(ctx, *p.asked)
}

// restOfItem lists the steps that the outermost loop's item may still come to. They are asked about before its first
// change, since a refusal after that would leave it half done.
func (p *Player) restOfItem() (steps []Step) {
	at := slices.IndexFunc(p.Stack, func(frame Frame) bool { return frame.inItem() })
	if at < 0 {
		return nil
	}
	for _, frame := range p.Stack[at:] {
		steps = append(steps, flat(frame.later())...)
	}
	return slices.DeleteFunc(steps, func(step Step) bool { return step.Skip })
}

// asksAbout reports whether the gate would ask about a concern that a consent can cover.
func (p *Player) asksAbout(concern risk.Concern) bool {
	return concern != risk.Pay && (p.Mode != gate.Autonomous || concern.Level() == tools.Critical)
}

// grantsFor lets data go only to the sites that the consent has shown for it.
func (p *Player) grantsFor(step Step) []gate.Grant {
	grants := append(p.Consent.grantsFor(step), p.Additions.grantsFor(step)...)
	if p.Consent == nil {
		return grants
	}
	at := p.stakeOf(step)
	for _, shown := range at.shown {
		if step.mayBeUnrated() && p.Consent.has(shown) { // it was shown as one that sends, though not what
			grants = append(append(grants, p.Consent.grantsFor(shown)...), gate.Grant{Site: shown.Site, Concern: risk.Send})
		}
	}
	for _, flow := range at.flows {
		if flow.Kind == ToSite && p.Consent.allows(at.flows) {
			grants = append(grants, gate.Grant{Site: flow.To, Concern: risk.Flow})
		}
	}
	return grants
}

func (s *stakes) carriesOrLoops() bool {
	return s.loops || slices.ContainsFunc(s.order, func(one *stake) bool { return len(one.flows) > 0 })
}

func (c *Consent) allows(flows []Flow) bool {
	return !slices.ContainsFunc(flows, func(flow Flow) bool { return c == nil || !flow.isAmong(c.Flows) })
}

var (
	allowForItems = phrase("allow_for_items", "Allow this workflow the following, for all of its items?")
	allowForRuns  = phrase("allow_for_runs", "Allow this workflow the following, also in the later runs of its schedule or batch?")
	stepOnSite    = phrase("step_on_site", "On {site}: {step}")
	paymentAsks   = phrase("payment_asks", "A payment asks each time.")
)

func (c *Consent) question(lasts bool) *failure.Failure {
	heading := allowForItems
	if lasts {
		heading = allowForRuns
	}
	var said failure.Phrases
	lines := []string{said.Add(heading.New())}
	for _, flow := range c.Flows {
		lines = append(lines, "- "+said.Add(flow.inWords()))
	}
	for _, step := range c.Steps {
		shown := step.withoutPrivate()
		english := shown.String()
		if len(step.Concerns) > 0 {
			english += fmt.Sprintf(" %v", step.Concerns)
		}
		lines = append(lines, "- "+said.Add(stepOnSite.New("site", step.Site, "step", english, "step_json", encode(shown))))
	}
	lines = append(lines, said.Add(paymentAsks.New()))
	return failure.Text(strings.Join(lines, "\n"), said)
}
