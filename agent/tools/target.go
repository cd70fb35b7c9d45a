package tools

import (
	"context"

	"errand/agent/browser"
)

// targeted gives a tool its ref, and the selector or text that may stand in for it.
func targeted(ref Param, rest ...Param) []Param {
	ref.Name, ref.Type, ref.IsRef = "ref", Integer, true
	ref.Aliases = []string{"control", "index", "id", "element", "element_id"}
	return append([]Param{
		ref,
		{Name: "selector", Aliases: []string{"css"}, Type: String, Hidden: true},
		{Name: "text", Aliases: []string{"label", "name"}, Type: String, Hidden: true},
	}, rest...)
}

var (
	requiredRef = Param{Required: true}
	optionalRef = Param{}
)

func targetIn(args Args, prefix string) (browser.Target, bool) {
	switch ref, selector, text := args.Int(prefix+"ref"), args.String(prefix+"selector"), args.String(prefix+"text"); {
	case ref > 0:
		return browser.Target{Ref: ref}, true
	case selector != "":
		return browser.Target{Selector: selector}, true
	default:
		return browser.Target{Text: text}, text != ""
	}
}

func needTarget(args Args, prefix string, field bool) (browser.Target, error) {
	target, given := targetIn(args, prefix)
	if !given {
		return target, badArguments("%q is missing. Give the number in brackets before a control, which starts at 1.", prefix+"ref")
	}
	target.Field = field
	return target, nil
}

func oneElement(_ context.Context, call *Call) ([]browser.Target, error) {
	target, err := needTarget(call.Args, "", false)
	return []browser.Target{target}, err
}

func oneField(_ context.Context, call *Call) ([]browser.Target, error) {
	target, err := needTarget(call.Args, "", true)
	return []browser.Target{target}, err
}

func elementIfGiven(_ context.Context, call *Call) ([]browser.Target, error) {
	if target, given := targetIn(call.Args, ""); given {
		return []browser.Target{target}, nil
	}
	return nil, nil
}

func elementOrFocus(_ context.Context, call *Call) ([]browser.Target, error) {
	target, _ := targetIn(call.Args, "")
	return []browser.Target{target}, nil
}

// sends makes the Run of a tool whose op follows from its arguments.
func sends(op func(*Call) browser.Op) func(context.Context, *Call) (browser.Result, error) {
	return func(ctx context.Context, call *Call) (browser.Result, error) {
		return call.Send(ctx, op(call))
	}
}
