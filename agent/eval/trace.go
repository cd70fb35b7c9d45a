package eval

import (
	"context"
	"fmt"
	"strings"

	"errand/agent/tasks"
)

func (r *runner) messages(ctx context.Context, taskID string) ([]tasks.Message, error) {
	return list[tasks.Message](ctx, r.hub, "/tasks/"+taskID+"/messages")
}

// trace writes an episode for reading: the goal, what the model saw, and each call with its result.
func (r *runner) trace(ctx context.Context, t tasks.Task, goal string, result Result) (string, error) {
	messages, err := r.messages(ctx, t.ID)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s, seed %d: %s\nGoal: %s\n", result.Task, result.Seed, result.Outcome, goal)
	if result.Reason != "" {
		fmt.Fprintf(&text, "Why: %s\n", result.Reason)
	}
	if t.Error != nil {
		fmt.Fprintf(&text, "Error: %s\n", t.Error.Message)
	}
	for _, m := range messages {
		fmt.Fprintf(&text, "\n--- %s\n", m.Role)
		for _, part := range [][2]string{{"(thinking) ", m.Thinking}, {"", m.Content}, {"(advice) ", m.Advice}} {
			if part[1] != "" {
				fmt.Fprintln(&text, part[0]+part[1])
			}
		}
		for _, call := range m.Calls {
			fmt.Fprintf(&text, "> %s %s\n", call.Name, call.Arguments)
		}
	}
	return text.String(), nil
}
