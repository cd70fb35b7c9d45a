package replay

import (
	"context"
	"log/slog"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/workflow"
	"errand/internal/failure"
)

// The events of News.
const (
	BatchDone    = "batch.done"
	BatchPaused  = "batch.paused"
	VisitFailed  = "run.failed"
	StepNotified = "step.notify"
	StepPosted   = "step.webhook"
)

// News tells of a batch, of a run on a visit, or what a step says, since the panel may be closed.
type News struct {
	ID, OwnerID, BrowserID string
	WorkflowID, TaskID     string
	Event, Name, Message   string
	Failure                *failure.Failure // the message, for translations
}

// NewsStore queues news for its owner's webhooks.
type NewsStore interface {
	Workflow(ctx context.Context, ownerID, id string) (workflow.Workflow, error)
	PostWorkflowNews(ctx context.Context, news News) error
}

// Teller spreads News.
type Teller struct {
	Store    NewsStore
	Browsers agent.Browsers
}

// Tell shows news in its browser, and sends it to the owner's webhooks. What it tells of stands without it.
func (t Teller) Tell(ctx context.Context, news News) {
	saved, err := t.Store.Workflow(ctx, news.OwnerID, news.WorkflowID)
	if err != nil {
		return // the user has just deleted it
	}
	news.ID = act.NewID()
	news.Name = saved.Name
	if err := t.spread(ctx, news); err != nil && ctx.Err() == nil {
		slog.Warn("the webhooks were not told of a workflow", "workflow", saved.ID, "error", err)
	}
}

func (t Teller) spread(ctx context.Context, news News) error {
	t.Browsers.Notify(news.BrowserID, browser.Notice{
		TaskID: news.WorkflowID + ".news", NewsID: news.ID, Reason: news.Event, Title: news.Name, Text: news.Message, Failure: news.Failure,
	})
	return t.Store.PostWorkflowNews(ctx, news)
}
