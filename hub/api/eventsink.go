package api

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
)

const (
	slowReader = 30 * time.Second

	// A page cannot give a WebSocket a header, so it offers its token as a second subprotocol.
	eventsProtocol = "errand.events"
	tokenProtocol  = "errand.token."
)

// sink sends a piece of an event stream at once.
type sink func(text []byte) error

// openSink answers with a stream, or with a WebSocket that carries the same text. A browser opens only six plain HTTP
// connections to a host, so six tabs with a stream each would leave none for any request. Sockets do not count.
// The context that it returns ends with the connection.
func openSink(ctx context.Context, out huma.Context) (_ context.Context, _ sink, closeSink func(), err error) {
	w, _ := out.BodyWriter().(http.ResponseWriter)
	if !wantsSocket(out) {
		out.SetHeader("Content-Type", "text/event-stream")
		out.SetHeader("X-Accel-Buffering", "no")
		return ctx, streamSink(w), func() {}, nil
	}
	// The hub's door has checked the origin.
	options := &websocket.AcceptOptions{InsecureSkipVerify: true, Subprotocols: []string{eventsProtocol}}
	conn, err := websocket.Accept(w, humaecho.UnwrapV4(out).Request(), options)
	if err != nil {
		return ctx, nil, nil, err
	}
	ctx = conn.CloseRead(ctx)
	return ctx, socketSink(ctx, conn), func() { _ = conn.CloseNow() }, nil
}

func streamSink(w http.ResponseWriter) sink {
	control := http.NewResponseController(w)
	return func(text []byte) error {
		if err := control.SetWriteDeadline(time.Now().Add(slowReader)); err != nil {
			return err
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		// Over HTTP/2, a deadline that passes resets even an idle stream.
		return errors.Join(control.Flush(), control.SetWriteDeadline(time.Time{}))
	}
}

func socketSink(ctx context.Context, conn *websocket.Conn) sink {
	return func(text []byte) error {
		ctx, cancel := context.WithTimeout(ctx, slowReader)
		defer cancel()
		return conn.Write(ctx, websocket.MessageText, text)
	}
}

func wantsSocket(request huma.Context) bool {
	return strings.EqualFold(request.Header("Upgrade"), "websocket")
}

// socketToken is the token that a request for a WebSocket offers, if any.
func socketToken(request huma.Context) (token string, offered bool) {
	_, token, offered = strings.Cut(request.Header("Sec-WebSocket-Protocol"), tokenProtocol)
	token, _, _ = strings.Cut(token, ",")
	return token, offered
}
