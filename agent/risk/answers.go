package risk

import (
	"strings"
	"sync"
)

const (
	maxAnswers      = 8192
	longestQuestion = 120 // bytes
)

// answers holds whether short texts matched. The expressions are large and slow, and each action in a form asks about
// the same labels, options and buttons again.
var answers = answerCache{known: map[question]bool{}}

type answerCache struct {
	mu    sync.Mutex
	known map[question]bool
}

type question struct {
	matcher *matcher
	text    string
}

func (c *answerCache) of(m *matcher, text string) bool {
	c.mu.Lock()
	matches, known := c.known[question{m, text}]
	c.mu.Unlock()
	if known {
		return matches
	}
	matches = (*m)(text).MatchString(text)
	if len(text) <= longestQuestion {
		c.keep(question{m, strings.Clone(text)}, matches) // the text may be a piece of a whole page
	}
	return matches
}

func (c *answerCache) keep(asked question, matches bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.known) >= maxAnswers {
		clear(c.known)
	}
	c.known[asked] = matches
}
