package workflow

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/internal/site"
)

// Consent is the grant that one approval gives to every row of a batch or run of a schedule. It covers the steps as
// they were shown, so a step that has since been mended or edited asks again. A payment always asks.
type Consent struct {
	Digest string   `json:"digest" doc:"Send it back to approve exactly this."`
	Sites  []string `json:"sites"`
	Steps  []Step   `json:"steps" doc:"The high and critical ones, with those of the sites' saved logins."`
	Flows  []Flow   `json:"flows,omitempty" doc:"Which site's data goes where."`
	Calls  []string `json:"calls,omitempty" doc:"The names of the workflows that it runs, whose steps are among these."`

	OfferDryRun bool `json:"offer_dry_run,omitempty" doc:"It has a loop that sends or deletes, and has not run yet. This is no part of the digest."`
}

// ConsentFor lists what running a definition puts at stake. kept are the owner's workflows, which may hold logins.
func ConsentFor(definition Definition, kept []Workflow) Consent {
	consent := Consent{Sites: []string{site.Of(definition.StartURL)}, Steps: []Step{}}
	add := func(steps []Step) {
		for _, step := range flat(steps) {
			if step.Site != "" && !slices.Contains(consent.Sites, step.Site) {
				consent.Sites = append(consent.Sites, step.Site)
			}
			if len(step.Concerns) > 0 && !step.Skip && !consent.has(step) {
				consent.Steps = append(consent.Steps, step)
			}
		}
	}
	if definition.Format >= formulaFormat {
		consent.addStakes(stakesOf(definition, among(kept)), kept)
	} else {
		add(definition.Steps)
	}
	sites := slices.Clone(consent.Sites)
	for _, login := range savedLogins(kept) {
		if login.mayServe(definition, sites) {
			add(login.login)
		}
	}
	consent.sign()
	return consent
}

func among(kept []Workflow) func(id string) (Definition, bool) {
	return func(id string) (Definition, bool) {
		if saved := withID(kept, id); saved != nil {
			return saved.Definition, true
		}
		return Definition{}, false
	}
}

func (c *Consent) addStakes(found *stakes, kept []Workflow) {
	c.Sites = slices.DeleteFunc(union(c.Sites, found.sites), func(at string) bool { return at == "" })
	for _, one := range found.order {
		c.Steps = append(c.Steps, one.shown...)
		for _, flow := range one.flows {
			c.Flows = withFlow(c.Flows, flow)
		}
	}
	for _, saved := range kept {
		if slices.Contains(found.calls, saved.ID) {
			c.Calls = append(c.Calls, saved.Name)
		}
	}
}

// LoopSends reports whether a definition has a loop that may send or delete, and so is worth a dry run first.
func (d Definition) LoopSends(kept []Workflow) bool { return stakesOf(d, among(kept)).loopSends }

// mayServe reports whether a saved login is for one of a definition's sites, and not for another port of a host that
// the definition opens.
func (d door) mayServe(definition Definition, sites []string) bool {
	opened := []string{definition.StartURL}
	walk(definition.Steps, func(step *Step) {
		if step.Do.spec().address {
			opened = append(opened, step.Value)
		}
	})
	onHost := func(address string) bool { return site.Parse(address).Host == site.Parse(d.opened).Host }
	onOrigin := func(address string) bool {
		return originOf(address) == originOf(d.opened) || d.step.Page != "" && originOf(address) == originOf(d.step.Page)
	}
	if slices.ContainsFunc(opened, onHost) && !slices.ContainsFunc(opened, onOrigin) {
		return false
	}
	return slices.Contains(sites, d.step.Site) || slices.Contains(sites, site.Of(d.opened))
}

func (c *Consent) sign() {
	c.Digest = ""
	c.Digest = fmt.Sprintf("%.12x", sha256.Sum256([]byte(encode(c))))
}

func (c *Consent) has(step Step) bool {
	bare := encode(step.alone().withoutTokens()) // a run that an older hub began still has them
	return c != nil && slices.ContainsFunc(c.Steps, func(shown Step) bool { return encode(shown.withoutTokens()) == bare })
}

// sentBefore is what the step sent when it was recorded, for the gate to judge it by.
func (s Step) sentBefore() (sent []browser.Request) {
	if s.Effect == nil {
		return nil
	}
	for _, sending := range s.Effect.Sends {
		sent = append(sent, browser.Request{Method: sending.Method, URL: sending.Address})
	}
	return sent
}

// grantsFor returns none for a risky step that was not shown. A Yes that the gate cannot place is one that the user taught.
func (c *Consent) grantsFor(step Step) (grants []gate.Grant) {
	if c == nil || len(step.Concerns) > 0 && !c.has(step) {
		return nil
	}
	concerns := append([]risk.Concern{risk.Commit}, step.Concerns...)
	if slices.Contains(concerns, risk.Remove) { // the same button, which the gate may since know to remove for good
		concerns = append(concerns, risk.Delete)
	}
	if step.Secret != "" && c.has(step) { // the gate names typing it by the field, which a recording cannot always foresee
		concerns = append(concerns, risk.Secret, risk.Password)
	}
	for _, concern := range concerns {
		grants = append(grants, gate.Grant{Site: step.Site, Concern: concern})
	}
	return grants
}
