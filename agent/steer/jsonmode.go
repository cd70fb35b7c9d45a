package steer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/agent/tools"
)

// In json mode a turn is one object, such as {"control": "Save [3]", "action": "click_element"}, held to a schema.
// The control comes first, and decides which actions may follow: asked for the action first, a small model says "click".
const (
	answerName = "answer"
	controlKey = "control"
	onPage     = "page" // the control of an action that needs none
	onUser     = "user" // the control of an answer
)

var answerTool = tools.Tool{
	Name: answerName, Description: "End the task and tell the user the result, in their language.",
	Params: []tools.Param{ // the outcome is last, since a small model knows it only once it has said what happened
		{Name: "text", Type: tools.String, Required: true},
		{Name: outcomeKey, Type: tools.String, Required: true, Enum: []string{string(tasks.Done), string(tasks.NotDone), string(tasks.NeedsUser)}},
	},
}

// JSONRules are the part of the system prompt that explains the mode.
func JSONRules(offered tools.Set) string {
	lines := []string{` Reply with one JSON action at a time, such as {"control": "Save [3]", "action": "click_element"}. Each result shows what changed. Actions:`}
	for _, tool := range append(slices.Clone(offered), answerTool) {
		lines = append(lines, inJSONMode(tool).Signature()+": "+tool.Description)
	}
	return strings.Join(lines, "\n")
}

// inJSONMode calls a tool's ref "control", since its value is a label there.
func inJSONMode(tool tools.Tool) tools.Tool {
	tool.Params = slices.Clone(tool.Params)
	for i, param := range tool.Params {
		if param.Name == "ref" {
			tool.Params[i].Name = controlKey
		}
	}
	return tool
}

// ReadAction turns a reply into an answer or a call. A server that ignores the schema may send prose, which is taken
// as the answer, or another layout, which is understood where it is plain what was meant.
func ReadAction(reply string, position int) (string, []llm.Call) {
	var members map[string]json.RawMessage
	object := tools.ObjectIn(reply)
	_ = json.Unmarshal([]byte(object), &members) // no members means no action
	name := takeString(members, "action", "name", "tool")
	if trimmed := strings.TrimSpace(reply); name == "" && !strings.HasPrefix(trimmed, "{") {
		return trimmed, nil
	}
	if string(members[controlKey]) == quote(onPage) || string(members[controlKey]) == quote(onUser) {
		delete(members, controlKey)
	}
	for _, key := range []string{"arguments", "parameters", "args"} {
		var nested map[string]json.RawMessage
		if json.Unmarshal(members[key], &nested) == nil && name != MoreTools {
			members = nested
			break
		}
	}
	if slices.Contains([]string{answerName, "done", "finish", "final_answer", ""}, name) {
		if text := takeString(members, "text", "answer", "value"); text != "" || name != "" {
			return answerOf(text, members, position)
		}
		name = "none"
	}
	if members == nil {
		members = map[string]json.RawMessage{}
	}
	arguments, _ := json.Marshal(members) // every member was decoded above
	return "", []llm.Call{{ID: callID(position), Name: name, Arguments: string(arguments)}}
}

func callID(position int) string { return fmt.Sprintf("json%05d", position) }

func takeString(members map[string]json.RawMessage, keys ...string) (text string) {
	for _, key := range keys {
		if json.Unmarshal(members[key], &text) == nil {
			delete(members, key)
			return text
		}
	}
	return ""
}

// WriteActions writes a turn as the model would have in this mode.
func WriteActions(turn tasks.Message) string {
	if len(turn.Calls) == 0 {
		return AnswerAction(turn.Content, turn.Outcome.Ending)
	}
	lines := make([]string, len(turn.Calls))
	for i, call := range turn.Calls {
		var members map[string]json.RawMessage
		_ = json.Unmarshal([]byte(call.Arguments), &members) // the result says what was wrong with them
		lines[i] = fmt.Sprintf(`{"control": %s, "action": %s`, cmp.Or(string(members[controlKey]), quote(onPage)), quote(call.Name))
		delete(members, controlKey)
		for _, key := range tools.InOrder(members) {
			lines[i] += ", " + quote(key) + ": " + string(members[key])
		}
		lines[i] += "}"
	}
	return strings.Join(lines, "\n")
}

func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(quoted.String())
}

var answerStart = regexp.MustCompile(`"action"\s*:\s*"` + answerName + `"\s*,\s*"text"\s*:\s*"((?:[^"\\]|\\u[0-9a-fA-F]{4}|\\[^u])*)`)

// AnswerSoFar returns the text of an answer whose JSON is still being written.
func AnswerSoFar(partial string) (text string) {
	if match := answerStart.FindStringSubmatch(partial); match != nil {
		_ = json.Unmarshal([]byte(`"`+strings.ReplaceAll(match[1], "\n", `\n`)+`"`), &text) // a partial reply may show nothing
	}
	return strings.TrimSuffix(text, "\uFFFD") // half of a surrogate pair
}
