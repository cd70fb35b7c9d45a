package steer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/internal/words"
)

const (
	maxLabelRunes     = 40
	maxWithinWords    = 2
	maxPointers       = 6
	maxReminderTokens = 50

	namedPrefix = "Named in the task: "
	blankPrefix = "Still empty: "

	closingAdvice = "The site has taken it. If the task asks for nothing more, it is done: give the user your answer."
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
	row, _, _ := strings.Cut(c.within(), " ")
	if c.Name == c.Role || row != "" && !strings.Contains(spaced(goal), spaced(row)) {
		return -1
	}
	return strings.Index(spaced(text), spaced(c.Name))
}

// ShownRefs lists the refs that the prompt shows of the present page.
func (v View) ShownRefs() []int {
	refs := []int{}
	for i, message := range v.Messages {
		if message.Outcome.Navigated && message.Role == llm.ToolRole {
			refs = refs[:0]
		}
		if i < v.Digested {
			continue
		}
		for _, shown := range message.Outcome.Controls {
			refs = append(refs, shown.Ref)
		}
	}
	slices.Sort(refs)
	return slices.Compact(refs)
}

func (v View) controls(elements []browser.Element) []control {
	used := map[int]bool{}
	tried := 0
	for _, message := range v.Messages {
		used[message.Outcome.Ref] = true
		if message.Outcome.Tool != "" {
			tried++
		}
	}
	controls := make([]control, len(elements))
	for i, element := range elements {
		c := control{Element: element, used: used[element.Ref]}
		name := words.Shorten(strings.NewReplacer(`"`, "", `\`, "").Replace(cmp.Or(c.Name, c.Role)), maxLabelRunes)
		if c.within() != "" {
			name += " in " + c.within()
		}
		c.label = fmt.Sprintf("%s [%d]", name, c.Ref)
		controls[i] = c
	}
	v.markPremature(controls, tried)
	return controls
}

// markPremature notes the goal's order. Told to "tick this and press Send", a small model goes straight for Send.
func (v View) markPremature(controls []control, tried int) {
	owed := false // an earlier order names a box that is still to be ticked
	named := make([]bool, len(controls))
	for place, order := range v.Orders {
		waits := tried < place || owed && tried < len(controls)
		for i, c := range controls {
			if named[i] || c.Takes != "" || c.placeIn(order.Text, v.Goal.Text) < 0 {
				continue
			}
			named[i] = true
			controls[i].premature = waits
			owed = owed || order.Ticks && c.Role == "checkbox" && !c.used && !c.is("checked") && !c.is("disabled")
		}
	}
	if !slices.ContainsFunc(controls, func(c control) bool { return !c.premature }) {
		for i := range controls {
			controls[i].premature = false
		}
	}
}

// Orient ends a result with the fields that are empty, the controls that the goal names, and a short goal itself.
func (v View) Orient(result *tasks.Message, elements []browser.Element) {
	results := append(slices.Clip(v.Results), result.Outcome)
	if result.Role == llm.ToolRole && budget.Estimate(v.Goal.Text) <= maxReminderTokens {
		result.Advice = strings.TrimSpace(result.Advice + "\nTask: " + v.Goal.Text)
	}
	// The page after a save repeats the goal's words in its links and headings, and pointing at them starts the task anew.
	if endsTaken(results) && len(results) >= len(v.Orders) {
		result.Advice = strings.TrimSpace(result.Advice + "\n" + closingAdvice)
		return
	}
	// A search box is no part of a form that has been begun, and a small model fills whatever is called empty.
	begun := slices.ContainsFunc(results, func(done tasks.Outcome) bool { return done.Typed != "" })
	var blank, named []string
	for _, c := range v.pointedAt(v.controls(elements)) {
		switch {
		case !c.blank():
			named = append(named, c.label)
		case c.Role != "searchbox" || !begun:
			blank = append(blank, c.label)
		}
	}
	if len(blank) > 0 && len(blank) <= maxPointers {
		result.Content += "\n" + blankPrefix + strings.Join(blank, ", ")
	}
	if len(named) > 0 {
		result.Content += "\n" + namedPrefix + strings.Join(named[:min(len(named), maxPointers)], ", ")
	}
}

// pointedAt lists the untried controls that are empty or that the goal names. A long page has too many of both, so
// there the outline's ranking decides.
func (v View) pointedAt(controls []control) []control {
	place := func(c control) int {
		switch {
		case v.Long && c.is("selected"):
			return -1
		case v.Long:
			return slices.Index(v.Likely, c.Ref)
		case c.premature:
			return -1
		case c.blank():
			return 0
		}
		return c.placeIn(v.Goal.Text, v.Goal.Text)
	}
	controls = slices.DeleteFunc(controls, func(c control) bool { return c.used || c.is("disabled") || place(c) < 0 })
	slices.SortStableFunc(controls, func(a, b control) int { return place(a) - place(b) })
	return controls
}

// endsTaken reports whether the site has taken a form, and no other has been begun since.
func endsTaken(results []tasks.Outcome) bool {
	for _, result := range slices.Backward(results) {
		if result.Taken || result.Typed != "" {
			return result.Taken
		}
	}
	return false
}
