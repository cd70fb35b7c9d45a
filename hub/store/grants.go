package store

import (
	"context"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/tasks"
)

// addGrants stores what an answer grants, in the answer's own transaction.
func addGrants(tx *gorm.DB, approval ask.Approval) (err error) {
	if approval.Action == nil {
		return nil
	}
	var task tasks.Task
	if approval.TaskID != "" {
		if task, err = one[tasks.Task](tx, "task", approval.OwnerID, approval.TaskID); err != nil {
			return err
		}
	}
	for _, grant := range gate.GrantsOf(approval, task.ConversationID) {
		grant.ID = act.NewID()
		if err := tx.Create(&grant).Error; err != nil {
			return err
		}
		if err := listChanged(tx, approval.OwnerID, SettingsList); err != nil {
			return err
		}
	}
	return nil
}

// GrantsOn returns the grants for a site that hold always, or in a conversation.
func (s *Store) GrantsOn(ctx context.Context, ownerID, conversationID, site string) ([]gate.Grant, error) {
	return all[gate.Grant](owned(s.read(ctx), ownerID).Where("site = ? AND (conversation_id IS NULL OR conversation_id = ?)", site, conversationID))
}

// TitledGrant is a grant with the title of its conversation.
type TitledGrant struct {
	gate.Grant
	Title string `json:"title,omitempty" doc:"Its conversation's."`
}

// Grants lists a person's grants: all that hold always, and then the newest of the others.
func (s *Store) Grants(ctx context.Context, ownerID string, limit int) ([]TitledGrant, error) {
	return all[TitledGrant](s.read(ctx).Table("grants").Select("grants.*, coalesce(conversations.title, '') AS title").
		Joins("LEFT JOIN conversations ON conversations.id = grants.conversation_id").Where("grants.owner_id = ?", ownerID).
		Order("grants.conversation_id IS NOT NULL, grants.id DESC").Limit(limit))
}

// RevokeGrant removes a grant.
func (s *Store) RevokeGrant(ctx context.Context, ownerID, id string) error {
	return s.writeList(ctx, ownerID, SettingsList, func(tx *gorm.DB) error {
		return removeOne[gate.Grant](tx, "grant", ownerID, id)
	})
}

// expireActionApprovals withdraws what a task asked about an action that has since ended, or has changed, as one may
// during a restart.
func expireActionApprovals(tx *gorm.DB, taskID, exceptID string) error {
	if taskID == "" {
		return nil
	}
	return expire(tx, tx.Where("task_id = ? AND kind = ? AND id <> ?", taskID, ask.ActionKind, exceptID))
}

func expire(tx, query *gorm.DB) error {
	approvals, err := all[ask.Approval](query.Where("state = ?", ask.Pending))
	for _, approval := range approvals {
		approval.State = ask.Expired
		if _, err := settle(tx, approval); err != nil {
			return err
		}
	}
	return err
}
