package store

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"errand/agent/ask"
)

// EnsureApproval stores an approval unless its id is taken, and returns the stored one.
func (s *Store) EnsureApproval(ctx context.Context, approval ask.Approval) (stored ask.Approval, err error) {
	err = s.write(ctx, approval.OwnerID, func(tx *gorm.DB) error {
		if err := expireActionApprovals(tx, approval.TaskID, approval.ID); err != nil {
			return err
		}
		created := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&approval)
		if created.Error != nil {
			return created.Error
		}
		if stored, err = one[ask.Approval](tx, "approval", approval.OwnerID, approval.ID); err != nil || created.RowsAffected == 0 {
			return err
		}
		return errors.Join(publishApproval(tx, approval), postApproval(tx, approval))
	})
	return stored, err
}

// SettleApproval stores an approval's answer, and reports whether it was still pending.
func (s *Store) SettleApproval(ctx context.Context, approval ask.Approval) (settled bool, err error) {
	err = s.write(ctx, approval.OwnerID, func(tx *gorm.DB) error {
		if settled, err = settle(tx, approval); err != nil || approval.Answer == "" {
			return err
		}
		return s.changed.addOfTask(tx, approval.TaskID)
	})
	return settled && err == nil, err
}

func settle(tx *gorm.DB, approval ask.Approval) (bool, error) {
	approval.EndedAt = new(time.Now())
	result := owned(tx, approval.OwnerID).Where("state = ?", ask.Pending).Select("state", "summary", "answer", "plan", "scope", "ended_at").Updates(&approval)
	if result.Error != nil || result.RowsAffected == 0 {
		return false, result.Error
	}
	if err := addGrants(tx, approval); err != nil {
		return false, err
	}
	return true, publishApproval(tx, approval)
}

func publishApproval(tx *gorm.DB, approval ask.Approval) error {
	return publish(tx, event{OwnerID: approval.OwnerID, Kind: approvalEvent, SubjectID: approval.ID, TaskID: approval.TaskID})
}

// Approval returns an approval.
func (s *Store) Approval(ctx context.Context, ownerID, id string) (ask.Approval, error) {
	return one[ask.Approval](s.read(ctx), "approval", ownerID, id)
}

// PendingApprovals lists what waits for a person, oldest first.
func (s *Store) PendingApprovals(ctx context.Context, ownerID string) ([]ask.Approval, error) {
	return all[ask.Approval](owned(s.read(ctx), ownerID).Where("state = ?", ask.Pending).Order("created_at"))
}
