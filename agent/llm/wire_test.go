package llm

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// served is a canned HTTP reply.
type served struct {
	Status  int
	Headers map[string]string
	Body    string
}

func (s served) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	for name, value := range s.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(max(s.Status, http.StatusOK))
	_, _ = io.WriteString(w, s.Body)
}

// streamed is a stream of these deltas and a finish reason.
func streamed(finish string, deltas ...string) served {
	var body strings.Builder
	for _, delta := range deltas {
		body.WriteString(`data: {"choices":[{"delta":` + delta + "}]}\n\n")
	}
	return served{Body: body.String() + `data: {"choices":[{"delta":{},"finish_reason":"` + finish + "\"}]}\n\ndata: [DONE]\n\n"}
}

func saying(text string) string { return `{"content":` + string(marshal(text)) + `}` }

func serve(t testing.TB, handler http.Handler) (*Client, Backend) {
	server, client := httptest.NewServer(handler), NewClient()
	t.Cleanup(server.Close)
	t.Cleanup(client.Close)
	return client, Backend{ID: "b", URL: server.URL + "/v1", Model: "m"}
}

// recorder keeps the requests that it answers.
type recorder struct {
	answer func(body string) served

	mu     sync.Mutex
	bodies []string
	header http.Header
}

func (r *recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	r.mu.Lock()
	r.bodies, r.header = append(r.bodies, string(body)), request.Header
	r.mu.Unlock()
	r.answer(string(body)).ServeHTTP(w, request)
}

func (r *recorder) last() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.bodies[len(r.bodies)-1]
}

func always(reply served) *recorder {
	return &recorder{answer: func(string) served { return reply }}
}

func withTools() Request {
	return Request{
		Messages: []Message{{Role: User, Content: "Go"}},
		Tools: []Tool{
			{Name: "navigate", Parameters: json.RawMessage(trialArguments)},
			{Name: "read_page"},
			{Name: "fill", Parameters: json.RawMessage(`{"properties":{"ref":{"type":"integer"},"value":{"type":"string"},"submit":{"type":"boolean"},"list":{"type":"array"}}}`)},
		},
	}
}

func failureOf(t *testing.T, err error) *Error {
	t.Helper()
	var failure *Error
	require.ErrorAs(t, err, &failure)
	assert.NotEmpty(t, failure.Cause)
	assert.NotEmpty(t, failure.Cure)
	assert.NotEmpty(t, failure.Failure().Key)
	assert.EqualValues(t, failure.Code, failure.Failure().Code)
	return failure
}

type wireCase struct {
	served
	name string
	Want struct {
		Text  string
		Calls []struct {
			Name      string
			Arguments json.RawMessage
		} `json:"tool_calls"`
		Error Code
		Retry bool
	}
}

func wireCases(t testing.TB) []wireCase {
	files, err := filepath.Glob("testdata/wire/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	cases := make([]wireCase, len(files))
	for i, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(text, &cases[i]))
		cases[i].name = filepath.Base(file)
	}
	return cases
}

func TestWireShapes(t *testing.T) {
	for _, c := range wireCases(t) {
		t.Run(c.name, func(t *testing.T) {
			client, backend := serve(t, c.served)
			request := withTools()
			request.OnPartial = func(partial Partial) { assert.NotRegexp(t, `[<\[{]`, partial.Text+partial.Thinking) }
			reply, err := client.Chat(t.Context(), backend, request)
			if c.Want.Error != "" {
				failure := failureOf(t, err)
				assert.Equal(t, c.Want.Error, failure.Code)
				assert.Equal(t, c.Want.Retry, failure.MayPass)
				assert.Empty(t, reply.Calls)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, c.Want.Text, reply.Text)
			require.Len(t, reply.Calls, len(c.Want.Calls))
			ids := map[string]bool{}
			for i, call := range reply.Calls {
				assert.Equal(t, c.Want.Calls[i].Name, call.Name)
				assert.JSONEq(t, string(c.Want.Calls[i].Arguments), call.Arguments)
				assert.Regexp(t, callIDPattern, call.ID)
				ids[call.ID] = true
			}
			assert.Len(t, ids, len(reply.Calls))
		})
	}
}

func FuzzStream(f *testing.F) {
	for _, c := range wireCases(f) {
		f.Add(c.Status, c.Body)
	}
	f.Fuzz(func(t *testing.T, status int, body string) {
		client := NewClient()
		client.http.Transport = inMemory{served{Status: 200 + max(status-200, 0)%400, Body: body}}
		request := withTools()
		request.OnPartial = func(Partial) {}
		reply, err := client.Chat(t.Context(), Backend{URL: "http://127.0.0.1/v1"}, request)
		if err != nil {
			assert.NotEmpty(t, failureOf(t, err).Code)
			return
		}
		assert.False(t, reply.Cut && len(reply.Calls) > 0, "a cut reply has calls")
		for _, call := range reply.Calls {
			assert.NotEmpty(t, call.Name)
			assert.True(t, isObject(wireArguments(call.Arguments)))
		}
	})
}

// inMemory answers every request with a handler, and opens no connection.
type inMemory struct{ http.Handler }

func (m inMemory) RoundTrip(request *http.Request) (*http.Response, error) {
	response := httptest.NewRecorder()
	m.ServeHTTP(response, request)
	return response.Result(), nil
}
