package workflow

import (
	"regexp"
	"slices"

	"errand/agent/workflow/formula"
)

// StepChange is a step that a version has gained or lost. A changed or moved step is one of each.
type StepChange struct {
	Added bool `json:"added"`
	Step  Step `json:"step"`

	Number string `json:"number,omitempty" doc:"In the version that has it."`
	Held   []Step `json:"held,omitempty" doc:"In a proposal, the steps inside one that is added."`
}

var placeInList = regexp.MustCompile(`\d+`)

// compared gives each step a key that says how deep and in which branches it stands, since the same step means
// something else inside an if, or under its else.
func compared(steps []Step) (all []numbered, keys []string) {
	for number, step := range Numbered(steps) {
		all = append(all, numbered{number, step.alone()})
		keys = append(keys, placeInList.ReplaceAllString(number, "")+encode(step.alone()))
	}
	return all, keys
}

// Difference lists what turns one list of steps into another, by their longest common subsequence.
func Difference(before, after []Step) []StepChange {
	old, oldKeys := compared(before)
	now, nowKeys := compared(after)
	common := make([][]int, len(old)+1)
	for i := range common {
		common[i] = make([]int, len(now)+1)
	}
	for i := range slices.Backward(old) {
		for j := range slices.Backward(now) {
			common[i][j] = max(common[i+1][j], common[i][j+1])
			if oldKeys[i] == nowKeys[j] {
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
			changes = append(changes, StepChange{Step: old[i].Step, Number: old[i].number})
			i++
		default:
			changes = append(changes, StepChange{Added: true, Step: now[j].Step, Number: now[j].number})
			j++
		}
	}
	return changes
}

// ValueChange is a default, or the start address, that a version has changed.
type ValueChange struct {
	Param  string `json:"param,omitempty" doc:"Absent for the start address."`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Compare notes how a version differs from the one before it.
func (v *Version) Compare(before Version) {
	v.Changes = Difference(before.Steps, v.Steps)
	v.ValueChanges = nil
	if before.StartURL != v.StartURL {
		v.ValueChanges = append(v.ValueChanges, ValueChange{Before: before.StartURL, After: v.StartURL})
	}
	for _, param := range v.Params {
		if at := before.paramAt(param.Name); at >= 0 && before.Params[at].Default != param.Default {
			v.ValueChanges = append(v.ValueChanges, ValueChange{param.Name, before.Params[at].Default, param.Default})
		}
	}
}

// WithoutOrphans returns an edited definition without the parameters whose last use the edit has removed.
func (d Definition) WithoutOrphans(before Definition) Definition {
	used, wasUsed := d.references(), before.references()
	d.Params = slices.DeleteFunc(slices.Clone(d.Params), func(param Parameter) bool {
		return wasUsed[param.Name] && !used[param.Name]
	})
	d.Steps = clone(d.Steps)
	walk(d.Steps, func(step *Step) {
		if step.Effect != nil {
			step.Effect.Shows = slices.DeleteFunc(step.Effect.Shows, func(text string) bool {
				return slices.ContainsFunc(d.namesIn(text), func(name string) bool { return wasUsed[name] && !used[name] })
			})
		}
	})
	return d
}

// references are the names that decide what a run does. What a step only expects to see decides nothing.
func (d Definition) references() map[string]bool {
	d.Steps = flat(d.Steps)
	for i := range d.Steps {
		d.Steps[i].Effect = nil
	}
	names := map[string]bool{}
	for _, text := range d.texts() {
		for _, name := range d.namesIn(text) {
			names[name] = true
		}
	}
	return names
}

func (d Definition) namesIn(text string) []string {
	names := paramsIn(text)
	if d.Format >= formulaFormat {
		names = append(names, formula.Names(text)...)
	}
	return names
}
