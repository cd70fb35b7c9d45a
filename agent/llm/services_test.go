package llm

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The refusals in this file have the words that users of each service have reported.

func refused(message string) served {
	return served{Status: 400, Body: `{"error":{"message":` + string(marshal(message)) + `}}`}
}

// refusing answers with the refusal for the first part that the request holds, given as pairs, and else with the reply.
func refusing(reply served, pairs ...string) *recorder {
	return &recorder{answer: func(body string) served {
		for i := 0; i < len(pairs); i += 2 {
			if strings.Contains(body, pairs[i]) {
				return refused(pairs[i+1])
			}
		}
		return reply
	}}
}

func service(handler http.Handler, host, model string) (*Client, Backend) {
	client := NewClient()
	client.http.Transport = inMemory{handler}
	return client, Backend{URL: "https://" + host + "/v1", Model: model, APIKey: "secret"}
}

const noneRefused = "Unsupported value: 'reasoning_effort' does not support 'none' with this model. Supported values are: 'low', 'medium', 'high', and 'xhigh'."

func TestThinkingIsSwitchedOffInTheFormThatAServerTakes(t *testing.T) {
	const local = "gpu.lan"
	for name, c := range map[string]struct {
		host, model string
		refusals    []string
		effort      string
		switches    bool
	}{
		"Ollama and llama-server": {host: local, effort: "none", switches: true},
		"gpt-oss":                 {host: local, model: "gpt-oss:20b", effort: "low", switches: true},
		"a hosted service":        {host: "api.groq.com", effort: "none"},
		"gpt-5-mini":              {host: "api.openai.com", refusals: []string{`"none"`, noneRefused}, effort: "low"},
		"a model that cannot think": {
			host: "api.openai.com", refusals: []string{"reasoning_effort", "Unrecognized request argument supplied: reasoning_effort"},
		},
		"a server that names the switch": {
			host: local, refusals: []string{"chat_template_kwargs", "property 'chat_template_kwargs' is unsupported"}, effort: "none",
		},
		"a server that names nothing": {host: local, refusals: []string{"chat_template_kwargs", "Extra inputs are not permitted"}},
	} {
		t.Run(name, func(t *testing.T) {
			server := refusing(streamed("stop", saying("Hi")), c.refusals...)
			client, backend := service(server, c.host, c.model)
			_, err := client.Chat(t.Context(), backend, Request{NoThinking: true})
			require.NoError(t, err)
			var sent struct {
				Effort   string         `json:"reasoning_effort"`
				Switches map[string]any `json:"chat_template_kwargs"`
			}
			require.NoError(t, json.Unmarshal([]byte(server.last()), &sent))
			assert.Equal(t, c.effort, sent.Effort)
			assert.Equal(t, c.switches, sent.Switches["enable_thinking"] == false)

			_, err = client.Chat(t.Context(), backend, Request{})
			require.NoError(t, err)
			assert.NotRegexp(t, "reasoning|thinking", server.last())
		})
	}
}

func TestACutSaysWhetherThinkingCausedIt(t *testing.T) {
	for name, c := range map[string]struct {
		reply     served
		inThought bool
	}{
		"in a field":         {streamed("length", `{"reasoning":"Okay, so"}`), true},
		"between tags":       {streamed("length", saying("<think>Okay, so")), true},
		"hidden":             {streamed("length"), true},
		"after a thought":    {streamed("length", `{"reasoning":"Okay."}`, saying(`{"a":`)), true},
		"with no thought in": {streamed("length", saying(`{"a":`)), false},
	} {
		client, backend := serve(t, c.reply)
		_, err := client.Chat(t.Context(), backend, Request{Schema: json.RawMessage(`{}`)})
		assert.Equal(t, CodeTruncated, failureOf(t, err).Code, name)
		assert.Equal(t, c.inThought, failureOf(t, err).InThought, name)
	}
}

func TestAModelThatAlwaysReasonsWorksInJSONMode(t *testing.T) {
	for _, mode := range []string{"auto", jsonMode} {
		client, backend := service(refusing(streamed("stop", saying(`{"tool":"navigate"}`)),
			`"none"`, noneRefused,
			`"tools"`, "Function tools with reasoning_effort are not supported for gpt-6-astra in /v1/chat/completions. "+
				"To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
			"temperature", "Unsupported value: 'temperature' does not support 0 with this model.",
		), "api.openai.com", "gpt-6-astra")
		diagnosis := client.Diagnose(t.Context(), backend, mode, 0)
		assert.True(t, diagnosis.OK, diagnosis.Cause)
		assert.Equal(t, jsonMode, diagnosis.ToolMode)
		_, err := client.Chat(t.Context(), backend, Request{})
		assert.NoError(t, err)
	}
}

