package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/browser"
)

// inspector speaks the DevTools protocol to one target, to see and do what the user would.
type inspector struct {
	conn *websocket.Conn
	last int
}

type inspectable struct{ ID, Type, URL, WebSocketDebuggerURL string }

func (r *rig) devtoolsGet(t *testing.T, path string, reply any) {
	t.Helper()
	ports, err := os.ReadFile(filepath.Join(r.options.Profile, "DevToolsActivePort"))
	require.NoError(t, err)
	port, _, _ := strings.Cut(string(ports), "\n")
	once := http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := once.Get("http://127.0.0.1:" + port + path)
	require.NoError(t, err)
	defer response.Body.Close()
	if reply != nil {
		require.NoError(t, json.NewDecoder(response.Body).Decode(reply))
	}
}

func (r *rig) inspectable(t *testing.T, urlEnd string) (found inspectable) {
	t.Helper()
	until(t, "a target at "+urlEnd, func() bool {
		var targets []inspectable
		r.devtoolsGet(t, "/json/list", &targets)
		for _, target := range targets {
			if strings.HasSuffix(target.URL, urlEnd) {
				found = target
			}
		}
		return found.ID != ""
	})
	return found
}

func (r *rig) inspect(t *testing.T, urlEnd string) *inspector {
	t.Helper()
	conn, _, err := websocket.Dial(context.Background(), r.inspectable(t, urlEnd).WebSocketDebuggerURL, nil) //nolint:bodyclose // the socket owns it
	require.NoError(t, err)
	conn.SetReadLimit(browser.MaxMessageBytes)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &inspector{conn: conn}
}

func (i *inspector) send(t *testing.T, method string, params object, result any) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	i.last++
	require.NoError(t, wsjson.Write(ctx, i.conn, object{"id": i.last, "method": method, "params": params}))
	for {
		reply := struct {
			ID            int
			Result, Error any
		}{Result: result}
		require.NoError(t, wsjson.Read(ctx, i.conn, &reply))
		if reply.ID == i.last {
			require.Nil(t, reply.Error, method)
			return
		}
	}
}

func (i *inspector) eval(t *testing.T, expression string) any {
	t.Helper()
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails any
	}
	i.send(t, "Runtime.evaluate", object{"expression": expression, "awaitPromise": true, "returnByValue": true}, &reply)
	require.Nil(t, reply.ExceptionDetails, expression)
	return reply.Result.Value
}

// inWorker evaluates an expression with the extension's powers.
func (r *rig) inWorker(t *testing.T, expression string) any {
	t.Helper()
	worker := r.inspect(t, "/worker.js")
	defer func() { _ = worker.conn.CloseNow() }()
	return worker.eval(t, expression)
}

// wire stands in for the hub, so that a test can send any command and see the whole result.
type wire struct {
	conns    chan *websocket.Conn
	conn     *websocket.Conn
	sessions []string
	stops    []string
}

// takeOver points the extension at a wire until the test ends. Only the sessions named outlive a new connection.
func (r *rig) takeOver(t *testing.T, sessions ...string) *wire {
	t.Helper()
	w := &wire{conns: make(chan *websocket.Conn, 8), sessions: append([]string{}, sessions...)}
	server := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, req *http.Request) {
		if conn, err := websocket.Accept(rw, req, &websocket.AcceptOptions{InsecureSkipVerify: true}); err == nil {
			w.conns <- conn
		}
	}))
	point := func(address string) {
		r.inWorker(t, fmt.Sprintf(`chrome.storage.local.get().then(({pairing}) => chrome.storage.local.set({pairing: {...pairing, hubUrl: %q}}))`, address))
	}
	point(server.URL)
	w.accept(t)
	t.Cleanup(func() {
		point(r.hub.Contact.URL)
		_ = w.conn.CloseNow()
		server.Close()
	})
	return w
}

func (w *wire) accept(t *testing.T) {
	t.Helper()
	if w.conn != nil {
		_ = w.conn.CloseNow()
	}
	select {
	case w.conn = <-w.conns:
	case <-time.After(patience):
		require.Fail(t, "the extension did not connect")
	}
	w.conn.SetReadLimit(browser.MaxMessageBytes)
	w.write(t, browser.HubMessage{Welcome: &browser.Welcome{Protocol: browser.Protocol, Sessions: w.sessions}})
}

func (w *wire) write(t *testing.T, message browser.HubMessage) {
	t.Helper()
	require.NoError(t, wsjson.Write(context.WithoutCancel(t.Context()), w.conn, message))
}

func (w *wire) read(t *testing.T) (message browser.ExtensionMessage) {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	require.NoError(t, wsjson.Read(ctx, w.conn, &message))
	if message.Stop != nil {
		w.stops = append(w.stops, message.Stop.Session)
	}
	return message
}

func (w *wire) awaitStop(t *testing.T) string {
	t.Helper()
	for len(w.stops) == 0 {
		w.read(t)
	}
	return w.stops[0]
}

// wireSession is a task as the extension knows it.
type wireSession struct {
	*wire
	id       string
	maxChars int
	last     string // the id of its latest command
}

func (w *wire) session(id string) *wireSession {
	return &wireSession{wire: w, id: id, maxChars: browser.MaxReadingChars}
}

func (s *wireSession) send(t *testing.T, op browser.Op) browser.Result {
	t.Helper()
	command := browser.Command{ID: act.NewID(), Session: s.id, TimeoutMS: 45_000, MaxChars: s.maxChars, Op: op}
	s.write(t, browser.HubMessage{Command: &command})
	s.last = command.ID
	return s.reply(t, command.ID)
}

func (w *wire) reply(t *testing.T, id string) browser.Result {
	t.Helper()
	for {
		if reply := w.read(t).Reply; reply != nil && reply.ID == id {
			return reply.Result
		}
	}
}

func (s *wireSession) must(t *testing.T, op browser.Op) browser.Result {
	t.Helper()
	result := s.send(t, op)
	require.True(t, result.OK, "%s: %s", encode(op), result.Text)
	return result
}

// open begins the session in a tab of its own, and returns the page's reading.
func (s *wireSession) open(t *testing.T, address string) string {
	t.Helper()
	s.must(t, browser.Op{Begin: &browser.Begin{URL: address, CloseAfter: true}})
	return s.must(t, readOp(1)).Text
}

func readOp(part int) browser.Op { return browser.Op{Read: &browser.Read{Part: part}} }

func clickOp(reading, name string) browser.Op {
	return browser.Op{Click: &browser.Click{Ref: refIn(reading, name)}}
}

var endOp = browser.Op{End: &browser.End{}}
