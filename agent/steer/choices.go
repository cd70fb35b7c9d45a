package steer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/llm"
	"errand/internal/words"
)

const (
	maxLabelRunes  = 40
	maxWithinWords = 2
)

// control is an element that the model has been shown and that still exists.
type control struct {
	browser.Element
	// label starts with the name and ends with the ref. A small model that has to write a bare number picks almost at
	// random, but it can copy a name.
	label     string
	used      bool // this task has acted on it
	redrawn   bool // it stands in for one that was used and is gone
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
	if c.Name == c.Role || row != "" && !words.Holds(goal, row) {
		return -1
	}
	return strings.Index(words.Padded(text), words.Padded(c.Name))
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
	last := v.lastResult()
	lastName := v.nameOf(last.Ref)
	lastIsGone := last.Ref != 0 && !last.Navigated && !slices.ContainsFunc(elements, func(e browser.Element) bool { return e.Ref == last.Ref })
	controls := make([]control, len(elements))
	for i, element := range elements {
		c := control{Element: element, used: used[element.Ref], redrawn: lastIsGone && element.Name == lastName}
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
			if named[i] || c.Takes != "" || c.placeIn(order.Text, v.Goal.Job) < 0 {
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
