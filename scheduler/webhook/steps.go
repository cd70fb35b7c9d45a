package webhook

import (
	"context"
	"slices"
	"strings"
	"time"

	"errand/agent/replay"
	"errand/agent/workflow"
	"errand/agent/workflow/formula"
	"errand/internal/failure"
	"errand/scheduler"
)

// stepPauses come before each try. A run waits for them, so they are few.
var stepPauses = []time.Duration{0, time.Second, 5 * time.Second}

// StepStore finds the webhook that a step names.
type StepStore interface {
	Store
	Webhooks(ctx context.Context, ownerID string) ([]Webhook, error)
}

// Steps sends what a workflow's step posts. It does so at once and not by the Outbox, so that the run knows how it went.
type Steps struct {
	Store StepStore
}

var noSuchWebhook = failure.Define("", "webhook_unknown", "none is called {name}; add it in the settings of the admin page")

// Post implements replay.Webhooks.
func (s Steps) Post(ctx context.Context, from replay.News, post workflow.Post) error {
	hooks, err := s.Store.Webhooks(ctx, from.OwnerID)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(hooks, func(hook Webhook) bool { return hook.IsCalled(post.Webhook) })
	if at < 0 {
		return workflow.NotPosted{Reason: noSuchWebhook.New("name", failure.Quoted(post.Webhook))}
	}
	hook, err := s.Store.Webhook(ctx, from.OwnerID, hooks[at].ID)
	if err != nil {
		return err
	}
	refused := hook.sendPatiently(ctx, newsOf(from, post))
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := s.Store.SaveTry(ctx, Delivery{OwnerID: hook.OwnerID, WebhookID: hook.ID}, refused, false); err != nil {
		return err
	}
	if refused != nil {
		return workflow.NotPosted{Reason: refused}
	}
	return nil
}

func (w Webhook) sendPatiently(ctx context.Context, news scheduler.News) (failure error) {
	for _, pause := range stepPauses {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		if failure = w.Send(ctx, news); failure == nil {
			return nil
		}
	}
	return failure
}

func newsOf(from replay.News, post workflow.Post) scheduler.News {
	fields := map[string]any{}
	var lines []string
	for i, name := range post.Names {
		fields[name] = formula.JSON(post.Values[i])
		lines = append(lines, name+": "+formula.Print(post.Values[i]))
	}
	from.Message = strings.Join(lines, "\n")
	news := scheduler.WorkflowNews(from)
	news.Fields = fields
	return news
}
