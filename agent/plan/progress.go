package plan

import (
	"slices"
	"strings"

	"errand/internal/words"
)

const stemRunes = 4

// Evidence is something that a task has done, and that had an effect.
type Evidence struct {
	Tool  string
	Names []string // of its control, and of what it typed, chose, sought or opened
	Sent  bool     // a site took it
	Reads bool     // it only read
}

// Advance ticks the one step, if any, that the evidence is for. A step must name what was acted on. One that only
// reads names nothing, and counts once all before it are done.
func (p *Plan) Advance(done Evidence) {
	best, bestFit := -1, 0.0
	for i, step := range p.Steps {
		fit := step.fit(done)
		if fit > bestFit || fit > 0 && fit == bestFit && p.Steps[best].Done {
			best, bestFit = i, fit
		}
	}
	next := slices.IndexFunc(p.Steps, func(step PlanStep) bool { return !step.Done })
	switch {
	case best >= 0:
		p.Steps[best].Done = true
	case done.Reads && next >= 0 && p.Steps[next].Tool == done.Tool:
		p.Steps[next].Done = true
	}
}

// fit is how well the step's words agree with the evidence, or zero if that is too little. What cannot be undone
// needs a site's word for it, or the control's whole name.
func (s PlanStep) fit(done Evidence) (fit float64) {
	if s.Tool != "" && family(s.Tool) != family(done.Tool) || s.Tool == "" && done.Reads {
		return 0
	}
	for _, name := range done.Names {
		share := shareIn(words.Fold(s.Text), name)
		if share == 1 || share >= 0.5 && (s.Reversible || done.Sent) {
			fit += share
		}
	}
	return fit
}

// family is "fill" for both fill_input and fill_form.
func family(tool string) string {
	first, _, _ := strings.Cut(tool, "_")
	return first
}

// shareIn is the share of a name's words that a text has, by their stems. Short words count only if there are no others.
func shareIn(text, name string) float64 {
	all := words.Split(words.Fold(name))
	wanted := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return len(word) < 3 })
	if len(wanted) == 0 {
		wanted = all
	}
	found := 0
	for _, word := range wanted {
		stem := string([]rune(word)[:min(len([]rune(word)), stemRunes)])
		starts := slices.ContainsFunc(words.Split(text), func(own string) bool { return strings.HasPrefix(own, stem) })
		if unspaced := []rune(word)[0] >= '⺀'; starts || unspaced && strings.Contains(text, word) {
			found++
		}
	}
	return float64(found) / float64(max(len(wanted), 1))
}
