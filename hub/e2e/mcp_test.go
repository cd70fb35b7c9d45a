package e2e

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/ask"
	"errand/agent/risk"
	"errand/hub/api"
)

// post returns once the reply has ended, or the request has failed.
func (r *rig) post(ctx context.Context, method, path, session string, body any) (http.Header, string) {
	request, _ := http.NewRequestWithContext(ctx, method, r.hub.Contact.URL+path, strings.NewReader(encode(body)))
	request.Header = http.Header{
		"Authorization": {"Bearer " + adminToken}, "Content-Type": {"application/json"},
		"Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {session},
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return nil, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.Header, string(text)
}

func rpc(id any, method string, params object) object {
	message := object{"jsonrpc": "2.0", "method": method, "params": params}
	if id != nil {
		message["id"] = id
	}
	return message
}

func testCallsThatAreGivenUp(t *testing.T, r *rig) {
	r.tool(t, "navigate", object{"url": r.site.page("till", `<button onclick="hit('paid')">Pay now</button>`)})
	connect := func() string {
		hello := object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "test", "version": "1"}}
		header, _ := r.post(t.Context(), http.MethodPost, "/mcp", "", rpc(1, "initialize", hello))
		return header.Get("Mcp-Session-Id")
	}
	mine, theirs := connect(), connect()
	require.NotEqual(t, mine, theirs)
	pays := func(arguments object) object {
		arguments["text"] = "Pay now"
		return rpc(7, "tools/call", object{"name": "click_element", "arguments": arguments})
	}
	cancel := func(session string, id any) {
		r.post(t.Context(), http.MethodPost, "/mcp", session, rpc(nil, "notifications/cancelled", object{"requestId": id}))
	}
	begin := func(path string, body any) (ask.Approval, context.CancelFunc, <-chan string) {
		ctx, hangUp := context.WithCancel(t.Context())
		ended := make(chan string, 1)
		go func() {
			_, text := r.post(ctx, http.MethodPost, path, mine, body)
			ended <- text
		}()
		return r.asked(t, "", risk.Pay), hangUp, ended
	}
	rest := api.Prefix + "/browsers/" + r.browserID + "/tools/click_element"

	for name, c := range map[string]struct {
		path   string
		body   any
		giveUp func(hangUp func())
	}{
		"MCP, cancelled":     {"/mcp", pays(object{}), func(func()) { cancel(mine, 7) }},
		"MCP, session ended": {"/mcp", pays(object{}), func(func()) { r.post(t.Context(), http.MethodDelete, "/mcp", mine, nil) }},
		"MCP, hung up":       {"/mcp", pays(object{}), func(hangUp func()) { hangUp() }},
		"REST, hung up":      {rest, object{"text": "Pay now"}, func(hangUp func()) { hangUp() }},
	} {
		approval, hangUp, ended := begin(c.path, c.body)
		c.giveUp(hangUp)
		until(t, "the withdrawal: "+name, func() bool { return len(items[ask.Approval](t, r, "/approvals")) == 0 })
		assert.Error(t, r.client.Do(t.Context(), http.MethodPost, "/approvals/"+approval.ID, api.Decision{Approve: true}, nil), name)
		received(t, ended)
	}

	_, text := r.post(t.Context(), http.MethodPost, "/mcp", mine, pays(object{"approval_seconds": 1}))
	assert.Contains(t, text, "in time", "a client that gives up in silence")
	assert.Empty(t, items[ask.Approval](t, r, "/approvals"))

	approval, _, ended := begin("/mcp", pays(object{}))
	cancel(theirs, 7)
	cancel(mine, 8)
	_, text = r.post(t.Context(), http.MethodPost, rest+"?approval_seconds=1", "", object{"text": "Pay now"})
	assert.Contains(t, text, `"busy"`, "a call that does not get its turn")
	r.allowStep(t, approval, ask.Once)
	assert.Contains(t, received(t, ended), "Clicked")
	r.site.expectHits(t, "paid")
}
