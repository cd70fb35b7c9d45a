package loop

import (
	"context"
	"encoding/json"
	"slices"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/agent/tools"
)

// view is what the model has seen and done, with any message that is about to join the thread.
func (r *run) view(joining ...tasks.Message) steer.View {
	return steer.View{
		Goal: r.goal, Orders: r.orders(), Amended: r.amended(), NeedsHelp: r.model.NeedsHelp(),
		Messages: slices.Concat(r.messages, joining), Digested: r.state.Digested, Results: r.results(),
		Long: r.longPage.layout != nil && !r.longPage.whole, Busy: r.longPage.layout != nil, Opened: r.longPage.opened, Likely: r.longPage.likely,
	}
}

// survey returns the controls that the prompt shows and that still exist.
func (r *run) survey(ctx context.Context, view steer.View) (browser.Result, error) {
	return r.env.Actor.Look(ctx, r.session(), browser.Op{Survey: &browser.Survey{Refs: view.ShownRefs()}})
}

// orient adds pointers for a small model to a result.
func (r *run) orient(ctx context.Context, result *tasks.Message) error {
	// Many an application's verbs are in no list of orders.
	mayAct := len(r.orders()) > 0 || r.longPage.layout != nil && !r.goal.OnlyAsks && !r.reviews() && r.task.Mode != gate.Assistive
	if !r.model.NeedsHelp() || r.state.Destination != nil || r.state.MayNameSite != nil && result.Role == llm.User || result.Outcome.Trusted || !mayAct {
		return nil
	}
	view := r.view(*result)
	found, err := r.survey(ctx, view)
	view.Orient(result, found.Elements)
	return err
}

// putOff returns the result of a small model's call that looks like a slip, or nil if the call is to be run. The
// second call of a tool on a control always is.
func (r *run) putOff(ctx context.Context, id string, tool tools.Tool, arguments string) (*tasks.Message, error) {
	args, _ := tool.Parse(arguments) // running it tells what is wrong with them
	call := fingerprint("put off", tool.Name, args.Int("ref"))
	again := slices.ContainsFunc(r.messages, func(message tasks.Message) bool { return message.Outcome.Call == call })
	if !r.model.NeedsHelp() || !r.model.JSON || again {
		return nil, nil
	}
	advice, err := r.slipAdvice(ctx, tool, args)
	if err != nil || advice == "" {
		return nil, err
	}
	begun, err := r.env.Actor.Journal.FindAction(ctx, r.task.OwnerID, id) // before a restart
	if err != nil || begun != nil {
		return nil, err
	}
	return &tasks.Message{Content: "Not run.", Advice: advice, Outcome: tasks.Outcome{Call: call, Skipped: true, Withdraws: true}}, nil
}

// slipAdvice is "" unless the call looks like a slip.
func (r *run) slipAdvice(ctx context.Context, tool tools.Tool, args tools.Args) (string, error) {
	if tool.Acts && r.reviews() && !r.amended() {
		return answerAdvice, nil
	}
	ref := args.Int("ref")
	if len(r.orders()) == 0 || ref == 0 {
		return "", nil
	}
	view := r.view()
	found, err := r.survey(ctx, view)
	return view.Doubt(tool.Name, ref, args.String("value"), found.Elements), err
}

// actionSchema admits the answer to a dialog while one is open, and only then.
func (r *run) actionSchema(ctx context.Context, admitted tools.Set) (json.RawMessage, error) {
	view := r.view()
	found, err := r.survey(ctx, view)
	if err != nil {
		return nil, err
	}
	dialog, _ := r.tools.Find(tools.HandleDialog)
	if found.Page != nil && found.Page.Dialog {
		return view.ActionSchema(tools.Set{dialog}, found.Elements), nil
	}
	admitted = slices.DeleteFunc(slices.Clone(admitted), func(tool tools.Tool) bool { return tool.Name == dialog.Name })
	return view.ActionSchema(admitted, found.Elements), nil
}
