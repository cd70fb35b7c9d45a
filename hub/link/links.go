// Package link keeps one socket to each browser, and matches commands with their replies.
package link

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/coder/websocket"

	"errand/agent/browser"
	"errand/internal/wake"
)

const (
	// replyMargin is how long after a command's own deadline a silent browser counts as lost.
	replyMargin = 5 * time.Second
	// cancelGrace is how long a cancelled command has to say what it did.
	cancelGrace = 1500 * time.Millisecond
)

// Peer is a browser that has shown its token.
type Peer struct {
	ID, OwnerID, Name, Version string
	Host                       string // the Host header of its socket
	Unencrypted                bool   // its socket crosses a network without TLS
	Typed                      bool   // its extension gives typed results and receipts
}

// ErrUnpaired is a Host's answer to a token that is wrong or revoked.
var ErrUnpaired = errors.New("this browser is not paired with the hub")

// Host is what the links need of the hub.
type Host interface {
	Identify(ctx context.Context, address, token string) (Peer, error)
	// Saw notes that a browser has come or gone. It returns ErrUnpaired if the browser has been revoked.
	Saw(ctx context.Context, peer Peer) error
	// Sessions lists the browser's tasks that are under way.
	Sessions(peer Peer) []string
	// Stop stops the task of one of the browser's sessions.
	Stop(peer Peer, session string)
	// SettleHeld decides on the requests that the browser holds back with no task left. ctx ends with the socket.
	SettleHeld(ctx context.Context, peer Peer)
}

// Links holds the sockets. It is safe for concurrent use.
type Links struct {
	Version string // the hub's

	mu       sync.Mutex
	closed   bool
	sockets  map[string]*socket
	notices  map[string]map[string]browser.Notice // by browser and task, for a browser that comes back
	arrivals wake.Group
	serving  sync.WaitGroup
	warned   sync.Map // the browsers whose lack of TLS has been logged
}

func (l *Links) socket(browserID string) *socket {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.sockets[browserID]
}

// Peer returns a browser that has a socket.
func (l *Links) Peer(browserID string) (peer Peer, online bool) {
	if s := l.socket(browserID); s != nil {
		return s.peer, true
	}
	return Peer{}, false
}

// Count is the number of browsers that have a socket.
func (l *Links) Count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.sockets)
}

// Await returns once a browser is online.
func (l *Links) Await(ctx context.Context, browserID string) error {
	arrived, done := l.arrivals.Watch(browserID)
	defer done()
	for l.socket(browserID) == nil {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-arrived:
		}
	}
	return nil
}

// Send sends a command once, and waits for its reply. When ctx ends, the command is cancelled, unless the cause is
// browser.ErrSuspended.
func (l *Links) Send(ctx context.Context, browserID string, command browser.Command) (browser.Result, error) {
	s := l.socket(browserID)
	if s == nil {
		return browser.Result{}, browser.ErrOffline
	}
	if !s.peer.Typed {
		return l.sendLegacy(ctx, s, command)
	}
	return l.send(ctx, s, command)
}

func (l *Links) send(ctx context.Context, s *socket, command browser.Command) (browser.Result, error) {
	reply, done := s.expect(command.ID)
	defer done()
	s.post(browser.HubMessage{Command: &command})
	silence := time.NewTimer(time.Duration(command.TimeoutMS)*time.Millisecond + replyMargin)
	defer silence.Stop()
	select {
	case result := <-reply:
		return result, nil
	case <-silence.C:
		l.drop(s) // it is half open, or the worker hangs; either way a new socket is the cure
	case <-s.gone:
	case <-ctx.Done():
		return s.cancel(ctx, command, reply)
	}
	select {
	case result := <-reply:
		return result, nil
	default:
		return browser.Result{}, browser.ErrLost
	}
}

// Notify shows or withdraws a notice, now or when the browser is back.
func (l *Links) Notify(browserID string, notice browser.Notice) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.notices == nil {
		l.notices = map[string]map[string]browser.Notice{}
	}
	if l.notices[browserID] == nil {
		l.notices[browserID] = map[string]browser.Notice{}
	}
	l.notices[browserID][notice.TaskID] = notice
	if notice.Reason == "" {
		delete(l.notices[browserID], notice.TaskID)
	}
	if s := l.sockets[browserID]; s != nil {
		s.post(browser.HubMessage{Notice: &notice})
	}
}

// Revoke takes a browser offline at once, and tells it why.
func (l *Links) Revoke(browserID string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.notices, browserID)
	l.dismissLocked(browserID, browser.CloseUnpaired, ErrUnpaired.Error())
}

// Retire closes the socket of a browser that has got a new token. Its tasks wait for it to come back.
func (l *Links) Retire(browserID string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.dismissLocked(browserID, websocket.StatusServiceRestart, "this browser has a new token")
}

// dismissLocked does not wait for the peer, which may be frozen.
func (l *Links) dismissLocked(browserID string, code websocket.StatusCode, reason string) {
	if s := l.sockets[browserID]; s != nil {
		delete(l.sockets, browserID)
		s.abandon()
		l.serving.Go(func() { _ = s.conn.Close(code, reason) })
	}
}

func (l *Links) drop(s *socket) {
	l.mu.Lock()
	if l.sockets[s.peer.ID] == s {
		delete(l.sockets, s.peer.ID)
	}
	l.mu.Unlock()
	s.abandon()
	_ = s.conn.CloseNow()
}

// Close closes every socket, and returns when none is being served.
func (l *Links) Close() {
	l.mu.Lock()
	l.closed = true
	sockets := l.sockets
	l.sockets = nil
	l.mu.Unlock()
	for _, s := range sockets {
		l.drop(s)
	}
	l.serving.Wait()
}

// HostsOf lists the Host headers by which a person's browsers are connected.
func (l *Links) HostsOf(ownerID string) (hosts []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.sockets {
		if s.peer.OwnerID == ownerID {
			hosts = append(hosts, s.peer.Host)
		}
	}
	return hosts
}
