package link

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
)

// openHost takes a token as its browser's id.
type openHost struct{}

func (openHost) Identify(_ context.Context, _, token string) (Peer, error) {
	return Peer{ID: token}, nil
}
func (openHost) Saw(context.Context, Peer) error  { return nil }
func (openHost) Sessions(Peer) []string           { return nil }
func (openHost) SettleHeld(context.Context, Peer) {}
func (openHost) Stop(Peer, string)                {}

// piped upgrades a request in memory, so that a test's clock governs the socket.
type piped struct {
	*httptest.ResponseRecorder
	links *Links
	far   net.Conn
}

func (p *piped) RoundTrip(request *http.Request) (*http.Response, error) {
	p.links.Accept(openHost{}, p, request)
	response := p.Result()
	response.Body = p.far
	return response, nil
}

func (p *piped) Hijack() (near net.Conn, _ *bufio.ReadWriter, _ error) {
	near, p.far = net.Pipe()
	return near, bufio.NewReadWriter(bufio.NewReader(near), bufio.NewWriter(near)), nil
}

func withBrowser(t *testing.T, test func(*testing.T, *Links, *websocket.Conn)) {
	synctest.Test(t, func(t *testing.T) {
		links := &Links{}
		defer links.Close()
		client := &http.Client{Transport: &piped{ResponseRecorder: httptest.NewRecorder(), links: links}}
		conn, _, err := websocket.Dial(t.Context(), "ws://hub.test", &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // it is the socket
		require.NoError(t, err)
		defer conn.CloseNow() //nolint:errcheck // it may be closed already
		require.NoError(t, wsjson.Write(t.Context(), conn, browser.ExtensionMessage{Hello: &browser.Hello{Protocol: browser.Protocol, Token: "b"}}))
		require.NotNil(t, hear(t, conn).Welcome)
		test(t, links, conn)
	})
}

func hear(t *testing.T, conn *websocket.Conn) (message browser.HubMessage) {
	require.NoError(t, wsjson.Read(t.Context(), conn, &message))
	return message
}

func online(links *Links) bool {
	synctest.Wait()
	_, online := links.Peer("b")
	return online
}

func TestBeatsKeepASocketAndSilenceEndsIt(t *testing.T) {
	withBrowser(t, func(t *testing.T, links *Links, conn *websocket.Conn) {
		for range 3 {
			time.Sleep(maxSilence - time.Second)
			require.NoError(t, wsjson.Write(t.Context(), conn, browser.ExtensionMessage{Beat: true}))
			require.True(t, hear(t, conn).Beat)
		}
		assert.True(t, online(links))
		time.Sleep(maxSilence + time.Second)
		assert.False(t, online(links))
	})
}

func TestAnUnansweredCommandIsLostAtItsDeadline(t *testing.T) {
	withBrowser(t, func(t *testing.T, links *Links, _ *websocket.Conn) {
		began := time.Now()
		_, err := links.Send(t.Context(), "b", browser.Command{ID: "1", TimeoutMS: 2000})
		require.ErrorIs(t, err, browser.ErrLost)
		assert.Equal(t, 2*time.Second+replyMargin, time.Since(began))
		_, err = links.Send(t.Context(), "b", browser.Command{ID: "2"})
		assert.ErrorIs(t, err, browser.ErrOffline)
	})
}

func TestACancelledActionStillSaysWhatItDid(t *testing.T) {
	withBrowser(t, func(t *testing.T, links *Links, conn *websocket.Conn) {
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			hear(t, conn)
			cancel()
			reply := browser.Reply{ID: hear(t, conn).Cancel, Result: browser.Result{OK: true}}
			assert.NoError(t, wsjson.Write(t.Context(), conn, browser.ExtensionMessage{Reply: &reply}))
		}()
		result, err := links.Send(ctx, "b", browser.Command{ID: "1", TimeoutMS: 2000, Once: true})
		require.NoError(t, err)
		assert.True(t, result.OK)
	})
}

func TestABrowserThatReadsNothingIsDroppedAndBlocksNobody(t *testing.T) {
	withBrowser(t, func(t *testing.T, links *Links, _ *websocket.Conn) {
		began := time.Now()
		for i := range 2*maxQueued + 2 {
			links.Notify("b", browser.Notice{TaskID: fmt.Sprint(i)})
		}
		assert.False(t, online(links))
		assert.Zero(t, time.Since(began))
	})
}
