package workflow

import "slices"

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
			changes = append(changes, StepChange{Step: old[i]})
			i++
		default:
			changes = append(changes, StepChange{Added: true, Step: now[j]})
			j++
		}
	}
	return changes
}
