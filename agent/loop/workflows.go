package loop

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/agent/workflow"
	"errand/agent/workflow/offer"
	"errand/internal/words"
)

const (
	workflowsOffered = 3
	paramsOffered    = 6
)

// offerWorkflows chooses, once, the kept workflows of the first page's site that the prompt names. A model that needs
// help tries whatever it is shown, so it gets only those that share words with the goal.
func (r *run) offerWorkflows(ctx context.Context, look tasks.Message) error {
	if r.task.Mode == gate.Assistive {
		return nil
	}
	kept, err := r.job.Store.KeptWorkflows(ctx, r.task.OwnerID)
	if err != nil {
		return fmt.Errorf("list the kept workflows: %w", err)
	}
	here := offer.OnSite(kept, cmp.Or(look.Outcome.Page, &browser.Page{}).URL, r.task.Goal)
	if r.model.NeedsHelp() {
		here = slices.DeleteFunc(here, func(saved workflow.Workflow) bool { return offer.SharedWords(saved, r.task.Goal) < 2 })
	}
	r.state.Workflows = nil
	for _, saved := range here[:min(len(here), workflowsOffered)] {
		line := fmt.Sprintf("%q", saved.Name)
		for _, param := range saved.Params[:min(len(saved.Params), paramsOffered)] {
			line += fmt.Sprintf(" %s=%q", param.Name, words.Shorten(param.Default, 30))
		}
		r.state.Workflows = append(r.state.Workflows, line)
	}
	return nil
}

// workflowsOnOffer is the part of the frame that names them. They stand beside the goal, and not among the tools, which
// every task shares in the server's cache. A page may have named their parameters.
func (p prompter) workflowsOnOffer() string {
	if len(p.state.Workflows) == 0 {
		return ""
	}
	return "For " + workflow.ReplayTool + "(name, params: [{name, value}]), if one does this task:\n" +
		model.Untrusted(strings.Join(p.state.Workflows, "\n")) + "\n"
}

// withWorkflows adds the tool that runs one to those that a schema admits, if any is on offer.
func (r *run) withWorkflows(admitted tools.Set) tools.Set {
	if _, has := admitted.Find(workflow.ReplayTool); has || len(r.state.Workflows) == 0 {
		return admitted
	}
	replay, _ := r.tools.Find(workflow.ReplayTool)
	return append(slices.Clip(admitted), replay)
}
