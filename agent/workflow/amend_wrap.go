package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// wrap is an amendment that puts a run of steps into a new if or for.
type wrap struct {
	Amendment
	first, last int
}

// wraps is false for a condition on a loop alone, which is about its items and so goes inside it.
func (a Amendment) wraps(step Step) bool {
	aboutItems := step.Do == For && (a.Through == "" || a.Through == a.Step || strings.HasPrefix(a.Through, a.Step+"."))
	return a.Verb == ForEach || a.Verb == OnlyIf && !aboutItems
}

// lastHeld returns the index of the last step that a wrap holds, or -1 if that is not in the same list.
func lastHeld(amendment Amendment, within string, count int) int {
	rest, beside := strings.CutPrefix(cmp.Or(amendment.Through, amendment.Step), within)
	place, _, _ := strings.Cut(rest, ".")
	last, err := strconv.Atoi(place)
	if !beside || err != nil || last > count {
		return -1
	}
	return last - 1
}

// wrapSlots makes the inner wraps first, and of two over the same steps the if, which may speak of the for's item.
func wrapSlots(slots []slot, wraps []wrap) error {
	slices.SortStableFunc(wraps, func(a, b wrap) int {
		return cmp.Or((a.last-a.first)-(b.last-b.first), cmp.Compare(b.Verb, a.Verb))
	})
	for i, w := range wraps {
		crosses := func(inner wrap) bool {
			return inner.first <= w.last && w.first <= inner.last && (inner.first < w.first || inner.last > w.last)
		}
		if w.last < w.first || slices.ContainsFunc(wraps[:i], crosses) {
			return fmt.Errorf("steps %s to %.40s are not a run of steps side by side", w.Step, w.Through)
		}
		holder := Step{Do: If, Value: w.Value}
		if w.Verb == ForEach {
			holder = Step{Do: For, Name: cmp.Or(w.Name, "row"), Value: w.Value}
		}
		outside := slot{before: slots[w.first].before, after: slots[w.last].after}
		slots[w.first].before = nil
		slots[w.last].after = nil
		for at := w.first; at <= w.last; at++ {
			holder.Steps = slices.Concat(holder.Steps, slots[at].before, slots[at].own, slots[at].after)
			slots[at] = slot{}
		}
		slots[w.first].before = outside.before
		slots[w.first].own = []Step{holder}
		slots[w.last].after = outside.after
	}
	return nil
}
