package workflow

import (
	"context"
	"maps"
	"slices"

	"errand/agent/browser"
	"errand/agent/workflow/token"
)

// WithoutTokens returns a definition as it may be stored: no address in it holds a token of a session.
func (d Definition) WithoutTokens() Definition {
	d.StartURL = token.Start(d.StartURL)
	d.Steps = stepsWithoutTokens(d.Steps)
	return d
}

// WithoutTokens returns a consent to the same steps, as they may be stored.
func (c Consent) WithoutTokens() Consent {
	if steps := stepsWithoutTokens(c.Steps); encode(steps) != encode(c.Steps) {
		c.Steps = steps
		c.sign()
	}
	return c
}

func stepsWithoutTokens(steps []Step) []Step {
	steps = slices.Clone(steps)
	for i, step := range steps {
		steps[i] = step.withoutTokens()
	}
	return steps
}

func (s Step) withoutTokens() Step {
	switch {
	case s.Do == SwitchTab:
		s.Value = token.Without(s.Value)
	case s.Do.spec().address:
		s.Value = token.Blanked(s.Value)
	case s.Do == Ask:
		s.Value = token.InText(s.Value)
	}
	s.Target = s.Target.withoutTokens()
	s.To = s.To.withoutTokens()
	s.Effect = s.Effect.withoutTokens()
	s.Steps = stepsWithoutTokens(s.Steps)
	s.Else = stepsWithoutTokens(s.Else)
	s.Recovery = stepsWithoutTokens(s.Recovery)
	return s
}

func (t *Target) withoutTokens() *Target {
	if t == nil {
		return nil
	}
	bare := t.mapTexts(token.InText)
	bare.Frame = token.Without(t.Frame)
	if href := t.Marks[hrefMark]; href != "" {
		bare.Marks = maps.Clone(t.Marks)
		bare.Marks[hrefMark] = token.Mark(href, len(t.Row) > 0)
	}
	if t.Identity != nil {
		bare.Identity = new(*t.Identity)
		bare.Identity.Href = token.Mark(t.Identity.Href, len(t.Row) > 0)
		bare.Identity.Action = token.Without(t.Identity.Action)
	}
	return bare
}

func (e *Effect) withoutTokens() *Effect {
	if e == nil {
		return nil
	}
	bare := *e
	bare.Address = token.Without(e.Address)
	bare.Landing = token.Without(e.Landing)
	bare.Shows = mapped(e.Shows, token.InText)
	bare.Warns = mapped(e.Warns, token.InText)
	bare.Sends = slices.Clone(e.Sends)
	for i, sending := range bare.Sends {
		bare.Sends[i].Address = token.Without(sending.Address)
	}
	return &bare
}

// withPresentTokens fills an address's blanks from the page that the tab shows.
func (p *Player) withPresentTokens(ctx context.Context, address string) (string, error) {
	if !token.HasBlanks(address) {
		return address, nil
	}
	page, err := p.look(ctx, browser.Op{Inspect: &browser.Inspect{Content: true}})
	links := []string{p.Address}
	if page.Inspection != nil {
		links = append(links, page.Inspection.Links...)
	}
	return token.Filled(address, links), err
}
