package eval

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/agent/llm"
)

const (
	pollInterval   = 100 * time.Millisecond
	goalTimeout    = 20 * time.Second
	rewardGrace    = time.Second // a page may judge a moment after the last action
	cleanUpTimeout = 20 * time.Second
)

type runner struct {
	Options
	hub                  Hub
	pages                *pageServer
	backendID, browserID string
}

// verdict is the page's reward, or else why it gave none.
type verdict struct {
	reward float64
	reason string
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
	request := map[string]any{"goal": goal, "start_url": address, "browser_id": r.browserID, "backend_id": r.backendID, "mode": "autonomous", "step_limit": r.Turns}
	if r.ToolMode != "" {
		request["tool_mode"] = r.ToolMode
	}
	var t task
	start := time.Now()
	if err := tidily(func(ctx context.Context) error { return r.hub.Do(ctx, http.MethodPost, "/tasks", request, &t) }); err != nil {
		return Result{}, "", err
	}
	judged, err := r.watch(ctx, &t, staged)
	seconds := time.Since(start).Round(time.Millisecond).Seconds()
	if err = errors.Join(err, tidily(func(ctx context.Context) error { return r.stop(ctx, &t) })); err != nil {
		return Result{}, "", err
	}

	result = Result{
		Task: episode.task, Seed: episode.seed, Outcome: Failure, Reward: judged.reward, Reason: judged.reason, Seconds: seconds,
		Turns: t.Usage.ModelCalls, PromptTokens: t.Usage.PromptTokens, CachedTokens: t.Usage.CachedTokens, CompletionTokens: t.Usage.CompletionTokens,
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

// setupFaults end a task through no fault of the model.
var setupFaults = []llm.Code{
	llm.CodeAuth, llm.CodeRateLimited, llm.CodeModelNotFound, llm.CodeLoading, llm.CodeTunnelOffline,
	llm.CodeUnreachable, llm.CodeHostRefused, llm.CodeToolsUnsupported,
}

// watch follows a task until there is a verdict.
func (r *runner) watch(ctx context.Context, t *task, staged *staging) (verdict, error) {
	deadline := time.Now().Add(r.Timeout)
	for {
		reason, err := r.check(ctx, t, deadline)
		if err != nil {
			return verdict{}, err
		}
		wait := pollInterval
		if reason != "" {
			wait = rewardGrace
		}
		select {
		case reward := <-staged.reward:
			if reward >= 1 {
				return verdict{reward: reward}, nil
			}
			return verdict{reward, fmt.Sprintf("the page gave a reward of %.2g", reward)}, nil
		case <-ctx.Done():
			return verdict{}, ctx.Err()
		case <-time.After(wait):
			if reason != "" {
				return verdict{reason: reason}, nil
			}
		}
	}
}

// check refreshes a task, and returns why it can no longer succeed, if that is so.
func (r *runner) check(ctx context.Context, t *task, deadline time.Time) (reason string, err error) {
	if err := r.hub.Do(ctx, http.MethodGet, "/tasks/"+t.ID, nil, t); err != nil {
		return "", err
	}
	late := time.Now().After(deadline)
	switch {
	case slices.Contains(setupFaults, llm.Code(t.Error.Code)) && t.ended():
		return "", errors.New(t.Error.Message)
	case t.Status == "waiting_backend":
		return "", errors.New("the backend is down; errand doctor says why")
	case t.Status == "waiting_browser" && late:
		return "", errors.New("the browser has gone offline")
	case t.Status == "stopped":
		return "", errors.New("someone stopped the task")
	case t.Status == "error":
		return "the task ended as " + t.Error.Code, nil
	case t.Status == "done":
		return "the model stopped before the page was satisfied", nil
	case late:
		return "the time ran out", nil
	case t.Status == "waiting_user":
		return r.answer(ctx, t)
	}
	return "", nil
}

var addressPattern = regexp.MustCompile(`https?://[^/\s"]+`)

// answer settles a task's approvals, allowing only what stays on the run's own pages.
func (r *runner) answer(ctx context.Context, t *task) (reason string, err error) {
	pending, err := list[approval](ctx, r.hub, "/approvals")
	if err != nil {
		return "", err
	}
	for _, a := range pending {
		if a.TaskID == t.ID {
			sites := addressPattern.FindAllString(a.URL+" "+a.Summary, -1)
			ours := len(sites) > 0 && !slices.ContainsFunc(sites, func(site string) bool { return site != r.pages.url })
			return "", r.hub.Do(ctx, http.MethodPost, "/approvals/"+a.ID, map[string]bool{"approve": ours}, nil)
		}
	}
	return "the model asked the user a question", nil
}

// stop ends a task, and waits until its usage is final.
func (r *runner) stop(ctx context.Context, t *task) error {
	if t.ended() {
		return nil
	}
	stopping := r.hub.Do(ctx, http.MethodPost, "/tasks/"+t.ID+"/stop", struct{}{}, nil) // it may just have ended
	for {
		if err := r.hub.Do(ctx, http.MethodGet, "/tasks/"+t.ID, nil, t); err != nil || t.ended() {
			return err
		}
		if stopping != nil {
			return stopping
		}
		time.Sleep(pollInterval)
	}
}

var tabNumber = regexp.MustCompile(`\d+`)

// closeTabs closes every tab that shows one of the run's pages.
func (r *runner) closeTabs(ctx context.Context) error {
	tabs, err := r.useTool(ctx, "list_tabs", map[string]any{})
	for _, line := range slices.Backward(strings.Split(tabs, "\n")) {
		if err == nil && strings.Contains(line, r.pages.url+"/") {
			number, _ := strconv.Atoi(tabNumber.FindString(line))
			_, err = r.useTool(ctx, "close_tab", map[string]any{"tab": number})
		}
	}
	return err
}
