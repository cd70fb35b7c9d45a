package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

func (h history) rows(batch workflow.Batch) []workflow.BatchRow {
	rows, err := h.BatchRows(h.Context(), h.ownerID, batch.ID)
	require.NoError(h, err)
	return rows
}

func TestTwinsAreTheEqualRowsOfTheWorkflowsOtherBatches(t *testing.T) {
	h := newHistory(t)
	ada := workflow.Values{"name": "Ada <&> é", "team": "Red"}
	add := func(workflowID string, params ...workflow.Values) workflow.Batch {
		batch := workflow.Batch{ID: act.NewID(), OwnerID: h.ownerID, WorkflowID: workflowID}
		var rows []workflow.BatchRow
		for i, values := range params {
			rows = append(rows, workflow.BatchRow{BatchID: batch.ID, OwnerID: h.ownerID, Number: i + 1, Params: values})
		}
		require.NoError(t, h.AddBatch(t.Context(), batch, rows))
		return batch
	}
	guests := h.batch(workflow.RowDone).WorkflowID
	first := add(guests, workflow.Values{"name": "Ada <&> é", "team": "Blue"}, ada)
	add(h.batch(workflow.RowDone).WorkflowID, ada)
	second := add(guests, ada, ada)

	twins, err := h.Twins(t.Context(), second, h.rows(second)[0])
	require.NoError(t, err)
	assert.Equal(t, h.rows(first)[1:], twins)
}

func TestOnlyARowThatIsNotSentCanBeCorrected(t *testing.T) {
	h := newHistory(t)
	batch := h.batch(workflow.RowFailed, workflow.RowUnconfirmed, workflow.RowDone)
	correct := func(number int) error {
		return h.CorrectRow(t.Context(), h.ownerID, batch.ID, number, workflow.Values{"name": "Bo"})
	}
	require.NoError(t, correct(1))
	assert.Equal(t, "Bo", h.rows(batch)[0].Params["name"])
	assert.ErrorIs(t, correct(2), ErrConflict)
	assert.ErrorIs(t, correct(3), ErrConflict)
	assert.ErrorIs(t, correct(4), tasks.ErrNotFound)
}

func TestARowFollowsTheOneTaskThatGoesOnWithItsOwn(t *testing.T) {
	h := newHistory(t)
	batch := h.batch(workflow.RowFailed)
	ended := h.done(0, tasks.Task{})
	row := h.rows(batch)[0]
	row.TaskID = ended.ID
	require.NoError(t, h.SaveRow(t.Context(), row, "", nil))
	goOn := func() (tasks.Task, error) {
		next := tasks.Task{ID: act.NewID(), OwnerID: h.ownerID, ContinuesID: ended.ID, RunKey: tasks.SuccessorKey(ended.ID)}
		return next, h.CreateTask(t.Context(), &next)
	}

	next, err := goOn()
	require.NoError(t, err)
	row = h.rows(batch)[0]
	assert.Equal(t, workflow.RowRunning, row.State)
	assert.Equal(t, next.ID, row.TaskID)

	_, err = goOn()
	assert.ErrorIs(t, err, ErrConflict)
}

func TestAfterARestoreNoRowThatWasOpenCanBeResumed(t *testing.T) {
	h := newBackup(t)
	batch := h.batch(workflow.RowDone, workflow.Held, workflow.RowFailed)
	underWay := h.begin(0, tasks.Task{Kind: tasks.ReplayKind})
	_, err := h.HaltWork(t.Context())
	require.NoError(t, err)

	resume := workflow.RowMove{From: []workflow.RowState{workflow.Held, workflow.RowFailed}, To: workflow.Queued}
	require.NoError(t, h.MoveRows(t.Context(), h.ownerID, batch.ID, resume))
	batch, err = h.Batch(t.Context(), h.ownerID, batch.ID)
	require.NoError(t, err)
	assert.Equal(t, map[workflow.RowState]int{workflow.RowDone: 1, workflow.RowUnconfirmed: 2}, batch.Counts)
	restored, err := h.Task(t.Context(), h.ownerID, underWay.ID)
	require.NoError(t, err)
	assert.Equal(t, &tasks.Unconfirmed{Restored: true}, restored.Unconfirmed)
}
