package act

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
)

const (
	commandTimeout = 45 * time.Second // above the longest wait, and a slow page load
	maxLostReplies = 6                // of one command, which may itself be what breaks the socket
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
	// ActionPrefix starts the ids of a task's actions. A replay that is continued keeps it, and so finds what it has done.
	ActionPrefix string
	// ConversationID and UserWords tell the gate where what has been read may go. Without the id, it may go anywhere.
	ConversationID string
	UserWords      string
	MaxChars       int
	Recorded       bool // its actions may become a workflow, so their elements are resolved with their meanings
	// ReadOnly has the gate refuse, unasked, whatever may change something. A login is let through by its request.
	ReadOnly bool
	// AnswerBy is when its approvals expire, if that is set and sooner than they would.
	AnswerBy time.Time
	// Waiting is told of an approval that an action waits for, and then, with nil, that the wait is over.
	Waiting func(context.Context, *ask.Approval) error
	// AwaitBrowser returns when the browser is online again, or with an error when it is time to give up.
	AwaitBrowser func(context.Context) error
	// Revised is told of an action that had ended when its page sent a request, once that is settled. It may be nil.
	Revised func(Action)

	hurried bool // it asks the user nothing
}

// WithoutWaiting returns the session for what is not worth waiting for a browser that is away, or for the user.
func (s Session) WithoutWaiting() Session {
	s.AwaitBrowser = func(context.Context) error { return browser.ErrOffline }
	s.hurried = true
	return s
}

func (s Session) asker() gate.Asker {
	return gate.Asker{OwnerID: s.OwnerID, TaskID: s.TaskID, ConversationID: s.ConversationID, Words: s.UserWords, AnswerBy: s.AnswerBy}
}

func (s Session) key() string { return cmp.Or(s.TaskID, s.BrowserID) }

// Look sends an op that is safe to repeat and is no action. It is neither journalled nor counted, but it obeys the
// site lists, and what it sees counts as read and is redacted.
func (a *Actor) Look(ctx context.Context, session Session, op browser.Op) (browser.Result, error) {
	result, err := a.look(ctx, session, op)
	if err != nil {
		return result, fmt.Errorf("look at the tab: %w", err)
	}
	return result, nil
}

func (a *Actor) look(ctx context.Context, session Session, op browser.Op) (browser.Result, error) {
	if op.End != nil {
		a.leads.Delete(session.key())
		return a.peek(ctx, session, op)
	}
	guard, err := a.Gate.Guard(ctx, session.asker())
	if err != nil {
		return browser.Result{}, err
	}
	if op.Begin != nil {
		return a.begin(ctx, session, guard, op)
	}
	if err := a.mayPicture(ctx, session, guard, op); err != nil {
		return asResult(err)
	}
	result, err := a.peek(ctx, session, op)
	if err != nil {
		return result, err
	}
	return guard.Screen(ctx, op, result)
}

func (a *Actor) mayPicture(ctx context.Context, session Session, guard *gate.Guard, op browser.Op) error {
	if op.Screenshot == nil || len(guard.Vault.Secrets) == 0 {
		return nil
	}
	page, err := a.peek(ctx, session, browser.Op{Inspect: &browser.Inspect{Content: true}})
	switch {
	case err != nil:
		return err
	case !page.OK:
		return screened(ctx, guard, page)
	}
	return guard.MayPicture(page.Inspection)
}

// screened makes a peek that failed fit to be shown.
func screened(ctx context.Context, guard *gate.Guard, failed browser.Result) error {
	failed, err := guard.Screen(ctx, browser.Op{}, failed)
	if err != nil {
		return err
	}
	return &tools.FailedError{Result: failed}
}

// asResult turns a failure that is for the caller into its result, and leaves the hub's own an error.
func asResult(err error) (browser.Result, error) {
	if failed, is := errors.AsType[*tools.FailedError](err); is {
		return failed.Result, nil
	}
	return browser.Result{}, err
}

// begin succeeds in a tab that may not be used, since the task may go on to leave it.
func (a *Actor) begin(ctx context.Context, session Session, guard *gate.Guard, op browser.Op) (browser.Result, error) {
	if err := guard.Admit(op.Begin.URL); err != nil {
		return asResult(err)
	}
	if guard.Admit(op.Begin.Reopen) != nil {
		op.Begin.Reopen = "about:blank"
	}
	result, err := a.peek(ctx, session, op)
	if err == nil && result.OK && result.Page != nil {
		given := op.Begin.URL != ""
		err = errors.Join(guard.Began(ctx, op.Begin.URL, given), guard.Began(ctx, result.Page.URL, given))
	}
	guard.Vault.RedactAll(&result)
	return result, err
}

// deliver asks again when the socket drops. That is safe: the extension answers a repeated id from its record.
// It sets command.Repeat once the command may have arrived.
func (a *Actor) deliver(ctx context.Context, session Session, command *browser.Command) (browser.Result, error) {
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
			lost++
			if lost == maxLostReplies || !errors.Is(err, browser.ErrLost) {
				return result, err
			}
		}
		if err := session.AwaitBrowser(ctx); err != nil {
			return result, err
		}
	}
}
