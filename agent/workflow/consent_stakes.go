package workflow

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/agent/workflow/formula"
	"errand/internal/site"
)

// stake is what one step puts at stake.
type stake struct {
	shown []Step // it as a consent shows it, for each site that it may be done on
	flows []Flow
}

// stakes follow a definition's data from where it is read to where it goes, without running it.
type stakes struct {
	steps map[string]*stake // by digest
	order []*stake
	sites []string
	calls []string // the ids of the workflows
	loops bool
	// loopSends holds if a loop may send or delete something.
	loopSends bool

	called func(id string) (Definition, bool)
}

// passage is a walk through one definition's steps.
type passage struct {
	*stakes
	format   int
	defaults Values
	sources  map[string][]string // the sites whose data each name may hold
	within   []string            // the calls that led here
}

func stakesOf(definition Definition, called func(id string) (Definition, bool)) *stakes {
	s := &stakes{steps: map[string]*stake{}, called: called}
	passage{stakes: s, sources: map[string][]string{}}.enter(definition, nil, false)
	return s
}

func (w passage) enter(definition Definition, at []string, inLoop bool) {
	w.format = definition.Format
	w.defaults = definition.defaults()
	w.through(definition.Steps, w.step(Step{Do: Open, Value: definition.StartURL}, at, false), inLoop)
}

// through takes the sites that the tab may be on, and returns those that it may be on after the steps.
func (w passage) through(steps []Step, at []string, inLoop bool) []string {
	for _, step := range steps {
		if step.Skip {
			continue
		}
		at = w.step(step, at, inLoop)
		switch spec := step.Do.spec(); {
		case spec.Repeats: // which returns to its page, but keeps values from one round to the next
			w.loops = true
			w.through(step.Steps, at, true)
			w.through(step.Steps, at, true)
		case spec.Holds:
			at = union(w.through(step.Steps, at, inLoop), w.through(step.Else, at, inLoop))
		case step.Do == Call:
			w.call(step, at, inLoop)
		}
		at = union(at, w.through(step.Recovery, at, inLoop))
	}
	return at
}

// call leaves the tab where it was. Its name stands for all that the called workflow has named.
func (w passage) call(step Step, at []string, inLoop bool) {
	definition, found := w.called(step.Value)
	if !found || slices.Contains(w.within, step.Value) {
		return
	}
	w.calls = union(w.calls, []string{step.Value})
	inner := passage{stakes: w.stakes, sources: map[string][]string{}, within: append(slices.Clip(w.within), step.Value)}
	for _, field := range step.With {
		inner.sources[field.Name] = w.sourcesOf(field.Value)
	}
	inner.enter(definition, at, inLoop)
	for _, name := range slices.Sorted(maps.Keys(inner.sources)) {
		w.sources[step.Name] = union(w.sources[step.Name], inner.sources[name])
	}
}

func (w passage) step(step Step, at []string, inLoop bool) []string {
	spec := step.Do.spec()
	if spec.address {
		at = w.opened(step.Value, at)
	} else if step.Site != "" {
		at = []string{step.Site}
	}
	w.sites = union(w.sites, at)
	w.loopSends = w.loopSends || inLoop && step.mayChange()
	w.note(step, at, inLoop)
	switch {
	case step.Name == "":
	case step.Do == Extract || step.Do == Capture:
		w.sources[step.Name] = union(w.sources[step.Name], at)
	default:
		w.sources[step.Name] = union(w.sources[step.Name], w.sourcesOf(step.Value))
	}
	return at
}

// opened takes an address that comes from a page to be on that page's site. The gate judges any other as it comes.
func (w passage) opened(address string, at []string) []string {
	head, _, _ := strings.Cut(w.defaults.inAddress(address), "${")
	_, rest, _ := strings.Cut(head, "://")
	hostIsWritten := !strings.Contains(w.defaults.inAddress(address), "${") || strings.ContainsAny(rest, "/?#")
	if to := site.Of(head); to != "" && hostIsWritten {
		return []string{to}
	}
	if sources := w.sourcesOf(address); len(sources) > 0 {
		return sources
	}
	return at
}

func (w passage) sourcesOf(text string) (sites []string) {
	for _, name := range w.namesIn(text) {
		sites = union(sites, w.sources[name])
	}
	return sites
}

func (w passage) namesIn(text string) []string {
	if w.format >= formulaFormat {
		return formula.Names(text)
	}
	return paramsIn(text)
}

func (w passage) note(step Step, at []string, inLoop bool) {
	digest := stepDigest(step)
	if w.steps[digest] == nil {
		w.steps[digest] = &stake{}
		w.order = append(w.order, w.steps[digest])
	}
	one := w.steps[digest]
	sends := step.maySend() && (step.Site == "" || !step.onlyNavigates())
	for _, on := range at {
		shown := step.alone()
		unrated := w.format >= formulaFormat && step.mayBeUnrated()
		if unrated {
			shown.Site = on
			shown.Concerns = union(shown.Concerns, step.foreseen())
		}
		known := slices.ContainsFunc(one.shown, func(other Step) bool { return other.Site == shown.Site })
		if !known && (len(shown.Concerns) > 0 || unrated && inLoop && sends) {
			one.shown = append(one.shown, shown)
		}
	}
	for _, flow := range w.flowsOf(step, at) {
		one.flows = withFlow(one.flows, flow)
	}
}

// mayBeUnrated is true of a step that was written or pointed at, which no gate has seen. A harmless recorded one
// looks the same.
func (s Step) mayBeUnrated() bool { return s.Site == "" || len(s.Concerns) == 0 }

// foreseen are the concerns that a step's own words give it.
func (s Step) foreseen() []risk.Concern {
	var concern risk.Concern
	switch {
	case s.Secret != "", s.OnLogin && s.commits():
		concern = risk.Password
	case s.Do == Upload:
		concern = risk.Upload
	case s.Do.spec().tool == tools.Click:
		element := browser.Element{Role: s.Target.Role, Name: s.Target.Name}
		concern = cmp.Or(risk.Click(element, ""), risk.Prepares(element, ""))
	}
	if concern == "" {
		return nil
	}
	return []risk.Concern{concern}
}
