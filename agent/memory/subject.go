// Package memory decides what a task is told of earlier ones, and what is kept of it. It goes by rules and asks no
// model, so it costs a small machine nothing and a page cannot talk it round.
package memory

import (
	"slices"

	"errand/agent/goal"
	"errand/search"
)

var commonplace = search.Terms(goal.Commonplace())

// subjectOf returns the terms that set a goal apart from others.
func subjectOf(text string) []string {
	topic := search.Topic(goal.WithoutAddresses(text))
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
