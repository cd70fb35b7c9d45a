package llm

import (
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const chatPath = "/v1/chat/completions"

// routes is a server, as the body of each path.
type routes map[string]string

func (r routes) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, ok := r[request.URL.Path]
	if !ok {
		http.NotFound(w, request)
		return
	}
	served{Body: body}.ServeHTTP(w, request)
}

func (r routes) with(path, body string) routes {
	changed := maps.Clone(r)
	changed[path] = body
	return changed
}

var idleOllama = routes{
	"/v1/models": `{"data":[{"id":"nomic-embed-text"},{"id":"big:120b-cloud"},{"id":"m"}]}`,
	"/api/ps":    `{"models":[]}`,
	"/api/show":  `{"capabilities":["completion","tools"],"model_info":{"general.architecture":"x","x.context_length":131072}}`,
}

func loadedOllama(context string) routes {
	return idleOllama.with("/api/ps", `{"models":[{"name":"m:latest","context_length":`+context+`}]}`)
}

func TestInspect(t *testing.T) {
	for name, c := range map[string]struct {
		routes
		want Traits
	}{
		"a bare list":         {routes{"/v1/models": `{"data":[{"id":"m"}]}`}, Traits{"", 0, Unknown, Unknown, nil}},
		"Ollama, loaded":      {loadedOllama("8192"), Traits{ollama, 8192, Yes, No, nil}},
		"Ollama, idle":        {idleOllama, Traits{ollama, 4096, Yes, No, nil}},
		"Ollama, a Modelfile": {idleOllama.with("/api/show", `{"parameters":"stop x\nnum_ctx   2048"}`), Traits{ollama, 2048, Unknown, Unknown, nil}},
		"llama-server": {routes{"/props": `{"default_generation_settings":{"n_ctx":2048},"modalities":{"vision":true},"chat_template_caps":{"supports_tools":false}}`},
			Traits{llamaCpp, 2048, No, Yes, nil}},
		"LM Studio": {routes{"/props": `{"error":"Unexpected endpoint"}`, "/api/v1/models": `{"models":[{"key":"m","max_context_length":32768,
			"loaded_instances":[{"id":"m","config":{"context_length":6000}}],"capabilities":{"vision":false,"trained_for_tool_use":true}}]}`}, Traits{lmStudio, 6000, Yes, No, nil}},
		"older LM Studio": {routes{"/api/v0/models": `{"data":[{"id":"m","type":"vlm","max_context_length":32768,"capabilities":["tool_use"]}]}`}, Traits{lmStudio, 4096, Yes, Yes, nil}},
		"vLLM":            {routes{"/v1/models": `{"data":[{"id":"m","owned_by":"vllm","max_model_len":9000}]}`}, Traits{vLLM, 9000, Unknown, Unknown, nil}},
		"OpenRouter's list": {routes{"/v1/models": `{"data":[{"id":"m","context_length":9,"top_provider":{"context_length":8},"architecture":{"input_modalities":["image"]},
			"supported_parameters":["seed"],"pricing":{"prompt":"0.0000001","completion":"0"}}]}`}, Traits{"", 8, No, Yes, &Price{0.1, 0}}},
		"Together's list": {routes{"/v1/models": `[{"id":"m","context_length":7,"pricing":{"input":0.2,"output":0.6}}]`}, Traits{"", 7, Unknown, Unknown, &Price{0.2, 0.6}}},
	} {
		t.Run(name, func(t *testing.T) {
			client, backend := serve(t, c.routes)
			assert.Equal(t, c.want, client.Inspect(t.Context(), backend))
		})
	}
}

func TestOnlySettledTraitsAreCached(t *testing.T) {
	client, backend := NewClient(), Backend{ID: "b", URL: "http://127.0.0.1/v1", Model: "m"}
	contextOf := func(server routes) int {
		client.http.Transport = inMemory{server}
		return client.Inspect(t.Context(), backend).ContextTokens
	}
	assert.Equal(t, 4096, contextOf(idleOllama))
	assert.Equal(t, 8192, contextOf(loadedOllama("8192")))
	assert.Equal(t, 8192, contextOf(loadedOllama("2048")))
	client.Forget("b")
	assert.Equal(t, 2048, contextOf(loadedOllama("2048")))
}

func TestOllamasSilentCutIsAnOverflow(t *testing.T) {
	cut := `data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}],"usage":{"prompt_tokens":2048}}`
	client, backend := serve(t, loadedOllama("2048").with(chatPath, cut))
	client.Inspect(t.Context(), backend)
	_, err := client.Chat(t.Context(), backend, Request{})
	assert.Equal(t, 2048, failureOf(t, err).ContextTokens)
}

func TestDiscover(t *testing.T) {
	client, full := serve(t, idleOllama)
	_, empty := serve(t, routes{"/v1/models": `{"data":null}`})
	_, other := serve(t, served{Body: `{"hello":"world"}`})
	_, vectors := serve(t, idleOllama.with("/api/show", `{"capabilities":["embedding"]}`))
	assert.Equal(t, []Found{{"Ollama", full.URL, "m"}, {hostOf(empty.URL), empty.URL, ""}, {"Ollama", vectors.URL, ""}},
		client.Discover(t.Context(), []string{other.URL, hostOf(full.URL), "::", empty.URL, vectors.URL}))
}

func TestDiagnose(t *testing.T) {
	call := streamed("stop", calling(`{"function":{"name":"navigate"}}`)).Body
	action := streamed("stop", saying(`{"tool":"navigate"}`)).Body
	for name, c := range map[string]struct {
		server        http.Handler
		mode          string
		contextTokens int
		want          string // the working mode, the code and the cure
	}{
		"native":            {routes{chatPath: call}, "auto", 0, "^native  $"},
		"falls back":        {routes{chatPath: action}, "auto", 0, "^json  $"},
		"native by force":   {routes{chatPath: action}, "native", 0, "^ tools_unsupported .*json"},
		"only prose":        {streamed("stop", saying("Hi")), "auto", 0, "^ bad_reply .*stronger"},
		"small context":     {loadedOllama("2048").with(chatPath, call), "auto", 0, "context_overflow .*OLLAMA_CONTEXT_LENGTH"},
		"setting too large": {loadedOllama("4096").with(chatPath, call), "auto", 9000, "context_overflow Clear"},
		"host refused":      {served{Status: 403}, "auto", 0, "host_refused .*--host-header"},
		"no key":            {served{Status: 401}, "auto", 0, "auth Add the key"},
		"model missing":     {idleOllama.with(chatPath, `{"error":"model 'm' not found"}`), "auto", 0, "model_not_found .*nomic"},
	} {
		t.Run(name, func(t *testing.T) {
			client, backend := serve(t, c.server)
			d := client.Diagnose(t.Context(), backend, c.mode, c.contextTokens)
			assert.Regexp(t, c.want, d.ToolMode+" "+string(d.Code)+" "+d.Cure)
			assert.Equal(t, d.Code == "", d.OK)
		})
	}
}

func TestDiagnoseFindsTheRightPath(t *testing.T) {
	client, backend := serve(t, idleOllama)
	right := backend.URL
	backend.URL = strings.Replace(right, "/v1", "/api", 1)
	diagnosis := client.Diagnose(t.Context(), backend, "auto", 0)
	require.False(t, diagnosis.OK)
	assert.Equal(t, "Use the address "+right+".", diagnosis.Cure)
}
