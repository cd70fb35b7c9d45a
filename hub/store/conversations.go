package store

import (
	"context"
	"maps"
	"slices"
	"strings"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/search"
)

// ConversationList changes when a conversation is renamed or removed, or gets a remark.
const ConversationList = "conversations"

// ListedConversation is a conversation in a list.
type ListedConversation struct {
	Conversation
	Excerpt string `json:"excerpt,omitempty" doc:"In a search, where a word that the title lacks was found."`
}

// FindConversations lists the conversations, the last used first, that hold every word of the query. A blank one lists all.
func (s *Store) FindConversations(ctx context.Context, history *search.History, ownerID, query string, window Window) (listed []ListedConversation, err error) {
	conversations := window.over(owned(s.read(ctx), ownerID), "last_task_id")
	excerpts := map[string]string{}
	if strings.TrimSpace(query) != "" {
		found, err := history.Find(ctx, ownerID, query, window.Before, window.Limit)
		if err != nil || len(found) == 0 {
			return nil, err
		}
		for _, one := range found {
			excerpts[one.ID] = one.Excerpt
		}
		conversations = ownedAmong(s.read(ctx), ownerID).Where("id IN ?", slices.Collect(maps.Keys(excerpts))).Order("last_task_id DESC")
	}
	rows, err := all[Conversation](conversations)
	for _, conversation := range rows {
		listed = append(listed, ListedConversation{conversation, excerpts[conversation.ID]})
	}
	return listed, err
}

// RenameConversation leaves the conversation where it is in the list.
func (s *Store) RenameConversation(ctx context.Context, ownerID, id, title string) (renamed Conversation, err error) {
	err = s.write(ctx, ownerID, func(tx *gorm.DB) error {
		if err := owned(tx.Model(&Conversation{}), ownerID).Where("id = ?", id).UpdateColumn("title", title).Error; err != nil {
			return err
		}
		if renamed, err = one[Conversation](tx, "conversation", ownerID, id); err != nil {
			return err
		}
		s.changed.add(id)
		return listChanged(tx, ownerID, ConversationList)
	})
	return renamed, err
}

// RemoveConversation removes a conversation with its tasks, their steps and the files that those made. A schedule's
// run keeps its files. Memories and workflows are things of their own, and stay.
func (s *Store) RemoveConversation(ctx context.Context, ownerID, id string) error {
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		if _, err := one[Conversation](tx, "conversation", ownerID, id); err != nil {
			return err
		}
		var underWay int64
		if err := owned(tx.Table("tasks"), ownerID).Where("conversation_id = ? AND ended_at IS NULL", id).Count(&underWay).Error; err != nil {
			return err
		}
		if underWay > 0 {
			return conflict(taskUnderWay)
		}
		if err := removeFilesMadeIn(tx, ownerID, id); err != nil {
			return err
		}
		if err := deleteConversation(tx, id); err != nil {
			return err
		}
		s.changed.add(id)
		return listChanged(tx, ownerID, ConversationList)
	})
}

// deleteConversation also deletes the rows that have no foreign key to its tasks.
func deleteConversation(tx *gorm.DB, id string) error {
	if err := removeSteps(tx, id); err != nil {
		return err
	}
	const ofOneRun = "DELETE FROM additions WHERE series_id IN (SELECT id FROM tasks WHERE conversation_id = ?)"
	if err := tx.Exec(ofOneRun, id).Error; err != nil {
		return err
	}
	return tx.Exec("DELETE FROM conversations WHERE id = ?", id).Error
}

func removeFilesMadeIn(tx *gorm.DB, ownerID, conversationID string) error {
	actions, err := all[act.Action](owned(tx, ownerID).Select("files").
		Where("files IS NOT NULL AND task_id IN (SELECT id FROM tasks WHERE conversation_id = ? AND schedule_id = '')", conversationID))
	for _, action := range actions {
		for _, file := range action.Files {
			if err := owned(tx, ownerID).Where("id = ?", file.ID).Delete(&act.File{}).Error; err != nil {
				return err
			}
		}
	}
	return err
}
