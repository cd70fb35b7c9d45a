package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
)

// directPatience covers a reconnection. A caller of a browser that is away longer is told so.
const directPatience = 5 * time.Second

// UnknownToolError says that no tool has the name that was called.
type UnknownToolError string

func (e UnknownToolError) Error() string { return string(e) }

// Call runs one tool outside any task, gated as in autonomous mode. A browser's direct calls take turns.
func (r *Runner) Call(ctx context.Context, ownerID, browserID, name, arguments string) (act.Action, error) {
	available := slices.Concat(r.Tools, r.directMemoryTools())
	if strings.HasPrefix(name, "vision") {
		seeing, err := r.visionTools(ctx, ownerID, "", browserID, &Usage{})
		if err != nil {
			return act.Action{}, err
		}
		available = slices.Concat(available, seeing)
	}
	tool, known := available.Find(name)
	if !known {
		return act.Action{}, UnknownToolError(available.Unknown(name))
	}
	held, _ := r.directTurns.LoadOrStore(browserID, make(chan struct{}, 1))
	turn := held.(chan struct{})
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return act.Action{}, context.Cause(ctx)
	}
	session := act.Session{
		OwnerID: ownerID, BrowserID: browserID, MaxChars: browser.MaxReadingChars,
		Waiting: func(_ context.Context, pending *ask.Approval) error {
			r.Browsers.Notify(browserID, noticeOf(browser.DirectSession, pending))
			return nil
		},
		AwaitBrowser: func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, directPatience)
			defer cancel()
			if r.Browsers.Await(ctx, browserID) != nil {
				return fmt.Errorf("%w; open it and try again", browser.ErrOffline)
			}
			return nil
		},
	}
	return r.Actor.Do(ctx, session, act.Request{ID: act.NewID(), Tool: tool, Arguments: arguments, Mode: gate.Autonomous})
}
