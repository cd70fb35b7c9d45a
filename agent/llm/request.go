package llm

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/sashabaranov/go-openai"
)

const defaultReplyTokens = 1024

func replyLimit(b Backend, request Request) int {
	if request.MaxTokens > 0 && b.MaxReplyTokens > 0 {
		return min(request.MaxTokens, b.MaxReplyTokens)
	}
	return cmp.Or(request.MaxTokens, b.MaxReplyTokens, defaultReplyTokens)
}

// compose returns a request as far as the library can say it, and the fields to patch in: the library leaves out a
// zero temperature and empty content, knows no thought signatures, and refuses some models by their name alone.
func compose(b Backend, request Request, q quirks) (openai.ChatCompletionRequest, map[string]any) {
	var body openai.ChatCompletionRequest
	patch := map[string]any{"model": b.Model, "messages": wireMessages(b, request.Messages, q)}
	if q&noTemperature == 0 {
		patch["temperature"] = b.Temperature
	}
	if q&completionTokens != 0 {
		body.MaxCompletionTokens = replyLimit(b, request)
	} else {
		patch["max_tokens"] = replyLimit(b, request)
	}
	if q&noUsage == 0 {
		body.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	}
	if effort := q.effort(request); effort != "" {
		patch["reasoning_effort"] = effort
	}
	if q.switchesTemplate(request) {
		patch["chat_template_kwargs"] = templateSwitches(q.effort(request))
	}
	var tools []openai.Tool
	for _, tool := range request.Tools {
		function := &openai.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: wireSchema(tool.Parameters, q)}
		tools = append(tools, openai.Tool{Type: openai.ToolTypeFunction, Function: function})
	}
	if tools != nil {
		patch["tools"] = tools // what goes through the library is decoded again
	}
	switch {
	case request.Schema == nil || q&noJSONFormat != 0:
	case q&noSchema != 0:
		body.ResponseFormat = &openai.ChatCompletionResponseFormat{Type: openai.ChatCompletionResponseFormatTypeJSONObject}
	default:
		body.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: wireSchema(request.Schema, q)},
		}
	}
	return body, patch
}

// templateSwitches stop the thinking on a llama-server or a vLLM that passes no reasoning_effort on to the template.
func templateSwitches(effort string) map[string]any {
	switches := map[string]any{"enable_thinking": false}
	if effort == lowEffort {
		switches["reasoning_effort"] = effort
	}
	return switches
}

func wireSchema(schema json.RawMessage, q quirks) json.RawMessage {
	if len(schema) == 0 {
		return json.RawMessage(`{"type":"object","properties":{}}`)
	}
	if q&plainSchemas != 0 {
		return plainSchema(schema, false)
	}
	return schema
}

// plainSchema rewrites the keywords that Gemini refuses. It keeps the order of properties, in which models write them.
// With named, the keys of the object are names rather than keywords.
func plainSchema(schema json.RawMessage, named bool) json.RawMessage {
	decoder := json.NewDecoder(bytes.NewReader(schema))
	open, _ := decoder.Token()
	if open != json.Delim('{') && open != json.Delim('[') {
		return schema
	}
	var members [][]byte
	for decoder.More() {
		var key json.Token
		if open == json.Delim('{') {
			key, _ = decoder.Token()
		}
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return schema
		}
		switch {
		case named:
			value = plainSchema(value, false)
		case key == "$schema" || key == "additionalProperties" || key == "propertyNames":
			continue
		case key == "const":
			key, value = "enum", marshal([]json.RawMessage{value})
		default:
			value = plainSchema(value, key == "properties" || key == "$defs")
		}
		if key != nil {
			value = append(append(marshal(key), ':'), value...)
		}
		members = append(members, value)
	}
	inner := string(bytes.Join(members, []byte(",")))
	if open == json.Delim('[') {
		return json.RawMessage("[" + inner + "]")
	}
	return json.RawMessage("{" + inner + "}")
}

// marshal encodes a value that is known to be encodable.
func marshal(value any) json.RawMessage {
	encoded, _ := json.Marshal(value)
	return encoded
}
