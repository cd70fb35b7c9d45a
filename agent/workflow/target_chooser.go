package workflow

import (
	"context"
	"slices"
	"time"

	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/words"
)

const maxChooserPages = 30

// findOnLaterPage turns the pages of a list until it shows the item that a parameter names.
func (p *Player) findOnLaterPage(ctx context.Context, step Step) (int, error) {
	if step.Do != Click || !step.Target.varies() || step.Target.Role == "radio" || p.inEach() {
		return 0, nil
	}
	wanted := p.current(step.Target)
	var seen []string
	for range maxChooserPages {
		page, err := p.look(ctx, browser.Op{Whole: &browser.Whole{}})
		if err != nil || page.Content == nil || slices.Contains(seen, encode(page.Content.Lines)) {
			return 0, err
		}
		seen = append(seen, encode(page.Content.Lines))
		turned, err := p.turnChooser(ctx, step)
		if !turned || err != nil {
			return 0, err
		}
		ref, err := p.awaitItem(ctx, step, wanted, seen[len(seen)-1])
		if ref != 0 || err != nil {
			return ref, err
		}
	}
	return 0, nil
}

// turnChooser clicks the control that leads to the next page, if there is one that cannot be a form's button.
func (p *Player) turnChooser(ctx context.Context, step Step) (bool, error) {
	page, err := p.seek(ctx, step, browser.Seek{Role: "link", Name: "Next", Similar: true}, loginPatience)
	pagers := slices.DeleteFunc(page.Elements, func(element browser.Element) bool {
		inForm := meaningOf(element).Identity != nil && meaningOf(element).Identity.Action != ""
		return !turnsPage(element) || meaningOf(element).Off || element.Type == "submit" && inForm
	})
	if len(pagers) == 0 || err != nil {
		return false, err
	}
	// A chooser is drawn after the page that it covers.
	_, err = p.actAside(ctx, Step{Do: Click}, tools.Args{"ref": pagers[len(pagers)-1].Ref})
	return err == nil, err
}

func turnsPage(element browser.Element) bool {
	return (element.Role == "link" || element.Role == "button") && pagerName.MatchString(words.Plain(element.Name))
}

// awaitItem returns zero once the page has changed, and has had a moment to show the item.
func (p *Player) awaitItem(ctx context.Context, step Step, wanted *Target, before string) (ref int, err error) {
	var changedAt time.Time
	_, err = poll(ctx, func(waited time.Duration) (bool, error) {
		page, err := p.seek(ctx, step, wanted.seek(), waited)
		if found := wanted.among(page.Elements); len(found) == 1 {
			ref = found[0].Ref
		}
		if ref != 0 || err != nil || !changedAt.IsZero() {
			return ref != 0 || time.Since(changedAt) >= wordsPatience, err
		}
		page, err = p.look(ctx, browser.Op{Whole: &browser.Whole{}})
		if page.Content != nil && encode(page.Content.Lines) != before {
			changedAt = time.Now()
		}
		return false, err
	})
	return ref, err
}
