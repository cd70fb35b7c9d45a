package tools

import (
	"context"

	"errand/agent/browser"
)

// MaxWaitSeconds bounds the wait tool.
const MaxWaitSeconds = 30

// The names of tools that the loop refers to.
const (
	Scroll       = "scroll_page"
	Press        = "press_key"
	Wait         = "wait"
	Select       = "select_option"
	Fill         = "fill_input"
	Click        = "click_element"
	HandleDialog = "handle_dialog"
	Highlight    = "highlight_element"
)

const maxFormFields = 50

// Files gives the files that a person has handed to the hub.
type Files interface {
	// Uploaded returns the newest with that name or id. If there is none, it returns the names that there are.
	Uploaded(ctx context.Context, ownerID, name string) (file *browser.File, names []string, err error)
}

// Browser returns every tool that needs only a browser.
func Browser(files Files) Set {
	set := append(readingTools(), pointerTools()...)
	set = append(set, fieldTools()...)
	set = append(set, uploadTool(files))
	set = append(set, pageTools()...)
	return append(set, tabTools()...)
}

func pointerTools() Set {
	return Set{
		{
			Name: Click, Aliases: []string{"click_selector", "click"}, Description: "Click a control.",
			Risk: Medium, Core: true, Acts: true, Params: aimed(requiredRef), Targets: oneElement,
			Run: sends(func(c *Call) browser.Op { return browser.Op{Click: &browser.Click{Ref: c.Ref()}} }),
		},
		{
			Name: "hover", Description: "Hold the pointer over a control.",
			Risk: Low, Acts: true, Params: aimed(requiredRef), Targets: oneElement,
			Run: sends(func(c *Call) browser.Op { return browser.Op{Hover: &browser.On{Ref: c.Ref()}} }),
		},
		{
			Name: "drag", Description: "Drag one element onto another.", Risk: Medium, Acts: true,
			Params: aimed(requiredRef,
				Param{Name: "to_ref", Aliases: []string{"to", "target"}, Type: Integer, IsRef: true, Required: true},
				Param{Name: "to_selector", Type: String, Hidden: true},
				Param{Name: "to_text", Type: String, Hidden: true}),
			Targets: dragTargets,
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Drag: &browser.Drag{From: c.Ref(), To: c.Elements[1].Ref}}
			}),
		},
		{
			Name: Highlight, Description: "Point out a control to the user.",
			Risk: Safe, Params: aimed(requiredRef), Targets: oneElement,
			Run: sends(func(c *Call) browser.Op { return browser.Op{Highlight: &browser.On{Ref: c.Ref()}} }),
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

func fieldTools() Set {
	value := Param{Name: "value", Aliases: []string{"content", "input"}, Type: String, Required: true}
	submit := Param{Name: "submit", Type: Boolean, Description: "then press Enter"}
	return Set{
		{
			Name: Fill, Aliases: []string{"fill", "type"}, Description: "Type a value into a field, replacing its text.",
			Risk: Medium, Core: true, Acts: true, Targets: oneField,
			Params: aimed(Param{Required: true, Takes: "text"}, value, submit),
			Run:    sends(func(c *Call) browser.Op { return fill(c, []Args{c.Args}) }),
		},
		{
			Name: "fill_form", Description: "Set several fields, selects and checkboxes at once.", Risk: Medium, Acts: true,
			Params:  []Param{{Name: "fields", Type: Array, Items: aimed(requiredRef, value), Required: true}, submit},
			Targets: formTargets,
			Run:     sends(func(c *Call) browser.Op { return fill(c, c.Args.List("fields")) }),
		},
		{
			Name: Select, Aliases: []string{"select"}, Description: "Choose an option of a select.",
			Risk: Medium, Core: true, Acts: true, Targets: oneField,
			Params: aimed(Param{Required: true, Takes: "option"},
				Param{Name: "option", Aliases: []string{"value"}, Type: String, Required: true}),
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Select: &browser.Select{Ref: c.Ref(), Option: c.Args.String("option")}}
			}),
		},
		{
			Name: Press, Aliases: []string{"press"}, Description: "Press a key, such as Enter or Control+a.",
			Risk: Medium, Core: true, Acts: true, Targets: elementOrFocus,
			Params: aimed(optionalRef, Param{Name: "key", Aliases: []string{"keys"}, Type: String, Required: true}),
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Press: &browser.Press{Ref: c.Ref(), Key: c.Args.String("key")}}
			}),
		},
	}
}

