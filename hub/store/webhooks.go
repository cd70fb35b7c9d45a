package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/internal/failure"
	"errand/scheduler"
	"errand/scheduler/webhook"
)

const (
	maxWebhooks = 10
	maxQueued   = 200 // for a webhook that is away; the oldest give way
	// answerTime is how long somebody who started a task by hand has to answer it before their phone is told.
	answerTime = 30 * time.Second
)

type webhookRow struct {
	webhook.Webhook
	SealedURL, SealedToken []byte
}

func (webhookRow) TableName() string { return "webhooks" }

// AddWebhook stores a webhook, with its address and its token encrypted.
func (s *Store) AddWebhook(ctx context.Context, hook webhook.Webhook) error {
	return s.write(ctx, hook.OwnerID, func(tx *gorm.DB) error {
		hooks, err := all[webhook.Webhook](owned(tx, hook.OwnerID))
		if err != nil {
			return err
		}
		if len(hooks) >= maxWebhooks {
			return conflict(listFull, "limit", maxWebhooks)
		}
		if slices.ContainsFunc(hooks, func(other webhook.Webhook) bool { return other.IsCalled(hook.Name) }) {
			return conflict(webhookNameTaken)
		}
		row := webhookRow{hook, s.key.seal(hook.ID+".url", hook.URL), s.key.seal(hook.ID+".token", hook.Token)}
		return errors.Join(tx.Create(&row).Error, listChanged(tx, hook.OwnerID, SettingsList))
	})
}

// Webhook returns a webhook that is ready to send.
func (s *Store) Webhook(ctx context.Context, ownerID, id string) (webhook.Webhook, error) {
	row, err := one[webhookRow](s.read(ctx), "webhook", ownerID, id)
	if err != nil {
		return row.Webhook, err
	}
	owner, err := s.User(ctx, ownerID)
	row.URL, row.Token, row.Inward = s.key.open(id+".url", row.SealedURL), s.key.open(id+".token", row.SealedToken), owner.Admin
	row.Ending = webhook.EndingOf(row.URL)
	return row.Webhook, err
}

// Webhooks lists a person's webhooks, without their addresses and tokens.
func (s *Store) Webhooks(ctx context.Context, ownerID string) ([]webhook.Webhook, error) {
	rows, err := all[webhookRow](owned(s.read(ctx), ownerID).Order("id"))
	hooks := make([]webhook.Webhook, len(rows))
	for i, row := range rows {
		hooks[i] = row.Webhook
		hooks[i].Ending = webhook.EndingOf(s.key.open(row.ID+".url", row.SealedURL))
	}
	return hooks, err
}

// SetWebhookLanguage changes the language of a webhook's news, also of what is on its way.
func (s *Store) SetWebhookLanguage(ctx context.Context, ownerID, id, language string) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		if err := touched(owned(tx.Model(&webhookRow{}), ownerID).Where("id = ?", id).Update("language", language), "webhook", id); err != nil {
			return err
		}
		return listChanged(tx, ownerID, SettingsList)
	})
}

// RemoveWebhook removes a webhook, and what was on its way there.
func (s *Store) RemoveWebhook(ctx context.Context, ownerID, id string) error {
	return s.writeList(ctx, ownerID, SettingsList, func(tx *gorm.DB) error {
		return removeOne[webhookRow](tx, "webhook", ownerID, id)
	})
}

func postNews(tx *gorm.DB, ownerID string, news scheduler.News, due time.Time) error {
	hooks, err := all[webhook.Webhook](owned(tx, ownerID).Where("NOT steps_only"))
	for _, hook := range hooks {
		err = errors.Join(err, tx.Create(&webhook.Delivery{ID: act.NewID(), OwnerID: ownerID, WebhookID: hook.ID, News: news, DueAt: due}).Error,
			tx.Exec("DELETE FROM deliveries WHERE webhook_id = ? AND id <= (SELECT id FROM deliveries WHERE webhook_id = ? ORDER BY id DESC LIMIT 1 OFFSET ?)",
				hook.ID, hook.ID, maxQueued).Error)
	}
	return err
}

// PostWorkflowNews tells a person's webhooks of a batch, of a run on a visit, or what a step says.
func (s *Store) PostWorkflowNews(ctx context.Context, news replay.News) error {
	return s.write(ctx, news.OwnerID, func(tx *gorm.DB) error { return postNews(tx, news.OwnerID, scheduler.WorkflowNews(news), time.Now()) })
}

// postApproval tells a person's webhooks of a new approval.
func postApproval(tx *gorm.DB, approval ask.Approval) error {
	task, err := one[tasks.Task](tx.Select("schedule_id"), "task", approval.OwnerID, approval.TaskID)
	if err != nil && !errors.Is(err, tasks.ErrNotFound) {
		return err
	}
	news, due := scheduler.ApprovalNews(approval), time.Now()
	news.ScheduleID = task.ScheduleID
	if task.ScheduleID == "" {
		due = due.Add(answerTime)
	}
	return postNews(tx, approval.OwnerID, news, due)
}

// DueDeliveries returns the oldest due delivery of each webhook, and drops those of approvals that no longer wait.
func (s *Store) DueDeliveries(ctx context.Context, now time.Time) (due []webhook.Delivery, err error) {
	oldest, err := all[webhook.Delivery](s.read(ctx).Where("id IN (SELECT min(id) FROM deliveries WHERE due_at <= ? GROUP BY webhook_id)", now))
	if err != nil {
		return nil, err
	}
	for _, delivery := range oldest {
		approval := ask.Approval{State: ask.Pending}
		if id := delivery.News.ApprovalID; id != "" {
			if approval, err = s.Approval(ctx, delivery.OwnerID, id); err != nil && !errors.Is(err, tasks.ErrNotFound) {
				return nil, err
			}
		}
		if approval.State == ask.Pending {
			delivery.Approval = approval
			due = append(due, delivery)
		} else if err := s.write(ctx, "", func(tx *gorm.DB) error { return tx.Delete(&delivery).Error }); err != nil {
			return nil, err
		}
	}
	return due, nil
}

// SaveTry notes on a webhook how a try went, and keeps the delivery only if it is to be tried again.
func (s *Store) SaveTry(ctx context.Context, delivery webhook.Delivery, failed error, again bool) error {
	var last webhook.Webhook
	if failed != nil {
		last.LastError, last.LastFailure = failed.Error(), failure.Of(failed)
	}
	return s.write(ctx, delivery.OwnerID, func(tx *gorm.DB) error {
		err := owned(tx, delivery.OwnerID).Where("id = ?", delivery.WebhookID).Select("last_error", "last_failure").Updates(&last).Error
		if again {
			return errors.Join(err, tx.Select("tries", "due_at").Updates(&delivery).Error)
		}
		return errors.Join(err, tx.Where("id = ?", delivery.ID).Delete(&webhook.Delivery{}).Error)
	})
}
