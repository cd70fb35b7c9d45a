package store

import (
	"context"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/llm"
	"errand/agent/tasks"
)

// Transcript is all that a chat shows of a conversation, oldest first, as it stood at one moment.
type Transcript struct {
	Conversation
	Tasks     []tasks.Task    `json:"tasks"`
	Messages  []tasks.Message `json:"messages" doc:"The model's turns. Results are on the actions."`
	Actions   []act.Action    `json:"actions"`
	Approvals []ask.Approval  `json:"approvals"`
	Remarks   []tasks.Remark  `json:"remarks"`
	Seq       int64           `json:"seq" doc:"Follow the event stream from here to miss nothing."`
}

// Transcript returns a conversation with its rows.
func (s *Store) Transcript(ctx context.Context, ownerID, id string) (t Transcript, err error) {
	err = s.read(ctx).Transaction(func(tx *gorm.DB) (err error) {
		if t.Conversation, err = one[Conversation](tx, "conversation", ownerID, id); err != nil {
			return err
		}
		inConversation := func() *gorm.DB {
			return ownedAmong(tx, ownerID).Where("task_id IN (SELECT id FROM tasks WHERE conversation_id = ?)", id).Order("created_at")
		}
		if t.Tasks, err = all[tasks.Task](ownedAmong(tx, ownerID).Where("conversation_id = ?", id).Order("id")); err != nil {
			return err
		}
		if t.Messages, err = all[tasks.Message](inConversation().Where("role = ?", llm.Assistant)); err != nil {
			return err
		}
		if t.Actions, err = all[act.Action](inConversation()); err != nil {
			return err
		}
		if t.Approvals, err = all[ask.Approval](inConversation()); err != nil {
			return err
		}
		if t.Remarks, err = all[tasks.Remark](inConversation()); err != nil {
			return err
		}
		t.Seq, err = lastSeq(tx, ownerID)
		return err
	})
	return t, err
}
