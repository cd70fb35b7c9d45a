package tools

import (
	"math"

	"errand/agent/browser"
)

// MaxWaitSeconds bounds the wait tool.
const MaxWaitSeconds = 30

// The names of tools that the loop refers to.
const (
	Scroll       = "scroll_page"
	HandleDialog = "handle_dialog"
	Wait         = "wait"
)

func pageTools() Set {
	return Set{
		{
			Name: Scroll, Aliases: []string{"scroll"}, Description: "Scroll the page, or the pane that holds ref.",
			Risk: Safe, Core: true, Acts: true, Targets: elementIfGiven,
			Params: targeted(optionalRef,
				Param{Name: "direction", Type: String, Enum: []string{"down", "up", "left", "right", "top", "bottom"}}),
			Does: Harmless, Record: RecordedBy(scrollSteps), Run: sends(scroll),
		},
		{
			Name: HandleDialog, Description: "Answer an alert, confirm or prompt.", Risk: Medium, Acts: true,
			Params: []Param{
				{Name: "accept", Type: Boolean, Required: true}, {Name: "text", Aliases: []string{"value"}, Type: String},
			},
			Verb: "Accept", Does: answersDialog, Record: RecordedBy(dialogSteps),
			Run: sends(func(c *Call) browser.Op {
				return browser.Op{Dialog: &browser.Answer{Accept: c.Args.Bool("accept"), Text: c.Args.String("text")}}
			}),
		},
		{
			Name: Wait, Description: "Wait some seconds, or until a text appears.", Risk: Safe,
			Params: []Param{
				{Name: "seconds", Aliases: []string{"duration", "time"}, Type: Number}, {Name: "text", Type: String},
			},
			Record: RecordedBy(waitSteps), Run: sends(wait),
		},
	}
}

func scroll(c *Call) browser.Op {
	op := browser.Scroll{Ref: c.Ref(), Direction: c.Args.String("direction")}
	if op == (browser.Scroll{}) {
		op.Direction = "down"
	}
	return browser.Op{Scroll: &op}
}

func scrollSteps(done Done) ([]Step, error) {
	direction := done.Args.String("direction")
	if len(done.Elements) > 0 && direction == "" {
		return nil, nil // every step brings its own target into view
	}
	return []Step{{Kind: "scroll", Elements: done.Elements, Value: direction}}, nil
}

func answersDialog(args Args) (Behaviour, error) {
	if !args.Bool("accept") {
		return Behaviour{}, nil
	}
	return Behaviour{Accepts: new(args.String("text"))}, nil
}

func dialogSteps(done Done) ([]Step, error) {
	if !done.Args.Bool("accept") {
		return []Step{{Kind: "dismiss"}}, nil
	}
	return []Step{{Kind: "accept", Value: done.Args.String("text")}}, nil
}

func wait(c *Call) browser.Op {
	op := browser.Wait{Seconds: min(c.Args.Number("seconds"), MaxWaitSeconds), Text: c.Args.String("text")}
	switch {
	case op.Seconds > 0:
	case op.Text != "":
		op.Seconds = 10
	default:
		op.Seconds = 1
	}
	return browser.Op{Wait: &op}
}

func waitSteps(done Done) ([]Step, error) {
	seconds := math.Ceil(min(done.Args.Number("seconds"), MaxWaitSeconds))
	return []Step{{Kind: "wait", Value: done.Args.String("text"), Seconds: int(seconds)}}, nil
}
