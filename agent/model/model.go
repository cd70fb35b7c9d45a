// Package model turns a stored backend into a model that a task can ask, and learns from its replies what it can take.
package model

import (
	"cmp"
	"context"
	"errors"
	"time"

	"errand/agent/budget"
	"errand/agent/llm"
	"errand/agent/tasks"
)

// Model is a backend together with what is known of it, for one User.
type Model struct {
	tasks.Backend
	Window budget.Window
	JSON   bool // it is asked for actions as JSON, not as native calls
	// Assumed is set when neither the server nor the user has named the size of the context.
	Assumed bool

	traits llm.Traits
	pool   *Pool
	user   User
}

// User is who asks a model, and pays for it.
type User struct {
	Party string // requests of one party queue together
	Usage *tasks.Usage

	// The rest may be empty.
	OwnerID string
	// DefaultID is their backend if they have it only as the default. A silent request to it ends once another is that.
	DefaultID string
	OnSilence func(*llm.Silence) // as in llm.Request
}

// UserOf is a task as a User.
func UserOf(task *tasks.Task) User {
	return User{Party: task.ID, Usage: &task.Usage, OwnerID: task.OwnerID}
}

// Tight reports whether the context is so small that it has room only for the core tools, and none for thinking.
func (m Model) Tight() bool { return m.Window.Context < budget.SmallContext }

// NeedsHelp reports whether the model is so weak that it gets hints, worked examples and a narrower schema.
// Until a probe has told, a tight context is the only sign of that.
func (m Model) NeedsHelp() bool {
	if m.Probe.Telling() {
		return m.Hints.Or(m.Probe.NeedsHelp)
	}
	return m.Hints.Or(m.Tight())
}

// Mode is the tool mode in which the model is asked.
func (m Model) Mode() tasks.ToolMode {
	if m.JSON {
		return tasks.JSONMode
	}
	return tasks.NativeMode
}

// NeedsSchema reports whether a side request should hold the model to a schema.
func (m Model) NeedsSchema() bool { return m.JSON || m.NeedsHelp() }

// send sends one request, and adds what it cost to the user's usage.
func (m Model) send(ctx context.Context, request llm.Request) (llm.Reply, error) {
	endpoint := m.Endpoint()
	endpoint.MaxReplyTokens = m.Window.Reply
	request.Party = m.user.Party
	began := time.Now()
	reply, err := m.askUntilSuperseded(ctx, endpoint, request)
	usage := m.user.Usage
	usage.ModelCalls++
	usage.ModelMillis += time.Since(began).Milliseconds()
	if fault, known := errors.AsType[*llm.Error](err); known {
		return reply, m.forUser(ctx, fault)
	}
	if err != nil {
		return reply, err
	}
	prompt := cmp.Or(reply.Usage.PromptTokens, Cost(request))
	written := llm.Message{Content: reply.Text + reply.Thinking, Calls: reply.Calls}
	completion := cmp.Or(reply.Usage.CompletionTokens, MessageCost(written))
	usage.PromptTokens += prompt
	usage.CachedTokens += reply.Usage.CachedTokens
	usage.CompletionTokens += completion
	if price := m.traits.Price; price != nil && reply.Usage.CostUSD == 0 {
		reply.Usage.CostUSD = (float64(prompt)*price.Prompt + float64(completion)*price.Completion) / 1e6
	}
	usage.CostUSD += reply.Usage.CostUSD
	return reply, nil
}

// Question is a request of one message.
func Question(text string) llm.Request {
	return llm.Request{Messages: []llm.Message{{Role: llm.User, Content: text}}}
}

// forUser words a failure for whoever asked: without the address, and with a cure that they can follow.
func (m Model) forUser(ctx context.Context, fault *llm.Error) *llm.Error {
	fault = fault.Unaddressed(m.URL, m.Name)
	if m.user.OwnerID == "" {
		return fault
	}
	if settings, err := m.pool.store.Settings(ctx, m.user.OwnerID); err == nil && settings.Member {
		return fault.ForMember()
	}
	return fault
}

// unaddressed puts the backend's name where a failure has its host, since addresses are for admins to see.
func unaddressed(b tasks.Backend, err error) error {
	if fault, known := errors.AsType[*llm.Error](err); known {
		return fault.Unaddressed(b.URL, b.Name)
	}
	return err
}
