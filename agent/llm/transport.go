package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"
)

const (
	defaultTimeout = 10 * time.Minute // a laptop's CPU can need minutes for a long prompt
	longestReply   = time.Hour        // keep-alives do not hold a request open for ever
	usageWait      = 3 * time.Second  // for the count that follows the finish reason, from a server that leaves the stream open
	maxErrorBytes  = 64 << 10
	maxBodyBytes   = 64 << 20
	maxRedirects   = 3
)

// send makes a request, and turns anything but a success into an *Error. It follows redirects itself, since
// net/http would turn a POST into a GET, and would send the key and the prompt on to another host.
func (c *Client) send(ctx context.Context, b Backend, method, url string, header http.Header, body []byte) (*http.Response, error) {
	for redirects := 0; ; redirects++ {
		request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		request.Header = header.Clone()
		request.Header.Set("User-Agent", "errand")
		request.Header.Set("Ngrok-Skip-Browser-Warning", "1")
		response, err := c.http.Do(request)
		if err != nil {
			return nil, err
		}
		if response.StatusCode < http.StatusMultipleChoices && response.Header.Get(ngrokHeader) == "" {
			return response, nil
		}
		text, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // the status says enough without it
		_ = response.Body.Close()
		target, err := response.Location()
		if err != nil || response.StatusCode >= http.StatusBadRequest {
			return nil, classify(b, response.StatusCode, response.Header, text)
		}
		if target.Host != request.URL.Host || target.Scheme != "https" && target.Scheme != request.URL.Scheme || redirects == maxRedirects {
			return nil, lasting(CodeBadReply, redirected.New("address", redact(b, target.Scheme+"://"+target.Host+target.Path)), cureRedirect)
		}
		url = target.String()
	}
}

// exchange is the tolerant layer under the library, for one chat request.
type exchange struct {
	client  *Client
	backend Backend
	patch   map[string]any
	heard   func() // called whenever the server sends something
}

// Do implements openai.HTTPDoer.
func (e exchange) Do(request *http.Request) (*http.Response, error) {
	var fields map[string]json.RawMessage
	if err := json.NewDecoder(request.Body).Decode(&fields); err != nil {
		return nil, err
	}
	for name, value := range e.patch {
		fields[name] = marshal(value)
	}
	request.Header.Del("Connection") // HTTP/2 forbids it
	response, err := e.client.send(request.Context(), e.backend, request.Method, request.URL.String(), request.Header, object(fields))
	if err != nil {
		return nil, err
	}
	response.Body = newEvents(e.backend, response, e.heard)
	return response, nil
}

// object joins encoded fields, in the order of their names. json.Marshal would read each through once more.
func object(fields map[string]json.RawMessage) []byte {
	members := make([][]byte, 0, 4*len(fields))
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		members = append(members, []byte(","), marshal(name), []byte(":"), fields[name])
	}
	members[0] = []byte("{")
	return bytes.Join(append(members, []byte("}")), nil)
}

// stream sends one request and reads its reply.
func (c *Client) stream(ctx context.Context, b Backend, request Request, q quirks, heard func()) (Reply, *Error) {
	silence := cmp.Or(b.Timeout, defaultTimeout)
	timedOut := passing(CodeTimeout, noAnswer.New("duration", silence), cureTimeout)
	ctx, stop := context.WithTimeoutCause(ctx, max(longestReply, silence), timedOut)
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(silence, func() { cancel(timedOut) })
	defer watchdog.Stop()

	body, patch := compose(b, request, q)
	config := openai.DefaultConfig(strings.TrimSpace(b.APIKey))
	config.BaseURL = b.URL
	config.HTTPClient = exchange{c, b, patch, func() {
		watchdog.Reset(silence)
		heard()
	}}
	stream, err := openai.NewClientWithConfig(config).CreateChatCompletionStream(ctx, body)
	if err != nil {
		return Reply{}, asFailure(b, cmp.Or(context.Cause(ctx), err))
	}
	defer stream.Close()

	reply := newAssembly(b, request)
	for {
		chunk, err := stream.RecvRaw()
		if err == nil {
			err = reply.add(chunk)
		}
		if err == nil {
			if reply.finish != "" {
				silence = min(silence, usageWait)
				watchdog.Reset(silence)
			}
			continue
		}
		if failure, ok := errors.AsType[*Error](cmp.Or(context.Cause(ctx), err)); ok && (reply.finish == "" || failure != timedOut) {
			return Reply{}, failure
		}
		return reply.complete(errors.Is(err, io.EOF))
	}
}

// fetch asks for metadata: with a GET, or with a POST when there is a body. It decodes the reply as far as it fits.
func (c *Client) fetch(ctx context.Context, b Backend, url string, body, into any) error {
	header := http.Header{"Accept": {"application/json"}}
	if key := strings.TrimSpace(b.APIKey); key != "" {
		header.Set("Authorization", "Bearer "+key)
		switch service := hosted(b.URL).ID; {
		case service == gemini && !strings.HasPrefix(url, b.URL):
			header = http.Header{"X-Goog-Api-Key": {key}}
		case service == anthropic: // its list of models is part of its own API
			header = http.Header{"X-Api-Key": {key}, "Anthropic-Version": {"2023-06-01"}}
		}
	}
	method, payload := http.MethodGet, []byte(nil)
	if body != nil {
		method, payload = http.MethodPost, marshal(body)
		header.Set("Content-Type", "application/json")
	}
	response, err := c.send(ctx, b, method, url, header, payload)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxBodyBytes))
	if err != nil {
		return err
	}
	if holdsError(text) || !decodeLoosely(text, into) {
		return classify(b, response.StatusCode, response.Header, text)
	}
	return nil
}

// decodeLoosely decodes JSON, leaving out the fields that have another type than expected.
func decodeLoosely(text []byte, into any) bool {
	err := json.Unmarshal(text, into)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || mistyped
}