func formTargets(_ context.Context, call *Call) ([]browser.Target, error) {
	fields := call.Args.List("fields")
	if len(fields) == 0 || len(fields) > maxFormFields {
		return nil, badArguments(`"fields" must hold 1 to %d fields, not %d.`, maxFormFields, len(fields))
	}
	targets := make([]browser.Target, len(fields))
	for i, field := range fields {
		var err error
		if targets[i], err = needTarget(field, "", true); err != nil {
			return nil, err
		}
	}
	return targets, nil
}

func fill(call *Call, fields []Args) browser.Op {
	op := browser.Fill{Submit: call.Args.Bool("submit")}
	for i, field := range fields {
		op.Fields = append(op.Fields, browser.Field{Ref: call.Elements[i].Ref, Value: field.String("value")})
	}
	return browser.Op{Fill: &op}
}

func uploadTool(files Files) Tool {
	return Tool{
		Name: "upload_file", Description: "Upload a file that the user gave, by its name.", Risk: High, Acts: true,
		Params:  aimed(requiredRef, Param{Name: "file", Aliases: []string{"file_id", "filename", "path"}, Type: String, Required: true}),
		Targets: oneField,
		Run: func(ctx context.Context, c *Call) (browser.Result, error) {
			file, names, err := files.Uploaded(ctx, c.OwnerID, c.Args.String("file"))
			if err != nil {
				return browser.Result{}, err
			}
			if file == nil {
				return browser.Result{}, badArguments("The user gave no file %.80q. Their files are: %q.", c.Args.String("file"), names)
			}
			return c.Send(ctx, browser.Op{Upload: &browser.Upload{Ref: c.Ref(), File: *file}})
		},
	}
}

func pageTools() Set {
	return Set{
		{
			Name: Scroll, Aliases: []string{"scroll"}, Description: "Scroll the page, or the pane that holds ref.",
			Risk: Safe, Core: true, Acts: true, Targets: elementIfGiven,
			Params: aimed(optionalRef, Param{Name: "direction", Type: String, Enum: []string{"down", "up", "left", "right", "top", "bottom"}}),
			Run: sends(func(c *Call) browser.Op {
				scroll := browser.Scroll{Ref: c.Ref(), Direction: c.Args.String("direction")}
				if scroll == (browser.Scroll{}) {
					scroll.Direction = "down"
				}
				return browser.Op{Scroll: &scroll}
			}),
		},
		{
			Name: HandleDialog, Description: "Answer an alert, confirm or prompt.", Risk: Medium, Acts: true,
			Params: []Param{{Name: "accept", Type: Boolean, Required: true}, {Name: "text", Aliases: []string{"value"}, Type: String}},
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Dialog: &browser.Answer{Accept: c.Args.Bool("accept"), Text: c.Args.String("text")}}
			}),
		},
		{
			Name: Wait, Description: "Wait some seconds, or until a text appears.", Risk: Safe,
			Params: []Param{{Name: "seconds", Aliases: []string{"duration", "time"}, Type: Number}, {Name: "text", Type: String}},
			Run: sends(func(c *Call) browser.Op {
				wait := browser.Wait{Seconds: min(c.Args.Number("seconds"), MaxWaitSeconds), Text: c.Args.String("text")}
				switch {
				case wait.Seconds > 0:
				case wait.Text != "":
					wait.Seconds = 10
				default:
					wait.Seconds = 1
				}
				return browser.Op{Wait: &wait}
			}),
		},
	}
}
