package agent

import (
	"context"
	"log/slog"

	"errand/agent/act"
	"errand/agent/browser"
)

// The events of WorkflowNews.
const (
	BatchDone   = "batch.done"
	BatchPaused = "batch.paused"
	VisitFailed = "run.failed"
)

// WorkflowNews tells of a batch, or of a run on a visit, since the panel may be closed for either.
type WorkflowNews struct {
	ID, OwnerID, BrowserID string
	WorkflowID, TaskID     string
	Event, Name, Message   string
}

// tell shows news in its browser, and sends it to the owner's webhooks. What it tells of stands without it.
func (r *Runner) tell(ctx context.Context, news WorkflowNews) {
	saved, err := r.Workflows.Workflow(ctx, news.OwnerID, news.WorkflowID)
	if err != nil {
		return // the user has just deleted it
	}
	news.ID, news.Name = act.NewID(), saved.Name
	r.Browsers.Notify(news.BrowserID, browser.Notice{TaskID: saved.ID + ".news", NewsID: news.ID, Reason: news.Event, Title: news.Name, Text: news.Message})
	if err := r.Workflows.PostWorkflowNews(ctx, news); err != nil && ctx.Err() == nil {
		slog.Warn("the webhooks were not told of a workflow", "workflow", saved.ID, "error", err)
	}
}
