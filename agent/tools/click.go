package tools

import (
	"cmp"
	"context"

	"errand/agent/browser"
)

// gesture is a way of clicking, with the verb of its approval and its kind of step.
type gesture struct{ verb, kind string }

var gestures = map[browser.Gesture]gesture{
	{Button: "left", Count: 1}:   {"Click", "click"},
	{Button: "left", Count: 2}:   {"Double-click", "double_click"},
	{Button: "right", Count: 1}:  {"Right-click", "right_click"},
	{Button: "middle", Count: 1}: {"Middle-click", "middle_click"},
}

func gestureIn(args Args) browser.Gesture {
	return browser.Gesture{Button: cmp.Or(args.String("button"), "left"), Count: cmp.Or(args.Int("count"), 1)}
}

func isPlainClick(args Args) bool { return gestureIn(args) == gestureIn(nil) }

func clickTool() Tool {
	return Tool{
		Name: Click, Aliases: []string{"click_selector", "click"}, Description: "Click a control.",
		Risk: Medium, Core: true, Acts: true, Targets: clickTarget,
		Params: targeted(requiredRef,
			Param{Name: "button", Type: String, Enum: []string{"left", "right", "middle"}, Rare: true},
			Param{
				Name: "count", Aliases: []string{"click_count", "clicks"}, Type: Integer, Rare: true,
				Description: "2 for a double click.",
			}),
		Verb: "Click", Does: clickBehaviour, Record: RecordedBy(clickSteps), Run: sends(clickOp),
	}
}

func clickTarget(ctx context.Context, call *Call) ([]browser.Target, error) {
	if _, known := gestures[gestureIn(call.Args)]; !known {
		return nil, badArguments(`"count" must be 1, or 2 with the left button.`)
	}
	return oneElement(ctx, call)
}

func clickBehaviour(args Args) (Behaviour, error) {
	return Behaviour{Clicks: true, Verb: gestures[gestureIn(args)].verb}, nil
}

func clickOp(call *Call) browser.Op {
	if isPlainClick(call.Args) {
		return browser.Op{Click: &browser.Click{Ref: call.Ref()}}
	}
	op := gestureIn(call.Args)
	op.Ref = call.Ref()
	return browser.Op{Gesture: &op}
}

func clickSteps(done Done) ([]Step, error) {
	if done.Elements[0].Role == "select" && gestureIn(done.Args).Button == "left" {
		return nil, nil // it only opened the list, and choosing needs no open list
	}
	return []Step{{Kind: gestures[gestureIn(done.Args)].kind, Elements: done.Elements}}, nil
}
