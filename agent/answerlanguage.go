package agent

import (
	"slices"

	"errand/agent/language"
)

// languageRule names the user's language after the goal. It costs an English goal nothing.
func (r *run) languageRule() string {
	goals := []string{r.task.Goal}
	for _, task := range slices.Backward(r.earlier) {
		goals = append(goals, task.Goal)
	}
	name := language.Of(r.task.Progress.Language, goals...)
	if name == "" || name == language.English {
		return ""
	}
	return "\n(The user speaks " + name + ".)"
}
