package llm

import (
	"cmp"
	"context"
	"slices"
)

// lmStudioModel is an entry of LM Studio's own lists, /api/v1/models and the older /api/v0/models.
type lmStudioModel struct {
	Key, ID, Type string
	MaxContext    int `json:"max_context_length"`
	LoadedContext int `json:"loaded_context_length"`
	Instances     []struct {
		ID     string
		Config struct {
			Context int `json:"context_length"`
		}
	} `json:"loaded_instances"`
	Capabilities any // an object in the newer list, and words in the older
}

func (c *Client) lmStudioFacts(ctx context.Context, b Backend) facts {
	for _, route := range []string{"/api/v1/models", "/api/v0/models"} {
		var list struct{ Models, Data []lmStudioModel }
		if c.fetch(ctx, b, rootOf(b)+route, nil, &list) != nil {
			continue
		}
		for _, model := range slices.Concat(list.Models, list.Data) {
			if found, ok := model.describe(b.Model); ok {
				return found
			}
		}
	}
	return facts{}
}

func (m lmStudioModel) describe(name string) (facts, bool) {
	matches, loaded := cmp.Or(m.Key, m.ID) == name, m.LoadedContext
	for _, instance := range m.Instances {
		if instance.ID == name || matches && loaded == 0 {
			matches, loaded = true, instance.Config.Context
		}
	}
	found := facts{
		Traits:      Traits{Server: lmStudio, ContextTokens: cmp.Or(loaded, min(m.MaxContext, smallestDefaultContext))},
		provisional: loaded == 0,
		unfit:       notForChat.MatchString(m.Type),
	}
	if capabilities, ok := m.Capabilities.(map[string]any); ok {
		found.Tools = supportIf(new(capabilities["trained_for_tool_use"] == true))
		found.Vision = supportIf(new(capabilities["vision"] == true))
	} else {
		words, _ := m.Capabilities.([]any)
		if slices.Contains(words, any("tool_use")) {
			found.Tools = Yes
		}
		found.Vision = supportIf(new(m.Type == "vlm"))
	}
	return found, matches && m.MaxContext > 0
}
