package store

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/scheduler"
)

// history writes rows as of some days ago.
type history struct {
	*Store
	*testing.T
	ownerID string
}

func newHistory(t *testing.T) history {
	t.Parallel()
	return historyIn(t, openIn(t, t.TempDir()))
}

// newBackup is on SQLite whichever database is being tested, as every backup is.
func newBackup(t *testing.T) history {
	return historyIn(t, openAt(t, Location{Dir: t.TempDir()}))
}

func historyIn(t *testing.T, s *Store) history {
	hub, err := s.EnsureHub(t.Context())
	require.NoError(t, err)
	return history{s, t, hub.OwnerID}
}

func daysAgo(days int) time.Time { return time.Now().AddDate(0, 0, -days) }

// begin starts a task that has a step, with a screenshot and a table.
func (h history) begin(days int, task tasks.Task) tasks.Task {
	task.ID, task.OwnerID, task.Status, task.CreatedAt = act.NewID(), h.ownerID, tasks.Running, daysAgo(days)
	task.ThreadID = task.ID
	require.NoError(h, h.CreateTask(h.Context(), &task))
	require.NoError(h, h.SaveTask(h.Context(), &task, tasks.Message{ID: act.NewID(), OwnerID: h.ownerID, TaskID: task.ID, ThreadID: task.ID, Role: llm.Assistant}))
	h.act(days, task.ID, act.Screenshot, act.Table)
	return task
}

func (h history) act(days int, taskID string, kinds ...act.FileKind) {
	when := daysAgo(days)
	var files []act.File
	for _, kind := range kinds {
		file := act.NewFile(h.ownerID, kind, "file", "", []byte("content"))
		file.CreatedAt = when
		files = append(files, file)
	}
	_, err := h.EnsureApproval(h.Context(), ask.Approval{ID: act.NewID(), OwnerID: h.ownerID, TaskID: taskID, State: ask.Expired, CreatedAt: when, ExpiresAt: when})
	require.NoError(h, err)
	require.NoError(h, h.SaveAction(h.Context(), &act.Action{ID: act.NewID(), OwnerID: h.ownerID, TaskID: taskID, State: act.Done, CreatedAt: when, EndedAt: &when}, files...))
}

func (h history) done(days int, task tasks.Task) tasks.Task {
	task = h.begin(days, task)
	task.Status, task.Answer, task.EndedAt = tasks.Done, "Tea.", new(daysAgo(days))
	require.NoError(h, h.SaveTask(h.Context(), &task))
	return task
}

func (h history) prune(before Cutoffs) Pruned {
	pruned, err := h.Prune(h.Context(), before)
	require.NoError(h, err)
	return pruned
}

func (h history) count(table, condition string, values ...any) (rows int64) {
	require.NoError(h, h.reader.Table(table).Where(condition, values...).Count(&rows).Error)
	return rows
}

// left lists the tables that still have something of a task.
func (h history) left(task tasks.Task) (tables []string) {
	if h.count("tasks", "id = ?", task.ID) > 0 {
		tables = append(tables, "tasks")
	}
	for _, table := range []string{"messages", "actions", "approvals", "events"} {
		if h.count(table, "task_id = ?", task.ID) > 0 {
			tables = append(tables, table)
		}
	}
	return tables
}

var wholeTask = []string{"tasks", "messages", "actions", "approvals", "events"}

func (h history) schedule(next time.Time, runs ...scheduler.Run) string {
	schedule := scheduler.Schedule{ID: act.NewID(), OwnerID: h.ownerID, NextRunAt: &next}
	for i := range runs {
		runs[i].ID, runs[i].OwnerID, runs[i].ScheduleID = act.NewID(), h.ownerID, schedule.ID
	}
	require.NoError(h, h.SaveStep(h.Context(), scheduler.Step{Schedule: &schedule, Runs: runs}))
	return schedule.ID
}

func (h history) batch(states ...workflow.RowState) workflow.Batch {
	saved := workflow.Workflow{ID: act.NewID(), OwnerID: h.ownerID}
	require.NoError(h, h.AddWorkflow(h.Context(), &saved, ""))
	batch := workflow.Batch{ID: act.NewID(), OwnerID: h.ownerID, WorkflowID: saved.ID}
	var rows []workflow.BatchRow
	for i, state := range states {
		rows = append(rows, workflow.BatchRow{BatchID: batch.ID, OwnerID: h.ownerID, Number: i + 1, State: state})
	}
	require.NoError(h, h.AddBatch(h.Context(), batch, rows))
	return batch
}

