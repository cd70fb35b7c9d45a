package steer

import (
	"slices"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/internal/failure"
)

// MaxTries is how often one call may fail.
const MaxTries = 3

const (
	hintAtRepeats     = 1
	maxRepeats        = 5 // so the sixth time that the same thing is done is the last
	maxFailuresInARow = 6
)

var (
	keptFailing = failure.Define(tasks.CodeStuck, "kept_failing",
		"The task was stopped after {count} failed steps in a row. Put the goal another way, or try a stronger model.")
	keptRepeating = failure.Define(tasks.CodeStuck, "kept_repeating",
		"The model kept repeating steps that brought nothing new. Put the goal another way, or try a stronger model.")
)

var adviceFor = map[browser.Fault]string{
	browser.FaultNotFound:   "Get a fresh ref with read_page or find_in_page.",
	browser.FaultNotReady:   "Deal with what is in the way first, or choose another control.",
	browser.FaultNavigation: "Check the address, or use a link on the page.",
	browser.FaultFill:       "Check that the ref is a field, and write the value in the form that it wants.",
	browser.FaultRestricted: "Go to another page with navigate.",
	browser.FaultNoTab:      "Open a tab with open_tab.",
	browser.FaultBlocked:    "Do not try to get around it.",
	browser.FaultOther:      "Look at the page, then try another way.",
}

// Advice is what the hub adds to the last of the results.
func Advice(results []tasks.Outcome) string {
	last := results[len(results)-1]
	switch {
	case last.Skipped:
		return ""
	case last.Fault != "" && FailedTries(results, last.Call) >= MaxTries:
		return "Do not try it again. Do something else, or tell the user what went wrong."
	case last.Fault != "":
		return adviceFor[last.Fault]
	case repeats(results) >= hintAtRepeats && (last.Effect == "" || repeats(results) > hintAtRepeats):
		return "You have done this before, and it brought nothing new. Do something else, or give your answer."
	}
	return ""
}

// FailedTries counts how often a call has failed since anything last changed the page.
func FailedTries(results []tasks.Outcome, call string) (tries int) {
	for _, result := range slices.Backward(results) {
		if result.Fault == "" && result.Acted && result.Effect != "" {
			break
		}
		if result.Fault != "" && result.Call == call {
			tries++
		}
	}
	return tries
}

// repeats counts the latest calls that were each made before with the same effect. That catches going round in a
// circle as well as standing still, and spares a task that returns to a list between new items.
func repeats(results []tasks.Outcome) (count int) {
	seen := map[[2]string]bool{}
	for _, result := range results {
		key := [2]string{result.Call, result.Effect}
		if seen[key] {
			count++
		} else {
			count = 0
		}
		seen[key] = true
	}
	return count
}

// Stuck returns why a task must end, or nil.
func Stuck(results []tasks.Outcome) error {
	failures := 0
	for failures < len(results) && results[len(results)-1-failures].Fault != "" {
		failures++
	}
	switch {
	case failures >= maxFailuresInARow:
		return keptFailing.New("count", failures)
	case repeats(results) >= maxRepeats:
		return keptRepeating.New()
	}
	return nil
}
