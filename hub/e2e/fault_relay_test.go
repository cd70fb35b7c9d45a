package e2e

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// relay is the network between a browser and its hub, which may come back on another port.
type relay struct {
	URL string
	hub atomic.Value // its host and port

	mu    sync.Mutex
	lines []*line
}

// line is one connection through a relay. A direction that is mute swallows what is sent, and the news of a close.
type line struct {
	browser, hub     net.Conn
	muteUp, muteDown atomic.Bool
}

func newRelay(t *testing.T) *relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	r := &relay{URL: "http://" + listener.Addr().String()}
	r.hub.Store("")
	var accepting, carrying sync.WaitGroup
	accepting.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", r.hub.Load().(string))
			if err != nil {
				near.Close()
				continue
			}
			l := &line{browser: near, hub: far}
			r.mu.Lock()
			r.lines = append(r.lines, l)
			r.mu.Unlock()
			carrying.Go(func() { carry(near, far, &l.muteUp) })
			carrying.Go(func() { carry(far, near, &l.muteDown) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		accepting.Wait()
		r.each((*line).cut)
		carrying.Wait()
	})
	return r
}

func carry(from, to net.Conn, mute *atomic.Bool) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if mute.Load() {
			if err != nil {
				return
			}
			continue
		}
		if _, lost := to.Write(buffer[:n]); err != nil || lost != nil {
			to.Close()
			return
		}
	}
}

// each visits the connections so far. Later ones are not affected.
func (r *relay) each(visit func(*line)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, l := range r.lines {
		visit(l)
	}
}

func (l *line) cut() {
	l.browser.Close()
	l.hub.Close()
}

func (l *line) mute() {
	l.muteUp.Store(true)
	l.muteDown.Store(true)
}
