package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/store"
)

// flood makes more events than the socket of an unread stream holds. It returns the ids of their tasks.
func flood(t *testing.T, as visitor, browserID string) (ids []string) {
	t.Helper()
	selection := object{"text": strings.Repeat("<", 20_000), "url": "https://site.test/"} // JSON writes each "<" in six bytes
	for range 60 {
		ids = append(ids, as.create(t, "/tasks", object{"goal": "Explain", "selection": selection, "browser_id": browserID}))
	}
	return ids
}

func TestASlowReaderDelaysNobodyAndMissesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.backend(t, inTurn())
	away := r.admin().pairByHand(t, "").BrowserID
	slow := r.admin().follow(t, "")
	slow.lines.Buffer(nil, 1<<20)
	waiting := flood(t, r.admin(), away)
	for _, id := range waiting { // a later change would move its event behind the one at which the reader stops
		r.await(t, id, tasks.WaitingBrowser)
	}

	quick, paired := r.admin().follow(t, ""), r.admin().pairByHand(t, "")
	quick.lines.Buffer(nil, 1<<20)
	r.guest().connect(t, paired.Token).obey(browser.Result{})
	r.browserID = paired.BrowserID
	id := r.task(t, "Say hello", "")
	isDone := func(event store.Event) bool {
		return event.Task != nil && event.Task.ID == id && event.Task.Status == tasks.Done
	}
	quick.upTo(t, isDone)

	told, after, done := map[string]bool{}, int64(0), false
	for {
		for !done && slow.lines.Scan() {
			var event store.Event
			if json.Unmarshal([]byte(strings.TrimPrefix(slow.lines.Text(), "data: ")), &event) == nil && event.Task != nil {
				told[event.Task.ID], after, done = true, event.Seq, isDone(event)
			}
		}
		if require.NoError(t, slow.ctx.Err()); done {
			break
		}
		slow = r.admin().follow(t, fmt.Sprint("?after=", after)) // on a slow machine, the hub has hung up on it
		slow.lines.Buffer(nil, 1<<20)
	}
	for _, id := range waiting {
		assert.True(t, told[id])
	}
}

func TestSIGTERMDrainsAndExits(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	serving := launch(t, dir, nil, "serve", "--admin-token", adminToken)
	r := served(t, serving, dir)
	r.backend(t, inTurn())
	paired := r.admin().pairByHand(t, "")
	r.admin().follow(t, "")
	flood(t, r.admin(), r.admin().pairByHand(t, "").BrowserID)
	frozen := r.guest().connect(t, paired.Token)
	r.browserID = paired.BrowserID
	id := r.task(t, "Say hello", "")
	require.NotNil(t, frozen.hear(t).Command)

	address, body := strings.TrimPrefix(r.hub.Contact.URL, "http://"), encode(object{"type": "conversation", "text": "Sent at the last moment"})
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	defer conn.Close()
	fmt.Fprintf(conn, "POST %s/memories HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\n"+
		"Content-Length: %d\r\nExpect: 100-continue\r\n\r\n", api.Prefix, address, adminToken, len(body))
	replies := bufio.NewReader(conn)
	status := func() int {
		reply, err := http.ReadResponse(replies, nil)
		require.NoError(t, err)
		defer reply.Body.Close()
		return reply.StatusCode
	}
	require.Equal(t, http.StatusContinue, status())

	require.NoError(t, serving.process.Signal(syscall.SIGTERM))
	until(t, "the hub to take no new requests", func() bool { return r.client.Do(t.Context(), http.MethodGet, "/me", nil, nil) != nil })
	fmt.Fprint(conn, body)
	assert.Equal(t, http.StatusCreated, status())
	received(t, serving.ended)
	require.NoError(t, serving.err, serving.output)
	assert.NoFileExists(t, filepath.Join(dir, "hub.json"))

	r = served(t, launch(t, dir, nil, "serve"), dir)
	assert.Len(t, items[object](t, r, "/memories?q=moment"), 1)
	r.guest().connect(t, paired.Token).obey(browser.Result{})
	r.finish(t, id)
}
