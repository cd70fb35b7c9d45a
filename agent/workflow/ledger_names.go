package workflow

import "slices"

func keyedLoops(steps []Step) (loops []*Step) {
	walk(steps, func(step *Step) {
		if step.Key != "" {
			loops = append(loops, step)
		}
	})
	return loops
}

// likenesses tell that a loop is one of the version before, the surest first.
var likenesses = []func(*Step) any{
	func(loop *Step) any { return []any{loop.Key, loop.Value, loop.Steps} },
	func(loop *Step) any { return loop.Steps },
	func(loop *Step) any { return []string{loop.Key, loop.Value} },
	func(loop *Step) any { return loop.Key },
	func(loop *Step) any { return loop.Value },
	func(*Step) any { return nil },
}

// WithLedgers gives each loop that has a key a list of finished items of its own: the one that it had in the version
// before, however it has been moved or renamed. The first loop that a workflow gets needs no name for it.
func (d Definition) WithLedgers(before Definition) Definition {
	if len(keyedLoops(d.Steps)) == 0 {
		return d
	}
	d.Steps = clone(d.Steps)
	taken := map[string]bool{}
	open := slices.DeleteFunc(keyedLoops(d.Steps), func(loop *Step) bool {
		keeps := loop.Ledger != "" && !taken[loop.Ledger]
		taken[loop.Ledger] = taken[loop.Ledger] || keeps
		return keeps
	})
	earlier := keyedLoops(before.Steps)
	for _, likeness := range likenesses {
		open = slices.DeleteFunc(open, func(loop *Step) bool {
			at := slices.IndexFunc(earlier, func(old *Step) bool {
				return !taken[old.Ledger] && encode(likeness(old)) == encode(likeness(loop))
			})
			if at >= 0 {
				loop.Ledger = earlier[at].Ledger
				taken[loop.Ledger] = true
			}
			return at >= 0
		})
	}
	for _, loop := range open {
		loop.Ledger = ""
		for taken[loop.Ledger] {
			loop.Ledger = shortDigest([]string{loop.Ledger, loop.Key, loop.Value})
		}
		taken[loop.Ledger] = true
	}
	return d
}