func TestAnthropic(t *testing.T) {
	t.Run("is asked for JSON in words", func(t *testing.T) {
		client, backend := service(refusing(streamed("stop", saying("{}")),
			"json_schema", "response_format.json_schema.strict: Input should be True",
			"json_object", "response_format.type: Input should be 'json_schema'",
		), "api.anthropic.com", "m")
		reply, err := client.Chat(t.Context(), backend, Request{Schema: json.RawMessage(`{}`)})
		require.NoError(t, err)
		assert.Equal(t, "{}", reply.Text)
	})
	t.Run("lists its models for a key in its own header", func(t *testing.T) {
		server := always(served{Body: `{"data":[{"id":"m","type":"model","max_input_tokens":200000}]}`})
		client, backend := service(server, "api.anthropic.com", "m")
		assert.Equal(t, 200_000, client.Inspect(t.Context(), backend).ContextTokens)
		assert.Equal(t, "secret", server.header.Get("x-api-key"))
		assert.NotEmpty(t, server.header.Get("anthropic-version"))
	})
}

func TestOpenRouterPassesOnItsProvidersError(t *testing.T) {
	upstream := func(status int, raw string) served {
		const layout = `{"error":{"message":"Provider returned error","code":%d,"metadata":{"raw":%s,"provider_name":"P"}}}`
		return served{Status: status, Body: fmt.Sprintf(layout, status, marshal(raw))}
	}
	t.Run("to the negotiation", func(t *testing.T) {
		client, backend := serve(t, &recorder{answer: func(body string) served {
			if strings.Contains(body, "json_schema") {
				return upstream(400, refused("Invalid schema for response_format 'reply': In context=(), 'required' is required.").Body)
			}
			return streamed("stop", saying("{}"))
		}})
		_, err := client.Chat(t.Context(), backend, Request{Schema: json.RawMessage(`{}`)})
		assert.NoError(t, err)
	})
	t.Run("to the user", func(t *testing.T) {
		client, backend := serve(t, upstream(429, "m is temporarily rate-limited upstream. Please retry shortly"))
		_, err := client.Chat(t.Context(), backend, Request{})
		assert.Equal(t, CodeRateLimited, failureOf(t, err).Code)
		assert.ErrorContains(t, err, "temporarily rate-limited upstream")
	})
}

func TestLMStudiosObjectInTheThinkingIsTheReply(t *testing.T) {
	client, backend := serve(t, streamed("stop", `{"content":"","reasoning_content":"{\"choice\": 2}"}`))
	reply, err := client.Chat(t.Context(), backend, Request{Schema: json.RawMessage(`{}`)})
	require.NoError(t, err)
	assert.Equal(t, Partial{Text: `{"choice": 2}`}, reply.Partial)

	reply, err = client.Chat(t.Context(), backend, Request{})
	require.NoError(t, err)
	assert.Empty(t, reply.Text, "no schema asked for it")
}

func TestOllamasCutToHalfIsAnOverflow(t *testing.T) {
	half := `data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}],"usage":{"prompt_tokens":2050}}`
	client, backend := serve(t, loadedOllama("4096").with(chatPath, half))
	client.Inspect(t.Context(), backend)
	asking := func(words int) Request {
		return Request{Messages: []Message{{Role: User, Content: strings.Repeat("the ", words)}}}
	}
	_, err := client.Chat(t.Context(), backend, asking(4200))
	assert.Equal(t, 4096, failureOf(t, err).ContextTokens)
	_, err = client.Chat(t.Context(), backend, asking(2040))
	assert.NoError(t, err, "a whole prompt may have that count")
}

func TestAssumedContext(t *testing.T) {
	for address, want := range map[string]int{
		"https://api.openai.com/v1":       128_000,
		"https://api.example.com/v1":      32_768,
		"https://abc.ngrok-free.app/v1":   4096,
		"https://desk.tail1234.ts.net/v1": 4096,
		"https://gpu.lan/v1":              4096,
		"http://127.0.0.1:8000/v1":        4096,
	} {
		assert.Equal(t, want, AssumedContext(address), address)
	}
}

func TestNoRouteOnAMacPointsToItsPermission(t *testing.T) {
	dialing := func(cause error) error { return &net.OpError{Op: "dial", Err: os.NewSyscallError("connect", cause)} }
	assert.True(t, blockedByMac("darwin", dialing(syscall.EHOSTUNREACH)))
	assert.False(t, blockedByMac("darwin", dialing(syscall.ECONNREFUSED)))
	assert.False(t, blockedByMac("linux", dialing(syscall.EHOSTUNREACH)))
}
