package llm

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kaptinlin/jsonrepair"
	"github.com/sashabaranov/go-openai"
)

type wireMessage struct {
	Role             Role            `json:"role"`
	Content          any             `json:"content"`
	ToolCalls        []wireCall      `json:"tool_calls,omitempty"`
	ToolCallID       string          `json:"tool_call_id,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
}

type wireCall struct {
	openai.ToolCall
	ExtraContent json.RawMessage `json:"extra_content,omitempty"`
}

// unsigned is what Gemini takes in place of a signature, for a call that it did not make.
var unsigned = json.RawMessage(`{"google":{"thought_signature":"skip_thought_signature_validator"}}`)

func wireMessages(b Backend, messages []Message, q quirks) []wireMessage {
	if q&plainTurns != 0 {
		messages = alternating(messages)
	}
	wire := make([]wireMessage, len(messages))
	for i, message := range messages {
		wire[i] = wireMessage{Role: message.Role, Content: wireContent(message), ReasoningDetails: openEcho(b, message.Echo)}
		if message.Role == ToolRole {
			wire[i].ToolCallID = wireID(message.CallID)
		}
		for j, call := range message.Calls {
			function := openai.FunctionCall{Name: call.Name, Arguments: wireArguments(call.Arguments)}
			extra := openEcho(b, call.Echo)
			if extra == nil && j == 0 && q&signedCalls != 0 {
				extra = unsigned
			}
			wire[i].ToolCalls = append(wire[i].ToolCalls, wireCall{openai.ToolCall{ID: wireID(call.ID), Type: openai.ToolTypeFunction, Function: function}, extra})
		}
	}
	return wire
}

func wireContent(message Message) any {
	if len(message.Images) == 0 {
		return message.Content
	}
	var parts []openai.ChatMessagePart
	for _, image := range message.Images { // before the text, as Gemma wants
		url := "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(image)
		parts = append(parts, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeImageURL, ImageURL: &openai.ChatMessageImageURL{URL: url}})
	}
	if message.Content != "" {
		parts = append(parts, openai.ChatMessagePart{Type: openai.ChatMessagePartTypeText, Text: message.Content})
	}
	return parts
}

// wireArguments makes past arguments a JSON object, since Ollama and llama-server refuse a history with anything else.
func wireArguments(arguments string) string {
	if isObject(arguments) {
		return arguments
	}
	if repaired, err := jsonrepair.Repair(arguments); err == nil && isObject(repaired) {
		return repaired
	}
	return "{}"
}

func isObject(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text))
}

// Mistral's templates take call ids of exactly nine letters or digits, and nobody minds those.
const callIDLength = 9

var callIDPattern = regexp.MustCompile(`^[a-zA-Z0-9]{9}$`)

func newCallID() string { return rand.Text()[:callIDLength] }

func wireID(id string) string {
	if callIDPattern.MatchString(id) {
		return id
	}
	return digest(id)[:callIDLength]
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// echo is what a backend wants back. Others would refuse it, so it goes only to where it came from.
type echo struct {
	From  string          `json:"from"`
	Value json.RawMessage `json:"value"`
}

func echoSource(b Backend) string { return digest(b.URL + " " + b.Model) }

func sealEcho(b Backend, value json.RawMessage) json.RawMessage {
	if isAbsent(value) {
		return nil
	}
	return marshal(echo{echoSource(b), value})
}

func openEcho(b Backend, sealed json.RawMessage) json.RawMessage {
	var e echo
	if json.Unmarshal(sealed, &e) != nil || e.From != echoSource(b) {
		return nil
	}
	return e.Value
}

func isAbsent(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

// alternating writes a conversation as user and assistant turns alone, which every chat template takes.
func alternating(messages []Message) []Message {
	var turns []Message
	for _, message := range messages {
		turn := Message{Role: User, Content: message.Content, Images: message.Images}
		switch message.Role {
		case Assistant:
			turn.Role = Assistant
			for _, call := range message.Calls {
				turn.Content += fmt.Sprintf("\n<tool_call>{\"name\": %q, \"arguments\": %s}</tool_call>", call.Name, wireArguments(call.Arguments))
			}
			turn.Content = strings.TrimSpace(turn.Content)
		case ToolRole:
			turn.Content = "<tool_response>\n" + turn.Content + "\n</tool_response>"
		}
		if last := len(turns) - 1; last >= 0 && turns[last].Role == turn.Role {
			turns[last].Content += "\n\n" + turn.Content
			turns[last].Images = slices.Concat(turns[last].Images, turn.Images)
		} else {
			turns = append(turns, turn)
		}
	}
	return turns
}
