package legacy

import (
	"strings"

	"errand/agent/budget"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/agent/tools"
)

// Outcome adds to the outcome of a message that release 0.1.0 stored what its text tells.
func Outcome(message tasks.Message) tasks.Outcome {
	outcome := message.Outcome
	if message.Role == llm.Assistant {
		return outcome
	}
	if said, is := strings.CutPrefix(message.Content, "The user says: "); is && outcome.Trusted {
		outcome.Said = said
		return outcome
	}
	text, _, _ := strings.Cut(message.Content, "\nStill empty: ")
	text, _, _ = strings.Cut(text, "\nNamed in the task: ")
	result := FromText(text)
	outcome.Lines = result.Lines
	outcome.Controls = result.Controls
	outcome.Parts = result.Parts
	outcome.Partial = strings.Contains(text+message.Advice, tools.ReadPage)
	if len(result.Lines) == 0 && (!outcome.Acted || outcome.Page == nil) {
		outcome.Lines = budget.LinesOf(text)
	}
	return outcome
}
