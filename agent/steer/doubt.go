package steer

import (
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/words"
)

const prematureAdvice = "The task has other steps before that one. Do those first. If they are done, repeat it."

// Doubt returns advice for a call that looks like a slip of a small model's, or "". It rests on a guess about the
// goal, so it may put a call off once, and never refuse it.
func (v View) Doubt(tool string, ref int, value string, elements []browser.Element) string {
	controls := v.controls(elements)
	at := slices.IndexFunc(controls, func(c control) bool { return c.Ref == ref })
	switch {
	case at < 0:
		return ""
	case tool == tools.Click && controls[at].premature && !v.Long && slices.ContainsFunc(controls, v.stillToDo):
		return prematureAdvice
	case tool == tools.Fill && !holdsWords(v.Goal.Text, value):
		if texts := v.dictated(controls); len(texts) > 0 {
			return fmt.Sprintf(`The task says to type "%s". If this field needs other text, repeat it.`, strings.Join(texts, `", "`))
		}
	}
	return ""
}

// stillToDo reports whether a control may be what an earlier order of the goal is about.
func (v View) stillToDo(c control) bool {
	isField := c.Takes != "" || slices.Contains([]string{"checkbox", "radio", "switch"}, c.Role)
	return !c.used && !c.premature && !c.is("disabled") && (isField || c.placeIn(v.Goal.Text, v.Goal.Text) >= 0)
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
	return strings.Contains(text, part) && strings.Contains(spaced(text), spaced(part))
}

func spaced(text string) string { return " " + strings.Join(words.Split(words.Fold(text)), " ") + " " }
