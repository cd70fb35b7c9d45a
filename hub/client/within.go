package client

import (
	"bytes"
	"cmp"
	"io"
	"net/http"

	"errand/config"
)

// Within returns a client for code inside the hub. Each call goes straight to the routes, and arrives as the given
// request did: from its address, under its host name and with its token. It cannot follow events.
func Within(routes http.Handler, request *http.Request) *Client {
	return &Client{config.Contact{URL: "http://" + request.Host}, &http.Client{Transport: inProcess{routes, request}}}
}

type inProcess struct {
	routes http.Handler
	outer  *http.Request
}

func (p inProcess) RoundTrip(call *http.Request) (*http.Response, error) {
	defer call.Body.Close()
	inner := call.Clone(call.Context())
	inner.RemoteAddr, inner.TLS, inner.Header = p.outer.RemoteAddr, p.outer.TLS, p.outer.Header.Clone()
	inner.Header.Del("Content-Length")
	inner.Header.Set("Content-Type", call.Header.Get("Content-Type"))
	inner.Header.Set("Accept", "application/json")
	reply := &recorder{header: http.Header{}}
	p.routes.ServeHTTP(reply, inner)
	status := cmp.Or(reply.status, http.StatusOK)
	return &http.Response{StatusCode: status, Status: http.StatusText(status), Header: reply.header, Body: io.NopCloser(reply)}, nil
}

type recorder struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }
