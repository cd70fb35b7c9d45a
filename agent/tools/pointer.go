package tools

import (
	"context"

	"errand/agent/browser"
)

// The names of tools that the loop refers to.
const (
	Click     = "click_element"
	Highlight = "highlight_element"
)

func pointerTools() Set {
	return Set{
		clickTool(),
		{
			Name: "hover", Description: "Hold the pointer over a control.",
			Risk: Low, Acts: true, Params: targeted(requiredRef), Targets: oneElement,
			Does: Harmless, Record: RecordedAs("hover", ""),
			Run: sends(func(c *Call) browser.Op { return browser.Op{Hover: &browser.On{Ref: c.Ref()}} }),
		},
		{
			Name: "drag", Description: "Drag one element onto another.", Risk: Medium, Acts: true,
			Params: targeted(requiredRef,
				Param{Name: "to_ref", Aliases: []string{"to", "target"}, Type: Integer, IsRef: true, Required: true},
				Param{Name: "to_selector", Type: String, Hidden: true},
				Param{Name: "to_text", Type: String, Hidden: true}),
			Targets: dragTargets,
			// A short drag is a click.
			Verb: "Drag", Does: Always(Behaviour{Drops: true, Clicks: true}), Record: RecordedAs("drag", ""),
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Drag: &browser.Drag{From: c.Ref(), To: c.Elements[1].Ref}}
			}),
		},
		{
			Name: Highlight, Description: "Point out a control to the user.",
			Risk: Safe, Params: targeted(requiredRef), Targets: oneElement,
			Record: NotRecorded("it only shows the user something"),
			Run:    sends(func(c *Call) browser.Op { return browser.Op{Highlight: &browser.On{Ref: c.Ref()}} }),
		},
	}
}

func dragTargets(_ context.Context, call *Call) ([]browser.Target, error) {
	from, err := needTarget(call.Args, "", false)
	if err != nil {
		return nil, err
	}
	to, err := needTarget(call.Args, "to_", false)
	return []browser.Target{from, to}, err
}
