package gate

import (
	"context"
	"slices"
	"strings"

	"errand/agent/ask"
	"errand/agent/risk"
	"errand/agent/secret"
	"errand/agent/tools"
	"errand/internal/site"
)

// Verdict is the gate's word on an action that it does not refuse outright.
type Verdict struct {
	Risk     tools.Risk
	Concerns []risk.Concern
	// Approval is what the user must answer first, or nil. Its id is the same for the same action, and only for that.
	Approval *ask.Approval
	Paced    bool
	// Fenced asks that a redirect to another host be judged before it is followed.
	Fenced bool
	// Written says that the model made up the address that it goes to.
	Written bool
	// Lead is for the next step's Intent, once this one has run.
	Lead Lead

	hosts []string
}

// Judge decides on an action before it happens. It counts nothing: Pass does.
func (g *Guard) Judge(ctx context.Context, intent Intent) (Verdict, error) {
	verdict := Verdict{Risk: intent.Tool.Risk}
	s, err := g.stepOf(intent)
	if err != nil {
		return verdict, err
	}
	verdict.take(s.concerns)
	if err := g.admitStep(s); err != nil {
		return verdict, err
	}
	verdict.hosts = s.hosts()
	mode := intent.Mode
	for _, rule := range g.rulesOn(verdict.hosts...) {
		if rule.Mode == Assistive && verdict.Risk != tools.Safe && !g.onlyArrives(s) {
			return verdict, assistedOn(rule.Site)
		}
		mode = stricter(mode, rule.Mode)
		verdict.Paced = verdict.Paced || rule.Limits.Pacing
	}
	g.consult(ctx, s) // only now, so that no model sees a page that is ruled out
	verdict.take(s.concerns)
	verdict.Written = s.does.GoesTo != "" && g.asker.ConversationID != "" && !s.Offered && g.freelyWritten(s)
	verdict.Fenced = s.does.GoesTo != "" && (verdict.Written || len(g.Block)+len(g.Allow) > 0)

	asks := slices.DeleteFunc(slices.Clone(s.concerns), func(concern risk.Concern) bool {
		return mode.waives(concern) || s.covered(concern)
	})
	carries, err := g.carriesData(ctx, s)
	if err != nil {
		return verdict, err
	}
	if carries {
		asks = append(asks, risk.Flow)
	}
	asks, err = g.notGranted(ctx, s, asks)
	verdict.Lead = s.lead(slices.Contains(asks, risk.Gravest(s.concerns...)))
	if err != nil || len(asks) == 0 {
		return verdict, err
	}
	verdict.Approval = g.approvalOf(s, verdict.Risk, asks)
	return verdict, g.withinLimits(ctx, verdict.hosts...) // nobody is asked for what would be refused anyway
}

func (v *Verdict) take(concerns []risk.Concern) {
	v.Concerns = concerns
	for _, concern := range concerns {
		if concern.Level().AtLeast(v.Risk) {
			v.Risk = concern.Level()
		}
	}
}

// Pass counts an action that is about to happen, or returns a refusal if a limit holds.
func (g *Guard) Pass(ctx context.Context, verdict Verdict) error {
	return g.count(ctx, verdict.hosts...)
}

// Permits returns a refusal if a mode rules a tool out, whatever it is aimed at.
func (m Mode) Permits(tool tools.Tool) error {
	if m == Assistive && tool.Risk != tools.Safe {
		return blocked(assistiveMode.New(), "in assistive mode the user acts. %s", assist)
	}
	return nil
}

const assist = "Point out the control with highlight_element, and tell them what to do."

func assistedOn(host string) error {
	if site.Listed(ForbidsAutomation, host) {
		return blocked(termsForbid.New("site", host),
			"the terms of %s forbid automation, so the user acts there. %s", host, assist)
	}
	return blocked(assistiveSite.New("site", host), "on %s the user acts. %s", host, assist)
}

// onlyArrives reports whether a step does no more than show a page that the user asked for.
func (g *Guard) onlyArrives(s *step) bool {
	return s.does.Shows || s.does.GoesTo != "" && len(s.concerns) == 0 && (s.Offered || !g.freelyWritten(s))
}

// freelyWritten reports whether a step's address or typing holds more than the user's own words.
func (g *Guard) freelyWritten(s *step) bool {
	if s.does.GoesTo != "" {
		return !g.ownWords(written(site.Parse(s.does.GoesTo)))
	}
	typed := g.Vault.Replace(strings.Join(s.typed, " "), func(secret.Reference) string { return " " })
	return len(s.typed) > 0 && !g.ownWords(typed)
}

// admitStep applies the lists to every address that a step touches. Leaving a page is always allowed.
func (g *Guard) admitStep(s *step) error {
	leaves := s.does.History || s.does.ClosesTab && s.Tab.Own
	if err := g.Admit(s.address()); err != nil && !leaves {
		return err
	}
	for _, element := range s.Elements {
		if ban := g.banOn(site.Parse(element.FrameURL), false); ban != nil {
			return ban.refusal()
		}
	}
	inFrame := len(s.Elements) > 0 && s.Elements[0].FrameURL != s.Page.URL
	for _, address := range s.leadsTo {
		to := site.Parse(address)
		download := to.Scheme == "data"
		if ban := g.banOn(to, !inFrame || to.Host == ""); ban != nil && !download {
			return ban.refusal()
		}
	}
	return nil
}
