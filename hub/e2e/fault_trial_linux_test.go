package e2e

import (
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/agent/tasks"
	"errand/config"
	"errand/hub"
	"errand/hub/api"
	"errand/hub/chromium"
	"errand/hub/client"
)

// trial is the real binary and the real extension, with the means to break them.
type trial struct {
	*rig
	t       *testing.T
	random  *rand.Rand
	dir     string
	serving *program
	current atomic.Pointer[client.Client] // the rig's, for other goroutines
	relay   *relay
	office  *office
	clerk   clerk
}

func newTrial(t *testing.T, seed uint64) *trial {
	t.Helper()
	tr := &trial{rig: &rig{site: newSite(t)}, t: t, random: rand.New(rand.NewPCG(seed, 1)), dir: t.TempDir(), relay: newRelay(t)}
	tr.office = newOffice(tr.site)
	tr.startHub()
	tr.options = testBrowser(t)
	tr.options.Args = append(tr.options.Args, "--remote-debugging-port=0")
	require.NoError(t, tr.client.WriteExtension(t.Context(), tr.options.Extension, api.NewPairing{}))
	tr.openBrowser(t)
	tr.backend(t, tr.clerk.reply, object{"concurrency": 4})
	return tr
}

func (tr *trial) launchHub() *program {
	return launch(tr.t, tr.dir, nil, "serve", "--admin-token", adminToken, "--public-url", tr.relay.URL)
}

func (tr *trial) startHub() {
	tr.serving = tr.launchHub()
	contact := served(tr.t, tr.serving, tr.dir).hub.Contact
	tr.hub, tr.client = &hub.Hub{Contact: contact}, client.New(config.Contact{URL: contact.URL, Token: adminToken})
	tr.t.Cleanup(tr.client.Close)
	tr.current.Store(tr.client)
	tr.relay.hub.Store(strings.TrimPrefix(contact.URL, "http://"))
}

// endHub also stops the relay from dialling the old port, which another program may take.
func (tr *trial) endHub(p *program, signal syscall.Signal) {
	tr.relay.hub.Store("")
	require.NoError(tr.t, p.process.Signal(signal), "the hub had ended by itself: %s", p.output)
	received(tr.t, p.ended)
	require.NotContains(tr.t, p.output.String(), "panic")
}

func (tr *trial) pause(atMost time.Duration) {
	time.Sleep(time.Duration(tr.random.Int64N(int64(atMost))))
}

func (tr *trial) online() bool {
	return items[api.Browser](tr.t, tr.rig, "/browsers")[0].Online
}

// reconnects does something that ends the browser's socket, and waits for a new one.
func (tr *trial) reconnects(fault func()) {
	var before, after int
	tr.relay.each(func(*line) { before++ })
	fault()
	until(tr.t, "the browser to reconnect", func() bool {
		after = 0
		tr.relay.each(func(*line) { after++ })
		return after > before && tr.online()
	})
}

func (tr *trial) targets(urlPart string) (found []inspectable) {
	var all []inspectable
	tr.devtoolsGet(tr.t, "/json/list", &all)
	for _, target := range all {
		if strings.Contains(target.URL, urlPart) {
			found = append(found, target)
		}
	}
	return found
}

func (tr *trial) killHub() {
	tr.endHub(tr.serving, syscall.SIGKILL)
	tr.reconnects(tr.startHub)
}

func (tr *trial) killHubAsItStarts() {
	tr.endHub(tr.serving, syscall.SIGKILL)
	starting := tr.launchHub()
	tr.pause(250 * time.Millisecond)
	tr.endHub(starting, syscall.SIGKILL)
	tr.reconnects(tr.startHub)
}

func (tr *trial) terminateHub() {
	tr.endHub(tr.serving, syscall.SIGTERM)
	require.NoError(tr.t, tr.serving.err, tr.serving.output)
	tr.reconnects(tr.startHub)
}

// killWorker has Chrome start the worker again soon. Left alone, that takes up to 30 s.
func (tr *trial) killWorker() {
	tr.reconnects(func() {
		tr.devtoolsGet(tr.t, "/json/close/"+tr.inspectable(tr.t, extensionOrigin+"/worker.js").ID, nil)
		tr.pause(500 * time.Millisecond)
		tr.wakeWorker()
	})
}

func (tr *trial) wakeWorker() {
	user := tr.inspect(tr.t, "about:blank")
	defer func() { _ = user.conn.CloseNow() }()
	user.send(tr.t, "ServiceWorker.enable", nil, nil)
	user.send(tr.t, "ServiceWorker.startWorker", object{"scopeURL": extensionOrigin + "/"}, nil)
}

func (tr *trial) cutSocket() {
	tr.reconnects(func() { tr.relay.each((*line).cut) })
}

// halfOpenSocket loses the commands, the replies or both for a while. Then only the browser learns that it is over.
func (tr *trial) halfOpenSocket() {
	tr.reconnects(func() {
		way := tr.random.IntN(3)
		tr.relay.each(func(l *line) {
			l.muteUp.Store(l.muteUp.Load() || way != 0)
			l.muteDown.Store(l.muteDown.Load() || way != 1)
		})
		tr.pause(time.Second)
		tr.relay.each(func(l *line) {
			l.mute()
			l.browser.Close()
		})
	})
}

// silenceSocket tells neither side, so only the heartbeat can find out.
func (tr *trial) silenceSocket() {
	tr.reconnects(func() { tr.relay.each((*line).mute) })
}

func (tr *trial) killModel() {
	tr.clerk.doom.Store(new(tr.random.IntN(101)))
	until(tr.t, "the model to be asked", func() bool { return tr.clerk.doom.Load() == nil })
}

func (tr *trial) fillDiskForAWhile() {
	defer tr.serving.fillDisk(tr.t)()
	tr.admin().expect(tr.t, http.StatusInsufficientStorage, http.MethodPost, "/memories", object{"type": "conversation", "text": "No room"})
	tr.pause(time.Second)
}

// closeTab closes the tab of an errand.
func (tr *trial) closeTab() {
	var open []inspectable
	until(tr.t, "an errand's tab", func() bool {
		open = tr.targets(tr.office.URL)
		return len(open) > 0
	})
	tr.devtoolsGet(tr.t, "/json/close/"+open[tr.random.IntN(len(open))].ID, nil)
}

func (tr *trial) restartBrowser() {
	tr.chromium.Close()
	until(tr.t, "the browser to be offline", func() bool { return !tr.online() })
	program, err := chromium.Find(tr.t.Context(), "")
	require.NoError(tr.t, err)
	tr.reconnects(func() {
		tr.chromium, err = program.Start(tr.t.Context(), tr.options)
		require.NoError(tr.t, err)
		tr.t.Cleanup(tr.chromium.Close)
	})
}

func noteOf(task tasks.Task) string {
	if task.Replay != nil {
		for _, note := range task.Replay.Params {
			return note
		}
	}
	return strings.TrimPrefix(task.Goal, "File the note ")
}
