package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/internal/words"
)

// String says in words which element is meant.
func (a *Target) String() string {
	text := fmt.Sprintf("%s %q", a.Role, a.Name)
	if row := slices.Concat(a.Row, a.RowHas); len(row) > 0 {
		text += fmt.Sprintf(" beside %q", words.Shorten(strings.Join(row, ", "), 60))
	}
	if a.Section != "" {
		text += fmt.Sprintf(" under %q", a.Section)
	}
	return text
}

// In a phrase, T is the target, U the second one and V the value.
var phrases = map[Kind]string{
	Click: "click T", Fill: "enter V in T", Select: "choose V in T", Press: "press V", Hover: "point at T", Drag: "drag T to U",
	Upload: "upload V to T", Scroll: "scroll the page", Accept: "accept the dialog", Dismiss: "dismiss the dialog", Wait: "wait",
	Open: "open V", OpenTab: "open V in a new tab", SwitchTab: "switch to the tab at V", CloseTab: "close the tab",
	Read: "read the page", Find: "find V", Extract: "extract the table", Screenshot: "take a screenshot",
	Each: "repeat for each T", Pages: "repeat while there is T", Ask: "have the model answer V",
}

// String says in words what a step does.
func (s Step) String() string {
	value := fmt.Sprintf("%q", words.Shorten(s.Value, 80))
	if s.Secret != "" {
		value = "the secret " + s.Secret
	}
	none := &Target{Role: "page"}
	return strings.NewReplacer("T", cmp.Or(s.Target, none).String(), "U", cmp.Or(s.To, none).String(), "V", value).Replace(phrases[s.Do])
}

// Outline says in one line what the steps do with their defaults.
func (d Definition) Outline() string {
	defaults, _ := d.Values(nil) // no value, so none is wrong
	var said []string
	walk(d.Steps, func(step *Step) { said = append(said, defaults.in(step.String())) })
	return strings.Join(said, ", then ")
}

// Words returns what a definition types and opens. The gate takes them as the user's own, since the user runs it.
func (d Definition) Words() string {
	said := []string{d.StartURL}
	for _, param := range d.Params {
		said = append(said, param.Default)
	}
	walk(d.Steps, func(step *Step) { said = append(said, step.Value) })
	return strings.Join(said, "\n")
}

// StepChange is a step that a version has gained or lost. A changed or moved step is one of each.
type StepChange struct {
	Added bool `json:"added"`
	Step  Step `json:"step"`
}

func flat(steps []Step) (all []Step) {
	walk(steps, func(step *Step) {
		alone := *step
		alone.Steps = nil
		all = append(all, alone)
	})
	return all
}

// Difference lists what turns one list of steps into another, by their longest common subsequence.
func Difference(before, after []Step) []StepChange {
	old, now := flat(before), flat(after)
	common := make([][]int, len(old)+1)
	for i := range common {
		common[i] = make([]int, len(now)+1)
	}
	var oldKeys, nowKeys []string
	for _, step := range old {
		oldKeys = append(oldKeys, encode(step))
	}
	for _, step := range now {
		nowKeys = append(nowKeys, encode(step))
	}
	for i := range slices.Backward(old) {
		for j := range slices.Backward(now) {
			if common[i][j] = max(common[i+1][j], common[i][j+1]); oldKeys[i] == nowKeys[j] {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}
	changes := []StepChange{}
	for i, j := 0, 0; i < len(old) || j < len(now); {
		switch {
		case i < len(old) && j < len(now) && oldKeys[i] == nowKeys[j]:
			i, j = i+1, j+1
		case j == len(now) || i < len(old) && common[i+1][j] >= common[i][j+1]:
			changes, i = append(changes, StepChange{Step: old[i]}), i+1
		default:
			changes, j = append(changes, StepChange{Added: true, Step: now[j]}), j+1
		}
	}
	return changes
}
