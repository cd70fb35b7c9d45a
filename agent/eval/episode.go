package eval

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"errand/agent/gate"
	"errand/agent/tasks"
)

const (
	goalTimeout    = 20 * time.Second
	cleanUpTimeout = 20 * time.Second
)

type runner struct {
	Options
	hub   Hub
	pages *pageServer
	tabs  map[int]bool // the numbers of the tabs to close
}

func (r *runner) play(ctx context.Context, episode episodeKey) (result Result, trace string, err error) {
	// An interrupted run must still stop its task and close its tabs.
	tidily := func(step func(context.Context) error) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTimeout)
		defer cancel()
		return step(ctx)
	}
	defer func() {
		if closing := tidily(r.closeTabs); err == nil {
			err = closing
		}
	}()
	goal, err := r.learnGoal(ctx, episode)
	if err != nil {
		return Result{}, "", err
	}
	staged, address := r.pages.stage(episode.task, episode.seed)
	request := map[string]any{"goal": goal, "start_url": address, "browser_id": r.BrowserID, "backend_id": r.Backend.ID, "mode": gate.Autonomous, "step_limit": r.Turns}
	request["without_memory"], request["without_workflow"] = true, true // episodes stay independent
	if r.ToolMode != "" {
		request["tool_mode"] = r.ToolMode
	}
	var t tasks.Task
	start := time.Now()
	if err := tidily(func(ctx context.Context) error { return r.hub.Do(ctx, http.MethodPost, "/tasks", request, &t) }); err != nil {
		return Result{}, "", err
	}
	judged, err := r.watch(ctx, &t, staged)
	seconds := time.Since(start).Round(time.Millisecond).Seconds()
	if err = errors.Join(err, tidily(func(ctx context.Context) error {
		return r.hub.Do(ctx, http.MethodPost, "/tasks/"+t.ID+"/stop", nil, &t)
	})); err != nil {
		return Result{}, "", err
	}
	if all := r.Source.applications; all != nil {
		if judged, err = all.judge(ctx, episode.task, r.pages.url, judged.reason); err != nil {
			return Result{}, "", err
		}
	}

	result = Result{
		Task: episode.task, Seed: episode.seed, Outcome: Failure, Reward: judged.reward, Reason: judged.reason, Seconds: seconds,
		Turns: t.Steps, ModelCalls: t.Usage.ModelCalls, PromptTokens: t.Usage.PromptTokens, CachedTokens: t.Usage.CachedTokens, CompletionTokens: t.Usage.CompletionTokens,
	}
	if judged.reward >= 1 {
		result.Outcome = Success
	} else if judged.reward > 0 {
		result.Outcome = Partial
	}
	if result.Outcome != Success || r.TraceAll {
		trace, err = r.trace(ctx, t, goal, result)
	}
	return result, trace, err
}

// learnGoal opens the page once before the task does, since only the page knows the goal of a seed.
func (r *runner) learnGoal(ctx context.Context, episode episodeKey) (string, error) {
	if all := r.Source.applications; all != nil {
		return all.tasks[episode.task].Instruction, nil
	}
	staged, address := r.pages.stage(episode.task, episode.seed)
	if _, err := r.useTool(ctx, "open_tab", map[string]any{"url": address}); err != nil {
		return "", fmt.Errorf("%w; the browser must be on this machine", err)
	}
	select {
	case goal := <-staged.goal:
		return goal, r.closeTabs(ctx)
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(goalTimeout):
	}
	select {
	case problem := <-staged.problem:
		return "", fmt.Errorf("the page failed before it stated its goal: %s", problem)
	default:
		return "", errors.New("the page stated no goal; the browser must be on this machine")
	}
}
