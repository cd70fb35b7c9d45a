package eval

import (
	"context"
	"fmt"
	"strings"
)

// trace writes an episode for reading: the goal, what the model saw, and each call with its result.
func (r *runner) trace(ctx context.Context, t task, goal string, result Result) (string, error) {
	messages, err := list[message](ctx, r.hub, "/tasks/"+t.ID+"/messages")
	if err != nil {
		return "", err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s, seed %d: %s\nGoal: %s\n", result.Task, result.Seed, result.Outcome, goal)
	for _, note := range []string{result.Reason, t.Error.Message} {
		if note != "" {
			fmt.Fprintf(&text, "Why: %s\n", note)
		}
	}
	for _, m := range messages {
		fmt.Fprintf(&text, "\n--- %s\n", m.Role)
		if m.Content != "" {
			fmt.Fprintln(&text, m.Content)
		}
		for _, call := range m.Calls {
			fmt.Fprintf(&text, "> %s %s\n", call.Name, call.Arguments)
		}
	}
	return text.String(), nil
}
