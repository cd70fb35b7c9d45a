package eval

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"time"

	"errand/agent/ask"
	"errand/agent/llm"
	"errand/agent/tasks"
)

const (
	pollInterval  = 250 * time.Millisecond
	longestOutage = 90 * time.Second // outlasts a limit of tokens a minute
	rewardGrace   = time.Second      // a page may judge a moment after the last action
)

// verdict is the page's reward, and why it is not the full one.
type verdict struct {
	reward float64
	reason string
}

// setupFaults end a task through no fault of the model.
var setupFaults = []llm.Code{
	llm.CodeAuth, llm.CodeRateLimited, llm.CodeModelNotFound, llm.CodeLoading, llm.CodeTunnelOffline, llm.CodeUnreachable,
	llm.CodeHostRefused, llm.CodeToolsUnsupported, tasks.CodeNoBackend, tasks.CodeBrowserOffline, tasks.CodeBrowserRevoked,
}

// watch follows a task until there is a verdict.
func (r *runner) watch(ctx context.Context, t *tasks.Task, staged *staging) (verdict, error) {
	start := time.Now()
	for lastWorking := start; ; {
		late := time.Since(start) > r.Timeout
		reason, err := r.check(ctx, t, late)
		if err != nil {
			return verdict{}, err
		}
		if t.Status != tasks.WaitingBackend && t.Status != tasks.WaitingBrowser {
			lastWorking = time.Now()
		} else if late || time.Since(lastWorking) > longestOutage {
			return verdict{}, fmt.Errorf("the task is %s: %s", t.Status, t.WaitingFor)
		}
		wait, loaded := pollInterval, staged.goal
		if reason != "" {
			wait, loaded = rewardGrace, nil
		}
		select {
		case reward := <-staged.reward:
			if reward >= 1 {
				return verdict{reward: reward}, nil
			}
			return verdict{reward, fmt.Sprintf("the page gave a reward of %.2g", reward)}, nil
		case <-loaded:
			if _, err := r.noteTabs(ctx); err != nil {
				return verdict{}, err
			}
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
func (r *runner) check(ctx context.Context, t *tasks.Task, late bool) (reason string, err error) {
	if err := r.hub.Do(ctx, http.MethodGet, "/tasks/"+t.ID, nil, t); err != nil {
		return "", err
	}
	if t.Status == tasks.WaitingBrowser {
		clear(r.tabs) // after a restart, the same numbers may be the user's tabs
	}
	switch {
	case t.Error != nil && slices.Contains(setupFaults, llm.Code(t.Error.Code)):
		return "", t.Error
	case t.Status == tasks.Stopped:
		return "", errors.New("someone stopped the task")
	case t.Status == tasks.Failed:
		return "the task ended as " + t.Error.Code, nil
	case t.Status == tasks.Done:
		return "the model stopped before the page was satisfied", nil
	case late:
		return "the time ran out", nil
	case t.Status == tasks.WaitingUser:
		return r.answer(ctx, t.ID)
	}
	return "", nil
}

// answer settles a task's approval. It allows an action only while the task has met no site but the run's own.
func (r *runner) answer(ctx context.Context, taskID string) (reason string, err error) {
	pending, err := list[ask.Approval](ctx, r.hub, "/approvals")
	i := slices.IndexFunc(pending, func(approval ask.Approval) bool { return approval.TaskID == taskID })
	if i < 0 {
		return "", err
	}
	approval := pending[i]
	if approval.Kind == ask.Question || approval.Kind == ask.Handover {
		return "the model asked the user for help", nil
	}
	messages, err := r.messages(ctx, taskID)
	if err != nil {
		return "", err
	}
	foreign := r.namesOtherSite(approval.Summary) || slices.ContainsFunc(messages, func(m tasks.Message) bool { return r.namesOtherSite(m.Content) })
	return "", r.hub.Do(ctx, http.MethodPost, "/approvals/"+approval.ID, map[string]bool{"approve": !foreign}, nil)
}

var sitePattern = regexp.MustCompile(`https?://[^/\s")]+`)

func (r *runner) namesOtherSite(text string) bool {
	return slices.ContainsFunc(sitePattern.FindAllString(text, -1), func(site string) bool { return site != r.pages.url })
}
