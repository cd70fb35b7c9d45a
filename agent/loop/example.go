package loop

import (
	"fmt"
	"slices"
	"strings"

	"errand/agent/gate"
	"errand/agent/steer"
	"errand/agent/tools"
	"errand/internal/words"
)

// showsExamples reports whether the prompt starts with the worked examples.
func (p prompter) showsExamples() bool {
	return p.model.JSON && p.model.NeedsHelp() && p.task.Mode != gate.Assistive
}

// copiedFromExample says why a call is not run, if it would take a value of the worked examples to a page, or returns "".
func (r *run) copiedFromExample(tool tools.Tool, args tools.Args, call string) string {
	does, err := tool.Behaviour(args)
	if err != nil || !r.prompter().showsExamples() {
		return ""
	}
	given := append(slices.Clone(does.Enters), does.GoesTo, does.Presses)
	for _, text := range []*string{does.Picks, does.Accepts} {
		if text != nil {
			given = append(given, *text)
		}
	}
	for _, param := range args.List("params") {
		given = append(given, param.String("value"))
	}
	for _, value := range steer.ExampleValues {
		if !anyHolds(given, value) || anyHolds(r.allShown(), value) {
			continue
		}
		// The same figure may have been worked out, so a model that insists on one has its way.
		if strings.Trim(value, "0123456789:") != "" || steer.FailedTries(r.results(), call) == 0 {
			return fmt.Sprintf("Not run: %q is from the examples. Use the words of this task.", value)
		}
	}
	return ""
}

func anyHolds(texts []string, phrase string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return words.Holds(text, phrase) })
}
