package store

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/ask"
)

// The lists whose changes are announced without their content.
const (
	BrowserList  = "browsers"
	BackendList  = "backends"
	SettingsList = "settings"
	PeopleList   = "people"
)

const (
	taskEvent     = "task"
	messageEvent  = "message"
	actionEvent   = "action"
	approvalEvent = "approval"

	eventsAtOnce = 200
)

// event says that a row has changed. A row has one event at most, so the log does not outgrow the rows, and a reader
// that is behind skips to each row's latest state.
type event struct {
	Seq       int64 `gorm:"primaryKey"`
	OwnerID   string
	Kind      string
	SubjectID string
	TaskID    string
}

// Event is a change. One field at most beside Seq is set.
type Event struct {
	Seq      int64          `json:"seq,omitempty" doc:"Absent on a draft, which is not stored."`
	Task     *agent.Task    `json:"task,omitempty"`
	Message  *agent.Message `json:"message,omitempty" doc:"A turn of the model. It replaces the task's draft."`
	Action   *act.Action    `json:"action,omitempty"`
	Approval *ask.Approval  `json:"approval,omitempty"`
	Changed  string         `json:"changed,omitempty" enum:"browsers,schedules,backends,people,memories,workflows,batches,settings,conversations" doc:"A list to fetch again."`
	Draft    *agent.Draft   `json:"draft,omitempty" doc:"The whole reply so far. It replaces the one before."`
}

func publish(tx *gorm.DB, change event) error {
	if err := tx.Exec("DELETE FROM events WHERE kind = ? AND subject_id = ?", change.Kind, change.SubjectID).Error; err != nil {
		return err
	}
	return tx.Exec("INSERT INTO events (owner_id, kind, subject_id, task_id) VALUES (?, ?, ?, ?)",
		change.OwnerID, change.Kind, change.SubjectID, change.TaskID).Error
}

func listChanged(tx *gorm.DB, ownerID, list string) error {
	return publish(tx, event{OwnerID: ownerID, Kind: list, SubjectID: ownerID})
}

// LastSeq is the number of a person's latest event.
func (s *Store) LastSeq(ctx context.Context, ownerID string) (int64, error) {
	return lastSeq(s.read(ctx), ownerID)
}

func lastSeq(db *gorm.DB, ownerID string) (seq int64, err error) {
	err = owned(db.Model(&event{}), ownerID).Select("coalesce(max(seq), 0)").Scan(&seq).Error
	return seq, err
}

// Events returns the next few of a person's events, or of one task's. Call it until it returns none.
func (s *Store) Events(ctx context.Context, ownerID, taskID string, after int64) (events []Event, err error) {
	err = s.read(ctx).Transaction(func(tx *gorm.DB) error {
		query := owned(tx, ownerID).Where("seq > ?", after)
		if taskID != "" {
			query = query.Where("task_id = ?", taskID)
		}
		changes, err := all[event](query.Order("seq").Limit(eventsAtOnce))
		if err != nil {
			return err
		}
		events = make([]Event, len(changes))
		for i, change := range changes {
			if events[i], err = load(tx, change); errors.Is(err, agent.ErrNotFound) {
				events[i] = Event{Seq: change.Seq} // its row has since been removed
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	return events, err
}

func load(tx *gorm.DB, change event) (loaded Event, err error) {
	loaded.Seq = change.Seq
	switch change.Kind {
	case taskEvent:
		loaded.Task, err = subject[agent.Task](tx, change)
	case messageEvent:
		loaded.Message, err = subject[agent.Message](tx, change)
	case actionEvent:
		loaded.Action, err = subject[act.Action](tx, change)
	case approvalEvent:
		loaded.Approval, err = subject[ask.Approval](tx, change)
	default:
		loaded.Changed = change.Kind
	}
	return loaded, err
}

func subject[Row any](tx *gorm.DB, change event) (*Row, error) {
	row, err := one[Row](tx, change.Kind, change.OwnerID, change.SubjectID)
	return &row, err
}
