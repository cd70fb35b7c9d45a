package eval

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// Hub calls the REST API. The path is under /api/v1; body and reply are JSON, and either may be nil.
type Hub interface {
	Do(ctx context.Context, method, path string, body, reply any) error
}

// What follows is the part of the API that a run uses.

type backend struct {
	ID, Name, Model string
	Default         bool
	ToolMode        string `json:"tool_mode"`
	ContextTokens   int    `json:"context_tokens"`
}

type browser struct {
	ID, Name string
	Online   bool
}

type task struct {
	ID, Status, Answer string
	Error              struct{ Code, Message string }
	Usage              struct {
		ModelCalls       int `json:"model_calls"`
		PromptTokens     int `json:"prompt_tokens"`
		CachedTokens     int `json:"cached_tokens"`
		CompletionTokens int `json:"completion_tokens"`
	}
}

func (t task) ended() bool { return t.Status == "done" || t.Status == "error" || t.Status == "stopped" }

type approval struct {
	ID, Summary, URL string
	TaskID           string `json:"task_id"`
}

type message struct {
	Role, Content string
	Calls         []struct{ Name, Arguments string }
}

func list[T any](ctx context.Context, hub Hub, path string) ([]T, error) {
	var reply struct{ Items []T }
	err := hub.Do(ctx, http.MethodGet, path, nil, &reply)
	return reply.Items, err
}

// resolve finds the backend and the browser of the run.
func (r *runner) resolve(ctx context.Context) (Setup, error) {
	backends, err := list[backend](ctx, r.hub, "/backends")
	if err != nil {
		return Setup{}, err
	}
	chosen, err := only(backends, "backend", func(b backend) (string, bool) {
		return b.Name, r.Backend == b.ID || r.Backend == b.Name || r.Backend == "" && b.Default
	})
	if err != nil {
		return Setup{}, err
	}
	browsers, err := list[browser](ctx, r.hub, "/browsers")
	if err != nil {
		return Setup{}, err
	}
	online, err := only(slices.DeleteFunc(browsers, func(b browser) bool { return !b.Online }), "browser", func(b browser) (string, bool) {
		return b.Name, r.Browser == b.ID || r.Browser == b.Name || r.Browser == ""
	})
	r.backendID, r.browserID = chosen.ID, online.ID
	setup := Setup{r.Source.origin, chosen.Model, chosen.ToolMode, chosen.ContextTokens, r.Turns}
	if r.ToolMode != "" {
		setup.ToolMode = r.ToolMode
	}
	return setup, err
}

// only returns the one item that matches.
func only[T any](items []T, kind string, match func(T) (name string, ok bool)) (none T, err error) {
	var names []string
	var matches []T
	for _, item := range items {
		name, ok := match(item)
		if names = append(names, fmt.Sprintf("%q", name)); ok {
			matches = append(matches, item)
		}
	}
	switch {
	case len(items) == 0:
		return none, fmt.Errorf("the hub has no %s ready; add one on its admin page, or use --model-url", kind)
	case len(matches) != 1:
		return none, fmt.Errorf("choose a %s with --%[1]s: %s", kind, strings.Join(names, ", "))
	}
	return matches[0], nil
}

// useTool calls a browser tool directly, and returns its words.
func (r *runner) useTool(ctx context.Context, tool string, arguments map[string]any) (string, error) {
	var result struct {
		OK   bool
		Text string
	}
	err := r.hub.Do(ctx, http.MethodPost, "/browsers/"+r.browserID+"/tools/"+tool, arguments, &result)
	if err == nil && !result.OK {
		err = fmt.Errorf("%s failed: %s", tool, result.Text)
	}
	return result.Text, err
}
