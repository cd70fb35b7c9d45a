package llm

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"errand/agent/llm/markup"
)

func reachedLimit(finish string) bool {
	return finish == "length" || finish == "max_tokens" || finish == "model_length"
}

// complete judges the reply once the stream has ended, in good order or not.
func (a *assembly) complete(orderly bool) (Reply, *Error) {
	if failure := a.badEnding(orderly); failure != nil {
		return Reply{}, failure
	}
	parts := a.split(false)
	if len(a.calls)+len(parts.Calls) == 0 && parts.Text == "" && !parts.Unfinished {
		// Qwen may call a tool without closing its thinking first.
		tail := strings.TrimPrefix(parts.Thinking, markup.BeforeCalls(parts.Thinking))
		if inner := markup.Split(tail, markup.Options{Known: a.request.Known}); inner.Text == "" {
			parts.Calls, parts.Unfinished = inner.Calls, inner.Unfinished
		}
	}
	if a.request.Schema != nil && parts.Text == "" && isObject(parts.Thinking) && !reachedLimit(a.finish) {
		parts.Text, parts.Thinking = parts.Thinking, "" // LM Studio holds the thinking to the schema, and stops there
	}
	reply := Reply{Partial: Partial{parts.Text, markup.BeforeCalls(parts.Thinking)}, Usage: a.usage, Cut: reachedLimit(a.finish)}
	reply.Calls = a.structuredCalls()
	unfinished := slices.ContainsFunc(reply.Calls, func(call Call) bool { return markup.Unclosed(call.Arguments) })
	if len(reply.Calls) == 0 {
		reply.Calls = a.recoveredCalls(parts.Calls)
		unfinished = parts.Unfinished || a.request.Schema != nil && markup.Unclosed(parts.Text)
	}
	if len(a.details) > 0 {
		reply.Echo = sealEcho(a.backend, marshal(a.details))
	}

	limit := replyLimit(a.backend, a.request)
	needsEnd := len(a.calls)+len(reply.Calls) > 0 || reply.Text == "" || a.request.Schema != nil && !isObject(reply.Text)
	switch {
	case reply.Cut && (needsEnd || unfinished), unfinished && a.usage.CompletionTokens >= limit:
		cut := lasting(CodeTruncated, replyCut.New("tokens", limit), cureReplyLimit)
		cut.InThought = parts.Thinking != "" || a.empty() // hosted services keep the thinking to themselves
		return Reply{}, cut
	case unfinished:
		return Reply{}, passing(CodeTruncated, callUnfinished.New(), cureStronger)
	case len(a.calls) > 0 && len(reply.Calls) == 0 && reply.Text == "":
		return Reply{}, malformedCall()
	}
	return reply, nil
}

func (a *assembly) badEnding(orderly bool) *Error {
	switch {
	case a.finish == "" && orderly && a.empty() && hosted(a.backend.URL).ID == "":
		return lasting(CodeContextOverflow, silentEnd.New(), cureOverflow)
	case a.finish == "" || a.finish == "abort":
		return passing(CodeTruncated, brokeOff.New(), cureMemory)
	case a.finish == "error":
		return passing(CodeServerError, failedMidway.New(), cureServer)
	case strings.Contains(a.finish, "malformed"):
		return malformedCall()
	case strings.HasPrefix(a.finish, "content_filter") || a.finish == "safety":
		return lasting(CodeBadReply, filtered.New(), cureOtherBackend)
	}
	return nil
}

func malformedCall() *Error {
	return passing(CodeBadReply, callMalformed.New(), cureRetryJSON)
}

// structuredCalls gives each call an id of our own, since servers leave ids out and repeat them.
func (a *assembly) structuredCalls() []Call {
	var calls []Call
	for _, partial := range a.calls {
		name := markup.CleanName(partial.name)
		if name == "" {
			continue
		}
		call := Call{ID: newCallID(), Name: name, Arguments: plainArguments(partial.arguments), Echo: sealEcho(a.backend, partial.extra)}
		for _, detail := range a.details { // OpenRouter ties a signature to its call by the id
			if partial.id != "" && detail["id"] == partial.id {
				detail["id"] = call.ID
			}
		}
		calls = append(calls, call)
	}
	return calls
}

// plainArguments reads no arguments as an empty object, and undoes a second encoding.
func plainArguments(arguments string) string {
	var inner string
	if json.Unmarshal([]byte(arguments), &inner) == nil {
		arguments = inner
	}
	return cmp.Or(strings.TrimSpace(arguments), "{}")
}

func (a *assembly) recoveredCalls(written []markup.Call) []Call {
	var calls []Call
	for _, call := range written {
		calls = append(calls, Call{ID: newCallID(), Name: call.Name, Arguments: a.typed(call)})
	}
	return calls
}

// typed decodes the values that were written as strings, where the tool's schema asks for something else.
func (a *assembly) typed(call markup.Call) string {
	var schema struct {
		Properties map[string]struct{ Type string }
	}
	var values map[string]json.RawMessage
	i := slices.IndexFunc(a.request.Tools, func(tool Tool) bool { return tool.Name == call.Name })
	if i < 0 || !decodeLoosely(a.request.Tools[i].Parameters, &schema) || json.Unmarshal([]byte(call.Arguments), &values) != nil || len(values) == 0 {
		return plainArguments(call.Arguments)
	}
	for key, value := range values {
		kind := schema.Properties[key].Type
		var text string
		if kind == "" || kind == "string" || !call.Untyped && kind != "array" && kind != "object" || json.Unmarshal(value, &text) != nil {
			continue
		}
		if kind == "boolean" {
			text = strings.ToLower(text)
		}
		if json.Valid([]byte(text)) {
			values[key] = json.RawMessage(text)
		}
	}
	return markup.Encode(values)
}
