package tools

import (
	"context"

	"errand/agent/browser"
	"errand/internal/failure"
)

// The names of tools that the loop refers to.
const (
	Fill   = "fill_input"
	Select = "select_option"
	Press  = "press_key"
)

const maxFormFields = 50

var noFile = failure.Define("step_failed", "tool_no_file", `The hub keeps no file named "{name}". Upload it first.`)

// Files gives the files that a person has handed to the hub.
type Files interface {
	// Uploaded returns the newest with that name or id. If there is none, it returns the names that there are.
	Uploaded(ctx context.Context, ownerID, name string) (file *browser.File, names []string, err error)
}

func fieldTools() Set {
	value := Param{Name: "value", Aliases: []string{"content", "input"}, Type: String, Required: true}
	submit := Param{Name: "submit", Type: Boolean, Description: "then press Enter"}
	return Set{
		filling(func(args Args) []Args { return []Args{args} }, Tool{
			Name: Fill, Aliases: []string{"fill", "type"}, Description: "Type a value into a field, replacing its text.",
			Core: true, Targets: oneField, Params: targeted(Param{Required: true, Takes: "text"}, value, submit),
		}),
		filling(func(args Args) []Args { return args.List("fields") }, Tool{
			Name: "fill_form", Description: "Set several fields, selects and checkboxes at once.", Targets: formTargets,
			Params: []Param{{Name: "fields", Type: Array, Items: targeted(requiredRef, value), Required: true}, submit},
		}),
		{
			Name: Select, Aliases: []string{"select"}, Description: "Choose an option of a select.",
			Risk: Medium, Core: true, Acts: true, Targets: oneField,
			Params: targeted(Param{Required: true, Takes: "option"},
				Param{Name: "option", Aliases: []string{"value"}, Type: String, Required: true}),
			Verb: "Choose in", Record: RecordedAs("select", "option"),
			Does: func(args Args) (Behaviour, error) { return Behaviour{Picks: new(args.String("option"))}, nil },
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Select: &browser.Select{Ref: c.Ref(), Option: c.Args.String("option")}}
			}),
		},
		{
			Name: Press, Aliases: []string{"press"}, Description: "Press a key, such as Enter or Control+a.",
			Risk: Medium, Core: true, Acts: true, Targets: elementOrFocus,
			Params: targeted(optionalRef, Param{Name: "key", Aliases: []string{"keys"}, Type: String, Required: true}),
			Verb:   "Press a key in", Record: RecordedAs("press", "key"),
			Does: func(args Args) (Behaviour, error) { return Behaviour{Presses: args.String("key")}, nil },
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Press: &browser.Press{Ref: c.Ref(), Key: c.Args.String("key")}}
			}),
		},
	}
}

// filling completes a tool that types a value in each of its elements. fields returns the arguments of each.
func filling(fields func(Args) []Args, tool Tool) Tool {
	values := func(args Args) (values []string) {
		for _, field := range fields(args) {
			values = append(values, field.String("value"))
		}
		return values
	}
	tool.Risk = Medium
	tool.Acts = true
	tool.Verb = "Fill in"
	tool.Does = func(args Args) (Behaviour, error) {
		return Behaviour{Enters: values(args), Submits: args.Bool("submit")}, nil
	}
	tool.Record = RecordedBy(func(done Done) (steps []Step, _ error) {
		for i, value := range values(done.Args) {
			steps = append(steps, Step{Kind: "fill", Elements: done.Elements[i : i+1], Value: value})
		}
		steps[len(steps)-1].Submit = done.Args.Bool("submit")
		return steps, nil
	})
	tool.Run = sends(func(c *Call) browser.Op {
		fill := browser.Fill{Submit: c.Args.Bool("submit")}
		for i, value := range values(c.Args) {
			fill.Fields = append(fill.Fields, browser.Field{Ref: c.Elements[i].Ref, Value: value})
		}
		return browser.Op{Fill: &fill}
	})
	return tool
}

func formTargets(_ context.Context, call *Call) ([]browser.Target, error) {
	fields := call.Args.List("fields")
	if len(fields) == 0 || len(fields) > maxFormFields {
		return nil, badArguments(`"fields" must hold 1 to %d fields, not %d.`, maxFormFields, len(fields))
	}
	var targets []browser.Target
	for _, field := range fields {
		target, err := needTarget(field, "", true)
		if err != nil {
			return nil, err
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func uploadTool(files Files) Tool {
	return Tool{
		Name: "upload_file", Description: "Upload a file that the user gave, by its name.", Risk: High, Acts: true,
		Params: targeted(requiredRef,
			Param{Name: "file", Aliases: []string{"file_id", "filename", "path"}, Type: String, Required: true}),
		Targets: oneField,
		Verb:    "Upload a file to", Does: Always(Behaviour{Uploads: true}), Record: RecordedAs("upload", "file"),
		Run: func(ctx context.Context, c *Call) (browser.Result, error) {
			name := c.Args.String("file")
			file, names, err := files.Uploaded(ctx, c.OwnerID, name)
			if err != nil {
				return browser.Result{}, err
			}
			if file == nil {
				missing := browser.Failure(browser.FaultArguments, "The user gave no file %.80q. Their files are: %q.", name, names)
				missing.Reason = noFile.New("name", name)
				return browser.Result{}, &FailedError{missing}
			}
			return c.Send(ctx, browser.Op{Upload: &browser.Upload{Ref: c.Ref(), File: *file}})
		},
	}
}
