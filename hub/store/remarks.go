package store

import (
	"context"

	"errand/agent/tasks"

	"gorm.io/gorm"
)

// maxRemarks is for a thread. Remarks are never cut from a prompt.
const maxRemarks = 20

// AddRemark stores a remark.
func (s *Store) AddRemark(ctx context.Context, remark tasks.Remark) error {
	return s.write(ctx, remark.OwnerID, func(tx *gorm.DB) error {
		earlier, err := remarksOf(tx, remark.OwnerID, remark.ThreadID)
		if err != nil {
			return err
		}
		if len(earlier) >= maxRemarks {
			return conflict(tooManyRemarks, "limit", maxRemarks)
		}
		if err := tx.Create(&remark).Error; err != nil {
			return err
		}
		if err := s.changed.addOfTask(tx, remark.TaskID); err != nil {
			return err
		}
		return listChanged(tx, remark.OwnerID, ConversationList)
	})
}

// Remarks lists a thread's remarks, oldest first.
func (s *Store) Remarks(ctx context.Context, ownerID, threadID string) ([]tasks.Remark, error) {
	return remarksOf(s.read(ctx), ownerID, threadID)
}

func remarksOf(db *gorm.DB, ownerID, threadID string) ([]tasks.Remark, error) {
	return all[tasks.Remark](owned(db, ownerID).Where("thread_id = ?", threadID).Order("id"))
}
