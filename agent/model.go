package agent

import (
	"cmp"
	"context"
	"errors"
	"time"

	"errand/agent/budget"
	"errand/agent/llm"
)

// assumedContext is Ollama's default, and the safe guess for a server that does not say.
const assumedContext = 4096

// model is a backend together with what is known of it.
type model struct {
	Backend
	traits llm.Traits
	window budget.Window
	json   bool
}

func (m model) small() bool { return m.window.Context < budget.SmallContext }

// lesson is what a backend's replies have taught. It lasts until the backend is edited or the hub restarts.
type lesson struct {
	scale   float64
	context int
	noTools bool
}

func (r *Runner) learn(backendID string, change func(*lesson)) lesson {
	r.mu.Lock()
	defer r.mu.Unlock()
	learnt := cmp.Or(r.lessons[backendID], lesson{scale: 1})
	change(&learnt)
	r.lessons[backendID] = learnt
	return learnt
}

// loadModel reads the backend anew, so that an edit takes effect at the next request.
func (r *Runner) loadModel(ctx context.Context, backendID string, override ToolMode) (model, error) {
	backend, err := r.Store.Backend(ctx, backendID)
	if errors.Is(err, ErrNotFound) {
		return model{}, failure(CodeNoBackend, "The task's backend has been removed. Start a new task.")
	}
	if err != nil {
		return model{}, err
	}
	backend.ToolMode = cmp.Or(override, backend.ToolMode)
	traits := r.Models.Inspect(ctx, backend.Endpoint())
	learnt := r.learn(backendID, func(*lesson) {})
	size := cmp.Or(backend.ContextTokens, traits.ContextTokens, assumedContext)
	size = min(size, cmp.Or(traits.ContextTokens, size), cmp.Or(learnt.context, size))
	return model{
		Backend: backend, traits: traits, window: budget.NewWindow(size, backend.MaxReplyTokens, learnt.scale),
		json: backend.ToolMode == JSONMode || backend.ToolMode == AutoMode && (traits.Tools == llm.No || learnt.noTools),
	}, nil
}

// request sends one request, and adds what it cost to usage.
func (r *Runner) request(ctx context.Context, m model, request llm.Request, usage *Usage) (llm.Reply, error) {
	endpoint := m.Endpoint()
	endpoint.MaxReplyTokens = m.window.Reply
	began := time.Now()
	reply, err := r.Models.Chat(ctx, endpoint, request)
	usage.ModelCalls++
	usage.ModelMillis += time.Since(began).Milliseconds()
	if err != nil {
		return reply, m.unaddressed(err)
	}
	prompt := cmp.Or(reply.Usage.PromptTokens, cost(request))
	completion := cmp.Or(reply.Usage.CompletionTokens, messageCost(llm.Message{Content: reply.Text + reply.Thinking, Calls: reply.Calls}))
	usage.PromptTokens += prompt
	usage.CachedTokens += reply.Usage.CachedTokens
	usage.CompletionTokens += completion
	if price := m.traits.Price; price != nil && reply.Usage.CostUSD == 0 {
		reply.Usage.CostUSD = (float64(prompt)*price.Prompt + float64(completion)*price.Completion) / 1e6
	}
	usage.CostUSD += reply.Usage.CostUSD
	return reply, nil
}

func (r *run) chat(ctx context.Context, m model, request llm.Request) (llm.Reply, error) {
	request.Party = r.task.ID
	return r.request(ctx, m, request, &r.task.Usage)
}

// cost estimates a request's tokens, with what a chat template puts around messages and tools.
func cost(request llm.Request) int {
	total := 0
	if len(request.Tools) > 0 {
		total = 70
	}
	for _, tool := range request.Tools {
		// Punctuation in JSON merges into far fewer tokens than it does in prose.
		total += 16 + budget.Estimate(tool.Name+tool.Description) + budget.Estimate(string(tool.Parameters))*3/4
	}
	for _, message := range request.Messages {
		total += messageCost(message)
	}
	return total
}

func messageCost(message llm.Message) int {
	total := 8 + budget.Estimate(message.Content)
	for _, call := range message.Calls {
		total += 16 + budget.Estimate(call.Name+call.Arguments)
	}
	return total
}
