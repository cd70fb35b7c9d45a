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

	hosts []string
}

// Judge decides on an action before it happens. It counts nothing: Pass does.
func (g *Guard) Judge(ctx context.Context, intent Intent) (Verdict, error) {
	verdict := Verdict{Risk: intent.Tool.Risk}
	s, err := g.stepOf(intent)
	if err != nil {
		return verdict, err
	}
	verdict.Concerns = s.concerns
	for _, concern := range s.concerns {
		if concern.Level().AtLeast(verdict.Risk) {
			verdict.Risk = concern.Level()
		}
	}
	if err := g.admitStep(s); err != nil {
		return verdict, err
	}
	verdict.hosts = s.hosts()
	mode := intent.Mode
	for _, rule := range g.rulesOn(verdict.hosts...) {
		if rule.Mode == Assistive && verdict.Risk != tools.Safe && !g.onlyArrives(s) {
			return verdict, assistedOn(rule.Site)
		}
		mode, verdict.Paced = stricter(mode, rule.Mode), verdict.Paced || rule.Limits.Pacing
	}
	verdict.Written = s.to != "" && g.asker.ConversationID != "" && !s.Offered && g.freelyWritten(s)
	verdict.Fenced = s.to != "" && (verdict.Written || len(g.Block)+len(g.Allow) > 0)

	asks := slices.DeleteFunc(slices.Clone(s.concerns), func(c risk.Concern) bool { return mode == Autonomous && c.Level() != tools.Critical })
	if carries, err := g.carriesData(ctx, s); err != nil {
		return verdict, err
	} else if carries {
		asks = append(asks, risk.Flow)
	}
	if asks, err = g.notGranted(ctx, s, asks); err != nil || len(asks) == 0 {
		return verdict, err
	}
	verdict.Approval = g.approvalOf(s, verdict.Risk, asks)
	return verdict, g.withinLimits(ctx, verdict.hosts...) // nobody is asked for what would be refused anyway
}

// Pass counts an action that is about to happen, or returns a refusal if a limit holds.
func (g *Guard) Pass(ctx context.Context, verdict Verdict) error {
	return g.count(ctx, verdict.hosts...)
}

// Permits returns a refusal if a mode rules a tool out, whatever it is aimed at.
func (m Mode) Permits(tool tools.Tool) error {
	if m == Assistive && tool.Risk != tools.Safe {
		return blocked("in assistive mode the user acts. %s", assist)
	}
	return nil
}

const assist = "Point out the control with highlight_element, and tell them what to do."

func assistedOn(host string) error {
	if site.Listed(ForbidsAutomation, host) {
		return blocked("the terms of %s forbid automation, so the user acts there. %s", host, assist)
	}
	return blocked("on %s the user acts. %s", host, assist)
}

// onlyArrives reports whether a step does no more than show a page that the user asked for.
func (g *Guard) onlyArrives(s *step) bool {
	return s.Tool.Name == "switch_tab" || s.to != "" && len(s.concerns) == 0 && (s.Offered || !g.freelyWritten(s))
}

// freelyWritten reports whether a step's address or typing holds more than the user's own words.
func (g *Guard) freelyWritten(s *step) bool {
	if s.to != "" {
		return !g.ownWords(written(site.Parse(s.to)))
	}
	typed := g.Vault.Replace(strings.Join(s.typed, " "), func(secret.Secret) string { return " " })
	return len(s.typed) > 0 && !g.ownWords(typed)
}

// admitStep applies the lists to every address that a step touches. Leaving a page is always allowed.
func (g *Guard) admitStep(s *step) error {
	moves := s.Tool.Name == tools.Navigate && s.to == ""
	if err := g.Admit(s.address()); err != nil && !moves && (s.Tool.Name != tools.CloseTab || !s.Tab.Own) {
		return err
	}
	for _, element := range s.Elements {
		if why := g.offLimits(site.Parse(element.FrameURL), false); why != "" {
			return blocked("%s.", why)
		}
	}
	inFrame := len(s.Elements) > 0 && s.Elements[0].FrameURL != s.Page.URL
	for _, address := range s.leadsTo {
		to := site.Parse(address)
		download := to.Scheme == "data"
		if why := g.offLimits(to, !inFrame || to.Host == ""); why != "" && !download {
			return blocked("%s.", why)
		}
	}
	return nil
}
