package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/internal/words"
)

// ConversationList changes when a conversation is renamed or removed, or gets a remark.
const ConversationList = "conversations"

const (
	searchedAtOnce = 200
	excerptRunes   = 140
	excerptLead    = 4 // words before the match
)

// ListedConversation is a conversation in a list.
type ListedConversation struct {
	Conversation
	Excerpt string `json:"excerpt,omitempty" doc:"In a search, where a word that the title lacks was found."`
}

// FindConversations lists the conversations, the last used first, that hold every word of the query in their title,
// goals, remarks or answers. The words are compared here, since SQLite knows the case of ASCII alone and neither
// database ignores accents.
func (s *Store) FindConversations(ctx context.Context, ownerID, query string, window Window) ([]ListedConversation, error) {
	wanted := strings.Fields(words.Fold(query))
	batch := window
	if len(wanted) > 0 {
		batch.Limit = searchedAtOnce
	}
	var found []ListedConversation
	for ctx.Err() == nil {
		conversations, err := s.Conversations(ctx, ownerID, batch)
		if err != nil {
			return nil, err
		}
		var said map[string][]string
		if len(wanted) > 0 {
			if said, err = saidIn(s.read(ctx), ownerID, conversations); err != nil {
				return nil, err
			}
		}
		for _, conversation := range conversations {
			if excerpt, holds := match(wanted, conversation.Title, said[conversation.ID]); holds {
				found = append(found, ListedConversation{conversation, excerpt})
			}
			batch.Before = conversation.LastTaskID
		}
		if len(found) >= window.Limit || len(conversations) < batch.Limit {
			return found[:min(len(found), window.Limit)], nil
		}
	}
	return nil, ctx.Err()
}

// saidIn returns the goals, answers and remarks of conversations, by their id.
func saidIn(db *gorm.DB, ownerID string, conversations []Conversation) (map[string][]string, error) {
	ids := make([]string, len(conversations))
	for i, conversation := range conversations {
		ids[i] = conversation.ID
	}
	rows, err := all[struct{ ConversationID, Goal, Answer, Remark string }](db.Table("conversations").
		Select("tasks.conversation_id, tasks.goal, tasks.answer, coalesce(remarks.text, '') AS remark").
		Joins("JOIN tasks ON tasks.conversation_id = conversations.id").Joins("LEFT JOIN remarks ON remarks.task_id = tasks.id").
		Where("conversations.id IN ? AND "+unindexed("conversations.owner_id")+" = ?", ids, ownerID).Order(unindexed("tasks.id")))
	said := map[string][]string{}
	for _, row := range rows {
		said[row.ConversationID] = append(said[row.ConversationID], row.Goal, row.Remark, row.Answer)
	}
	return said, err
}

// match reports whether each of the folded words is in the title or a text.
func match(wanted []string, title string, texts []string) (excerpt string, holds bool) {
	title = words.Fold(title)
	for _, word := range wanted {
		if strings.Contains(title, word) {
			continue
		}
		has := func(text string) bool { return strings.Contains(words.Fold(text), word) }
		at := slices.IndexFunc(texts, has)
		if at < 0 {
			return "", false
		}
		fields := strings.Fields(texts[at])
		if from := slices.IndexFunc(fields, has) - excerptLead; from > 0 {
			fields = append([]string{"…"}, fields[from:]...)
		}
		excerpt = words.Shorten(strings.Join(fields, " "), excerptRunes)
	}
	return excerpt, true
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
		return listChanged(tx, ownerID, ConversationList)
	})
	return renamed, err
}

// RemoveConversation removes a conversation with its tasks, their steps and the files that those made. A schedule's
// run keeps its files. Memories and workflows are things of their own, and stay.
func (s *Store) RemoveConversation(ctx context.Context, ownerID, id string) error {
	const ofItsTasks = "task_id IN (SELECT id FROM tasks WHERE conversation_id = ?)"
	return s.write(ctx, ownerID, func(tx *gorm.DB) error {
		var underWay int64
		if err := owned(tx.Table("tasks"), ownerID).Where("conversation_id = ? AND ended_at IS NULL", id).Count(&underWay).Error; err != nil {
			return err
		}
		if underWay > 0 {
			return fmt.Errorf("%w: this conversation has a task under way; stop it first", ErrConflict)
		}
		if err := removeFilesMadeIn(tx, ownerID, id); err != nil {
			return err
		}
		for _, table := range []string{"actions", "approvals", "events"} { // these have no foreign key to their task
			if err := tx.Exec("DELETE FROM "+table+" WHERE owner_id = ? AND "+ofItsTasks, ownerID, id).Error; err != nil {
				return err
			}
		}
		if err := touched(owned(tx, ownerID).Where("id = ?", id).Delete(&Conversation{}), "conversation", id); err != nil {
			return err
		}
		return listChanged(tx, ownerID, ConversationList)
	})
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
