package llm

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	inspectTimeout = 4 * time.Second
	traitsLifetime = time.Minute
	// silentLifetime spares a task, which inspects its model several times as it starts, a time-out for each.
	silentLifetime = 15 * time.Second

	// smallestDefaultContext is what Ollama and LM Studio load a model with, unless they are told otherwise.
	smallestDefaultContext = 4096
)

// facts is what one kind of server says of a model. Its Server is empty when the server is of another kind.
type facts struct {
	Traits
	provisional bool // the model is not loaded yet, or the server did not answer
	unfit       bool // not a chat model on this machine
}

// Inspect asks a server what a model can do, without running it. For a model that Ollama or LM Studio has not loaded
// yet, the context is the smallest that they would give it, and the next call asks again.
func (c *Client) Inspect(ctx context.Context, b Backend) Traits {
	if known := c.recall(b); time.Now().Before(known.staleAt) || time.Now().Before(known.silentUntil) {
		return known.traits
	}
	return c.inspectAfresh(ctx, b)
}

var errInspectTimeout = errors.New("the server did not describe its model in time")

func (c *Client) inspectAfresh(ctx context.Context, b Backend) Traits {
	ctx, cancel := context.WithTimeoutCause(ctx, inspectTimeout, errInspectTimeout)
	defer cancel()
	found := c.gatherFacts(ctx, b)
	c.learn(b, func(server *serverState) {
		if found.provisional && found.ContextTokens == 0 && server.traits.ContextTokens > 0 {
			found.Traits = server.traits // a server that did not answer has not changed
		}
		server.traits, server.staleAt = found.Traits, time.Now()
		if !found.provisional && ctx.Err() == nil {
			server.staleAt = server.staleAt.Add(traitsLifetime)
		}
		if errors.Is(context.Cause(ctx), errInspectTimeout) {
			server.silentUntil = time.Now().Add(silentLifetime)
		}
	})
	return found.Traits
}

func (c *Client) gatherFacts(ctx context.Context, b Backend) facts {
	sources := []func(context.Context, Backend) facts{c.ollamaFacts, c.llamaServerFacts, c.lmStudioFacts, c.listFacts}
	switch hosted(b.URL).ID {
	case "":
	case gemini:
		sources = []func(context.Context, Backend) facts{c.geminiFacts}
	default:
		sources = sources[len(sources)-1:]
	}
	answers := make([]facts, len(sources))
	var group sync.WaitGroup
	for i, source := range sources {
		group.Go(func() { answers[i] = source(ctx, b) })
	}
	group.Wait()
	found := answers[len(answers)-1]
	if i := slices.IndexFunc(answers, func(answer facts) bool { return answer.Server != "" }); i >= 0 {
		found = answers[i]
	}
	found.Tools, found.Vision = cmp.Or(found.Tools, Unknown), cmp.Or(found.Vision, Unknown)
	return found
}

func rootOf(b Backend) string { return strings.TrimSuffix(b.URL, "/v1") }

func supportIf(said *bool) Support {
	switch {
	case said == nil:
		return Unknown
	case *said:
		return Yes
	}
	return No
}

func supportIn(list []string, word string) Support {
	if len(list) == 0 {
		return Unknown
	}
	return supportIf(new(slices.Contains(list, word)))
}

func (c *Client) listFacts(ctx context.Context, b Backend) facts {
	entries, err := c.list(ctx, b)
	found := facts{Traits: Traits{Server: hosted(b.URL).ID}, provisional: err != nil}
	i := slices.IndexFunc(entries, func(entry listed) bool { return entry.ID == b.Model })
	if i < 0 {
		return found
	}
	entry := entries[i]
	if entry.OwnedBy == vLLM {
		found.Server = vLLM
	}
	found.provisional = entry.OwnedBy == llamaCpp // this counts only when /props gave nothing, as while it loads
	model := entry.model()
	found.ContextTokens, found.Price = model.ContextTokens, model.Price
	found.Tools = supportIn(entry.SupportedParameters, "tools")
	found.Vision = supportIn(slices.Concat(entry.InputModalities, entry.Architecture.InputModalities), "image")
	return found
}

func (c *Client) geminiFacts(ctx context.Context, b Backend) facts {
	var model struct{ InputTokenLimit int }
	address := strings.TrimSuffix(b.URL, "/openai") + "/models/" + url.PathEscape(strings.TrimPrefix(b.Model, "models/"))
	err := c.fetch(ctx, b, address, nil, &model)
	return facts{Traits: Traits{Server: gemini, ContextTokens: model.InputTokenLimit}, provisional: err != nil}
}

func (c *Client) llamaServerFacts(ctx context.Context, b Backend) facts {
	var props struct {
		Slot *struct {
			Context int `json:"n_ctx"` // of one slot, which is what a request gets
		} `json:"default_generation_settings"`
		Modalities struct{ Vision *bool }
		Template   struct {
			Tools *bool `json:"supports_tools"`
		} `json:"chat_template_caps"`
	}
	// A llama-server that routes to several models needs the name, and would load the model unless told not to.
	address := rootOf(b) + "/props?autoload=false&model=" + url.QueryEscape(b.Model)
	if c.fetch(ctx, b, address, nil, &props) != nil || props.Slot == nil {
		return facts{}
	}
	return facts{Traits: Traits{Server: llamaCpp, ContextTokens: props.Slot.Context, Tools: supportIf(props.Template.Tools), Vision: supportIf(props.Modalities.Vision)}}
}
