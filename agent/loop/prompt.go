package loop

import (
	"slices"
	"strings"

	"errand/agent/budget"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/steer"
	"errand/agent/tasks"
)

// render writes the prompt for the frame, a digest and the messages that follow it. No content is longer than limit.
func (p prompter) render(f frame, digest budget.Digest, messages []tasks.Message, limit int) llm.Request {
	prompt := slices.Concat([]llm.Message{{Role: llm.System, Content: f.system}}, f.earlier, []llm.Message{{Role: llm.User, Content: f.goal}})
	for _, dropped := range p.messages[:p.state.Digested] {
		if dropped.Outcome.Tool == steer.AskUser { // the user's words are no page's, and are kept like the goal
			prompt[len(prompt)-1].Content += "\n" + budget.Cut(dropped.Content, model.MaxGoalTokens)
		}
	}
	if !digest.Empty() {
		prompt[len(prompt)-1].Content += "\n" + model.Untrusted(digest.String())
	}
	var open []llm.Call // of the latest turn, those still without a result
	for i, message := range messages {
		if p.model.JSON && i+1 < len(messages) && messages[i+1].Outcome.Withdraws {
			continue // a weak model copies its last turn, whatever it was told of it
		}
		if message.Role == llm.ToolRole {
			open = open[min(1, len(open)):]
		} else {
			prompt = append(prompt, p.unanswered(open)...)
			open = nil
		}
		message.Content = budget.Cut(message.Content, limit)
		last := &prompt[len(prompt)-1]
		switch {
		case message.Role == llm.Assistant:
			prompt = append(prompt, p.assistantTurn(message))
			open = message.Calls
		case message.Role == llm.User && last.Role == llm.Assistant:
			prompt = append(prompt, llm.Message{Role: llm.User, Content: shown(message)})
		case message.Position == 0 && message.Outcome.Remark == "":
			last.Content = shown(message) + "\n" + last.Content // what comes last weighs most with a small model
		case message.Role == llm.User, p.model.JSON && last.Role == llm.User:
			last.Content += "\n" + shown(message) // many templates refuse two user turns, or one after a tool's
		case p.model.JSON:
			prompt = append(prompt, llm.Message{Role: llm.User, Content: shown(message)})
		default:
			prompt = append(prompt, llm.Message{Role: llm.ToolRole, CallID: message.CallID, Content: shown(message)})
		}
	}
	return llm.Request{Messages: append(prompt, p.unanswered(open)...), Tools: f.tools}
}

func (p prompter) assistantTurn(message tasks.Message) llm.Message {
	if p.model.JSON {
		return llm.Message{Role: llm.Assistant, Content: steer.WriteActions(message)}
	}
	return llm.Message{Role: llm.Assistant, Content: message.Content, Calls: message.Calls, Echo: message.Echo}
}

// unanswered stands in for the results that a stopped task left out, since backends refuse a call without one.
func (p prompter) unanswered(missing []llm.Call) []llm.Message {
	const note = "The task was interrupted here. Look at the page before going on."
	var results []llm.Message
	for _, call := range missing {
		if p.model.JSON {
			return []llm.Message{{Role: llm.User, Content: note}}
		}
		results = append(results, llm.Message{Role: llm.ToolRole, CallID: call.ID, Content: note})
	}
	return results
}

func shown(message tasks.Message) string {
	content := message.Content
	if !message.Outcome.Trusted {
		content = model.Untrusted(content)
	}
	return strings.TrimSpace(content + "\n" + message.Advice)
}
