package loop

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/evidence"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/plan"
	"errand/agent/tools"
	"errand/internal/site"
	"errand/internal/wake"
)

const planTokens = 600

// agreePlan gives a complex goal a plan. A bad plan is dropped, and the plain loop runs.
func (r *run) agreePlan(ctx context.Context) error {
	if !r.goal.NeedsPlan {
		return nil
	}
	if r.task.Plan == nil {
		if err := r.writePlan(ctx); err != nil {
			return err
		}
	}
	if r.task.Plan == nil || r.task.Mode == gate.Autonomous {
		return nil
	}
	answer, err := r.env.Ask(ctx, ask.Approval{ID: r.task.ID + ".plan", Kind: ask.PlanKind, Summary: r.task.Plan.Summary, Plan: r.task.Plan})
	if err != nil {
		return err
	}
	if answer.State == ask.Refused {
		return agent.ErrStopped
	}
	r.task.Plan = answer.Plan
	return nil
}

// planner is read anew for each try, since the user may have mended a backend that was away.
func (r *run) planner(ctx context.Context, again bool) (model.Model, error) {
	settings, err := r.job.Store.Settings(ctx, r.task.OwnerID)
	switch {
	case err != nil:
		return model.Model{}, err
	case settings.PlanningBackendID != "":
		return r.loadModel(ctx, settings.PlanningBackendID, "")
	case again:
		err = r.takeUpChanges(ctx)
	}
	return r.model, err
}

func (r *run) writePlan(ctx context.Context) error {
	for round := 1; ; round++ {
		planner, err := r.planner(ctx, round > 1)
		if err != nil {
			return err
		}
		request := model.Question(plan.Prompt(r.task.Goal, r.tools))
		if planner.NeedsSchema() {
			request.Schema = plan.Schema(r.tools)
			request.MaxTokens = planTokens
		}
		reply, err := planner.Chat(ctx, request)
		// A backend that is only loading must not cost the user their say. One that stays away is the loop's to wait for.
		var fault *llm.Error
		if !errors.As(err, &fault) || !outage(fault) || round == maxOddReplies || fault.RetryAfter > longestPause {
			r.task.Plan, _ = plan.Parse(reply.Text, r.tools)
			return context.Cause(ctx)
		}
		if err := wake.Sleep(ctx, max(firstPause<<(round-1), fault.RetryAfter), nil); err != nil {
			return err
		}
	}
}

// advancePlan ticks a step for an action that had an effect, and that nobody refused or left open.
func (r *run) advancePlan(tool tools.Tool, done judged) {
	state := done.verdict.State
	effective := state == evidence.Taken || state == evidence.Nothing && done.State == act.Done && (done.Changed || !tool.Acts)
	if r.task.Plan == nil || !effective || done.Reason != nil {
		return
	}
	args := argumentsOf(tool, done.Action)
	does, _ := tool.Behaviour(args)
	proof := plan.Evidence{Tool: tool.Name, Sent: state == evidence.Taken, Reads: !tool.Acts}
	if done.confirms != nil && does.Accepts != nil { // the dialog's OK completes the action that opened it
		proof.Tool = tools.Click
		proof.Names = []string{done.confirms.Control}
	}
	if done.Page != nil && done.Page.Dialog && !proof.Sent {
		return
	}
	if does.GoesTo != "" && done.Page != nil {
		name, _, _ := strings.Cut(site.Of(done.Page.URL), ".")
		proof.Names = []string{name, done.Page.Title, path.Base(gate.WithoutQuery(done.Page.URL))}
	}
	if len(done.Elements) == 0 {
		proof.Names = append(proof.Names, args.String("query"), args.String("name"))
		r.task.Plan.Advance(proof)
	}
	for i, element := range done.Elements {
		proof.Names = []string{element.Name, *cmp.Or(does.Picks, new(""))}
		if i < len(does.Enters) {
			proof.Names = append(proof.Names, does.Enters[i])
		}
		r.task.Plan.Advance(proof)
	}
}
