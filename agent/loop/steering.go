package loop

import (
	"context"
	"encoding/json"
	"slices"

	"errand/agent/browser"
	"errand/agent/steer"
	"errand/agent/tasks"
	"errand/agent/tools"
)

// view is what the model has seen and done, with any message that is about to join the thread.
func (r *run) view(joining ...tasks.Message) steer.View {
	return steer.View{
		Goal: r.goal, Orders: r.orders(), Amended: r.amended(), Small: r.model.NeedsHelp(),
		Messages: slices.Concat(r.messages, joining), Digested: r.state.Digested, Results: r.results(),
	}
}

// survey returns the controls that the prompt shows and that still exist.
func (r *run) survey(ctx context.Context, view steer.View) (browser.Result, error) {
	return r.env.Actor.Look(ctx, r.session(), browser.Op{Survey: &browser.Survey{Refs: view.ShownRefs()}})
}

// orient adds pointers for a small model to a result.
func (r *run) orient(ctx context.Context, result *tasks.Message) error {
	if !r.model.NeedsHelp() || r.state.Destination != nil || result.Outcome.Trusted || len(r.orders()) == 0 {
		return nil
	}
	view := r.view(*result)
	found, err := r.survey(ctx, view)
	view.Orient(result, found.Elements)
	return err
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
