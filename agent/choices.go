package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/plan"
	"errand/internal/words"
)

const (
	maxLabelRunes     = 40
	maxWithinWords    = 2
	maxPointers       = 6
	maxReminderTokens = 50

	namedPrefix = "Named in the task: "
	blankPrefix = "Still empty: "
)

// control is an element that the model has been shown and that still exists.
type control struct {
	browser.Element
	// label starts with the name and ends with the ref. A small model that has to write a bare number picks almost at
	// random, but it can copy a name.
	label     string
	used      bool // this task has acted on it
	premature bool // the goal names it, but only after things that have not been tried
}

func (c control) is(state string) bool { return slices.Contains(strings.Fields(c.State), state) }

func (c control) blank() bool { return c.Takes == "text" && !c.Filled }

func (c control) within() string {
	leading := words.Split(c.Within)
	return strings.Join(leading[:min(len(leading), maxWithinWords)], " ")
}

// placeIn is where a text holds the control's whole name, or -1. One of many alike also needs its row to be named.
func (c control) placeIn(text, goal string) int {
	spaced := func(text string) string { return " " + strings.Join(words.Split(words.Fold(text)), " ") + " " }
	row, _, _ := strings.Cut(c.within(), " ")
	if c.Name == c.Role || row != "" && !strings.Contains(spaced(goal), spaced(row)) {
		return -1
	}
	return strings.Index(spaced(text), spaced(c.Name))
}

// orders are the parts of the goal that need an action.
func (r *run) orders() []plan.Clause {
	if r.task.Mode == gate.Assistive || r.task.ContinuesID != "" || r.amended() {
		return nil
	}
	return slices.DeleteFunc(plan.Clauses(r.task.Goal), func(clause plan.Clause) bool { return !clause.Acts })
}

// choices returns the controls that the prompt shows, with any message that is about to join it, and the page.
func (r *run) choices(ctx context.Context, joining ...Message) ([]control, *browser.Page, error) {
	refs, used, tried := []int{}, map[int]bool{}, 0
	for i, message := range slices.Concat(r.messages, joining) {
		if used[message.Outcome.Ref] = true; message.Outcome.Tool != "" {
			tried++
		}
		if message.Outcome.Navigated && message.Role == llm.ToolRole {
			refs = refs[:0]
		}
		for _, found := range controlLine.FindAllStringSubmatch(message.Content, -1) {
			if ref, err := strconv.Atoi(found[1]); err == nil && i >= r.task.Progress.Digested {
				refs = append(refs, ref)
			}
		}
	}
	slices.Sort(refs)
	survey, err := r.Actor.Look(ctx, r.session(), browser.Op{Survey: &browser.Survey{Refs: slices.Compact(refs)}})
	controls := make([]control, len(survey.Elements))
	for i, element := range survey.Elements {
		c := control{Element: element, used: used[element.Ref]}
		name := words.Shorten(strings.NewReplacer(`"`, "", `\`, "").Replace(cmp.Or(c.Name, c.Role)), maxLabelRunes)
		if c.within() != "" {
			name += " in " + c.within()
		}
		c.label = fmt.Sprintf("%s [%d]", name, c.Ref)
		controls[i] = c
	}
	r.markPremature(controls, tried)
	return controls, survey.Page, err
}

// markPremature keeps the goal's order. Told to "tick this and press Send", a small model goes straight for Send.
func (r *run) markPremature(controls []control, tried int) {
	owed := false // an earlier order names a box that is still to be ticked
	named := make([]bool, len(controls))
	for place, order := range r.orders() {
		waits := tried < place || owed && tried < len(controls)
		for i, c := range controls {
			if named[i] || c.Takes != "" || c.placeIn(order.Text, r.task.Goal) < 0 {
				continue
			}
			named[i], controls[i].premature = true, waits
			owed = owed || order.Ticks() && c.Role == "checkbox" && !c.used && !c.is("checked") && !c.is("disabled")
		}
	}
	if !slices.ContainsFunc(controls, func(c control) bool { return !c.premature }) {
		for i := range controls {
			controls[i].premature = false
		}
	}
}

// orient ends a result with the fields that are empty, the controls that the goal names, and a short goal itself.
func (r *run) orient(ctx context.Context, result *Message) error {
	if !r.model.small() || r.task.Progress.Destination != nil || result.Outcome.Trusted || len(r.orders()) == 0 {
		return nil
	}
	controls, _, err := r.choices(ctx, *result)
	controls = slices.DeleteFunc(controls, func(c control) bool { return c.used || c.premature || c.is("disabled") })
	place := func(c control) int { return c.placeIn(r.task.Goal, r.task.Goal) }
	var blank, named []string
	for _, c := range controls {
		if c.blank() {
			blank = append(blank, c.label)
		}
	}
	slices.SortStableFunc(controls, func(a, b control) int { return place(a) - place(b) })
	for _, c := range controls {
		if !c.blank() && place(c) >= 0 && len(named) < maxPointers {
			named = append(named, c.label)
		}
	}
	if result.Role == llm.ToolRole && budget.Estimate(r.task.Goal) <= maxReminderTokens {
		result.Advice = strings.TrimSpace(result.Advice + "\nTask: " + r.task.Goal)
	}
	if len(blank) > 0 && len(blank) <= maxPointers {
		result.Content += "\n" + blankPrefix + strings.Join(blank, ", ")
	}
	if len(named) > 0 {
		result.Content += "\n" + namedPrefix + strings.Join(named, ", ")
	}
	return err
}

func isPointer(line string) bool {
	return strings.HasPrefix(line, namedPrefix) || strings.HasPrefix(line, blankPrefix)
}
