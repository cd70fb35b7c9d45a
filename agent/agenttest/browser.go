package agenttest

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"errand/agent/browser"
	"errand/internal/wake"
)

// Browser stands for the extension and the sites that it visits. Like the extension, it answers a repeated id from
// its record. It is safe for concurrent use.
type Browser struct {
	changes wake.Group

	mu        sync.Mutex
	offline   bool
	away      map[string]bool // by id, where it stands for several browsers
	intercept Interceptor
	pages     map[string]func(address string) *Page
	tabs      []*Tab // the first is the user's
	sessions  map[string]*session
	record    map[string]browser.Result
	receipts  map[string]*browser.Receipt
	posted    []string
	holds     []hold
	everHeld  int
	commands  []browser.Command
	notices   []browser.Notice
}

type session struct {
	tab        *Tab
	opened     []*Tab
	closeAfter bool
	ended      bool
}

// An Interceptor stands between the hub and the browser. run does the command, and returns its result.
type Interceptor func(ctx context.Context, command browser.Command, run func() browser.Result) (browser.Result, error)

// NewBrowser has one blank tab.
func NewBrowser() *Browser {
	b := &Browser{pages: map[string]func(string) *Page{}, away: map[string]bool{}}
	b.Relaunch()
	return b
}

// With runs a change to pages or tabs while no command does.
func (b *Browser) With(change func()) {
	defer b.changes.Wake("")
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
}

func read[T any](b *Browser, list *[]T) []T {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(*list)
}

// Serve has a page built at each load of an address, whatever its query, and returns that address.
func (b *Browser) Serve(address string, build func(address string) *Page) string {
	b.With(func() { b.pages[address] = build })
	return address
}

func (b *Browser) load(address string) *Page {
	path, _, _ := strings.Cut(address, "?")
	if build := b.pages[path]; build != nil {
		return build(address)
	}
	return &Page{}
}

// Visit loads an address in the user's own tab.
func (b *Browser) Visit(address string) { b.With(func() { b.tabs[0].Go(address) }) }

// Relaunch forgets all tabs and the record of commands, as a browser that is started again does.
func (b *Browser) Relaunch() {
	b.With(func() {
		for _, tab := range b.tabs {
			tab.closed = true
		}
		b.tabs = nil
		b.sessions = map[string]*session{}
		b.record = map[string]browser.Result{}
		b.receipts = map[string]*browser.Receipt{}
		b.open("about:blank").own = false
	})
}

// SetOnline connects or disconnects the browser.
func (b *Browser) SetOnline(online bool) { b.With(func() { b.offline = !online }) }

// SetAway disconnects it under one id alone, or connects it again.
func (b *Browser) SetAway(id string, away bool) { b.With(func() { b.away[id] = away }) }

// Intercept puts an Interceptor in place, or with nil takes it away.
func (b *Browser) Intercept(intercept Interceptor) { b.With(func() { b.intercept = intercept }) }

// Posted lists the Data of every Post: what the sites have been sent.
func (b *Browser) Posted() []string { return read(b, &b.posted) }

// Commands lists what the hub has sent.
func (b *Browser) Commands() []browser.Command { return read(b, &b.commands) }

// Notices lists what the user has been told.
func (b *Browser) Notices() []browser.Notice { return read(b, &b.notices) }

// OpenTabs lists the addresses of the tabs, the user's first.
func (b *Browser) OpenTabs() (addresses []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, tab := range b.tabs {
		if !tab.closed {
			addresses = append(addresses, tab.URL)
		}
	}
	return addresses
}

// Notify implements agent.Browsers.
func (b *Browser) Notify(_ string, notice browser.Notice) {
	b.With(func() { b.notices = append(b.notices, notice) })
}

// Online reports whether the browser is connected.
func (b *Browser) Online(id string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return !b.offline && !b.away[id]
}

// Await implements agent.Browsers.
func (b *Browser) Await(ctx context.Context, id string) error {
	changed, done := b.changes.Watch("")
	defer done()
	for !b.Online(id) {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-changed:
		}
	}
	return nil
}

// Send implements act.Browsers.
func (b *Browser) Send(ctx context.Context, id string, command browser.Command) (browser.Result, error) {
	if !b.Online(id) {
		return browser.Result{}, browser.ErrOffline
	}
	var intercept Interceptor
	b.With(func() {
		b.commands = append(b.commands, command)
		intercept = b.intercept
	})
	run := func() (result browser.Result) {
		b.With(func() { result = overTheWire(b.once(command)) })
		return result
	}
	if intercept != nil {
		return intercept(ctx, command, run)
	}
	return run(), nil
}

func (b *Browser) once(command browser.Command) browser.Result {
	do := func() browser.Result {
		result := b.do(command)
		result.Held = b.held()
		return result
	}
	if !command.Once {
		return do()
	}
	if result, known := b.record[command.ID]; known {
		return result
	}
	if command.Repeat && command.Op.Begin == nil && b.sessions[command.Session] == nil {
		return browser.Failure(browser.FaultUnknown, "The browser has restarted, so this may or may not have happened.")
	}
	b.record[command.ID] = overTheWire(do())
	return b.record[command.ID]
}

func overTheWire(result browser.Result) (received browser.Result) {
	_ = json.Unmarshal([]byte(encode(result)), &received) // it has just been encoded
	return received
}