func TestEachKindOfHistoryHasItsOwnAge(t *testing.T) {
	h := newHistory(t)
	var ancient []tasks.Task
	for range tasksPrunedAtOnce + 1 {
		ancient = append(ancient, h.done(100, tasks.Task{}))
	}
	old, recent, fresh := h.done(50, tasks.Task{}), h.done(20, tasks.Task{}), h.done(1, tasks.Task{})
	h.act(50, "", act.Upload, act.Download)
	h.act(20, "")
	h.schedule(daysAgo(-1), scheduler.Run{State: scheduler.Done, EndedAt: new(daysAgo(100))}, scheduler.Run{State: scheduler.Done, EndedAt: new(daysAgo(50))})
	require.Zero(t, h.prune(Cutoffs{}))

	cutoffs := Cutoffs{Tasks: daysAgo(90), Logs: daysAgo(30), Screenshots: daysAgo(7)}
	assert.Equal(t, Pruned{Conversations: len(ancient), Logs: 1, DirectCalls: 1, Runs: 1, Files: 2*len(ancient) + 2}, h.prune(cutoffs))
	assert.Zero(t, h.prune(cutoffs))
	for _, task := range ancient {
		assert.Empty(t, h.left(task))
	}
	assert.Equal(t, []string{"tasks"}, h.left(old))
	assert.Equal(t, wholeTask, h.left(recent))
	assert.Equal(t, wholeTask, h.left(fresh))
	for kind, kept := range map[act.FileKind]int64{act.Screenshot: 1, act.Table: 3, act.Download: 1, act.Upload: 1} {
		assert.Equal(t, kept, h.count("files", "kind = ?", kind), kind)
	}
	assert.EqualValues(t, 1, h.count("approvals", "task_id = ''"))
	assert.EqualValues(t, 2, h.count("events", "task_id = '' AND kind IN ?", []string{actionEvent, approvalEvent}))

	goesOn := tasks.Task{OwnerID: old.OwnerID, ConversationID: old.ConversationID, ContinuesID: old.ID, ThreadID: old.ThreadID}
	goesOn.ID = act.NewID()
	require.ErrorContains(t, h.CreateTask(t.Context(), &goesOn), "have been pruned")
	assert.Equal(t, wholeTask, h.left(h.done(0, tasks.Task{ConversationID: old.ConversationID})), "a new question may follow")
}

func TestPruningSparesWhatIsStillNeeded(t *testing.T) {
	h := newHistory(t)
	running := h.begin(101, tasks.Task{})
	followed := h.done(100, tasks.Task{})
	h.done(1, tasks.Task{ConversationID: followed.ConversationID})
	unsettled := h.done(100, tasks.Task{ScheduleID: h.schedule(daysAgo(-1), scheduler.Run{State: scheduler.Waiting, DueAt: daysAgo(100)})})
	unnoted := h.done(100, tasks.Task{WorkflowID: h.batch(workflow.RowRunning).WorkflowID})

	month := daysAgo(30)
	assert.Zero(t, h.prune(Cutoffs{month, month, month}))
	for _, task := range []tasks.Task{running, followed, unsettled, unnoted} {
		assert.Equal(t, wholeTask, h.left(task))
	}
}

func TestNothingInARestoredBackupGoesOnByItself(t *testing.T) {
	h := newBackup(t)
	s := h.Store
	h.begin(1, tasks.Task{})
	batch := h.batch(workflow.RowDone, workflow.RowRunning, workflow.Queued)
	h.schedule(daysAgo(1))
	h.schedule(daysAgo(-1), scheduler.Run{State: scheduler.Waiting})
	later := h.schedule(daysAgo(-1))

	halted, err := s.HaltWork(t.Context())
	require.NoError(t, err)
	assert.Equal(t, Halted{Tasks: 1, Batches: 1, Schedules: 2}, halted)
	assert.Zero(t, h.count("tasks", "ended_at IS NULL"))
	busy, err := s.BusySchedules(t.Context(), time.Now())
	require.NoError(t, err)
	assert.Empty(t, busy)
	schedules, err := s.Schedules(t.Context(), h.ownerID)
	require.NoError(t, err)
	going := slices.DeleteFunc(schedules, func(s scheduler.Schedule) bool { return s.Paused })
	require.Len(t, going, 1)
	assert.Equal(t, later, going[0].ID)
	batch, err = s.Batch(t.Context(), h.ownerID, batch.ID)
	require.NoError(t, err)
	assert.Equal(t, map[workflow.RowState]int{workflow.RowDone: 1, workflow.RowUnconfirmed: 2}, batch.Counts)
	assert.Contains(t, batch.Reason, "restored")
}

func TestARunsAdditionsGoWithItsConversation(t *testing.T) {
	h := newHistory(t)
	pruned, removed, kept := h.done(100, tasks.Task{}), h.done(1, tasks.Task{}), h.done(1, tasks.Task{})
	workflowID := h.batch(workflow.RowDone).WorkflowID
	for _, task := range []tasks.Task{pruned, removed, kept} {
		series := workflow.Series{OwnerID: h.ownerID, WorkflowID: workflowID, ID: task.ID}
		require.NoError(t, h.AddToConsent(t.Context(), workflow.Addition{Series: series}))
	}
	assert.ErrorIs(t, h.RemoveConversation(t.Context(), "another person", kept.ConversationID), tasks.ErrNotFound)
	require.NoError(t, h.RemoveConversation(t.Context(), h.ownerID, removed.ConversationID))
	h.prune(Cutoffs{Tasks: daysAgo(50)})

	assert.Empty(t, h.left(removed))
	assert.Equal(t, wholeTask, h.left(kept))
	assert.EqualValues(t, 1, h.count("additions", "series_id = ?", kept.ID))
	assert.Zero(t, h.count("additions", "series_id <> ?", kept.ID))
}
