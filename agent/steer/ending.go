package steer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/agent/tools"
)

const outcomeKey = "outcome"

// GiveUp is how a model with native calls ends a task that is not done. In json mode the answer has an outcome instead.
var GiveUp = tools.Tool{
	Name: "give_up", Description: "End the task as not done, and tell the user why.", Risk: tools.Safe, Core: true,
	Params: []tools.Param{
		{Name: "text", Aliases: []string{"reason", "message"}, Type: tools.String, Required: true},
		{Name: "needs_user", Type: tools.Boolean, Description: "only the user can go on"},
	},
}

// ReadEnding returns what a turn says if it only gives up, and otherwise no ending.
func ReadEnding(calls []llm.Call) (text string, ending tasks.Ending) {
	if len(calls) != 1 {
		return "", ""
	}
	if _, named := (tools.Set{GiveUp}).Find(calls[0].Name); !named {
		return "", ""
	}
	args, err := GiveUp.Parse(calls[0].Arguments)
	if err != nil {
		return "", ""
	}
	ending = tasks.NotDone
	if args.Bool("needs_user") {
		ending = tasks.NeedsUser
	}
	return strings.TrimSpace(args.String("text")), ending
}

// answerOf reads an answer in json mode. One that is not done becomes the call that says so in native mode.
func answerOf(text string, members map[string]json.RawMessage, position int) (string, []llm.Call) {
	ending := tasks.Ending(strings.ReplaceAll(strings.ToLower(takeString(members, outcomeKey)), " ", "_"))
	if ending != tasks.NotDone && ending != tasks.NeedsUser {
		return strings.TrimSpace(text), nil
	}
	arguments := fmt.Sprintf(`{"text": %s, "needs_user": %t}`, quote(text), ending == tasks.NeedsUser)
	return "", []llm.Call{{ID: callID(position), Name: GiveUp.Name, Arguments: arguments}}
}

// AnswerAction writes an answer as an action. With no ending it is done.
func AnswerAction(text string, ending tasks.Ending) string {
	outcome := cmp.Or(string(ending), string(tasks.Done))
	return fmt.Sprintf(`{"action": %q, "text": %s, %q: %q}`, answerName, quote(text), outcomeKey, outcome)
}
