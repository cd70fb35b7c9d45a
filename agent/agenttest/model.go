package agenttest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"errand/agent/llm"
)

// Model stands for every backend. Its script answers the loop's turns, and its side script all other requests.
type Model struct {
	mu           sync.Mutex
	traits       llm.Traits
	script, side Script
	turns, sides []Prompt
}

// Prompt is a request as the Model got it.
type Prompt struct {
	llm.Request
	BackendID string
}

// A Script returns a reply's text, a Call, a []Call, an llm.Reply or an error.
type Script func(context.Context, Prompt) any

// Call is a tool call. On names the control whose ref the model looks up in its prompt.
type Call struct {
	Tool, On string
	Args     map[string]any
}

// Click is the call that clicks a control.
func Click(name string) Call { return Call{Tool: "click_element", On: name} }

// Fill is the call that types into a field.
func Fill(name, value string) Call {
	return Call{Tool: "fill_input", On: name, Args: map[string]any{"value": value}}
}

// InTurn gives the replies one after the other, and then says "Finished.".
func InTurn(replies ...any) Script {
	var mu sync.Mutex
	return func(context.Context, Prompt) any {
		mu.Lock()
		defer mu.Unlock()
		if len(replies) == 0 {
			return "Finished."
		}
		next := replies[0]
		replies = replies[1:]
		return next
	}
}

func (m *Model) locked(use func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	use()
}

// Plays has the loop's turns answered InTurn.
func (m *Model) Plays(replies ...any) { m.Follows(InTurn(replies...)) }

// Follows has the loop's turns answered by a script.
func (m *Model) Follows(script Script) { m.locked(func() { m.script = script }) }

// Aside has all other requests answered by a script.
func (m *Model) Aside(script Script) { m.locked(func() { m.side = script }) }

// Claims sets what the backend says of itself.
func (m *Model) Claims(traits llm.Traits) { m.locked(func() { m.traits = traits }) }

// Requests returns the loop's turns and the other requests so far.
func (m *Model) Requests() (turns, sides []Prompt) {
	m.locked(func() { turns, sides = slices.Clone(m.turns), slices.Clone(m.sides) })
	return turns, sides
}

// Chat implements model.Client.
func (m *Model) Chat(ctx context.Context, backend llm.Backend, request llm.Request) (llm.Reply, error) {
	prompt := Prompt{Request: request, BackendID: backend.ID}
	var script Script
	m.locked(func() {
		if request.Known != nil {
			m.turns = append(m.turns, prompt)
			script = m.script
		} else {
			m.sides = append(m.sides, prompt)
			script = m.side
		}
	})
	if script == nil {
		script = InTurn()
	}
	scripted := script(ctx, prompt)
	if ctx.Err() != nil {
		return llm.Reply{}, context.Cause(ctx)
	}
	switch reply := scripted.(type) {
	case string:
		return llm.Reply{Partial: llm.Partial{Text: reply}}, nil
	case Call:
		return prompt.calling(reply), nil
	case []Call:
		return prompt.calling(reply...), nil
	case llm.Reply:
		return reply, nil
	}
	return llm.Reply{}, scripted.(error)
}

// Inspect implements model.Client.
func (m *Model) Inspect(context.Context, llm.Backend) (traits llm.Traits) {
	m.locked(func() { traits = m.traits })
	return traits
}

// Embed implements model.Client.
func (*Model) Embed(context.Context, llm.Backend, []string) ([][]float32, error) {
	return nil, errors.New("the scripted model gives no embeddings")
}

// Forget implements model.Client.
func (*Model) Forget(string) {}

// Text is all of the prompt's messages.
func (p Prompt) Text() string {
	var text strings.Builder
	for _, message := range p.Messages {
		fmt.Fprintln(&text, message.Content)
	}
	return text.String()
}

// Last is the prompt's last message.
func (p Prompt) Last() string { return p.Messages[len(p.Messages)-1].Content }

// Ref returns the ref of the last control with that name, as a model would read it, or 0.
func (p Prompt) Ref(name string) (ref int) {
	control := regexp.MustCompile(`\[(\d+)\] [\w-]+ "` + regexp.QuoteMeta(name) + `"`)
	for _, found := range control.FindAllStringSubmatch(p.Text(), -1) {
		ref, _ = strconv.Atoi(found[1])
	}
	return ref
}

// calling writes calls as native ones, or the first as JSON if the request offers no tools.
func (p Prompt) calling(calls ...Call) (reply llm.Reply) {
	for i, call := range calls {
		args := map[string]any{}
		maps.Copy(args, call.Args)
		if call.On != "" {
			args["ref"] = p.Ref(call.On)
		}
		if len(p.Tools) == 0 {
			args["action"] = call.Tool
			return llm.Reply{Partial: llm.Partial{Text: encode(args)}}
		}
		reply.Calls = append(reply.Calls, llm.Call{ID: fmt.Sprint("call", len(p.Messages), ".", i), Name: call.Tool, Arguments: encode(args)})
	}
	return reply
}

func encode(value any) string {
	data, _ := json.Marshal(value) // a test's own plain data
	return string(data)
}
