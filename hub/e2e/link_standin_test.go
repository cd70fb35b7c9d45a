package e2e

import (
	"context"
	"net/http"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

// standIn speaks the extension's side of the socket.
type standIn struct {
	*websocket.Conn
	ctx context.Context
}

func (v visitor) dial(t *testing.T) standIn {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 3*patience)
	t.Cleanup(cancel)
	options := &websocket.DialOptions{HTTPHeader: v.header, Host: v.header.Get("Host"), HTTPClient: &http.Client{Transport: v.transport}}
	conn, _, err := websocket.Dial(ctx, v.base+"/link", options) //nolint:bodyclose // the library closes it
	require.NoError(t, err)
	conn.SetReadLimit(browser.MaxMessageBytes)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return standIn{conn, ctx}
}

func (v visitor) connect(t *testing.T, token string) standIn {
	t.Helper()
	s := v.dial(t)
	s.say(t, browser.ExtensionMessage{Hello: &browser.Hello{Protocol: browser.Protocol, Token: token, Version: "9.9"}})
	require.NotNil(t, s.hear(t).Welcome)
	return s
}

func (s standIn) say(t *testing.T, message any) {
	t.Helper()
	require.NoError(t, wsjson.Write(s.ctx, s.Conn, message))
}

func (s standIn) hear(t *testing.T) (message browser.HubMessage) {
	t.Helper()
	require.NoError(t, wsjson.Read(s.ctx, s.Conn, &message))
	return message
}

// hangUp waits for the hub to close the socket, and returns why it did.
func (s standIn) hangUp(t *testing.T) error {
	t.Helper()
	for {
		if _, _, err := s.Read(s.ctx); err != nil {
			require.NoError(t, s.ctx.Err(), "the socket stayed open")
			return err
		}
	}
}

// obey answers every command with that result, as from one page, and gives the code with which the socket closed.
func (s standIn) obey(result browser.Result) <-chan websocket.StatusCode {
	result.OK, result.Page = true, &browser.Page{URL: "http://site.test/", Title: "Site"}
	closed := make(chan websocket.StatusCode, 1)
	go func() {
		for {
			var message browser.HubMessage
			if err := wsjson.Read(s.ctx, s.Conn, &message); err != nil {
				closed <- websocket.CloseStatus(err)
				return
			}
			if message.Command != nil {
				_ = wsjson.Write(s.ctx, s.Conn, browser.ExtensionMessage{Reply: &browser.Reply{ID: message.Command.ID, Result: result}})
			}
		}
	}()
	return closed
}
