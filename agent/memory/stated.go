// Package memory decides what a task is told of earlier ones, and what is kept of it. It goes by rules and asks no
// model, so it costs a small machine nothing and a page cannot talk it round.
package memory

import (
	"regexp"
	"slices"

	"errand/agent/goal"
	"errand/search"
)

// Preferences returns those of the user's statements that are about something, unlike "I like that".
func Preferences(said goal.Goal) (preferences []goal.Statement) {
	for _, statement := range said.Statements {
		if len(search.Topic(statement.Text)) > 0 {
			preferences = append(preferences, statement)
		} else if statement.HandsOver {
			break
		}
	}
	return preferences
}

// Backed returns the user's own sentence that says what a model wants to remember, or "" if they said no such thing.
// The model's wording is never kept, since a page may have chosen it.
func Backed(claim, said string) string {
	topic := search.Topic(claim)
	if len(topic) == 0 {
		return ""
	}
	for _, sentence := range goal.Parse(said).Lasting {
		if shared(topic, search.Terms(sentence)) < len(topic) {
			continue
		}
		if stated := Preferences(goal.Parse(sentence)); len(stated) > 0 {
			return stated[0].Text
		}
		return sentence
	}
	return ""
}

var (
	commonplace = search.Terms(goal.Commonplace())
	address     = regexp.MustCompile(`https?://\S+`)
)

// subjectOf returns the terms that set a goal apart from others.
func subjectOf(text string) []string {
	topic := search.Topic(address.ReplaceAllString(text, ""))
	return slices.DeleteFunc(topic, func(term string) bool { return slices.Contains(commonplace, term) })
}

func shared(terms, others []string) (count int) {
	for _, term := range terms {
		if slices.Contains(others, term) {
			count++
		}
	}
	return count
}
