package link

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/coder/websocket"

	"errand/agent/browser"
)

const (
	writeTimeout = time.Minute // an upload over poor Wi-Fi
	maxQueued    = 4096
)

// socket is one browser's connection.
type socket struct {
	peer    Peer
	conn    *websocket.Conn
	gone    chan struct{}
	abandon func() // closes gone, which fails every command that waits

	mu      sync.Mutex
	queue   []browser.HubMessage
	writing bool
	waiting map[string]chan browser.Result
}

func newSocket(peer Peer, conn *websocket.Conn) *socket {
	s := &socket{peer: peer, conn: conn, gone: make(chan struct{}), waiting: map[string]chan browser.Result{}}
	s.abandon = sync.OnceFunc(func() { close(s.gone) })
	return s
}

// post queues a message and never blocks. The writer runs only while there is something to write, so an idle browser
// costs one goroutine.
func (s *socket) post(message browser.HubMessage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) >= maxQueued {
		go s.conn.CloseNow() //nolint:errcheck // its commands fail visibly when the reader ends
		return
	}
	s.queue = append(s.queue, message)
	if !s.writing {
		s.writing = true
		go s.drain()
	}
}

func (s *socket) drain() {
	for {
		s.mu.Lock()
		batch := s.queue
		s.queue, s.writing = nil, len(batch) > 0
		s.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		for _, message := range batch {
			if s.write(message) != nil {
				_ = s.conn.CloseNow()
			}
		}
	}
}

// write has a context of its own, because a write whose context ends closes the connection.
func (s *socket) write(message browser.HubMessage) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, data)
}

func (s *socket) expect(id string) (reply <-chan browser.Result, done func()) {
	waiter := make(chan browser.Result, 1)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting[id] = waiter
	return waiter, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.waiting, id)
	}
}

func (s *socket) deliver(reply browser.Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.waiting[reply.ID] <- reply.Result:
	default: // nobody waits for it any more
	}
}

// cancel gives an action a moment to say whether it happened, so that the journal holds the truth.
func (s *socket) cancel(ctx context.Context, command browser.Command, reply <-chan browser.Result) (browser.Result, error) {
	cause := context.Cause(ctx)
	if errors.Is(cause, browser.ErrSuspended) {
		return browser.Result{}, cause
	}
	s.post(browser.HubMessage{Cancel: command.ID})
	if command.Once {
		select {
		case result := <-reply:
			return result, nil
		case <-s.gone:
		case <-time.After(cancelGrace):
		}
	}
	return browser.Result{}, cause
}
