package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/hub/api"
	"errand/hub/store"
)

func TestPairing(t *testing.T) {
	t.Parallel()
	r := newRig(t)

	t.Run("of many who try one code, one is paired", func(t *testing.T) {
		secret := r.admin().pairingSecret(t)
		var paired atomic.Int32
		var racers sync.WaitGroup
		for range 8 {
			racers.Go(func() {
				if r.client.Do(t.Context(), http.MethodPost, "/pairings/redeem", object{"secret": secret, "platform": "mac"}, nil) == nil {
					paired.Add(1)
				}
			})
		}
		racers.Wait()
		assert.EqualValues(t, 1, paired.Load())
		assert.Equal(t, "Browser on Mac", items[api.Browser](t, r, "/browsers")[0].Name)
	})
	t.Run("a taken name gets a number", func(t *testing.T) {
		assert.Equal(t, "Laptop", r.admin().pairByHand(t, "Laptop").Name)
		for number := 2; number < 10; number++ {
			assert.Equal(t, fmt.Sprint("Laptop ", number), r.admin().pairByHand(t, "Laptop").Name)
		}
	})
	t.Run("a browser's token reaches no other browser of its owner", func(t *testing.T) {
		one, other := r.bearer(r.admin().pairByHand(t, "").Token), r.admin().pairByHand(t, "").BrowserID
		one.expect(t, http.StatusForbidden, http.MethodDelete, "/browsers/"+other, nil)
		one.expect(t, http.StatusForbidden, http.MethodPost, "/tasks", object{"goal": "Look", "browser_id": other})
		one.expect(t, http.StatusForbidden, http.MethodGet, "/people", nil)
	})
	t.Run("a new code renews a browser that proves who it is", func(t *testing.T) {
		old := r.admin().pairByHand(t, "")
		socket := r.guest().connect(t, old.Token)
		redeem := func(as visitor, token string) api.Paired {
			secret := as.pairingSecret(t)
			proof := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s%x", secret, sha256.Sum256([]byte(token)))))
			return fetch[api.Paired](t, r.guest(), http.MethodPost, "/pairings/redeem",
				object{"secret": secret, "previous": object{"browser_id": old.BrowserID, "proof": proof}})
		}
		assert.NotEqual(t, old.BrowserID, redeem(r.admin(), "a guess").BrowserID)
		assert.NotEqual(t, old.BrowserID, redeem(r.join(t, "Ada").visitor, old.Token).BrowserID)
		renewed := redeem(r.admin(), old.Token)
		assert.Equal(t, old.BrowserID, renewed.BrowserID)
		assert.Equal(t, websocket.StatusServiceRestart, websocket.CloseStatus(socket.hangUp(t)))
		r.bearer(old.Token).expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
		r.guest().connect(t, renewed.Token)
	})
}

