package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	listTimeout     = 15 * time.Second
	discoverTimeout = 3 * time.Second
)

// LocalURLs are the usual addresses of Ollama, LM Studio and llama-server (its old and its new port).
var LocalURLs = []string{"http://127.0.0.1:11434/v1", "http://127.0.0.1:1234/v1", "http://127.0.0.1:8080/v1", "http://127.0.0.1:9931/v1"}

// listed is an entry of /models, with the extras that servers add.
type listed struct {
	ID            string
	Type          string
	OwnedBy       string `json:"owned_by"`
	MaxModelLen   int    `json:"max_model_len"`
	ContextLength int    `json:"context_length"`
	ContextWindow int    `json:"context_window"`
	MaxInput      int    `json:"max_input_tokens"`
	TopProvider   struct {
		ContextLength int `json:"context_length"`
	} `json:"top_provider"`
	InputModalities []string `json:"input_modalities"`
	Architecture    struct {
		InputModalities []string `json:"input_modalities"`
	}
	SupportedParameters []string `json:"supported_parameters"`
	Pricing             struct{ Prompt, Completion, Input, Output figure }
}

// figure is a number that may come as a string, or not at all.
type figure struct {
	value float64
	given bool
}

func (f *figure) UnmarshalJSON(raw []byte) error {
	f.given = !isAbsent(raw) && json.Unmarshal([]byte(strings.Trim(string(raw), `"`)), &f.value) == nil && f.value >= 0
	return nil
}

func (l listed) model() Model {
	model := Model{ID: l.ID, ContextTokens: cmp.Or(l.MaxModelLen, l.TopProvider.ContextLength, l.ContextLength, l.ContextWindow, l.MaxInput)}
	perMillion := func(perToken figure) float64 { return math.Round(perToken.value*1e12) / 1e6 }
	switch p := l.Pricing; {
	case p.Prompt.given && p.Completion.given:
		model.Price = &Price{perMillion(p.Prompt), perMillion(p.Completion)}
	case p.Input.given && p.Output.given: // Together
		model.Price = &Price{p.Input.value, p.Output.value}
	}
	return model
}

// Models returns a server's own list of models. The error is an *Error.
func (c *Client) Models(ctx context.Context, b Backend) ([]Model, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	entries, err := c.list(ctx, b)
	if err != nil {
		return nil, asFailure(b, err)
	}
	models := make([]Model, len(entries))
	for i, entry := range entries {
		models[i] = entry.model()
	}
	return models, nil
}

func (c *Client) list(ctx context.Context, b Backend) ([]listed, error) {
	var body json.RawMessage
	if err := c.fetch(ctx, b, b.URL+"/models", nil, &body); err != nil {
		return nil, err
	}
	var wrapper struct{ Data json.RawMessage }
	decodeLoosely(body, &wrapper)
	if wrapper.Data != nil { // Together's is a bare array, and an empty Ollama's is null
		body = wrapper.Data
	}
	var entries []listed
	decodeLoosely(body, &entries)
	if entries == nil && string(wrapper.Data) != "null" {
		return nil, lasting(CodeBadReply, noModelList.New(), cureAddress)
	}
	if hosted(b.URL).ID == gemini {
		for i := range entries {
			entries[i].ID = strings.TrimPrefix(entries[i].ID, "models/")
		}
	}
	return slices.DeleteFunc(entries, func(entry listed) bool { return entry.ID == "" }), nil
}

// Discover asks each address for its models, and returns the servers that answered, in the order given.
func (c *Client) Discover(ctx context.Context, urls []string) []Found {
	ctx, cancel := context.WithTimeout(ctx, discoverTimeout)
	defer cancel()
	found := make([]Found, len(urls))
	var asking sync.WaitGroup
	for i, address := range urls {
		asking.Go(func() { found[i] = c.discover(ctx, address) })
	}
	asking.Wait()
	return slices.DeleteFunc(found, func(f Found) bool { return f.URL == "" })
}

var notForChat = regexp.MustCompile(`(?i)embed|rerank|minilm|whisper|(^|[-_/])(bge|gte|e5|tts)([-_:]|$)|paraphrase-`)

const maxInspected = 12

// discover prefers a model that takes tools. It never picks one of Ollama's cloud models, which run elsewhere.
func (c *Client) discover(ctx context.Context, address string) Found {
	url, err := NormalizeURL(address)
	if err != nil {
		return Found{}
	}
	entries, err := c.list(ctx, Backend{URL: url})
	if err != nil {
		return Found{}
	}
	found := Found{Name: hostOf(url), URL: url}
	entries = slices.DeleteFunc(entries, func(entry listed) bool { return notForChat.MatchString(entry.ID + " " + entry.Type) })
	for _, entry := range entries[:min(len(entries), maxInspected)] {
		facts := c.gatherFacts(ctx, Backend{URL: url, Model: entry.ID})
		if i := slices.IndexFunc(presets, func(preset Preset) bool { return preset.ID == facts.Server }); i >= 0 {
			found.Name = presets[i].Name
		}
		if facts.unfit || strings.HasSuffix(entry.ID, "cloud") {
			continue
		}
		if facts.Tools == Yes {
			found.Model = entry.ID
			break
		}
		found.Model = cmp.Or(found.Model, entry.ID)
	}
	return found
}
