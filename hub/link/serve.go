package link

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"errand/agent/browser"
	"errand/hub/arrival"
)

const (
	helloTimeout  = 5 * time.Second
	maxHelloBytes = 4096
	// maxSilence is three of the extension's beats.
	maxSilence = 45 * time.Second
)

// Accept takes over a request as a browser's socket, and returns at once. The caller has checked Host and Origin.
func (l *Links) Accept(host Host, w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		_ = conn.CloseNow()
		return
	}
	from, header := arrival.From(r.Context()), r.Host
	l.serving.Go(func() { l.serve(host, conn, from, header) })
}

func (l *Links) serve(host Host, conn *websocket.Conn, from arrival.Arrival, header string) {
	defer conn.CloseNow() //nolint:errcheck // it may be closed already
	ctx := context.Background()
	peer, err := l.greet(ctx, host, conn, from.Address)
	if err != nil {
		refuse(conn, err)
		return
	}
	peer.Unencrypted = from.Unencrypted
	if peer.Unencrypted {
		l.warnOnce(peer, from)
	}
	peer.Host = header
	conn.SetReadLimit(browser.MaxMessageBytes)
	s := newSocket(peer, conn)
	if !l.admit(host, s) {
		return
	}
	// This comes after admit, so that a revocation either finds the socket or is seen here.
	if err := host.Saw(ctx, peer); err != nil {
		refuse(conn, err)
		l.drop(s)
		return
	}
	l.arrivals.Wake(peer.ID)
	l.listen(ctx, host, s)
	l.drop(s)
	if err := host.Saw(ctx, peer); err != nil && !errors.Is(err, ErrUnpaired) {
		slog.Warn("could not note that a browser went away", "browser", peer.ID, "error", err)
	}
}

func (l *Links) warnOnce(peer Peer, from arrival.Arrival) {
	if _, told := l.warned.LoadOrStore(peer.ID, true); !told {
		slog.Warn("a browser has connected without TLS, so others on the network can read its pages and its token; "+
			"use --tls-cert, or a reverse proxy with --public-url", "browser", peer.Name, "from", from.Address)
	}
}

type protocolError int

func (version protocolError) Error() string {
	return fmt.Sprintf("the extension speaks protocol %d and the hub %d; update the older one", int(version), browser.Protocol)
}

func (l *Links) greet(ctx context.Context, host Host, conn *websocket.Conn, address string) (Peer, error) {
	conn.SetReadLimit(maxHelloBytes)
	message, err := read(ctx, conn, helloTimeout)
	if err != nil {
		return Peer{}, err
	}
	if message.Hello == nil {
		return Peer{}, ErrUnpaired
	}
	peer, err := host.Identify(ctx, address, message.Hello.Token)
	if err == nil && message.Hello.Protocol != browser.Protocol {
		err = protocolError(message.Hello.Protocol)
	}
	peer.Version = l.versionOf(*message.Hello)
	peer.Typed = message.Hello.Typed
	return peer, err
}

func refuse(conn *websocket.Conn, err error) {
	var mismatch protocolError
	switch {
	case errors.Is(err, ErrUnpaired):
		_ = conn.Close(browser.CloseUnpaired, ErrUnpaired.Error())
	case errors.As(err, &mismatch):
		_ = conn.Close(browser.CloseProtocol, mismatch.Error())
	}
}

// admit makes s its browser's socket. The newer of two wins, since the older is usually half open.
func (l *Links) admit(host Host, s *socket) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return false
	}
	if l.sockets == nil {
		l.sockets = map[string]*socket{}
	}
	l.dismissLocked(s.peer.ID, browser.CloseReplaced, "another connection has taken this browser's place")
	// Under the lock, no command of a task that the welcome does not list can be queued before it.
	s.post(browser.HubMessage{Welcome: &browser.Welcome{Protocol: browser.Protocol, Name: s.peer.Name, Sessions: host.Sessions(s.peer)}})
	for _, notice := range l.notices[s.peer.ID] {
		s.post(browser.HubMessage{Notice: &notice})
	}
	if l.Outdated(s.peer.Version) {
		s.post(browser.HubMessage{Notice: l.outdatedNotice(s.peer)})
	}
	l.sockets[s.peer.ID] = s
	return true
}

func (l *Links) listen(ctx context.Context, host Host, s *socket) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var announced atomic.Int32 // one round is under way at most, and one waits to see what that has missed
	for {
		message, err := read(ctx, s.conn, maxSilence)
		switch {
		case err != nil:
			return
		case message.Reply != nil:
			s.deliver(*message.Reply)
		case message.Beat:
			s.post(browser.HubMessage{Beat: true})
		case message.Stop != nil:
			l.serving.Go(func() { host.Stop(s.peer, message.Stop.Session) }) // stopping waits for replies on this socket
		case message.Held && announced.Load() < 2:
			announced.Add(1)
			l.serving.Go(func() {
				defer announced.Add(-1)
				host.SettleHeld(ctx, s.peer)
			})
		}
	}
}

func read(ctx context.Context, conn *websocket.Conn, patience time.Duration) (message browser.ExtensionMessage, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, data, err := conn.Read(ctx)
	if err != nil {
		return message, err
	}
	if err = json.Unmarshal(data, &message); err != nil {
		_ = conn.Close(websocket.StatusInvalidFramePayloadData, "the message is not the JSON of this protocol")
	}
	return message, err
}