func TestTheSocket(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	paired := r.admin().pairByHand(t, "")
	r.browserID = paired.BrowserID
	silent := r.guest().dial(t)
	hello := func(protocol int, token string) browser.ExtensionMessage {
		return browser.ExtensionMessage{Hello: &browser.Hello{Protocol: protocol, Token: token}}
	}
	callLater := func(t *testing.T, browserID string) <-chan api.ToolResult {
		result := make(chan api.ToolResult, 1)
		go func() {
			var reply api.ToolResult
			_ = r.client.Do(t.Context(), http.MethodPost, "/browsers/"+browserID+"/tools/list_tabs", object{}, &reply) // a failure shows as an empty reply
			result <- reply
		}()
		return result
	}

	for name, c := range map[string]struct {
		first any
		code  websocket.StatusCode
	}{
		"no token":           {hello(browser.Protocol, ""), browser.CloseUnpaired},
		"a person's token":   {hello(browser.Protocol, adminToken), browser.CloseUnpaired},
		"no hello":           {browser.ExtensionMessage{Beat: true}, browser.CloseUnpaired},
		"another protocol":   {hello(browser.Protocol+1, paired.Token), browser.CloseProtocol},
		"another language":   {[]int{1}, websocket.StatusInvalidFramePayloadData},
		"an oversized hello": {hello(browser.Protocol, strings.Repeat("x", 5000)), websocket.StatusMessageTooBig},
	} {
		t.Run("it is closed on "+name, func(t *testing.T) {
			s := r.guest().with("Origin", extensionOrigin).dial(t)
			s.say(t, c.first)
			assert.Equal(t, c.code, websocket.CloseStatus(s.hangUp(t)))
		})
	}
	t.Run("a beat is answered, and what a newer extension adds is ignored", func(t *testing.T) {
		s := r.guest().connect(t, paired.Token)
		s.say(t, object{"novelty": object{}})
		s.say(t, object{"reply": object{"id": "nobody's"}})
		s.say(t, object{"beat": true})
		assert.True(t, s.hear(t).Beat)
		assert.Equal(t, "9.9", items[api.Browser](t, r, "/browsers")[0].Version)
	})
	t.Run("a newer socket replaces the older, and is asked again under the same id", func(t *testing.T) {
		older := r.guest().connect(t, paired.Token)
		result := callLater(t, paired.BrowserID)
		first := older.hear(t).Command
		newer := r.guest().connect(t, paired.Token)
		assert.EqualValues(t, browser.CloseReplaced, websocket.CloseStatus(older.hangUp(t)))
		again := newer.hear(t).Command
		assert.Equal(t, first.ID, again.ID)
		assert.True(t, again.Repeat)
		const tabs = `Tab 2: "Site" http://site.test/`
		newer.say(t, browser.ExtensionMessage{Reply: &browser.Reply{ID: again.ID, Result: browser.Result{OK: true, Text: tabs}}})
		assert.Equal(t, tabs, received(t, result).Text)
	})
	t.Run("a frozen browser delays no other", func(t *testing.T) {
		frozenOne := r.admin().pairByHand(t, "")
		frozen := r.guest().connect(t, frozenOne.Token)
		stuck := callLater(t, frozenOne.BrowserID)
		require.NotNil(t, frozen.hear(t).Command)
		r.guest().connect(t, paired.Token).obey(browser.Result{})
		assert.True(t, r.tool(t, "list_tabs", nil).OK)
		assert.Empty(t, stuck)
		r.admin().expect(t, http.StatusNoContent, http.MethodDelete, "/browsers/"+frozenOne.BrowserID, nil)
		assert.Contains(t, received(t, stuck).Text, "offline")
	})
	t.Run("a message past the limit closes it", func(t *testing.T) {
		s := r.guest().connect(t, paired.Token)
		go s.Write(s.ctx, websocket.MessageText, make([]byte, browser.MaxMessageBytes+2)) //nolint:errcheck // the hub may hang up first
		assert.Equal(t, websocket.StatusMessageTooBig, websocket.CloseStatus(s.hangUp(t)))
	})
	t.Run("revoking closes the socket and the event stream", func(t *testing.T) {
		s, stream := r.guest().connect(t, paired.Token), r.bearer(paired.Token).follow(t, "")
		r.admin().expect(t, http.StatusNoContent, http.MethodDelete, "/browsers/"+paired.BrowserID, nil)
		assert.EqualValues(t, browser.CloseUnpaired, websocket.CloseStatus(s.hangUp(t)))
		stream.upTo(t, nil)
		back := r.guest().dial(t)
		back.say(t, hello(browser.Protocol, paired.Token))
		assert.EqualValues(t, browser.CloseUnpaired, websocket.CloseStatus(back.hangUp(t)))
	})
	t.Run("one that says nothing is closed", func(t *testing.T) {
		assert.Error(t, silent.hangUp(t))
	})
}

func TestTheEventStreamResumesWithNothingMissed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.backend(t, inTurn())
	r.browserID = r.admin().pairByHand(t, "").BrowserID
	before := r.task(t, "Before the stream", "")
	r.admin().expect(t, http.StatusOK, http.MethodPost, "/tasks/"+before+"/stop", nil)
	stream := r.admin().follow(t, "")
	seq := stream.upTo(t, func(store.Event) bool { return true })[0].Seq
	stream.close()

	missed := map[string]bool{}
	for range 210 { // more than the store hands out at once, and all under way together
		missed[r.task(t, "Wait for the browser", "")] = true
	}
	r.restart(t)
	r.admin().expect(t, http.StatusNoContent, http.MethodDelete, "/browsers/"+r.browserID, nil)
	r.admin().follow(t, fmt.Sprint("?after=", seq)).upTo(t, func(event store.Event) bool {
		require.GreaterOrEqual(t, event.Seq, seq)
		if seq = event.Seq; event.Task != nil && event.Task.Status.Ended() {
			require.Contains(t, missed, event.Task.ID, "each end is told once")
			delete(missed, event.Task.ID)
		}
		return len(missed) == 0
	})
}
