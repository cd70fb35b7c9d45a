package loop

import (
	"context"
	"errors"

	"errand/agent"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/plan"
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

func (r *run) writePlan(ctx context.Context) error {
	settings, err := r.job.Store.Settings(ctx, r.task.OwnerID)
	if err != nil {
		return err
	}
	planner := r.model
	if settings.PlanningBackendID != "" {
		planner, err = r.loadModel(ctx, settings.PlanningBackendID, "")
		if err != nil {
			return err
		}
	}
	request := model.Question(plan.Prompt(r.task.Goal, r.tools))
	if planner.NeedsSchema() {
		request.Schema = plan.Schema(r.tools)
		request.MaxTokens = planTokens
	}
	for round := 1; ; round++ {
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
