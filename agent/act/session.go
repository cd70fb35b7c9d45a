package act

import (
	"cmp"
	"context"
	"errors"
	"time"

	"errand/agent/browser"
)

const (
	commandTimeout = 45 * time.Second // above the longest wait, and a slow page load
	maxLostReplies = 3
)

// Browsers carries commands. Send's errors are browser.ErrOffline, browser.ErrLost and the context's.
type Browsers interface {
	Send(ctx context.Context, browserID string, command browser.Command) (browser.Result, error)
}

// Session is who acts, and in which browser.
type Session struct {
	OwnerID   string
	BrowserID string
	TaskID    string // empty for direct calls
	MaxChars  int
	// AwaitBrowser returns when the browser is online again, or with an error when it is time to give up.
	AwaitBrowser func(context.Context) error
}

// Look sends an op that is safe to repeat and is no action: it is neither gated nor journalled.
func (a *Actor) Look(ctx context.Context, session Session, op browser.Op) (browser.Result, error) {
	return a.send(ctx, session, &browser.Command{ID: NewID(), Once: op.Begin != nil, Op: op})
}

// send asks again when the socket drops. That is safe: the extension answers a repeated id from its record.
// It sets command.Repeat once the command may have arrived.
func (a *Actor) send(ctx context.Context, session Session, command *browser.Command) (browser.Result, error) {
	command.Session = cmp.Or(session.TaskID, browser.DirectSession)
	command.TimeoutMS = int(commandTimeout.Milliseconds())
	command.MaxChars = session.MaxChars
	for lost := 0; ; {
		if ctx.Err() != nil {
			return browser.Result{}, context.Cause(ctx)
		}
		result, err := a.Browsers.Send(ctx, session.BrowserID, *command)
		switch {
		case err == nil:
			return result, nil
		case !errors.Is(err, browser.ErrOffline):
			command.Repeat = true
			if lost++; lost == maxLostReplies || !errors.Is(err, browser.ErrLost) {
				return result, err
			}
		}
		if err := session.AwaitBrowser(ctx); err != nil {
			return result, err
		}
	}
}
