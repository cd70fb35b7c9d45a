package workflow

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"errand/agent/workflow/named"
	"errand/internal/words"
)

// CodeBadValue is the error code of a run that could not work out a value, or got one that it cannot use.
const CodeBadValue = "bad_value"

const shownRunes = 80

var (
	badValue      = sentence(CodeBadValue, "bad_value", "A value could not be worked out: {problem}")
	valueTooLarge = sentence(CodeBadValue, "value_too_large", "The run's values take more than {megabytes} MB. Keep fewer rows or columns.")
	blankTarget   = sentence(CodeBadValue, "blank_target", "{written} is empty, so it does not tell which element is meant.")
)

// Names are the values that steps have named. A change makes a new map, so that an earlier state keeps its own.
type Names map[string]named.Ref

func (n Names) with(name string, ref named.Ref) Names {
	changed := Names{}
	maps.Copy(changed, n)
	changed[name] = ref
	return changed
}

// scope is that of the current step: of the workflow that it belongs to, which may be a called one.
func (p *Player) scope() scope {
	if slices.ContainsFunc(p.Stack, func(frame Frame) bool { return frame.Saved }) {
		return scope{params: p.Values} // a saved login has its values in it
	}
	return scope{format: p.definition().Format, params: p.params(), names: p.Named, pool: &p.Pool, now: p.now()}
}

func (p *Player) now() time.Time { return p.Began.In(cmp.Or(p.zone, time.Local)) }

// setClock fixes the run's time at its start, so that "today" holds still over midnight and over a restart.
func (p *Player) setClock(ctx context.Context) error {
	if p.Definition.Format < formulaFormat {
		return nil
	}
	rules, err := p.Actor.Gate.Store.Rules(ctx, p.Session.OwnerID)
	if err != nil {
		return err
	}
	rules.Timezone = cmp.Or(rules.Timezone, p.Timezone)
	p.zone = rules.Zone()
	if !p.Began.IsZero() {
		return nil
	}
	p.Began = time.Now()
	if p.Definition.startMoves() && p.From == "" {
		p.Goto = p.inAddress(p.Definition.StartURL)
		p.Checkpoint.Address = p.Goto
	}
	return nil
}

// The errors of value, text, address, fields and setName are each a *Stop.

func (p *Player) value(written string) (any, error) { return orStop(p.scope().value(written)) }

func (p *Player) text(written string) (string, error) { return orStop(p.scope().text(written)) }

func (p *Player) address(written string) (string, error) { return orStop(p.scope().address(written)) }

// in is text for where checkTexts has passed it, or where it is only shown.
func (p *Player) in(written string) string { return p.scope().in(written) }

func (p *Player) inAddress(written string) string { return p.scope().inAddress(written) }

func (p *Player) fields(written []Field) (fields []Field, err error) {
	for _, field := range written {
		if field.Value, err = p.text(field.Value); err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

func orStop[T any](value T, err error) (T, error) {
	if err != nil {
		return value, stop(badValue, "problem", err)
	}
	return value, nil
}

// checkTexts stops a step that would otherwise type, open or look for an expression as it is written.
func (p *Player) checkTexts(step Step) error {
	if p.definition().Format < formulaFormat {
		return nil
	}
	var err error
	switch spec := step.Do.spec(); {
	case spec.address:
		_, err = p.address(step.Value)
	case spec.ValueIs == "":
		_, err = p.text(step.Value)
	}
	_, wrongLabel := p.text(step.label())
	return cmp.Or(err, wrongLabel, p.checkTarget(step.Target), p.checkTarget(step.To))
}

// checkTarget also refuses a target whose values are all empty, which any row would fit.
func (p *Player) checkTarget(target *Target) error {
	var varying, said string
	for _, written := range target.texts() {
		if !strings.Contains(written, "${") {
			continue
		}
		text, err := p.text(written)
		if err != nil {
			return err
		}
		varying = written
		said += text
	}
	if varying != "" && strings.TrimSpace(said) == "" {
		return stop(blankTarget, "written", words.Shorten(varying, shownRunes))
	}
	return nil
}

// setName gives a value its name for the steps that follow. It does nothing without a name.
func (p *Player) setName(name string, value any) error {
	if name == "" {
		return nil
	}
	ref, err := p.keep(value)
	if err == nil {
		p.Named = p.Named.with(name, ref)
	}
	return err
}

func (p *Player) keep(value any) (named.Ref, error) {
	ref, err := p.Pool.Put(value, p.refsInUse)
	if errors.Is(err, named.ErrTooLarge) {
		return "", stop(valueTooLarge, "megabytes", named.MaxBytes>>20)
	}
	return orStop(ref, err)
}

func (p *Progress) refsInUse() (refs []named.Ref) {
	all := []Names{p.Named, p.Checkpoint.Named}
	for _, frame := range slices.Concat(p.Stack, p.Checkpoint.Stack) {
		all = append(all, frame.Call.Outer)
		refs = append(refs, frame.Loop.List)
	}
	for _, names := range all {
		refs = slices.AppendSeq(refs, maps.Values(names))
	}
	return refs
}

// NamedValues returns the latest value of each name.
func (p *Progress) NamedValues() map[string]any {
	values := map[string]any{}
	for name, ref := range p.Named {
		values[name] = p.Pool.Get(ref)
	}
	return values
}
