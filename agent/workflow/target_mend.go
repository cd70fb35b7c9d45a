package workflow

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"

	"errand/agent/browser"
	"errand/agent/workflow/formula"
	"errand/internal/words"
)

const maxChoices = 25

// mend offers the model the elements that could stand in for a target, and notes its choice.
func (p *Player) mend(ctx context.Context, step Step, missed *Stop) (int, error) {
	target := p.current(step.Target)
	page, err := p.seek(ctx, step, browser.Seek{Role: target.Role, Name: target.Name, Similar: true}, loginPatience)
	if err != nil {
		return 0, err
	}
	offered := slices.DeleteFunc(page.Elements, func(element browser.Element) bool { return !p.mayStandIn(step, element) })
	offered = offered[:min(len(offered), maxChoices)]
	var choices []string
	for _, element := range offered {
		choices = append(choices, targetOf(element, nil).String())
	}
	if len(choices) == 0 {
		return 0, missed
	}
	asked := step
	asked.Target, asked.Value = target, p.in(step.Value)
	chosen, err := p.Host.Choose(ctx, asked.String(), choices)
	switch {
	case errors.Is(err, ErrNoModel):
		return 0, stop(noMender, "cause", missed.Failure)
	case err != nil:
		return 0, err
	case chosen < 0 || chosen >= len(choices):
		return 0, stop(noneMends, "cause", missed.Failure)
	case slices.Index(choices, choices[chosen]) != chosen || slices.Contains(choices[chosen+1:], choices[chosen]):
		return 0, stop(mendsAlike, "cause", missed.Failure)
	}
	return p.standIn(ctx, step, offered[chosen], false)
}

// standIn notes an element as the step's target, which no consent covers, and returns its ref.
func (p *Player) standIn(ctx context.Context, step Step, element browser.Element, renamed bool) (int, error) {
	p.Mend = targetOf(element, p.params())
	if p.definition().Format >= formulaFormat {
		p.Mend = p.withExpressions(targetOf(element, nil), step.Target)
	}
	p.Renamed = renamed
	if p.itemOf(step.Target) != nil {
		p.Mend.Row = step.Target.Row
		p.Mend.RowHas = step.Target.RowHas
		p.Mend.Marks = nil
	}
	return element.Ref, p.Host.Save(ctx)
}

// withExpressions gives a new target the expressions of the old one, and keeps its page's texts from being evaluated.
func (p *Player) withExpressions(found, old *Target) *Target {
	found = found.mapTexts(formula.Literal)
	if !old.varies() {
		return found
	}
	for _, written := range formula.Expressions(old.Name + " " + old.Section) {
		whole := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(formula.Literal(p.in(written))))
		if p.in(written) != "" {
			found.Name = whole.ReplaceAllLiteralString(found.Name, written)
			found.Section = whole.ReplaceAllLiteralString(found.Section, written)
		}
	}
	found.Row = old.Row
	found.RowHas = old.RowHas
	found.Where = old.Where
	found.Marks = nil
	found.Identity = nil
	return found
}

// mayStandIn keeps a model from mending a step onto another kind of control, another row or another value.
func (p *Player) mayStandIn(step Step, element browser.Element) bool {
	target, meaning := p.current(step.Target), meaningOf(element)
	isField := element.Takes != "" || meaning.On != nil
	otherKind := (step.Do == Fill || step.Do == Select) && !isField || step.Do == Click && element.Takes == "text"
	if otherKind || meaning.Secret != (step.Secret != "") {
		return false
	}
	for _, written := range p.scope().references(step.Target.Name + " " + step.Target.Section) {
		if !words.Holds(element.Name+" "+meaning.Section, p.in(written)) {
			return false
		}
	}
	return target.inRow(element) || len(meaning.Keys) == 0 && !step.Target.varies() && p.itemOf(step.Target) == nil
}

// keepMend saves the new target as a new version, now that the step has worked with it.
func (p *Player) keepMend(ctx context.Context, step Step) error {
	if p.Mend == nil {
		return nil
	}
	mended, old := p.Mend, encode(step.Target)
	replace := func(other *Step) {
		if encode(other.Target) == old {
			other.Target = mended
		}
	}
	walk(p.definition().Steps, replace)
	for _, stack := range [][]Frame{p.Stack, p.Checkpoint.Stack} {
		within := ""
		for _, frame := range stack {
			if within = cmp.Or(frame.Call.ID, within); within == p.calling().ID {
				walk(frame.Steps, replace)
			}
		}
	}
	p.Mend = nil
	if p.Renamed {
		return p.saveMended(ctx, AfterRename)
	}
	return p.saveMended(ctx, AfterMend)
}
