package llm

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	inspectTimeout = 4 * time.Second
	traitsLifetime = time.Minute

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
	if known := c.recall(b); time.Now().Before(known.staleAt) {
		return known.traits
	}
	return c.inspectAfresh(ctx, b)
}

func (c *Client) inspectAfresh(ctx context.Context, b Backend) Traits {
	ctx, cancel := context.WithTimeout(ctx, inspectTimeout)
	defer cancel()
	found := c.probe(ctx, b)
	c.learn(b, func(server *serverState) {
		if found.provisional && found.ContextTokens == 0 && server.traits.ContextTokens > 0 {
			found.Traits = server.traits // a server that did not answer has not changed
		}
		server.traits, server.staleAt = found.Traits, time.Now()
		if !found.provisional && ctx.Err() == nil {
			server.staleAt = server.staleAt.Add(traitsLifetime)
		}
	})
	return found.Traits
}

func (c *Client) probe(ctx context.Context, b Backend) facts {
	probes := []func(context.Context, Backend) facts{c.probeOllama, c.probeLlamaServer, c.probeLMStudio, c.probeList}
	switch hosted(b.URL).ID {
	case "":
	case gemini:
		probes = []func(context.Context, Backend) facts{c.probeGemini}
	default:
		probes = probes[len(probes)-1:]
	}
	answers := make([]facts, len(probes))
	var group sync.WaitGroup
	for i, probe := range probes {
		group.Go(func() { answers[i] = probe(ctx, b) })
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

func (c *Client) probeList(ctx context.Context, b Backend) facts {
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

func (c *Client) probeGemini(ctx context.Context, b Backend) facts {
	var model struct{ InputTokenLimit int }
	address := strings.TrimSuffix(b.URL, "/openai") + "/models/" + url.PathEscape(strings.TrimPrefix(b.Model, "models/"))
	err := c.fetch(ctx, b, address, nil, &model)
	return facts{Traits: Traits{Server: gemini, ContextTokens: model.InputTokenLimit}, provisional: err != nil}
}

func (c *Client) probeLlamaServer(ctx context.Context, b Backend) facts {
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

var numCtxPattern = regexp.MustCompile(`(?m)^num_ctx\s+(\d+)`)

func (c *Client) probeOllama(ctx context.Context, b Backend) facts {
	var running struct {
		Models []struct {
			Name    string
			Context int `json:"context_length"`
		}
	}
	if c.fetch(ctx, b, rootOf(b)+"/api/ps", nil, &running) != nil || running.Models == nil {
		return facts{}
	}
	var shown struct {
		Capabilities []string
		Parameters   string
		RemoteHost   string         `json:"remote_host"`
		Info         map[string]any `json:"model_info"`
	}
	found := facts{Traits: Traits{Server: ollama}, provisional: true}
	if c.fetch(ctx, b, rootOf(b)+"/api/show", map[string]string{"model": b.Model}, &shown) != nil {
		return found
	}
	found.Tools, found.Vision = supportIn(shown.Capabilities, "tools"), supportIn(shown.Capabilities, "vision")
	found.unfit = supportIn(shown.Capabilities, "completion") == No || shown.RemoteHost != ""
	for _, model := range running.Models {
		if (strings.EqualFold(model.Name, b.Model) || strings.EqualFold(model.Name, b.Model+":latest")) && model.Context > 0 {
			found.ContextTokens, found.provisional = model.Context, false
			return found
		}
	}
	trained, _ := shown.Info[fmt.Sprint(shown.Info["general.architecture"], ".context_length")].(float64)
	found.ContextTokens = smallestDefaultContext
	if match := numCtxPattern.FindStringSubmatch(shown.Parameters); match != nil {
		found.ContextTokens, _ = strconv.Atoi(match[1])
	}
	if trained > 0 && int(trained) < found.ContextTokens || shown.RemoteHost != "" {
		found.ContextTokens = int(trained)
	}
	return found
}

// cutTo reports whether a count is what Ollama leaves of a prompt that is too long: the whole context, or from 0.30.11
// half of it and a few kept tokens. A whole prompt may have that count too, but then has fewer bytes.
func cutTo(contextTokens, counted int, request Request) bool {
	const (
		maxKept          = 16
		maxBytesPerToken = 5
	)
	size := 0
	for _, message := range request.Messages {
		size += len(message.Content)
	}
	for _, tool := range request.Tools {
		size += len(tool.Description) + len(tool.Parameters)
	}
	halved := counted > contextTokens/2 && counted <= contextTokens/2+maxKept
	return counted >= contextTokens-1 || halved && size > counted*maxBytesPerToken
}

// silentCut catches Ollama answering from a prompt that it cut to fit.
func (c *Client) silentCut(ctx context.Context, b Backend, request Request, usage Usage) *Error {
	wasCut := func(traits Traits) bool {
		return traits.Server == ollama && traits.ContextTokens > 0 && cutTo(traits.ContextTokens, usage.PromptTokens, request)
	}
	known := c.recall(b)
	wasGuess := known.traits.Server == ollama && !time.Now().Before(known.staleAt)
	if !wasGuess && !wasCut(known.traits) {
		return nil
	}
	traits := c.inspectAfresh(ctx, b)
	if !wasCut(traits) {
		return nil
	}
	cut := lasting(CodeContextOverflow, promptCut.New("tokens", traits.ContextTokens), cureOllama)
	cut.ContextTokens = traits.ContextTokens
	return cut
}
