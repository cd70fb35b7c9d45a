package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/hub/api"
	"errand/hub/store"
)

const goodPassword = "correct horse battery"

// visitor makes requests as someone, and shows the replies as they are.
type visitor struct {
	base      string
	header    http.Header
	transport *http.Transport
}

func (r *rig) guest() visitor {
	return visitor{r.hub.Contact.URL, http.Header{}, &http.Transport{DisableKeepAlives: true}}
}

func (r *rig) bearer(token string) visitor { return r.guest().with("Authorization", "Bearer "+token) }

func (r *rig) admin() visitor { return r.bearer(adminToken) }

func (v visitor) with(name, value string) visitor {
	v.header = v.header.Clone()
	v.header.Set(name, value)
	return v
}

type httpReply struct {
	status int
	header http.Header
	body   string
}

// open takes a path under the API's prefix, or, after "^", one from the root.
func (v visitor) open(ctx context.Context, t *testing.T, method, path string, body any) *http.Response {
	t.Helper()
	path, fromRoot := strings.CutPrefix(path, "^")
	if !fromRoot {
		path = api.Prefix + path
	}
	data, raw := body.([]byte)
	if !raw && body != nil {
		data = []byte(encode(body))
	}
	request, err := http.NewRequestWithContext(ctx, method, v.base+path, bytes.NewReader(data))
	require.NoError(t, err)
	request.Header, request.Host = v.header.Clone(), v.header.Get("Host")
	response, err := v.transport.RoundTrip(request)
	require.NoError(t, err)
	return response
}

// send leaves the body of an event stream unread.
func (v visitor) send(t *testing.T, method, path string, body any) httpReply {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	response := v.open(ctx, t, method, path, body)
	defer response.Body.Close()
	reply := httpReply{status: response.StatusCode, header: response.Header}
	if response.Header.Get("Content-Type") != "text/event-stream" {
		data, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		reply.body = string(data)
	}
	return reply
}

func (v visitor) expect(t *testing.T, status int, method, path string, body any) httpReply {
	t.Helper()
	reply := v.send(t, method, path, body)
	require.Equal(t, status, reply.status, "%s %s: %.500s", method, path, reply.body)
	return reply
}

func fetch[T any](t *testing.T, v visitor, method, path string, body any) (decoded T) {
	t.Helper()
	reply := v.send(t, method, path, body)
	require.Less(t, reply.status, http.StatusMultipleChoices, "%s %s: %s", method, path, reply.body)
	require.NoError(t, json.Unmarshal([]byte(reply.body), &decoded))
	return decoded
}

// create posts something and returns its id.
func (v visitor) create(t *testing.T, path string, body any) string {
	t.Helper()
	return fetch[struct{ ID string }](t, v, http.MethodPost, path, body).ID
}

func secretOf(link string) string { return link[strings.LastIndex(link, "=")+1:] }

// loggedIn is the visitor as the admin page is after a reply that set its cookie.
func (v visitor) loggedIn(t *testing.T, reply httpReply) visitor {
	t.Helper()
	cookie, err := http.ParseSetCookie(reply.header.Get("Set-Cookie"))
	require.NoError(t, err, reply.body)
	return v.with("Cookie", cookie.Name+"="+cookie.Value).with("Origin", v.base)
}

func (r *rig) useLink(t *testing.T, link string) visitor {
	t.Helper()
	return r.guest().loggedIn(t, r.guest().send(t, http.MethodPost, "/setup", object{"secret": secretOf(link), "password": goodPassword}))
}

// member is a person who has joined and is logged in.
type member struct {
	visitor
	id string
}

func (r *rig) join(t *testing.T, name string) member {
	t.Helper()
	invitation := fetch[api.Invitation](t, r.admin(), http.MethodPost, "/people", object{"name": name})
	return member{r.useLink(t, invitation.Link.URL), invitation.ID}
}

func (v visitor) pairingSecret(t *testing.T) string {
	t.Helper()
	return secretOf(fetch[struct{ Code string }](t, v, http.MethodPost, "/pairings", nil).Code)
}

// pairByHand redeems a code as the extension would.
func (v visitor) pairByHand(t *testing.T, name string) api.Paired {
	t.Helper()
	return fetch[api.Paired](t, v, http.MethodPost, "/pairings/redeem", object{"secret": v.pairingSecret(t), "name": name})
}

// eventStream is an open event stream.
type eventStream struct {
	lines *bufio.Scanner
	close func()
	ctx   context.Context
}

func (v visitor) follow(t *testing.T, query string) eventStream {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	response := v.open(ctx, t, http.MethodGet, "/events"+query, nil) //nolint:bodyclose // closed with the stream
	stream := eventStream{bufio.NewScanner(response.Body), func() { cancel(); response.Body.Close() }, ctx}
	t.Cleanup(stream.close)
	require.Equal(t, http.StatusOK, response.StatusCode)
	return stream
}

// upTo returns the events up to the first that matches, or, given nil, up to the hub's ending of the stream.
func (s eventStream) upTo(t *testing.T, last func(store.Event) bool) (events []store.Event) {
	t.Helper()
	for s.lines.Scan() {
		if data, found := strings.CutPrefix(s.lines.Text(), "data: "); found {
			var event store.Event
			require.NoError(t, json.Unmarshal([]byte(data), &event))
			if events = append(events, event); last != nil && last(event) {
				return events
			}
		}
	}
	require.NoError(t, s.ctx.Err(), "the stream went on")
	require.Nil(t, last, "the stream ended early")
	return events
}

func received[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		require.Fail(t, "gave up waiting on a channel")
	}
	return value
}
