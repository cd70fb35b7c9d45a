package agent

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/agent/llm"
	"errand/agent/words"
)

const (
	maxLabelRunes = 40
	maxPointers   = 6

	namedPrefix = "Named in the task: "
	blankPrefix = "Still empty: "
)

// control is an element that the model has been shown and that still exists.
type control struct {
	browser.Element
	state string // what followed its name when it was last shown
	label string // how the model names it; see choices
	used  bool   // this task has acted on it
}

func (c control) is(state string) bool {
	return slices.Contains(strings.Fields(quotedText.ReplaceAllString(c.state, "")), state)
}

func (c control) blank() bool {
	return c.Takes == "text" && !strings.HasPrefix(c.state, " = ") && !c.is("disabled")
}

var (
	shownControl = regexp.MustCompile(`\[(\d+)\] [\w-]+ "[^"\n]*"((?:"[^"\n]*"|[^\["\n])*)`)
	quotedText   = regexp.MustCompile(`"[^"]*"`)
)

// choices returns the controls that the messages show, and the page. Each gets a label that starts with its name and
// ends with its ref: a small model that has to write a bare number picks almost at random, but it can copy a name.
func (r *run) choices(ctx context.Context, messages []Message) ([]control, *browser.Page, error) {
	states, used := map[int]string{}, map[int]bool{}
	for _, message := range messages {
		if message.Outcome.Navigated && message.Role == llm.ToolRole {
			clear(states)
		}
		for _, found := range shownControl.FindAllStringSubmatch(message.Content, -1) {
			if ref, err := strconv.Atoi(found[1]); err == nil {
				states[ref] = found[2]
			}
		}
	}
	for _, message := range slices.Concat(r.messages, messages) {
		used[message.Outcome.Ref] = true
	}
	refs := append([]int{}, slices.Sorted(maps.Keys(states))...)
	survey, err := r.Actor.Look(ctx, r.session(), browser.Op{Survey: &browser.Survey{Refs: refs}})
	controls := make([]control, len(survey.Elements))
	for i, element := range survey.Elements {
		name := words.Shorten(strings.NewReplacer(`"`, "", `\`, "").Replace(cmp.Or(element.Name, element.Role)), maxLabelRunes)
		controls[i] = control{element, states[element.Ref], fmt.Sprintf("%s [%d]", name, element.Ref), used[element.Ref]}
	}
	return controls, survey.Page, err
}

// orient ends a result with the controls that the goal names and the fields that are empty. Without it a small model
// goes straight for the last button that the goal mentions.
func (r *run) orient(ctx context.Context, result *Message) error {
	if !r.model.small() || r.task.Progress.Destination != nil || result.Outcome.Trusted {
		return nil
	}
	controls, _, err := r.choices(ctx, append(slices.Clone(r.messages[r.task.Progress.Digested:]), *result))
	controls = slices.DeleteFunc(controls, func(c control) bool { return c.used || c.is("disabled") })
	var blank, named []string
	for _, c := range controls {
		if c.blank() {
			blank = append(blank, c.label)
		}
	}
	for _, c := range namedIn(r.task.Goal, controls) {
		named = append(named, c.label)
	}
	if len(blank) > 0 && len(blank) <= maxPointers {
		result.Content += "\n" + blankPrefix + strings.Join(blank, ", ")
	}
	if len(named) > 0 {
		result.Content += "\n" + namedPrefix + strings.Join(named[:min(len(named), maxPointers)], ", ")
	}
	return err
}

// namedIn returns the controls whose whole name the goal holds, in the goal's order.
func namedIn(goal string, controls []control) []control {
	spaced := func(text string) string { return " " + strings.Join(words.Split(words.Fold(text)), " ") + " " }
	goal = spaced(goal)
	place := func(c control) int { return strings.Index(goal, spaced(c.Name)) }
	named := slices.DeleteFunc(slices.Clone(controls), func(c control) bool { return place(c) < 0 || c.Name == c.Role || c.blank() })
	slices.SortStableFunc(named, func(a, b control) int { return place(a) - place(b) })
	return named
}

func isPointer(line string) bool {
	return strings.HasPrefix(line, namedPrefix) || strings.HasPrefix(line, blankPrefix)
}
