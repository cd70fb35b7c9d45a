package replay

import (
	"context"
	"crypto/sha256"
	"fmt"

	"errand/agent/workflow"
	"errand/agent/workflow/logbook"
)

// Webhooks sends a step's fields to one of a person's webhooks, with the errors of workflow.Outlets.Post.
type Webhooks interface {
	Post(ctx context.Context, from News, post workflow.Post) error
}

// Append outlasts a Stop, so that the run knows whether the file has the row.
func (r *run) Append(ctx context.Context, entry logbook.Entry) error {
	return r.job.Store.AppendRow(context.WithoutCancel(ctx), entry)
}

func (r *run) Post(ctx context.Context, post workflow.Post) error {
	id := fmt.Sprintf("%.16x", sha256.Sum256([]byte(r.env.Task.WorkflowID+post.ID)))
	return r.job.Webhooks.Post(ctx, r.news(id, StepPosted), post)
}

func (r *run) Notify(ctx context.Context, id, text string) error {
	news := r.news(id, StepNotified)
	news.Message = text
	return r.job.News.spread(ctx, news)
}

func (r *run) news(id, event string) News {
	task := r.env.Task
	return News{
		ID: id, OwnerID: task.OwnerID, BrowserID: task.BrowserID, WorkflowID: task.WorkflowID, TaskID: task.ID,
		Event: event, Name: task.Goal,
	}
}
