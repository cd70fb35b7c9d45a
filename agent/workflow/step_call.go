package workflow

import (
	"context"
	"log/slog"
	"slices"

	"errand/internal/failure"
)

// CodeNoWorkflow is the error code of a run that calls a workflow which cannot be run.
const CodeNoWorkflow = "workflow_missing"

var (
	badCall    = sentence(CodeNoWorkflow, "bad_call", "Nothing was done: {problem}")
	callInForm = sentence(CodeFailed, "call_in_form",
		"It would leave this page, and lose what has been entered. Move it before the form, or after it is sent.")
)

// Callee is a workflow that a run calls, as it was when the run began.
type Callee struct {
	Version    int        `json:"version"`
	Definition Definition `json:"definition"`
}

// Calling is the state of a Call. Its Frame has the steps of the called workflow.
type Calling struct {
	ID      string `json:"id"`
	Params  Values `json:"params,omitempty"`
	Outer   Names  `json:"outer,omitempty"` // the caller's
	Address string `json:"address"`         // where the caller goes on
}

// loadCallees takes in all that the run may call before it does anything, so that no edit reaches it halfway.
func (p *Player) loadCallees(ctx context.Context) error {
	if p.Called == nil && len(p.Definition.calls()) > 0 {
		kept, err := p.Library.KeptWorkflows(ctx, p.Session.OwnerID)
		if err != nil {
			return err
		}
		if err := p.Definition.CheckCalls("", kept); err != nil {
			return stop(badCall, "problem", err)
		}
		p.Called = map[string]*Callee{}
		for _, saved := range p.Definition.Callees(kept) {
			p.Called[saved.ID] = &Callee{Version: saved.Version, Definition: clone(saved.Definition)}
		}
	}
	for _, callee := range p.Called {
		p.Session.UserWords += "\n" + callee.Definition.Words()
	}
	return nil
}

// calling returns the innermost Call under way, or an empty one.
func (p *Progress) calling() Calling {
	for _, frame := range slices.Backward(p.Stack) {
		if frame.Call.ID != "" {
			return frame.Call
		}
	}
	return Calling{}
}

// definition is that of the workflow which the current step belongs to.
func (p *Progress) definition() *Definition {
	if id := p.calling().ID; id != "" {
		return &p.Called[id].Definition
	}
	return &p.Definition
}

// params are those of the same workflow.
func (p *Player) params() Values {
	if call := p.calling(); call.ID != "" {
		return call.Params
	}
	return p.Values
}

func (p *Player) beginCall(_ context.Context, step Step) error {
	fields, err := p.fields(step.With)
	if err != nil {
		return err
	}
	given := Values{}
	for _, field := range fields {
		given[field.Name] = field.Value
	}
	callee := p.Called[step.Value].Definition
	if p.isMidForm() && slices.ContainsFunc(flat(callee.Steps), Step.usesTab) {
		return stop(callInForm)
	}
	params, err := orStop(callee.Values(given))
	if err != nil {
		return err
	}
	start, err := orStop(scope{format: callee.Format, params: params, now: p.now()}.address(callee.StartURL))
	if err != nil {
		return err
	}
	call := Calling{ID: step.Value, Params: params, Outer: p.Named, Address: p.heading()}
	p.Stack = append(p.Stack, Frame{Steps: clone(callee.Steps), Call: call})
	p.Named = nil
	p.Return = start
	return nil
}

// isMidForm reports whether the page holds entries that the steps after the current one would go on with.
func (p *Progress) isMidForm() bool {
	if p.Typed == 0 {
		return false
	}
	var later []Step
	for _, frame := range slices.Backward(p.Stack) {
		later = append(later, flat(frame.later())...)
	}
	next := slices.IndexFunc(later, func(step Step) bool { return step.usesTab() && !step.Skip })
	return next >= 0 && later[next].Do != Open
}

// endCall gives the step's name to an object of all that the called workflow has named.
func (p *Player) endCall(context.Context) error {
	call, values, inner := p.top().Call, p.NamedValues(), p.Named
	p.Named = call.Outer
	if err := p.setName(p.holder().Name, values); err != nil {
		p.Named = inner
		return err
	}
	p.leaveFrame()
	p.returnTo(call.Address)
	return nil
}

// saveMended lets the run go on with a mend of a called workflow even where that cannot be saved.
func (p *Player) saveMended(ctx context.Context, origin Origin) error {
	id := p.calling().ID
	if p.Rehearsal != nil {
		return nil
	}
	if id == "" {
		return p.Host.Mended(ctx, p.Definition, origin)
	}
	callee := p.Called[id]
	if err := p.Library.AddVersion(ctx, p.Session.OwnerID, id, callee.Version, callee.Definition, origin); err != nil {
		slog.Warn("a mended workflow was not saved", "workflow", id, "error", err)
		return context.Cause(ctx)
	}
	callee.Version++
	return nil
}

func (s Step) calleeName() *failure.Failure {
	if s.Label == "" {
		return aWorkflow.New()
	}
	return theWorkflow.New("name", failure.Quoted(s.Label))
}
