// Package direct runs single tools outside any task, for REST and MCP clients.
package direct

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/memory"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/search"
)

// patience covers a reconnection. A caller of a browser that is away longer is told so.
const patience = 5 * time.Second

const recallTokens = 1200

// UnknownToolError says that no tool has the name that was called.
type UnknownToolError string

func (e UnknownToolError) Error() string { return string(e) }

// ErrNoTurn says that a call's patience ran out before it could begin.
var ErrNoTurn = errors.New("an earlier call in this browser is still under way, or waits for the user")

// Call asks for one tool.
type Call struct {
	OwnerID   string
	BrowserID string
	Tool      string
	Arguments string
	// Patience bounds the waits for its turn and for the user together. Zero leaves that to the hub.
	Patience time.Duration
}

// Caller makes direct calls. It is safe for concurrent use.
type Caller struct {
	Actor    *act.Actor
	Browsers agent.Browsers
	Models   *model.Pool
	Memory   *search.Library
	Tools    tools.Set

	turns sync.Map // browser id to a channel that holds one call
}

// memoryCaller may itself be a model, so nothing that it says counts as the user's words.
func memoryCaller() memory.Caller {
	return memory.Caller{Tokens: recallTokens, Use: func(context.Context, ...memory.UsedMemory) error { return nil }}
}

// Call runs one tool outside any task, gated as in autonomous mode. A browser's direct calls take turns.
func (c *Caller) Call(ctx context.Context, call Call) (act.Action, error) {
	ownerID, browserID, name := call.OwnerID, call.BrowserID, call.Tool
	available := slices.Concat(c.Tools, memory.Tools(c.Memory, memoryCaller))
	if strings.HasPrefix(name, "vision") {
		seeing, err := c.Models.VisionTools(ctx, model.User{Party: browserID, Usage: &tasks.Usage{}}, ownerID, "")
		if err != nil {
			return act.Action{}, err
		}
		available = slices.Concat(available, seeing)
	}
	tool, known := available.Find(name)
	if !known {
		return act.Action{}, UnknownToolError(available.Unknown(name))
	}
	session := c.session(ownerID, browserID)
	queueing := ctx
	if call.Patience > 0 {
		session.AnswerBy = time.Now().Add(call.Patience)
		var cancel context.CancelFunc
		queueing, cancel = context.WithDeadlineCause(ctx, session.AnswerBy, ErrNoTurn)
		defer cancel()
	}
	done, err := c.takeTurn(queueing, browserID)
	if err != nil {
		return act.Action{}, err
	}
	defer done()
	request := act.Request{ID: act.NewID(), Tool: tool, Arguments: call.Arguments, Mode: gate.Autonomous}
	return c.Actor.Do(ctx, session, request)
}

func (c *Caller) takeTurn(ctx context.Context, browserID string) (done func(), err error) {
	held, _ := c.turns.LoadOrStore(browserID, make(chan struct{}, 1))
	turn := held.(chan struct{})
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (c *Caller) session(ownerID, browserID string) act.Session {
	return act.Session{
		OwnerID: ownerID, BrowserID: browserID, MaxChars: browser.MaxReadingChars,
		Waiting: func(_ context.Context, pending *ask.Approval) error {
			c.Browsers.Notify(browserID, ask.NoticeOf(browser.DirectSession, pending))
			return nil
		},
		AwaitBrowser: func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, patience)
			defer cancel()
			if c.Browsers.Await(ctx, browserID) != nil {
				return fmt.Errorf("%w; open it and try again", browser.ErrOffline)
			}
			return nil
		},
	}
}
