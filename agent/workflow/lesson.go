package workflow

import (
	"slices"
	"strings"

	"errand/agent/act"
	"errand/agent/goal"
	"errand/agent/secret"
	"errand/internal/words"
)

// lesson finds in a task's actions what the model carried from a page, and what it did row after row. It marks that as a
// person would have while recording, and leaves the rest to the drafter.
type lesson struct {
	Finished
	start     string
	answers   bool // the goal asks for words
	selection goal.Selection
	actions   []RecordedAction
	lists     int              // how many have been named
	mends     []func(*drafter) // what no marker can say, for when the steps are there
	done      []doneItem
}

func (l *lesson) generalise() {
	l.selection = goal.SelectionIn(l.Goal)
	l.actions = slices.Clone(l.actions)
	l.markCaptures()
	l.markLoops()
	l.markCells()
}

// gave reports whether a text is in the user's goal.
func (l *lesson) gave(text string) bool { return words.Holds(l.Goal, text) }

// entered returns what an action typed, chose or put in an address, unless the goal gave that or it is part of a login.
func (l *lesson) entered(action RecordedAction) string {
	spec, meaning := action.Do.spec(), meaningOf(action.element())
	_, isPlaceholder := secret.ReferenceIn(action.Value)
	switch {
	case isPlaceholder, meaning.Secret, meaning.Login, meaning.On != nil, action.Login, l.gave(action.Value):
	case action.Do == Open || action.Do == OpenTab:
		_, rest, _ := strings.Cut(action.Value, "://")
		_, path, _ := strings.Cut(rest, "/")
		return "/" + words.Unescape(strings.ReplaceAll(path, "+", " "))
	case spec.enters && action.Do != Upload:
		return strings.TrimSpace(action.Value)
	}
	return ""
}

// takes reports whether what was entered is a value of a page, or holds it beyond chance. What the value is called may
// vouch for one that is short.
func (l *lesson) takes(action RecordedAction, entered, called, value string) bool {
	if entered == "" || strings.TrimSpace(value) == "" {
		return false
	}
	whole := slices.Equal(strings.Fields(entered), strings.Fields(value)) || isAmountOf(entered, value)
	if from, _ := wholeWordsIn(entered, value); !whole && from < 0 || l.gave(value) {
		return false
	}
	vouched := l.vouches(action, called) > 0
	typed := tells(value) && action.Do == Fill
	if whole {
		return isTelling(value) || typed || vouched
	}
	return isTelling(value) || typed && vouched
}

// vouches counts how much speaks for a label or a heading: the goal, the field's name, the text that was typed.
func (l *lesson) vouches(action RecordedAction, called string) (count int) {
	for _, text := range []string{l.Goal, action.element().Name, action.Value} {
		if words.Holds(text, called) {
			count++
		}
	}
	return count
}

// sceneBefore returns the place of the first of the actions up to one that were all done on its scene.
func (l *lesson) sceneBefore(at int) int {
	for at > 0 && l.actions[at-1].scene == l.actions[at].scene {
		at--
	}
	return at
}

// echoes reports whether a scene may show a value only because the task has entered it.
func (l *lesson) echoes(scene *act.Scene, before int, value string) bool {
	return slices.ContainsFunc(l.actions[:before], func(earlier RecordedAction) bool {
		from, _ := wholeWordsIn(earlier.Value, value)
		if !earlier.Do.spec().enters || from < 0 {
			return false
		}
		return !earlier.sourced || originOf(earlier.Before) == originOf(scene.URL) && samePage(earlier.Before, scene.URL)
	})
}

// markCaptures puts a capture on the latest page that had a value which was then entered.
func (l *lesson) markCaptures() {
	for at := 0; at < len(l.actions); at++ {
		left := l.entered(l.actions[at])
		for source := at; source >= 0 && left != ""; source-- {
			if l.actions[source].scene == nil {
				continue
			}
			source = l.sceneBefore(source)
			var added int
			left, added = l.captureFrom(source, at, left)
			at += added
		}
	}
}

// captureFrom marks the values of one scene that an action entered, and returns the text that is left to explain.
func (l *lesson) captureFrom(source, at int, left string) (string, int) {
	scene, action := l.actions[source].scene, l.actions[at]
	found := slices.DeleteFunc(labelledIn(scene.Blocks), func(one labelled) bool {
		ownField := plain(one.label) == plain(action.element().Name) && samePage(scene.URL, action.Before)
		return ownField || !l.takes(action, left, one.label, one.value) || l.echoes(scene, source, one.value)
	})
	slices.SortStableFunc(found, func(a, b labelled) int { return len(b.value) - len(a.value) })
	added := 0
	for _, one := range found {
		// Of "Subtotal" and "Total" with one amount, only one that is vouched for more is known to be meant.
		rival := func(other labelled) bool {
			return other != one && other.value == one.value && l.vouches(action, other.label) >= l.vouches(action, one.label)
		}
		if slices.ContainsFunc(found, rival) || !l.takes(action, left, one.label, one.value) {
			continue
		}
		left = without(left, one.value)
		l.actions[at+added].sourced = true
		marked := func(other RecordedAction) bool {
			return other.Do == Capture && other.scene == scene && other.Label == one.label
		}
		if !slices.ContainsFunc(l.actions, marked) {
			capture := RecordedAction{Do: Capture, Label: one.label, Value: one.value, Before: scene.URL, scene: scene}
			l.actions = slices.Insert(l.actions, l.pastCaptures(source), capture)
			added++
		}
	}
	return left, added
}

func (l *lesson) pastCaptures(at int) int {
	for l.actions[at].Do == Capture {
		at++
	}
	return at
}

// without takes a value out of a text that holds it, or else is it in another notation.
func without(text, value string) string {
	from, to := wholeWordsIn(text, value)
	if from < 0 {
		return ""
	}
	return strings.TrimSpace(text[:from] + " " + text[to:])
}
