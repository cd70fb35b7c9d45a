//go:build realservers

package llm

import (
	"encoding/json"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/llm/llmtest"
)

func TestRealServers(t *testing.T) {
	const contextTokens = 3072 // not Ollama's default
	servers := llmtest.Start(t, contextTokens)
	client := NewClient()
	t.Cleanup(client.Close)
	asking := func(prompt string) Request {
		return Request{
			Messages: []Message{{Role: User, Content: prompt}},
			Schema:   json.RawMessage(`{"type":"object","properties":{"ref":{"enum":[4,7]}},"required":["ref"],"additionalProperties":false}`),
		}
	}

	t.Run("discovery", func(t *testing.T) {
		assert.Equal(t, []Found{{"Ollama", servers.Ollama.URL, servers.Ollama.Model}, {"llama.cpp", servers.Llama.URL, servers.Llama.Model}},
			client.Discover(t.Context(), []string{hostOf(servers.Ollama.URL), servers.Llama.URL}))
	})

	for kind, server := range map[string]llmtest.Server{ollama: servers.Ollama, llamaCpp: servers.Llama} {
		backend := Backend{ID: kind, URL: server.URL, Model: server.Model, MaxReplyTokens: 400}
		t.Run(kind+" holds a reply to a schema", func(t *testing.T) {
			reply, err := client.Chat(t.Context(), backend, asking("Click"))
			require.NoError(t, err)
			assert.Regexp(t, `^\{\s*"ref"\s*:\s*[47]\s*\}$`, reply.Text)
			assert.Positive(t, reply.Usage.PromptTokens)
		})
		t.Run(kind+" names the context in use", func(t *testing.T) {
			assert.Equal(t, Traits{kind, contextTokens, No, No, nil}, client.Inspect(t.Context(), backend))
		})
		t.Run(kind+" overflows", func(t *testing.T) {
			_, err := client.Chat(t.Context(), backend, asking(strings.Repeat("a b ", 3000)))
			failure := failureOf(t, err)
			assert.Equal(t, CodeContextOverflow, failure.Code)
			assert.Equal(t, contextTokens, failure.ContextTokens)
		})
		t.Run(kind+" keeps to the reply limit", func(t *testing.T) {
			request := asking("Click")
			request.MaxTokens = 3
			_, err := client.Chat(t.Context(), backend, request)
			assert.Equal(t, CodeTruncated, failureOf(t, err).Code)
		})
		t.Run(kind+" is diagnosed as needing json mode", func(t *testing.T) {
			diagnosis := client.Diagnose(t.Context(), backend, "auto", 0)
			assert.True(t, diagnosis.OK, diagnosis.Cause)
			assert.Equal(t, jsonMode, diagnosis.ToolMode)
		})
	}

	t.Run("Ollama's refusals", func(t *testing.T) {
		backend := Backend{URL: servers.Ollama.URL, Model: servers.Ollama.Model}
		assert.Equal(t, CodeToolsUnsupported, client.Diagnose(t.Context(), backend, nativeMode, 0).Code)
		assert.Equal(t, CodeModelNotFound, client.Diagnose(t.Context(), Backend{URL: backend.URL, Model: "absent"}, "auto", 0).Code)

		tunnel := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: hostOf(servers.Ollama.URL)})
			r.Out.Host = "tunnel.example"
		}})
		defer tunnel.Close()
		backend.URL = tunnel.URL + "/v1"
		assert.Equal(t, CodeHostRefused, client.Diagnose(t.Context(), backend, "auto", 0).Code)
	})
}
