package llm

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func afterCall(call Call, echo json.RawMessage) Request {
	request := withTools()
	request.Messages = append(request.Messages, Message{Role: Assistant, Calls: []Call{call}, Echo: echo}, Message{Role: ToolRole, CallID: call.ID})
	return request
}

func TestRequest(t *testing.T) {
	server := always(streamed("stop", saying("Hi")))
	client, backend := serve(t, server)
	backend.Model, backend.APIKey, backend.MaxReplyTokens = "o3-local:8b", "secret", 300
	request := afterCall(Call{ID: "call_1", Name: "fill", Arguments: "{ref: 1}"}, nil)
	request.Tools, request.MaxTokens = request.Tools[1:2], 500
	request.Messages = append(request.Messages, Message{Role: User, Content: "See", Images: [][]byte{{1}}})
	_, err := client.Chat(t.Context(), backend, request)
	require.NoError(t, err)

	id := wireID("call_1")
	assert.Regexp(t, callIDPattern, id)
	assert.JSONEq(t, `{"model":"o3-local:8b","stream":true,"stream_options":{"include_usage":true},"temperature":0,"max_tokens":300,
		"tools":[{"type":"function","function":{"name":"read_page","parameters":{"type":"object","properties":{}}}}],
		"messages":[{"role":"user","content":"Go"},
			{"role":"assistant","content":"","tool_calls":[{"id":"`+id+`","type":"function","function":{"name":"fill","arguments":"{\"ref\": 1}"}}]},
			{"role":"tool","content":"","tool_call_id":"`+id+`"},
			{"role":"user","content":[{"type":"image_url","image_url":{"url":"data:image/jpeg;base64,AQ=="}},{"type":"text","text":"See"}]}]}`, server.last())
	assert.Equal(t, "Bearer secret", server.header.Get("Authorization"))
	assert.NotEmpty(t, server.header.Get("ngrok-skip-browser-warning"))
}

func TestHostedQuirks(t *testing.T) {
	for _, c := range []struct{ host, model, has, lacks string }{
		{"api.openai.com", "gpt-4.1", `"max_completion_tokens":1024`, `"max_tokens"`},
		{"api.openai.com", "o4-mini", `"max_completion_tokens"`, "temperature"},
		{"api.openai.com", "gpt-5.6", `"reasoning_effort":"none"`, `"max_tokens"`},
		{"api.groq.com", "gpt-5.6", `"temperature":0`, "reasoning"},
		{"generativelanguage.googleapis.com", "g", "skip_thought_signature_validator", "additionalProperties"},
	} {
		server, client := always(streamed("stop", saying("Hi"))), NewClient()
		client.http.Transport = inMemory{server}
		request := afterCall(Call{Name: "fill"}, nil)
		request.Tools[0].Parameters = json.RawMessage(trialSchema)
		_, err := client.Chat(t.Context(), Backend{URL: "https://" + c.host, Model: c.model}, request)
		require.NoError(t, err)
		assert.Contains(t, server.last(), c.has)
		assert.NotContains(t, server.last(), c.lacks)
	}
}

func TestPlainSchemaKeepsOrderAndNames(t *testing.T) {
	schema := `{"$schema":"x","properties":{"z":{"const":"a"},"const":{"anyOf":[{"additionalProperties":false}]}}}`
	want := `{"properties":{"z":{"enum":["a"]},"const":{"anyOf":[{}]}}}`
	assert.Equal(t, want, string(plainSchema(json.RawMessage(schema), false)))
}

func TestRefusalsAreLearnt(t *testing.T) {
	for refused, message := range map[string]string{
		`"max_tokens"`:   "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
		"temperature":    "Unsupported value: 'temperature' does not support 0 with this model.",
		"stream_options": `Unknown name "stream_options": Cannot find field.`,
		`"role":"tool"`:  "Conversation roles must alternate user/assistant/user/assistant/...",
		"json_schema":    "This model does not support response format `json_schema`.",
	} {
		t.Run(refused, func(t *testing.T) {
			server := &recorder{answer: func(body string) served {
				if strings.Contains(body, refused) {
					return served{Status: 400, Body: `{"error":` + string(marshal(message)) + `}`}
				}
				return streamed("stop", saying("{}"))
			}}
			client, backend := serve(t, server)
			request := afterCall(Call{Name: "fill"}, nil)
			request.Tools, request.Schema = nil, json.RawMessage(`{}`)
			for range 2 {
				_, err := client.Chat(t.Context(), backend, request)
				require.NoError(t, err)
			}
			assert.Len(t, server.bodies, 3, "only the first request is refused")
		})
	}
}

func TestEchoesGoBackToTheirSourceAlone(t *testing.T) {
	encrypted := `{"reasoning_details":[{"type":"reasoning.encrypted","data":"opaque","id":"theirs"}]}`
	server := always(streamed("stop",
		`{"reasoning_details":[{"type":"reasoning.text","text":"One, "}]}`, `{"reasoning_details":[{"type":"reasoning.text","text":"two","signature":"s"}]}`,
		encrypted, encrypted, calling(`{"id":"theirs","function":{"name":"read_page"}}`), calling(`{"extra_content":{"google":{"thought_signature":"sig"}}}`)))
	client, backend := serve(t, server)
	reply, err := client.Chat(t.Context(), backend, withTools())
	require.NoError(t, err)
	assert.Equal(t, "One, two", reply.Thinking)

	next := afterCall(reply.Calls[0], reply.Echo)
	_, err = client.Chat(t.Context(), backend, next)
	require.NoError(t, err)
	assert.Contains(t, server.last(), `"extra_content":{"google":{"thought_signature":"sig"}}`)
	assert.Contains(t, server.last(), `"reasoning_details":[{"signature":"s","text":"One, two","type":"reasoning.text"},{"data":"opaque","id":"`+reply.Calls[0].ID+`","type":"reasoning.encrypted"}]`)

	backend.Model = "another"
	_, err = client.Chat(t.Context(), backend, next)
	require.NoError(t, err)
	assert.NotRegexp(t, "extra_content|reasoning", server.last())
}

func TestNormalizeURL(t *testing.T) {
	for pasted, want := range map[string]string{
		"  localhost:11434/  ":                       "http://localhost:11434/v1",
		"http://localhost:11434/api/chat":            "http://localhost:11434/v1",
		"192.168.1.5:8080/v1/chat/completions?x=1#y": "http://192.168.1.5:8080/v1",
		"[::1]:1234/models":                          "http://[::1]:1234/v1",
		`"Abc.ngrok-free.app"`:                       "https://abc.ngrok-free.app/v1",
		"gpu.lan":                                    "http://gpu.lan/v1",
		"https://example.test/proxy/openai/":         "https://example.test/proxy/openai",
		"http://api.groq.com":                        "https://api.groq.com/openai/v1",
		"openrouter.ai/v1":                           "https://openrouter.ai/api/v1",
		"generativelanguage.googleapis.com/v1beta":   "https://generativelanguage.googleapis.com/v1beta/openai",
		"":                           "",
		"ftp://example.test":         "",
		"http://":                    "",
		"localhost:port":             "",
		"https://me:pw@example.test": "",
	} {
		got, err := NormalizeURL(pasted)
		assert.Equal(t, want, got, pasted)
		assert.Equal(t, want == "", err != nil, pasted)
	}
}
