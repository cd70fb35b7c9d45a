package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/ask"
	"errand/hub/api"
)

func TestTerminalAnswersAStep(t *testing.T) {
	approval := ask.Approval{Kind: ask.ActionKind, State: ask.Pending, Summary: "Click Send?", Action: &ask.Details{
		Address: "https://shop.test/chat", Values: []ask.Value{{Name: "Message", Value: "Hi\x1b[2J"}}, Scopes: []ask.Scope{ask.Once, ask.ForTask},
	}}
	for typed, wanted := range map[string]api.Decision{
		"Y": {Approve: true, Scope: ask.Once}, "t": {Approve: true, Scope: ask.ForTask}, "s": {}, "": {},
	} {
		var screen strings.Builder
		console := &terminal{steps: &screen, lines: make(chan string), withdraw: func() {}}
		decided := make(chan api.Decision)
		console.offer(t.Context(), approval, func(decision api.Decision) error {
			decided <- decision
			return nil
		})
		console.lines <- typed
		assert.Equal(t, wanted, <-decided, typed)
		assert.Equal(t, `? Click Send?
  address: https://shop.test/chat
  "Message" = "Hi\x1b[2J"
Allow it? [y: once, t: for this task, N: no] `, screen.String())
	}
}
