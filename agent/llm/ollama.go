package llm

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var numCtxPattern = regexp.MustCompile(`(?m)^num_ctx\s+(\d+)`)

func (c *Client) ollamaFacts(ctx context.Context, b Backend) facts {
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
