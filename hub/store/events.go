package store

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/tasks"
)

// The lists whose changes are announced without their content.
const (
	BrowserList  = "browsers"
	BackendList  = "backends"
	SettingsList = "settings"
	PeopleList   = "people"
	StandingList = "standing_files"
)

const (
	taskEvent     = "task"
	messageEvent  = "message"
	actionEvent   = "action"
	approvalEvent = "approval"
)

// EventsAtOnce is the most that Events returns.
const EventsAtOnce = 200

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
	Seq      int64               `json:"seq,omitempty" doc:"Absent on a partial reply, which is not stored."`
	Task     *tasks.Task         `json:"task,omitempty"`
	Message  *tasks.Message      `json:"message,omitempty" doc:"A turn of the model. It replaces the task's partial reply."`
	Action   *act.Action         `json:"action,omitempty"`
	Approval *ask.Approval       `json:"approval,omitempty"`
	Changed  string              `json:"changed,omitempty" enum:"browsers,schedules,backends,people,memories,workflows,batches,settings,conversations,standing_files" doc:"A list to fetch again."`
	Partial  *tasks.PartialReply `json:"draft,omitempty" doc:"The whole reply so far. It replaces the one before."`
}

func publish(tx *gorm.DB, change event) error {
	if err := tx.Exec("DELETE FROM events WHERE kind = ? AND subject_id = ?", change.Kind, change.SubjectID).Error; err != nil {
		return err
	}
	return publishNew(tx, change)
}

// publishNew is for a row that has had no event.
func publishNew(tx *gorm.DB, change event) error {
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

// Events returns the next few of a person's events, or of one task's. One whose row has been removed has only its Seq.
func (s *Store) Events(ctx context.Context, ownerID, taskID string, after int64) (events []Event, err error) {
	err = s.read(ctx).Transaction(func(tx *gorm.DB) error {
		page := eventPage{tx: tx, where: "events.owner_id = ? AND seq > ?", values: []any{ownerID, after}}
		if taskID != "" { // the owner's index would lead through all of their later events
			page.where, page.values = "events.owner_id || '' = ? AND seq > ? AND events.task_id = ?", append(page.values, taskID)
		}
		if page.changes, err = all[event](tx.Where(page.where, page.values...).Order("seq").Limit(EventsAtOnce)); err != nil {
			return err
		}
		events, err = page.load()
		return err
	})
	return events, err
}

// eventPage is a run of events, with the condition that found them.
type eventPage struct {
	tx      *gorm.DB
	where   string
	values  []any
	changes []event
}

func (p eventPage) load() ([]Event, error) {
	changedTasks, tasksErr := subjects(p, taskEvent, func(row *tasks.Task) string { return row.ID })
	messages, messagesErr := subjects(p, messageEvent, func(row *tasks.Message) string { return row.ID })
	actions, actionsErr := subjects(p, actionEvent, func(row *act.Action) string { return row.ID })
	approvals, approvalsErr := subjects(p, approvalEvent, func(row *ask.Approval) string { return row.ID })
	events := make([]Event, len(p.changes))
	for i, change := range p.changes {
		events[i].Seq = change.Seq
		switch change.Kind {
		case taskEvent:
			events[i].Task = changedTasks[change.SubjectID]
		case messageEvent:
			events[i].Message = messages[change.SubjectID]
		case actionEvent:
			events[i].Action = actions[change.SubjectID]
		case approvalEvent:
			events[i].Approval = approvals[change.SubjectID]
		default:
			events[i].Changed = change.Kind
		}
	}
	return events, cmp.Or(tasksErr, messagesErr, actionsErr, approvalsErr)
}

// subjects loads the rows of one kind, by id, without the columns that no watcher is shown.
func subjects[Row any](p eventPage, kind string, idOf func(*Row) string) (map[string]*Row, error) {
	if !slices.ContainsFunc(p.changes, func(change event) bool { return change.Kind == kind }) {
		return nil, nil
	}
	rows, err := all[*Row](p.tx.Omit("progress", "job_state", "echo", "outcome", "targets", "elements", "lines", "controls").
		Where("id IN (SELECT subject_id FROM events WHERE "+p.where+" AND seq <= ? AND events.kind || '' = ?)",
			append(slices.Clip(p.values), p.changes[len(p.changes)-1].Seq, kind)...))
	byID := make(map[string]*Row, len(rows))
	for _, row := range rows {
		byID[idOf(row)] = row
	}
	return byID, err
}
