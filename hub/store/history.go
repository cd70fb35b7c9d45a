package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"gorm.io/gorm"

	"errand/agent/ask"
	"errand/search"
)

// changedConversations are those whose words the history index has yet to be told of. Writes add to it before their commit.
type changedConversations struct {
	mu  sync.Mutex
	ids map[string]bool
}

func (c *changedConversations) add(ids ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ids == nil {
		c.ids = map[string]bool{}
	}
	for _, id := range ids {
		c.ids[id] = true
	}
}

// addFrom adds the ids that a query has in a column.
func (c *changedConversations) addFrom(query *gorm.DB, column string) error {
	var ids []string
	err := query.Pluck(column, &ids).Error
	c.add(ids...)
	return err
}

func (c *changedConversations) addOfTask(tx *gorm.DB, taskID string) error {
	return c.addFrom(tx.Table("tasks").Where("id = ?", taskID), "conversation_id")
}

func (c *changedConversations) take() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	ids := slices.Collect(maps.Keys(c.ids))
	c.ids = nil
	return ids
}

// TakeChangedConversations returns everybody's conversations that were written or removed since the last call.
func (s *Store) TakeChangedConversations() []string {
	ids := s.changed.take()
	if len(ids) > 0 {
		s.commits.await()
	}
	return ids
}

// HistoryMark names the state of the conversations: a change to one is an event, or takes their events away.
func (s *Store) HistoryMark(ctx context.Context) (string, error) {
	var mark struct {
		Seq  int64
		Task string
	}
	err := s.read(ctx).Raw("SELECT (SELECT coalesce(max(seq), 0) FROM events) AS seq, (SELECT coalesce(max(id), '') FROM tasks) AS task").Scan(&mark).Error
	return fmt.Sprintf("event %d, task %s", mark.Seq, mark.Task), err
}

// ConversationIDs lists everybody's conversations, the newest first.
func (s *Store) ConversationIDs(ctx context.Context, below string, limit int) (ids []string, err error) {
	err = Window{below, limit}.over(s.read(ctx).Table("conversations"), "id").Pluck("id", &ids).Error
	return ids, err
}

// LastUsed orders some of a person's conversations, the last used first.
func (s *Store) LastUsed(ctx context.Context, ownerID string, among []string, before string, limit int) (ids []string, err error) {
	query := ownedAmong(s.read(ctx).Table("conversations"), ownerID).Where("id IN ?", among)
	err = Window{before, limit}.over(query, "last_task_id").Pluck("id", &ids).Error
	return ids, err
}

// Talks returns the goals, remarks, questions and answers of anybody's conversations.
func (s *Store) Talks(ctx context.Context, ids []string) ([]search.Talk, error) {
	type line struct{ ConversationID, First, Second string }
	db := s.read(ctx)
	ofTasks := func() *gorm.DB {
		return db.Table("tasks").Where("conversation_id IN ?", ids).Order(unindexed("tasks.id"))
	}
	said := map[string][]string{}
	for _, query := range []*gorm.DB{
		ofTasks().Select("conversation_id, goal AS first, answer AS second"),
		ofTasks().Select("conversation_id, remarks.text AS first").Joins("JOIN remarks ON remarks.task_id = tasks.id"),
		ofTasks().Select("conversation_id, approvals.answer AS first, approvals.summary AS second").
			Joins("JOIN approvals ON approvals.task_id = tasks.id").Where("approvals.kind IN ?", []ask.Kind{ask.Question, ask.Handover}),
	} {
		lines, err := all[line](query)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			said[line.ConversationID] = append(said[line.ConversationID], line.First, line.Second)
		}
	}
	conversations, err := all[Conversation](db.Where("id IN ?", ids))
	talks := make([]search.Talk, len(conversations))
	for i, c := range conversations {
		talks[i] = search.Talk{ID: c.ID, OwnerID: c.OwnerID, LastTaskID: c.LastTaskID, Title: c.Title, Texts: said[c.ID]}
	}
	return talks, err
}
