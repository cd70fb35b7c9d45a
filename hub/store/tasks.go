package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/failure"
	"errand/internal/words"
)

const (
	titleRunes    = 80
	recalledTasks = 20
)

// fixedColumns never change in a task. Writing them again would rewrite their indexes, and check their foreign keys.
var fixedColumns = []string{"id", "owner_id", "conversation_id", "thread_id", "run_key", "created_at"}

// Conversation is a task and the questions that followed it.
type Conversation struct {
	ID         string    `json:"id"`
	OwnerID    string    `json:"-"`
	Title      string    `json:"title"`
	LastTaskID string    `json:"last_task_id" doc:"Conversations are listed by it."`
	CreatedAt  time.Time `json:"created_at"`
	UpdatedAt  time.Time `json:"updated_at"`
}

// CreateTask stores a new task. A conversation has one under way at most.
func (s *Store) CreateTask(ctx context.Context, task *tasks.Task) error {
	return s.write(ctx, task.OwnerID, func(tx *gorm.DB) error {
		if err := roomForTask(tx, task.OwnerID); err != nil {
			return err
		}
		if err := mayGoOn(tx, task); err != nil {
			return err
		}
		conversation, err := conversationFor(tx, task)
		if err != nil {
			return err
		}
		task.ConversationID, conversation.LastTaskID = conversation.ID, task.ID
		s.changed.add(conversation.ID)
		if err := tx.Save(&conversation).Error; err != nil {
			return err
		}
		if err := errors.Join(tieToRun(tx, task), followRow(tx, task)); err != nil {
			return err
		}
		if err := tx.Create(task).Error; err != nil {
			return err
		}
		return publish(tx, event{OwnerID: task.OwnerID, Kind: taskEvent, SubjectID: task.ID, TaskID: task.ID})
	})
}

func conversationFor(tx *gorm.DB, task *tasks.Task) (Conversation, error) {
	if task.ConversationID == "" {
		return Conversation{ID: act.NewID(), OwnerID: task.OwnerID, Title: words.Shorten(task.Goal, titleRunes), CreatedAt: task.CreatedAt}, nil
	}
	conversation, err := one[Conversation](tx, "conversation", task.OwnerID, task.ConversationID)
	if err != nil {
		return conversation, err
	}
	last, err := one[tasks.Task](tx, "task", task.OwnerID, conversation.LastTaskID)
	switch {
	case err != nil:
	case !last.Status.Ended():
		err = conflict(taskUnderWay)
	case task.ContinuesID != "" && task.ContinuesID != last.ID:
		err = nothingDoneSince(tx, task)
	}
	return conversation, err
}

var overtaken = failure.Define("conflict", "go_on_overtaken", "A later task of this conversation has acted, so this one cannot go on. Say what is left to do.")

// nothingDoneSince refuses to go on with a task whose work a later one may have done.
func nothingDoneSince(tx *gorm.DB, task *tasks.Task) error {
	const later = "task_id IN (SELECT id FROM tasks WHERE conversation_id = ? AND id > ?)"
	var acted int64
	err := tx.Model(&act.Action{}).Where(later, task.ConversationID, task.ContinuesID).Where("risk <> ?", tools.Safe).Count(&acted).Error
	if acted > 0 {
		return conflict(overtaken)
	}
	return err
}

// SaveTask stores a task and adds messages to it.
func (s *Store) SaveTask(ctx context.Context, task *tasks.Task, added ...tasks.Message) error {
	return s.write(ctx, task.OwnerID, func(tx *gorm.DB) error {
		for _, message := range added {
			if err := tx.Create(&message).Error; err != nil {
				return err
			}
			if message.Role != llm.Assistant {
				continue // watchers see a tool's result on its action
			}
			if err := publishNew(tx, event{OwnerID: task.OwnerID, Kind: messageEvent, SubjectID: message.ID, TaskID: task.ID}); err != nil {
				return err
			}
		}
		if task.Status.Ended() {
			s.changed.add(task.ConversationID)
			if err := errors.Join(closeLooseEnds(tx, task.ID), countEnd(tx, task)); err != nil {
				return err
			}
		}
		if err := touched(owned(tx, task.OwnerID).Select("*").Omit(fixedColumns...).Updates(task), "task", task.ID); err != nil {
			return err
		}
		return publish(tx, event{OwnerID: task.OwnerID, Kind: taskEvent, SubjectID: task.ID, TaskID: task.ID})
	})
}

// Task returns a task.
func (s *Store) Task(ctx context.Context, ownerID, id string) (tasks.Task, error) {
	return one[tasks.Task](s.read(ctx), "task", ownerID, id)
}

// Tasks lists a person's tasks, newest first.
func (s *Store) Tasks(ctx context.Context, ownerID string, window Window) ([]tasks.Task, error) {
	return all[tasks.Task](window.over(owned(s.read(ctx), ownerID), "id"))
}

// UnfinishedTasks lists everybody's tasks that have not ended.
func (s *Store) UnfinishedTasks(ctx context.Context) ([]tasks.Task, error) {
	return all[tasks.Task](s.read(ctx).Where("ended_at IS NULL"))
}

// TasksBefore lists the latest tasks that came before one in its conversation, oldest first.
func (s *Store) TasksBefore(ctx context.Context, task *tasks.Task) ([]tasks.Task, error) {
	query := ownedAmong(s.read(ctx), task.OwnerID).Where("conversation_id = ?", task.ConversationID)
	found, err := all[tasks.Task](Window{Before: task.ID, Limit: recalledTasks}.over(query, "id"))
	slices.Reverse(found)
	return found, err
}

// Messages lists a thread's messages in order.
func (s *Store) Messages(ctx context.Context, ownerID, threadID string) ([]tasks.Message, error) {
	return all[tasks.Message](owned(s.read(ctx), ownerID).Where("thread_id = ?", threadID).Order("position"))
}
