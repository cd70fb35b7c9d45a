// Package act is the one path of every action: resolve the target, gate, journal, send, record the result.
package act

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
	"errand/internal/failure"
	"errand/internal/site"
)

// Journal keeps actions. A save is durable when it returns.
type Journal interface {
	// FindAction returns nil if there is none.
	FindAction(ctx context.Context, ownerID, id string) (*Action, error)
	SaveAction(ctx context.Context, action *Action, files ...File) error
	// Outage says why the journal takes no writes for now, or nil if the error means something else.
	Outage(err error) *failure.Failure
}

// Actor does actions.
type Actor struct {
	Journal  Journal
	Gate     *gate.Gate
	Browsers Browsers

	leads   sync.Map // the gate.Lead of each session's latest action
	pace    pace
	guarded sync.Map // the *Request of each recent action that had a guard, by its id and by its session
}

// Request asks for an action.
type Request struct {
	ID        string // asking again with the same id never acts again
	Tool      tools.Tool
	Arguments string
	Mode      gate.Mode
	// Granted is what the user allowed beforehand, as for a batch or a schedule. It never covers a payment.
	Granted []gate.Grant
	// Consent is what Granted comes from, if an approval may add to that.
	Consent *Consent
	// MaybeSent reports whether the action may send something a second time, which always asks. It may be nil.
	MaybeSent   func(gate.Footprint) bool
	Round       *ask.Round        // for its approval to show; may be nil
	Sent        []browser.Request // by the same step in earlier runs
	Verbatim    bool              // what it types came from a page, and names no secret
	WithScene   bool              // the journal keeps the page as it was before
	HoldsWrites bool              // the browser holds back every request of it that may write
	LogsIn      bool              // it is part of a login, which a ReadOnly session may do

	offered   bool // a site's redirect made the address
	redirects int  // that led to it
}

// Do returns the finished action, whether the tool worked or not. An error means that the hub is shutting down, that
// the browser stayed away or that the journal failed.
func (a *Actor) Do(ctx context.Context, session Session, request Request) (Action, error) {
	action, err := a.do(ctx, session, request)
	if err != nil {
		return action, fmt.Errorf("run %s: %w", request.Tool.Name, err)
	}
	return action, nil
}

func (a *Actor) do(ctx context.Context, session Session, request Request) (Action, error) {
	action, err := a.Journal.FindAction(ctx, session.OwnerID, request.ID)
	if err != nil {
		return Action{}, err
	}
	guard, err := a.gateFor(ctx, session, request)
	if err != nil {
		return Action{}, err
	}
	if action != nil && action.State != Running {
		return hinted(*action, guard), nil
	}
	resumed := action != nil
	if !resumed {
		action = &Action{
			ID: request.ID, OwnerID: session.OwnerID, BrowserID: session.BrowserID, TaskID: session.TaskID,
			Tool: request.Tool.Name, Arguments: request.Arguments, Risk: request.Tool.Risk, State: Running, CreatedAt: time.Now(),
		}
	}
	if !resumed && request.WithScene {
		action.Scene = a.scene(ctx, session)
	}
	try := &attempt{
		Actor: a, session: session, request: request, action: action, guard: guard,
		resumed: resumed, counted: resumed, inFlight: resumed && request.Tool.Acts,
	}
	try.call = &tools.Call{
		ID: request.ID, OwnerID: session.OwnerID, TaskID: session.TaskID, BrowserID: session.BrowserID, MaxChars: session.MaxChars,
		Targets: action.Targets, Elements: action.Elements, Look: try.look, Send: try.send,
	}
	result, err := try.run(ctx)
	if errors.Is(context.Cause(ctx), browser.ErrSuspended) && err != nil {
		return Action{}, browser.ErrSuspended
	}
	if session.TaskID != "" && a.Journal.Outage(err) != nil {
		return Action{}, err // the task asks again under this id, and collects the result
	}
	var failed *tools.FailedError
	switch {
	case errors.As(err, &failed):
		result = failed.Result
		err = nil
	case err != nil:
		result = interruption(ctx, err, try.inFlight)
	}
	if ignored := request.Tool.Ignored(request.Arguments); ignored != "" {
		result.Text += "\n" + ignored
	}
	err = errors.Join(try.record(context.WithoutCancel(ctx), result), err)
	return hinted(*action, guard), err
}

// gateFor returns the gate for a request, with the rules as they are now.
func (a *Actor) gateFor(ctx context.Context, session Session, request Request) (*gate.Guard, error) {
	guard, err := a.Gate.Guard(ctx, session.asker())
	guard.Verbatim = request.Verbatim
	return guard, err
}

// hinted names the secrets of a page when the model first gets to it, and when it reads it.
func hinted(action Action, guard *gate.Guard) Action {
	if action.Page != nil && (action.Navigated || action.Tool == tools.ReadPage) {
		action.Hint = guard.Hint(action.Page.URL)
	}
	return action
}

func describeTarget(call *tools.Call) string {
	words := make([]string, len(call.Elements))
	for i, element := range call.Elements {
		words[i] = element.String()
	}
	args := call.Args
	return cmp.Or(strings.Join(words, ", "), args.String("url"), args.String("query"), args.String("selector"), args.String("text"))
}

// siteOf is where an action takes place, or for a navigation where it goes.
func siteOf(intent gate.Intent) string {
	to, _ := tools.Destination(intent.Call.Args)
	return site.Of(cmp.Or(intent.Page.URL, to))
}

// interruption is the result of an action that the browser gave no answer to.
func interruption(ctx context.Context, err error, inFlight bool) browser.Result {
	switch {
	case inFlight:
		return browser.Failure(browser.FaultUnknown,
			"The browser gave no answer, so this may or may not have happened. Look at the page before trying it again.")
	case ctx.Err() != nil:
		return browser.Failure(browser.FaultStopped, "Stopped before it was done.")
	}
	return browser.Failure(browser.FaultOther, "Not done: %v.", err)
}

func (a *attempt) record(ctx context.Context, result browser.Result) error {
	action := a.action
	action.take(result)
	a.guard.Vault.RedactAll(action) // the browser's part is done already; this is the caller's, and a hub tool's
	var files []File
	if result.Table != nil {
		data, err := json.Marshal(result.Table)
		if err != nil {
			return fmt.Errorf("encode the table: %w", err)
		}
		files = append(files, NewFile(action.OwnerID, Table, cmp.Or(result.Table.Name, "table"), "application/json", data))
	}
	if result.Image != nil {
		files = append(files, NewFile(action.OwnerID, Screenshot, "screenshot.jpg", "image/jpeg", result.Image.Data))
	}
	if file := result.File; file != nil {
		files = append(files, NewFile(action.OwnerID, Download, file.Name, "application/octet-stream", file.Data))
	}
	for _, file := range files {
		action.Files = append(action.Files, file.FileInfo)
	}
	return a.Journal.SaveAction(ctx, action, files...)
}

// NewID returns an id that sorts after every earlier one.
func NewID() string {
	return uuid.Must(uuid.NewV7()).String()
}
