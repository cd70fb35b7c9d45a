package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/hub/auth"
)

// PageVisit says that the user has come to a page, in the active tab.
type PageVisit struct {
	BrowserID string `json:"browser_id"`
	URL       string `json:"url" maxLength:"8000"`
}

var errCoolingDown = errors.New("cooling down")

func (s *Server) mountAutoRuns() {
	route(s, browsers, op(http.MethodGet, "/auto-runs", "listAutoRuns", "List where workflows run by themselves, so that a browser reports no other visit"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[workflow.AutoRun]], error) {
			kept, err := s.Store.KeptWorkflows(ctx, caller.OwnerID)
			var rules []workflow.AutoRun
			for _, saved := range kept {
				if saved.AutoRun != nil {
					rules = append(rules, *saved.AutoRun)
				}
			}
			return list(rules, err)
		})
	route(s, browsers, op(http.MethodPost, "/auto-runs", "startAutoRuns", "Start the workflows that run on a visit to a page"), s.startAutoRuns)
}

func (s *Server) startAutoRuns(ctx context.Context, caller auth.Caller, in *withBody[PageVisit]) (*withBody[List[tasks.Task]], error) {
	if err := s.needBrowser(ctx, caller, in.Body.BrowserID); err != nil {
		return nil, err
	}
	kept, err := s.Store.KeptWorkflows(ctx, caller.OwnerID)
	if err != nil {
		return nil, err
	}
	var started []tasks.Task
	for _, saved := range slices.DeleteFunc(kept, func(saved workflow.Workflow) bool { return !saved.AutoRun.Matches(in.Body.URL) }) {
		saved, err := s.Store.ChangeWorkflow(ctx, caller.OwnerID, saved.ID, "", claimAutoRun)
		if errors.Is(err, errCoolingDown) {
			continue
		} else if err != nil {
			return nil, err
		}
		task, _ := replay.NewTask(saved, nil, nil) // no value, so none is wrong
		task.Replay.OnVisit = true
		task.BrowserID = in.Body.BrowserID
		if saved.StartsAt(in.Body.URL) {
			task.StartURL = "" // it works in the page that the user has before them
		} else {
			task.Progress.CloseAfter = true
		}
		if task, err = s.Runner.Start(ctx, task); err != nil {
			return nil, err
		}
		started = append(started, task)
	}
	return list(started, nil)
}

func claimAutoRun(saved *workflow.Workflow) error {
	if saved.AutoRun == nil || saved.AutoRanAt != nil && time.Since(*saved.AutoRanAt) < time.Duration(saved.AutoRun.CooldownMinutes)*time.Minute {
		return errCoolingDown
	}
	saved.AutoRanAt = new(time.Now())
	return nil
}
