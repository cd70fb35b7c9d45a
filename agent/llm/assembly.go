package llm

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"errand/agent/llm/markup"
)

const (
	maxReplyBytes = 1 << 20
	maxCalls      = 128
)

// assembly puts a reply together from its chunks.
type assembly struct {
	backend Backend
	request Request

	content, reasoning strings.Builder
	calls              []*partialCall
	details            []map[string]any
	finish             string
	usage              Usage

	callBytes int
	partial   Partial
	partialAt int // the size of the reply when it was last shown
}

type partialCall struct {
	index               *int
	id, name, arguments string
	extra               json.RawMessage
}

func newAssembly(b Backend, request Request) *assembly {
	if request.Schema != nil {
		request.Known = nil
	} else if request.Known == nil && len(request.Tools) > 0 {
		request.Known = func(name string) bool {
			return slices.ContainsFunc(request.Tools, func(tool Tool) bool { return tool.Name == name })
		}
	}
	return &assembly{backend: b, request: request}
}

func (a *assembly) add(raw []byte) error {
	var c chunk
	decodeLoosely(raw, &c)
	if usage := cmp.Or(c.Usage, c.Groq.Usage); usage != nil && usage.PromptTokens+usage.CompletionTokens > 0 {
		a.usage = Usage{usage.PromptTokens, usage.Details.CachedTokens, usage.CompletionTokens, usage.Cost}
	}
	if len(c.Choices) == 0 {
		return nil
	}
	choice := c.Choices[0]
	switch {
	case choice.Delta != nil:
		a.addDelta(choice.Delta)
	case choice.Message != nil && a.empty():
		for i := range choice.Message.ToolCalls {
			choice.Message.ToolCalls[i].Index = &i
		}
		a.addDelta(choice.Message)
		a.finish = "stop"
	}
	if !reachedLimit(a.finish) {
		a.finish = cmp.Or(strings.ToLower(choice.FinishReason), a.finish)
	}
	if a.content.Len()+a.reasoning.Len()+a.callBytes > maxReplyBytes || len(a.calls) > maxCalls {
		return tooLong()
	}
	a.publishPartial()
	return nil
}

func (a *assembly) empty() bool { return a.content.Len()+a.reasoning.Len()+len(a.calls) == 0 }

func (a *assembly) addDelta(d *delta) {
	a.content.WriteString(d.Content.text + d.Refusal)
	var detailed string
	for _, detail := range d.ReasoningDetails {
		detailed += a.addDetail(detail)
	}
	a.reasoning.WriteString(cmp.Or(d.ReasoningContent, d.Reasoning, d.Content.thinking, detailed))
	if d.FunctionCall != nil && len(d.ToolCalls) == 0 {
		a.addCall(callDelta{Function: *d.FunctionCall})
	}
	for _, call := range d.ToolCalls {
		a.addCall(call)
	}
	if len(a.calls) > 0 && isAbsent(a.calls[0].extra) {
		a.calls[0].extra = d.ExtraContent
	}
}

func (a *assembly) addCall(d callDelta) {
	call := a.continued(d)
	if call == nil {
		call = &partialCall{index: d.Index}
		a.calls = append(a.calls, call)
	}
	call.id = cmp.Or(call.id, d.ID)
	if name := d.Function.Name; strings.HasPrefix(name, call.name) {
		call.name = name
	} else {
		call.name += name
	}
	more := string(d.Function.Arguments)
	switch {
	case call.arguments == "{}" && strings.HasPrefix(more, "{"): // a placeholder came first
		call.arguments = more
	case more != call.arguments || !isObject(more): // else the whole was sent again
		call.arguments += more
	}
	a.callBytes += len(more) + len(d.Function.Name)
	if !isAbsent(d.ExtraContent) {
		call.extra = d.ExtraContent
	}
}

// continued finds the call that a delta goes on with. Neither index nor id can be trusted alone.
func (a *assembly) continued(d callDelta) *partialCall {
	var call *partialCall
	for _, earlier := range a.calls {
		if d.Index != nil && earlier.index != nil && *earlier.index != *d.Index {
			continue
		}
		if call == nil || d.ID == "" || call.id != d.ID || earlier.id == d.ID {
			call = earlier
		}
	}
	if call == nil || d.Function.Name == "" || call.name == "" {
		return call
	}
	sameID := d.ID != "" && d.ID == call.id
	otherID := d.ID != "" && call.id != "" && !sameID
	otherName := d.Function.Name != call.name
	more := string(d.Function.Arguments)
	switch {
	case isObject(call.arguments) && (otherName || !sameID || more != call.arguments) && (more != "" || otherName || !sameID):
		return nil
	case otherID && (otherName || call.arguments == ""):
		return nil
	case otherName && call.arguments == "" && a.request.Known != nil && a.request.Known(d.Function.Name):
		return nil
	}
	return call
}

// addDetail joins the fragments of OpenRouter's reasoning_details, drops repeats, and returns the readable part.
func (a *assembly) addDetail(detail map[string]any) string {
	for _, field := range []string{"text", "summary"} {
		if detail["type"] != "reasoning."+field {
			continue
		}
		more, _ := detail[field].(string)
		last := len(a.details) - 1
		if last < 0 || a.details[last]["type"] != detail["type"] || !reflect.DeepEqual(a.details[last]["index"], detail["index"]) {
			a.details = append(a.details, detail)
			return more
		}
		before, _ := a.details[last][field].(string)
		maps.DeleteFunc(detail, func(_ string, value any) bool { return value == nil || value == "" })
		maps.Copy(a.details[last], detail)
		a.details[last][field] = before + more
		return more
	}
	if detail != nil && !slices.ContainsFunc(a.details, func(seen map[string]any) bool { return reflect.DeepEqual(seen, detail) }) {
		a.details = append(a.details, detail)
	}
	return ""
}

func (a *assembly) split(growing bool) markup.Parts {
	parts := markup.Split(a.content.String(), markup.Options{Known: a.request.Known, Growing: growing, JSON: a.request.Schema != nil})
	parts.Thinking = strings.TrimSpace(a.reasoning.String() + "\n" + parts.Thinking)
	return parts
}

func (a *assembly) publishPartial() {
	// Each partial reply reads the whole reply again, so a long one is shown in larger steps.
	size := a.content.Len() + a.reasoning.Len()
	if a.request.OnPartial == nil || size-a.partialAt <= size/1024 {
		return
	}
	a.partialAt = size
	parts := a.split(true)
	if partial := (Partial{parts.Text, markup.BeforeCalls(parts.Thinking)}); partial != a.partial {
		a.partial = partial
		a.request.OnPartial(partial)
	}
}
