package steer

import (
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/words"
)

const (
	prematureAdvice = "Do the task's steps in their order."
	againAdvice     = "You have done it to one item. Unless the task names more, it is done: give the user your answer."
	chosenAdvice    = "You have just chosen that. If the task asks for nothing more, give the user your answer."
	blankAdvice     = "Fill in the fields first."
)

// Doubt returns advice for a call that looks like a slip of a small model's, or "". It rests on a guess about the
// goal, so it may put a call off once, and never refuse it.
func (v View) Doubt(tool string, ref int, value string, elements []browser.Element) string {
	controls := v.controls(elements)
	at := slices.IndexFunc(controls, func(c control) bool { return c.Ref == ref })
	switch {
	case at < 0:
		return ""
	case tool == tools.Click && controls[at].premature && !v.Busy && slices.ContainsFunc(controls, v.stillToDo):
		return prematureAdvice
	case tool == tools.Click && v.doneToAnother(controls[at]) && !v.awaitsConfirmation(controls):
		return againAdvice
	case tool == tools.Click && v.showsChoice(controls[at]):
		return chosenAdvice
	case tool == tools.Click && v.skipsForm(controls[at], controls):
		return blankAdvice
	case tool == tools.Fill && !holdsWords(v.Goal.Text, value):
		if texts := v.dictated(controls); len(texts) > 0 {
			return fmt.Sprintf(`The task says to type "%s".`, strings.Join(texts, `", "`))
		}
	}
	return ""
}

// Strayed reports whether an order has been met with actions on controls, none of which has a word of the goal in its
// name or value. A weak model that cannot find its way presses something else, and says that it is done.
func (v View) Strayed() bool {
	var used []string
	for _, result := range v.Results {
		if result.Acted && result.Fault == "" && result.Ref != 0 {
			used = append(used, v.nameOf(result.Ref), result.Typed)
		}
	}
	return len(v.Orders) > 0 && len(used) > 0 && !v.sharesWord(strings.Join(used, " "))
}

// doneToAnother reports whether the site has taken a click on this control's namesake in another row.
func (v View) doneToAnother(clicked control) bool {
	return clicked.Within != "" && !clicked.used && !v.Opened && slices.ContainsFunc(v.Results, func(result tasks.Outcome) bool {
		return result.Wrote && result.Tool == tools.Click && v.nameOf(result.Ref) == clicked.Name
	})
}

// skipsForm reports whether a control that the goal does not name is clicked before any of several fields is filled.
func (v View) skipsForm(clicked control, controls []control) bool {
	untouched := !slices.ContainsFunc(controls, func(c control) bool { return c.Takes != "" && c.used })
	return untouched && !v.Busy && clicked.Takes == "" && len(v.blanks(controls)) > 1 && clicked.placeIn(v.Goal.Job, v.Goal.Job) < 0
}

// stillToDo reports whether a control may be what an earlier order of the goal is about.
func (v View) stillToDo(c control) bool {
	isField := c.Takes != "" || slices.Contains([]string{"checkbox", "radio", "switch"}, c.Role)
	return !c.used && !c.premature && !c.is("disabled") && (isField || c.placeIn(v.Goal.Job, v.Goal.Job) >= 0)
}

// dictated returns the goal's quoted texts that are still to be typed, if there is one for every empty field. A small
// model would type something from the page, or misspell them.
func (v View) dictated(controls []control) []string {
	blanks := 0
	texts := slices.Clone(v.Goal.Quotes)
	for _, c := range controls {
		if c.blank() {
			blanks++
		}
		texts = slices.DeleteFunc(texts, func(text string) bool { return strings.EqualFold(text, c.Name) })
	}
	for _, message := range v.Messages {
		texts = slices.DeleteFunc(texts, func(text string) bool { return text == message.Outcome.Typed })
	}
	if blanks == 0 || len(texts) < blanks || v.Amended {
		return nil
	}
	return texts
}

// holdsWords reports whether a text has another's words, as they are written and in their order.
func holdsWords(text, part string) bool {
	return strings.Contains(text, part) && words.Holds(text, part)
}
