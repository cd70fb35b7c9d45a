package steer

import (
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/words"
	"errand/search"
)

const (
	maxPointers       = 6
	maxReminderTokens = 50

	namedPrefix   = "Named in the task: "
	blankPrefix   = "Still empty: "
	untriedPrefix = "Not tried yet: "

	takenAdvice   = "The site has taken it. If the task asks for nothing more, it is done: give the user your answer."
	closingAdvice = "If that was the last step, give the user your answer."
)

// Orient ends a result with the fields that are empty, the controls that the goal names, and a short goal itself.
func (v View) Orient(result *tasks.Message, elements []browser.Element) {
	if result.Role == llm.ToolRole && !result.Outcome.Skipped {
		v.Results = append(slices.Clip(v.Results), result.Outcome)
	}
	advise := func(advice string) { result.Advice = strings.TrimSpace(result.Advice + "\n" + advice) }
	if (result.Role == llm.ToolRole || result.Outcome.Withdraws) && budget.Estimate(v.Goal.Text) <= maxReminderTokens {
		advise("Task: " + v.Goal.Text)
	}
	last := v.lastResult()
	owesSteps := v.owesSteps()
	controls := v.controls(elements)
	mayBeDone := !owesSteps && !v.awaitsConfirmation(controls)
	// The page after a save repeats the goal's words in its links and headings, and pointing at them starts the task anew.
	if mayBeDone && (endsTaken(v.Results) || last.Wrote && v.didAsTold(last)) {
		advise(takenAdvice)
		return
	}
	pointers := pointerLine(blankPrefix, v.blanks(controls)) + pointerLine(namedPrefix, v.named(controls))
	switch {
	case pointers != "":
	case mayBeDone && (v.didAsTold(last) || slices.ContainsFunc(controls, v.showsChoice)):
		advise(closingAdvice)
	case v.Busy:
	case owesSteps: // a turn with no pointer is taken for the last
		pointers = pointerLine(untriedPrefix, untried(controls))
	case last.Typed != "" && !last.Submitted:
		fitting := v.sharingWords(untried(controls))
		pointers = pointerLine(untriedPrefix, fitting[max(len(fitting)-1, 0):]) // what closes a form mostly comes before what sends it
	}
	result.Content += pointers
}

// owesSteps reports whether there have been fewer actions than orders. A form that was sent by Enter counts for two
// where the last order is to press a button that the model has been shown.
func (v View) owesSteps() bool {
	steps := len(v.Results)
	if last := v.lastResult(); last.Submitted && last.Taken && v.endsOnButton() {
		steps++
	}
	return steps < len(v.Orders)
}

func (v View) endsOnButton() bool {
	named := func(c browser.Control) bool {
		return c.Role == "button" && words.Holds(v.Orders[len(v.Orders)-1].Text, c.Name)
	}
	return len(v.Orders) > 0 && slices.ContainsFunc(v.Messages, func(m tasks.Message) bool { return slices.ContainsFunc(m.Outcome.Controls, named) })
}

func pointerLine(prefix string, controls []control) string {
	if len(controls) == 0 {
		return ""
	}
	var labels []string
	for _, c := range controls[:min(len(controls), maxPointers)] {
		labels = append(labels, c.label)
	}
	return "\n" + prefix + strings.Join(labels, ", ")
}

// untried leaves out the controls that are no next step, as far as code can tell.
func untried(controls []control) []control {
	return slices.DeleteFunc(slices.Clone(controls), func(c control) bool {
		return c.used || c.redrawn || c.premature || c.is("disabled") || c.is("selected") || c.Role == "pane"
	})
}

// blanks lists the empty fields, unless they are too many to be all wanted. A small model fills whatever is called empty.
func (v View) blanks(controls []control) []control {
	begun := slices.ContainsFunc(v.Results, func(done tasks.Outcome) bool { return done.Typed != "" })
	blanks := slices.DeleteFunc(slices.Clone(controls), func(c control) bool {
		return !c.blank() || c.used || c.is("disabled") || begun && c.Role == "searchbox"
	})
	// The only field of a busy page is mostly its search box.
	if v.Long || v.Busy && len(blanks) == 1 {
		return v.likely(blanks)
	}
	if len(blanks) > maxPointers {
		return nil
	}
	return blanks
}

// named lists the untried controls that the goal names, in its order. On a busy page the outline's ranking decides.
func (v View) named(controls []control) []control {
	controls = slices.DeleteFunc(slices.Clone(controls), func(c control) bool {
		return c.blank() || c.used || c.redrawn || c.is("disabled")
	})
	if v.Busy {
		return v.likely(controls)
	}
	place := func(c control) int { return c.placeIn(v.Goal.Job, v.Goal.Job) }
	controls = slices.DeleteFunc(controls, func(c control) bool { return c.premature || place(c) < 0 })
	slices.SortStableFunc(controls, func(a, b control) int { return place(a) - place(b) })
	return controls
}

func (v View) likely(controls []control) (ranked []control) {
	for _, ref := range v.Likely {
		at := slices.IndexFunc(controls, func(c control) bool { return c.Ref == ref })
		if at >= 0 && !controls[at].is("selected") {
			ranked = append(ranked, controls[at])
		}
	}
	return ranked
}

// sharingWords keeps the controls that have a word of the goal in their names, such as "Send reply" for "Reply to Ana".
func (v View) sharingWords(controls []control) []control {
	return slices.DeleteFunc(controls, func(c control) bool { return !v.sharesWord(c.Name) })
}

func (v View) sharesWord(text string) bool {
	wanted := search.Terms(v.Goal.Job)
	return slices.ContainsFunc(search.Terms(text), func(term string) bool { return slices.Contains(wanted, term) })
}

// didAsTold reports whether an action has changed the page in place, through a control that is named by the verb of
// the goal's last order.
func (v View) didAsTold(result tasks.Outcome) bool {
	if result.Tool != tools.Click || result.Effect == "" || result.Fault != "" || result.Navigated || v.Opened || len(v.Orders) == 0 {
		return false
	}
	order := words.Split(v.Orders[len(v.Orders)-1].Text)
	verb := slices.IndexFunc(order, func(word string) bool { return len(search.Terms(word)) > 0 })
	return verb >= 0 && words.Holds(v.nameOf(result.Ref), order[verb])
}

// awaitsConfirmation reports whether the last click has left its control in place and brought up a namesake, as "Are you
// sure?" does. Some applications write on every click, so a request does not tell.
func (v View) awaitsConfirmation(controls []control) bool {
	last := v.lastResult()
	clicked := slices.IndexFunc(controls, func(c control) bool { return c.Ref == last.Ref })
	if clicked < 0 || last.Tool != tools.Click {
		return false
	}
	name := search.Terms(controls[clicked].Name)
	return len(name) > 0 && slices.ContainsFunc(last.Controls, func(shown browser.Control) bool {
		return v.timesShown(shown.Ref) == 1 && slices.Contains(search.Terms(shown.Name), name[0])
	})
}

// showsChoice reports whether a control now shows what was just clicked and what the goal names, as a menu's button
// or a switch does. Another click would undo the choice.
func (v View) showsChoice(c control) bool {
	return c.redrawn && c.Within == "" && !v.Opened && v.sharesWord(c.Name)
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
