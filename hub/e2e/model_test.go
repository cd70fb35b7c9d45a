package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"errand/hub/api"
)

// prompt is a request as the scripted model got it.
type prompt struct {
	Messages []struct {
		Role      string
		Content   any
		ToolCalls []struct {
			Function struct{ Name, Arguments string }
		} `json:"tool_calls"`
	}
	Tools []struct {
		Function struct {
			Name        string
			Description string
			Parameters  json.RawMessage
		}
	}
	ResponseFormat struct {
		JSONSchema struct{ Schema json.RawMessage } `json:"json_schema"`
	} `json:"response_format"`
	Temperature *float64
	MaxTokens   int    `json:"max_tokens"`
	Key         string `json:"-"`
	Body        []byte `json:"-"`
}

func (p prompt) text() string {
	var text strings.Builder
	for _, message := range p.Messages {
		fmt.Fprintln(&text, cmp.Or(message.Content, any("")))
	}
	return text.String()
}

func (p prompt) last() string {
	return fmt.Sprint(p.Messages[len(p.Messages)-1].Content)
}

// refIn returns the ref of the last control with that name, or 0.
func refIn(text, name string) (ref int) {
	for _, found := range regexp.MustCompile(`\[(\d+)\] [\w-]+ "`+regexp.QuoteMeta(name)+`"`).FindAllStringSubmatch(text, -1) {
		ref, _ = strconv.Atoi(found[1])
	}
	return ref
}

// step is a tool call. On names the control whose ref the model looks up in its prompt.
type step struct {
	Tool, On string
	Args     object
}

// A script returns a string (the reply's text), a step, a []step, or an http.HandlerFunc that answers by itself.
type script func(prompt) any

// inTurn gives the replies one after the other, and then says "Finished.".
func inTurn(replies ...any) script {
	var mu sync.Mutex
	return func(prompt) any {
		mu.Lock()
		defer mu.Unlock()
		if len(replies) == 0 {
			return "Finished."
		}
		next := replies[0]
		replies = replies[1:]
		return next
	}
}

// model is an OpenAI-compatible server. Its script answers the loop's turns, and side answers other requests.
type model struct {
	*http.ServeMux
	server *httptest.Server
	id     string

	mu           sync.Mutex
	script, side script
	turns, sides []prompt
}

func newModel(t *testing.T, play script) *model {
	m := &model{ServeMux: http.NewServeMux(), script: play, side: func(prompt) any { return "Nothing to add." }}
	m.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"object": "list", "data": [{"id": "scripted"}]}`)
	})
	m.HandleFunc("POST /v1/chat/completions", m.complete)
	m.server = httptest.NewServer(m)
	t.Cleanup(m.close)
	return m
}

func (m *model) close() {
	m.server.CloseClientConnections()
	m.server.Close()
}

// backend adds a scripted model as a backend, and makes it the default.
func (r *rig) backend(t *testing.T, play script, settings ...object) *model {
	t.Helper()
	m := newModel(t, play)
	body := object{"name": "scripted", "url": m.server.URL, "model": "scripted", "tool_mode": "native", "context_tokens": 32768}
	for _, fields := range settings {
		for name, value := range fields {
			body[name] = value
		}
	}
	m.id = call[api.Backend](t, r, http.MethodPost, "/backends", body).ID
	call[object](t, r, http.MethodPatch, "/settings", object{"acting_backend_id": m.id})
	return m
}

func (m *model) answerSideRequests(side script) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.side = side
}

func (m *model) requests() (turns, sides []prompt) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.turns), slices.Clone(m.sides)
}

func (m *model) lastTurn() prompt {
	turns, _ := m.requests()
	return turns[len(turns)-1]
}

func (m *model) complete(w http.ResponseWriter, r *http.Request) {
	p := prompt{Key: strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")}
	p.Body, _ = io.ReadAll(r.Body)
	if err := json.Unmarshal(p.Body, &p); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	m.mu.Lock()
	play := m.side
	if len(p.Tools) > 0 || strings.Contains(string(p.ResponseFormat.JSONSchema.Schema), `"action"`) {
		m.turns, play = append(m.turns, p), m.script
	} else {
		m.sides = append(m.sides, p)
	}
	m.mu.Unlock()
	switch reply := play(p).(type) {
	case http.HandlerFunc:
		reply(w, r)
	case string:
		streamDelta(w, object{"content": reply}, "stop")
	case step:
		streamSteps(w, p, reply)
	case []step:
		streamSteps(w, p, reply...)
	}
}

func streamSteps(w http.ResponseWriter, p prompt, steps ...step) {
	var calls []object
	for i, s := range steps {
		args := object{}
		for name, value := range s.Args {
			args[name] = value
		}
		if s.On != "" {
			args["ref"] = refIn(p.text(), s.On)
		}
		if len(p.Tools) == 0 {
			args["action"] = s.Tool
			streamDelta(w, object{"content": encode(args)}, "stop")
			return
		}
		calls = append(calls, object{"index": i, "id": fmt.Sprint("call", i), "type": "function", "function": object{"name": s.Tool, "arguments": encode(args)}})
	}
	streamDelta(w, object{"tool_calls": calls}, "tool_calls")
}

// streamDelta sends one chunk. A finish reason ends the reply.
func streamDelta(w http.ResponseWriter, delta object, finish string) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\n", encode(object{"choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}}))
	if finish != "" {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
	w.(http.Flusher).Flush()
}

func refusal(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}
