package workflow

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/internal/failure"
	"errand/internal/words"
)

var (
	oldExtension = sentence(CodeFailed, "old_extension",
		"This browser's extension is too old for this step. Update the extension from the hub's admin page.")
	noLabel       = sentence(CodeNoTarget, "no_label", `The page at {address} shows no value with the label "{label}".`)
	severalValues = sentence(CodeAmbiguous, "several_values", "{count} values could be meant: {values}")
	secretValue   = sentence(CodeFailed, "secret_value", "It is a password or another secret, which is never captured.")
	valuePending  = sentence(CodeFailed, "value_pending", "The page is still loading it.")
)

// placeRole is that of a target which is no control, but the text at the place in its Shape.
const placeRole = "text"

func checkCapture(step Step) *failure.Failure {
	if (strings.TrimSpace(step.Label) == "") == (step.Target == nil) {
		return needsLabelOrTarget.New()
	}
	return nil
}

func (t *Target) isPlace() bool {
	return t.Role == placeRole && t.Name == "" && t.Shape != "" && !t.isInChosenRow()
}

// capture names a value of the page, and enters it in the journal.
func (p *Player) capture(ctx context.Context, step Step) error {
	at, err := p.valueAt(ctx, step)
	if errors.Is(err, errSkipped) {
		return nil
	}
	if err != nil {
		return err
	}
	text, err := p.awaitValue(ctx, step, at)
	if err != nil {
		return err
	}
	told := worded(capturedValue.New("name", step.Name, "words", words.Shorten(text, 200)))
	if _, err := p.log(ctx, "capture", "capture_value", told); err != nil {
		return err
	}
	if err := p.keepMend(ctx, step); err != nil {
		return err
	}
	if err := p.setName(step.Name, text); err != nil {
		return err
	}
	return p.passOver(ctx, step)
}

func (p *Player) valueAt(ctx context.Context, step Step) (browser.ValueAt, error) {
	switch {
	case step.Target == nil:
		return browser.ValueAt{Label: p.in(step.Label)}, nil
	case step.Target.isPlace():
		return browser.ValueAt{Place: step.Target.Shape}, nil
	}
	ref, err := p.locate(ctx, step)
	return browser.ValueAt{Ref: ref}, err
}

// awaitValue takes a value for empty only once the page has had all its time to fill it in.
func (p *Player) awaitValue(ctx context.Context, step Step, at browser.ValueAt) (string, error) {
	var found browser.Captured
	_, err := poll(ctx, func(waited time.Duration) (bool, error) {
		page, err := p.seek(ctx, step, browser.Seek{Value: &at}, waited)
		found = browser.Captured{}
		switch {
		case err != nil || !page.OK:
			return false, err
		case page.Captured == nil:
			return false, stop(oldExtension)
		}
		found = *page.Captured
		absent := len(found.Texts) == 0 && waited >= p.patienceFor(step)
		return absent || found.Secret || len(found.Texts) == 1 && found.Texts[0] != "" && !found.Pending, nil
	})
	switch {
	case err != nil:
		return "", err
	case found.Secret:
		return "", stop(secretValue)
	case found.Pending:
		return "", stop(valuePending)
	case len(found.Texts) > 1:
		return "", stop(severalValues, "count", len(found.Texts), "values", samplesOf(found.Texts))
	case len(found.Texts) == 1:
		return found.Texts[0], nil
	case at.Label != "":
		return "", stop(noLabel, "address", p.Address, "label", at.Label)
	}
	return "", stop(notOnPage, "address", p.Address)
}

func samplesOf(texts []string) string {
	quoted := mapped(texts[:min(len(texts), namedItems)], func(text string) string {
		return fmt.Sprintf("%q", words.Shorten(text, 60))
	})
	return strings.Join(quoted, ", ")
}
