package llm

import (
	"encoding/json"
	"strings"
)

// chunk is a piece of a streamed reply, or a whole completion, in types that take every server's variant.
type chunk struct {
	Choices []struct {
		Delta        *delta
		Message      *delta
		FinishReason string `json:"finish_reason"`
	}
	Usage *wireUsage
	Groq  struct{ Usage *wireUsage } `json:"x_groq"`
}

type delta struct {
	Content          content
	Refusal          string
	Reasoning        string
	ReasoningContent string           `json:"reasoning_content"`
	ReasoningDetails []map[string]any `json:"reasoning_details"`
	ToolCalls        []callDelta      `json:"tool_calls"`
	FunctionCall     *functionDelta   `json:"function_call"`
	ExtraContent     json.RawMessage  `json:"extra_content"`
}

type callDelta struct {
	Index        *int
	ID           string
	Function     functionDelta
	ExtraContent json.RawMessage `json:"extra_content"`
}

type functionDelta struct {
	Name      string
	Arguments arguments
}

type wireUsage struct {
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
	Cost             float64
	Details          struct {
		CachedTokens int `json:"cached_tokens"`
	} `json:"prompt_tokens_details"`
}

// arguments come as a string, or as the object itself.
type arguments string

func (a *arguments) UnmarshalJSON(raw []byte) error {
	if json.Unmarshal(raw, (*string)(a)) != nil {
		*a = arguments(raw)
	}
	return nil
}

// content comes as a string, or as a list of parts, some of which may be thinking.
type content struct{ text, thinking string }

func (c *content) UnmarshalJSON(raw []byte) error {
	if json.Unmarshal(raw, &c.text) == nil {
		return nil
	}
	var parts []struct {
		Type, Text string
		Thinking   content
	}
	decodeLoosely(raw, &parts)
	for _, part := range parts {
		if part.Type == "thinking" || strings.HasPrefix(part.Type, "reasoning") {
			c.thinking += part.Text + part.Thinking.text
		} else {
			c.text += part.Text
		}
	}
	return nil
}
