package mcp

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"errand/hub/api"
)

const sessionHeader = "Mcp-Session-Id"

// message is as much of a JSON-RPC message as cancelling needs.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params struct {
		RequestID json.RawMessage `json:"requestId"`
	} `json:"params"`
}

// inFlight is an HTTP request that has not been answered yet.
type inFlight struct {
	client [sha256.Size]byte
	ids    []string // of its calls
	cancel context.CancelFunc
}

// canceller ends a call when its client cancels it or ends its session, each of which comes in another HTTP request.
// The session ids that it gives out only tell apart clients that share a token, and outlast a restart.
type canceller struct {
	next http.Handler

	mu       sync.Mutex
	requests []*inFlight
}

func (c *canceller) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	client := clientOf(r)
	if r.Method == http.MethodDelete && r.Header.Get(sessionHeader) != "" {
		c.cancel(client, func(*inFlight) bool { return true })
		w.WriteHeader(http.StatusNoContent)
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	request := &inFlight{client: client, cancel: cancel}
	for _, sent := range messagesOf(r) {
		switch sent.Method {
		case "initialize":
			w.Header().Set(sessionHeader, rand.Text())
		case "tools/call":
			request.ids = append(request.ids, string(sent.ID))
		case "notifications/cancelled":
			c.cancel(client, func(other *inFlight) bool { return slices.Contains(other.ids, string(sent.Params.RequestID)) })
		}
	}
	defer c.add(request)()
	c.next.ServeHTTP(w, r.WithContext(ctx))
}

func clientOf(r *http.Request) [sha256.Size]byte {
	marks := []string{r.Header.Get("Authorization"), r.Header.Get("Cookie"), r.Header.Get(sessionHeader)}
	return sha256.Sum256([]byte(strings.Join(marks, "\n")))
}

// messagesOf leaves the body as it was, for the SDK to read and to find fault with.
func messagesOf(r *http.Request) (messages []message) {
	body, _ := io.ReadAll(io.LimitReader(r.Body, api.MaxBodyBytes))
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(body), r.Body))
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		body = slices.Concat([]byte("["), body, []byte("]"))
	}
	_ = json.Unmarshal(body, &messages)
	return messages
}

func (c *canceller) add(request *inFlight) (remove func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.requests = append(c.requests, request)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.requests = slices.DeleteFunc(c.requests, func(other *inFlight) bool { return other == request })
	}
}

func (c *canceller) cancel(client [sha256.Size]byte, meant func(*inFlight) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, request := range c.requests {
		if request.client == client && meant(request) {
			request.cancel()
		}
	}
}
