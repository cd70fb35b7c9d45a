// Package gate decides whether an action may happen. It judges what the browser resolved, never what a model says.
package gate

import (
	"context"

	"errand/agent/browser"
	"errand/agent/tools"
)

// Mode is how much a task may do by itself.
type Mode string

// The modes.
const (
	Assistive  Mode = "assistive"
	Supervised Mode = "supervised"
	Autonomous Mode = "autonomous"
)

// Gate judges every action, whoever asks for it.
type Gate struct{}

// Check returns nil if the call may go ahead, and a *tools.FailedError if it may not.
func (Gate) Check(_ context.Context, mode Mode, tool tools.Tool, _ *tools.Call) error {
	if mode == Assistive && tool.Risk != tools.Safe {
		return tools.Fail(browser.FaultBlocked,
			"Blocked: in assistive mode the user acts. Point out the control with highlight_element, and tell them what to do.")
	}
	return nil
}
