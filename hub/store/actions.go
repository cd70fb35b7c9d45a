package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tasks"
)

// FindAction returns an action, or nil.
func (s *Store) FindAction(ctx context.Context, ownerID, id string) (*act.Action, error) {
	action, err := one[act.Action](s.read(ctx), "action", ownerID, id)
	if errors.Is(err, tasks.ErrNotFound) {
		return nil, nil
	}
	return &action, err
}

// SaveAction stores an action, and the files that it made.
func (s *Store) SaveAction(ctx context.Context, action *act.Action, files ...act.File) error {
	return s.write(ctx, action.OwnerID, func(tx *gorm.DB) error {
		for _, file := range files {
			if err := tx.Create(&file).Error; err != nil {
				return err
			}
		}
		if err := expireActionApprovals(tx, action.TaskID, ""); err != nil {
			return err
		}
		return saveAction(tx, action)
	})
}

func saveAction(tx *gorm.DB, action *act.Action) error {
	change := event{OwnerID: action.OwnerID, Kind: actionEvent, SubjectID: action.ID, TaskID: action.TaskID}
	if action.EndedAt != nil { // its intent is usually there, and an upsert would rewrite every index
		ended := owned(tx, action.OwnerID).Select("*").Omit("id", "owner_id", "task_id", "tool", "created_at").Updates(action)
		if ended.Error != nil {
			return ended.Error
		}
		if ended.RowsAffected > 0 {
			return publish(tx, change)
		}
	}
	if err := tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(action).Error; err != nil {
		return err
	}
	return publish(tx, change)
}

// closeLostActions ends the direct calls that were under way when the hub last stopped. Nobody will resume those.
func (s *Store) closeLostActions(ctx context.Context) error {
	return s.write(ctx, "", func(tx *gorm.DB) error { return closeLooseEnds(tx, "") })
}

// closeLooseEnds leaves nothing of a task running or pending.
func closeLooseEnds(tx *gorm.DB, taskID string) error {
	actions, err := all[act.Action](tx.Where("task_id = ? AND ended_at IS NULL", taskID))
	if err != nil {
		return err
	}
	for _, action := range actions {
		action.State, action.Fault, action.EndedAt = act.Unknown, browser.FaultUnknown, new(time.Now())
		action.Text = "The hub never learnt whether this happened."
		if err := saveAction(tx, &action); err != nil {
			return err
		}
	}
	return expire(tx, tx.Where("task_id = ?", taskID))
}
