// Package act is the one path of every action: resolve the target, gate, journal, send, record the result.
package act

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tools"
)

// Journal keeps actions. A save is durable when it returns.
type Journal interface {
	// FindAction returns nil if there is none.
	FindAction(ctx context.Context, ownerID, id string) (*Action, error)
	SaveAction(ctx context.Context, action *Action, files ...File) error
}

// Gate decides whether a call may go ahead.
type Gate interface {
	Check(ctx context.Context, mode gate.Mode, tool tools.Tool, call *tools.Call) error
}

// Actor does actions.
type Actor struct {
	Journal  Journal
	Gate     Gate
	Browsers Browsers
}

// Request asks for an action.
type Request struct {
	ID        string // asking again with the same id never acts again
	Tool      tools.Tool
	Arguments string
	Mode      gate.Mode
}

// Do returns the finished action, whether the tool worked or not. An error means that the hub is shutting down, that
// the browser stayed away or that the journal failed.
func (a *Actor) Do(ctx context.Context, session Session, request Request) (Action, error) {
	action, err := a.Journal.FindAction(ctx, session.OwnerID, request.ID)
	if err != nil {
		return Action{}, err
	}
	if action != nil && action.State != Running {
		return *action, nil
	}
	resumed := action != nil
	if !resumed {
		action = &Action{
			ID: request.ID, OwnerID: session.OwnerID, BrowserID: session.BrowserID, TaskID: session.TaskID,
			Tool: request.Tool.Name, Arguments: request.Arguments, State: Running, CreatedAt: time.Now(),
		}
	}
	inFlight := resumed && request.Tool.Acts
	call := &tools.Call{
		ID: request.ID, OwnerID: session.OwnerID, TaskID: session.TaskID, MaxChars: session.MaxChars,
		Targets: action.Targets, Elements: action.Elements,
		Look: func(ctx context.Context, op browser.Op) (browser.Result, error) { return a.Look(ctx, session, op) },
		Send: func(ctx context.Context, op browser.Op) (browser.Result, error) {
			command := browser.Command{ID: request.ID, Once: request.Tool.Acts, Repeat: resumed, Op: op}
			result, err := a.send(ctx, session, &command)
			inFlight = command.Once && command.Repeat
			return result, err
		},
	}
	result, err := a.run(ctx, request, call, action, resumed)
	if errors.Is(context.Cause(ctx), browser.ErrSuspended) && err != nil {
		return Action{}, browser.ErrSuspended
	}
	var failed *tools.FailedError
	switch {
	case errors.As(err, &failed):
		result, err = failed.Result, nil
	case err != nil:
		result = interruption(ctx, err, inFlight)
	}
	return *action, errors.Join(a.record(context.WithoutCancel(ctx), action, result), err)
}

func (a *Actor) run(ctx context.Context, request Request, call *tools.Call, action *Action, resumed bool) (result browser.Result, err error) {
	if call.Args, err = request.Tool.Parse(request.Arguments); err != nil {
		return result, err
	}
	if !resumed {
		err = resolve(ctx, request.Tool, call)
		action.Targets, action.Elements, action.Target = call.Targets, call.Elements, describeTarget(call)
		if err != nil {
			return result, err
		}
		if err = a.Gate.Check(ctx, request.Mode, request.Tool, call); err != nil {
			return result, err
		}
		if err = a.Journal.SaveAction(ctx, action); err != nil {
			return result, err
		}
	}
	return request.Tool.Run(ctx, call)
}

func resolve(ctx context.Context, tool tools.Tool, call *tools.Call) (err error) {
	if tool.Targets == nil {
		return nil
	}
	if call.Targets, err = tool.Targets(ctx, call); err != nil || len(call.Targets) == 0 {
		return err
	}
	found, err := call.Look(ctx, browser.Op{Resolve: &browser.Resolve{Targets: call.Targets}})
	switch {
	case err != nil:
		return err
	case !found.OK:
		return &tools.FailedError{Result: found}
	case len(found.Elements) != len(call.Targets):
		return tools.Fail(browser.FaultOther, "The browser found %d elements for %d targets.", len(found.Elements), len(call.Targets))
	}
	call.Elements = found.Elements
	return nil
}

func describeTarget(call *tools.Call) string {
	words := make([]string, len(call.Elements))
	for i, element := range call.Elements {
		words[i] = element.String()
	}
	args := call.Args
	return cmp.Or(strings.Join(words, ", "), args.String("url"), args.String("query"), args.String("selector"), args.String("text"))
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

func (a *Actor) record(ctx context.Context, action *Action, result browser.Result) error {
	switch {
	case result.OK:
		action.State = Done
	case result.Fault == browser.FaultBlocked:
		action.State = Blocked
	case result.Fault == browser.FaultUnknown:
		action.State = Unknown
	default:
		action.State = Failed
	}
	action.Text, action.Fault, action.Page = result.Text, result.Fault, result.Page
	action.Changed, action.Navigated, action.EndedAt = result.Changed, result.Navigated, new(time.Now())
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
	for _, file := range files {
		action.Files = append(action.Files, file.FileInfo)
	}
	return a.Journal.SaveAction(ctx, action, files...)
}

// NewFile makes a File with an id of its own.
func NewFile(ownerID string, kind FileKind, name, mime string, data []byte) File {
	info := FileInfo{ID: NewID(), Kind: kind, Name: name, MIME: mime, Size: len(data), CreatedAt: time.Now()}
	return File{FileInfo: info, OwnerID: ownerID, Data: data}
}

// NewID returns an id that sorts after every earlier one.
func NewID() string {
	return uuid.Must(uuid.NewV7()).String()
}
