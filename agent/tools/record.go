package tools

import (
	"errors"

	"errand/agent/browser"
)

// Recording is how a tool's calls become the steps of a workflow. Make one with RecordedAs, RecordedBy, NotRecorded or
// NotRepeatable.
type Recording struct {
	// Steps returns those that do a call again. An error means that none can, so the task leaves no workflow.
	Steps func(Done) ([]Step, error)
	// Omitted says why a workflow is whole without the call.
	Omitted string
}

// Done is a call that has been made.
type Done struct {
	Args     Args
	Elements []browser.Element
	Page     *browser.Page // where the tab was afterwards
}

// Step is a call, or a part of one, as a workflow does it again.
type Step struct {
	Kind     string // one of package workflow's
	Elements []browser.Element
	Value    string
	Submit   bool
	Seconds  int
	SumsUp   bool // the model answered from what it read
}

// RecordedAs makes each call one step, with the call's elements. valueArg names the argument that is its value, if any.
func RecordedAs(kind, valueArg string) Recording {
	return RecordedBy(func(done Done) ([]Step, error) {
		return []Step{{Kind: kind, Elements: done.Elements, Value: done.Args.String(valueArg)}}, nil
	})
}

// RecordedBy leaves the steps to a function.
func RecordedBy(steps func(Done) ([]Step, error)) Recording { return Recording{Steps: steps} }

// NotRecorded is for a tool that a workflow does not need.
func NotRecorded(why string) Recording { return Recording{Omitted: why} }

// NotRepeatable is for a tool that a workflow would need and cannot have.
func NotRepeatable(why string) Recording {
	return RecordedBy(func(Done) ([]Step, error) { return nil, errors.New(why) })
}
