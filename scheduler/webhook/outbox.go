package webhook

import (
	"context"
	"errors"
	"sync"
	"time"

	"errand/agent/ask"
	"errand/internal/failure"
	"errand/scheduler"
)

// retries are the pauses before each further try.
var retries = []time.Duration{2 * time.Second, 30 * time.Second, 5 * time.Minute, time.Hour, 6 * time.Hour}

// Delivery is news on its way to one webhook. It is stored with the change that it tells of.
type Delivery struct {
	ID        string
	OwnerID   string
	WebhookID string
	News      scheduler.News `gorm:"serializer:json"`
	Tries     int
	DueAt     time.Time
	Approval  ask.Approval `gorm:"-"` // that the news tells of
}

// Store keeps webhooks and their deliveries.
type Store interface {
	// DueDeliveries returns the oldest of each webhook, and drops those of approvals that no longer wait.
	DueDeliveries(ctx context.Context, now time.Time) ([]Delivery, error)
	Webhook(ctx context.Context, ownerID, id string) (Webhook, error)
	// SaveTry notes on the webhook how the try went, and keeps the delivery only if again is set.
	SaveTry(ctx context.Context, delivery Delivery, failed error, again bool) error
}

// Languages are those in which news can be told, by their tags. English is not among them.
type Languages map[string]failure.Language

// Outbox sends each delivery at least once, unless all its tries fail.
type Outbox struct {
	Store     Store
	Languages Languages
}

// Flush makes one try for each webhook, side by side.
func (o Outbox) Flush(ctx context.Context) error {
	due, err := o.Store.DueDeliveries(ctx, time.Now())
	failures := make([]error, len(due))
	var sending sync.WaitGroup
	for i, delivery := range due {
		sending.Go(func() { failures[i] = o.try(ctx, delivery) })
	}
	sending.Wait()
	return errors.Join(append(failures, err)...)
}

func (o Outbox) try(ctx context.Context, delivery Delivery) error {
	hook, err := o.Store.Webhook(ctx, delivery.OwnerID, delivery.WebhookID)
	if err != nil {
		return err
	}
	failed := hook.Send(ctx, delivery.News.In(o.Languages[hook.Language], delivery.Approval))
	if failed != nil && ctx.Err() != nil {
		return ctx.Err() // the hub is stopping, and this try does not count
	}
	again := failed != nil && delivery.Tries < len(retries)
	if again {
		delivery.Tries, delivery.DueAt = delivery.Tries+1, time.Now().Add(retries[delivery.Tries])
	}
	return o.Store.SaveTry(ctx, delivery, failed, again)
}
