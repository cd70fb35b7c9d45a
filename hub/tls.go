package hub

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"sync"
	"time"
)

// certificate follows its files, so that a renewal needs no restart.
type certificate struct {
	certFile, keyFile string

	mu      sync.Mutex
	loaded  *tls.Certificate
	written [2]time.Time
}

func (c *certificate) current(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var written [2]time.Time
	for i, path := range []string{c.certFile, c.keyFile} {
		if file, err := os.Stat(path); err == nil {
			written[i] = file.ModTime()
		}
	}
	if c.loaded != nil && written == c.written {
		return c.loaded, nil
	}
	c.written = written
	switch pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile); {
	case err == nil:
		c.loaded = &pair
	case c.loaded == nil:
		return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
	default:
		slog.Warn("the changed certificate cannot be used; the earlier one stays", "error", err)
	}
	return c.loaded, nil
}

const tlsHandshakeRecord = 0x16

// eitherListener takes TLS and plain HTTP on one port, because commands on the hub's machine use the loopback address,
// which a certificate seldom covers. The door refuses plain HTTP from anywhere else.
type eitherListener struct {
	net.Listener
	config   *tls.Config
	closed   context.Context
	close    context.CancelFunc
	sorted   chan net.Conn
	failures chan error
}

func withTLS(inner net.Listener, cert *certificate) net.Listener {
	l := &eitherListener{
		Listener: inner, sorted: make(chan net.Conn), failures: make(chan error),
		config: &tls.Config{GetCertificate: cert.current, NextProtos: []string{"h2", "http/1.1"}},
	}
	l.closed, l.close = context.WithCancel(context.Background())
	go l.run()
	return l
}

func (l *eitherListener) run() {
	for {
		conn, err := l.Listener.Accept()
		if err == nil {
			go l.sort(conn) // a silent client holds up no other
			continue
		}
		select {
		case l.failures <- err: // the server decides whether to go on, and how soon
		case <-l.closed.Done():
			return
		}
	}
}

func (l *eitherListener) sort(raw net.Conn) {
	defer context.AfterFunc(l.closed, func() { raw.Close() })()
	peeked := peekedConn{raw, bufio.NewReaderSize(raw, 1)}
	_ = raw.SetReadDeadline(time.Now().Add(headerTimeout))
	first, err := peeked.reader.Peek(1)
	if errors.Join(err, raw.SetReadDeadline(time.Time{})) != nil {
		raw.Close()
		return
	}
	var conn net.Conn = peeked
	if first[0] == tlsHandshakeRecord {
		conn = tls.Server(conn, l.config)
	}
	select {
	case l.sorted <- conn:
	case <-l.closed.Done():
		raw.Close()
	}
}

func (l *eitherListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.sorted:
		return conn, nil
	case err := <-l.failures:
		return nil, err
	case <-l.closed.Done():
		return nil, net.ErrClosed
	}
}

func (l *eitherListener) Close() error {
	l.close()
	return l.Listener.Close()
}

type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c peekedConn) Read(into []byte) (int, error) { return c.reader.Read(into) }
