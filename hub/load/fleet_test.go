//go:build linux

package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"errand/agent/browser"
	"errand/hub/api"
)

// The extension's own times.
const (
	beatEvery        = 15 * time.Second
	handshakeTimeout = 8 * time.Second
	meanRetry        = 2 * time.Second
)

const shopURL = "https://shop88.test/orders"

// fleet is a number of stand-ins for the extension. They connect, beat and retry as it does, and answer commands at once.
type fleet struct {
	size    int
	reading string
	server  atomic.Pointer[process] // nil while it is down, since its port may then be anybody's
	online  atomic.Int64            // those whose hello and first beat have been answered
	stop    func()
}

// launch starts the stand-ins within a retry's pause of each other. Their page has so many items.
func launch(tb testing.TB, server *process, browsers []api.Paired, items int) *fleet {
	tb.Helper()
	f := &fleet{size: len(browsers), reading: "Orders (" + shopURL + ") part 1 of 1\n# Your order\n[1] textbox \"Note\"\n" + itemLines(0, items)}
	f.server.Store(server)
	ctx, cancel := context.WithCancel(tb.Context())
	var running sync.WaitGroup
	f.stop = func() {
		cancel()
		running.Wait()
	}
	tb.Cleanup(f.stop)
	for i, paired := range browsers {
		running.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			for pause := time.Duration(i) * meanRetry / 10_000; ; pause = meanRetry/2 + time.Duration(random.Int64N(int64(meanRetry))) {
				select {
				case <-ctx.Done():
					return
				case <-time.After(pause):
				}
				if server := f.server.Load(); server != nil {
					f.connect(ctx, server.url, paired.Token)
				}
			}
		})
	}
	f.awaitOnline(tb, f.size)
	return f
}

func (f *fleet) awaitOnline(tb testing.TB, count int) {
	tb.Helper()
	until(tb, fmt.Sprint(count, " browsers to be online"), func() bool { return f.online.Load() == int64(count) })
}

// connect returns when the socket is lost.
func (f *fleet) connect(ctx context.Context, url, token string) {
	greeting, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	conn, _, err := websocket.Dial(greeting, url+"/link", nil) //nolint:bodyclose // the library closes it
	if err != nil {
		return
	}
	defer conn.CloseNow() //nolint:errcheck // it may be closed already
	var message browser.HubMessage
	hello := browser.ExtensionMessage{Hello: &browser.Hello{Protocol: browser.Protocol, Token: token, Version: "0.1.0"}}
	if wsjson.Write(greeting, conn, hello) != nil || wsjson.Read(greeting, conn, &message) != nil {
		return
	}
	var beat func()
	beat = func() {
		if wsjson.Write(ctx, conn, browser.ExtensionMessage{Beat: true}) == nil {
			time.AfterFunc(beatEvery, beat)
		}
	}
	beat()
	for counted := false; ; {
		message = browser.HubMessage{}
		if wsjson.Read(ctx, conn, &message) != nil {
			if counted {
				f.online.Add(-1)
			}
			return
		}
		if command := message.Command; command != nil {
			_ = wsjson.Write(ctx, conn, browser.ExtensionMessage{Reply: &browser.Reply{ID: command.ID, Result: f.answer(command.Op)}}) // the next read fails too
		} else if message.Beat && !counted {
			counted = true
			f.online.Add(1)
		}
	}
}

func itemLines(from, count int) string {
	var lines strings.Builder
	for i := from; i < from+count; i++ {
		fmt.Fprintf(&lines, "Item %d: a linen shirt in size M, on its way since Monday [%d] button \"Attach to item %d\"\n", i, i+2, i)
	}
	return lines.String()
}

func (f *fleet) answer(op browser.Op) browser.Result {
	result := browser.Result{OK: true, Page: &browser.Page{URL: shopURL, Title: "Orders"}}
	switch {
	case op.Read != nil:
		result.Text, result.Parts = f.reading, 1
	case op.Resolve != nil:
		name := op.Resolve.Targets[0].Text
		element := browser.Element{Ref: 1, Role: "textbox", Name: name, Takes: "text", Type: "text"}
		var item int
		if _, err := fmt.Sscanf(name, "Attach to item %d", &item); err == nil {
			element = browser.Element{Ref: item + 2, Role: "button", Name: name, Type: "button"}
		}
		element.FrameURL, element.Setting = shopURL, &browser.Setting{}
		element.Meaning = &browser.Meaning{Section: "Your order", Shape: "main form " + element.Role, Page: shopURL}
		result.Elements = []browser.Element{element}
	case op.Fill != nil:
		result.Text, result.Changed = fmt.Sprintf("Filled textbox \"Note\" with %q.", op.Fill.Fields[0].Value), true
	case op.Click != nil:
		result.Text, result.Changed = "Clicked. New on the page:\n"+itemLines(100*op.Click.Ref, 4), true
	}
	return result
}
