package store

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"errand/agent/tasks"
	"errand/agent/workflow"
)

// firstRelease is the format of 0.1.0.
const firstRelease = 11

type columns = map[string]any

// upgraded returns a store that had these rows, by table, in the first release. Columns that are left out are blank.
func upgraded(t *testing.T, fill func(insert func(table string, row columns))) *Store {
	at := locate(t, t.TempDir())
	db, err := at.database()
	require.NoError(t, err)
	old, err := connect(t.Context(), db, writing)
	require.NoError(t, err)
	require.NoError(t, migrate(t.Context(), db, old, firstRelease))
	insert := func(table string, row columns) {
		whole := blankRow(t, old, table)
		if table != "users" {
			whole["owner_id"] = "ada"
		}
		maps.Copy(whole, row)
		require.NoError(t, old.Table(table).Create(whole).Error)
	}
	insert("users", columns{"id": "ada"})
	fill(insert)
	pool, err := old.DB()
	require.NoError(t, err)
	require.NoError(t, pool.Close())
	return openAt(t, at)
}

func blankRow(t *testing.T, db *gorm.DB, table string) columns {
	rows, err := db.Table(table).Rows()
	require.NoError(t, err)
	defer rows.Close()
	known, err := rows.ColumnTypes()
	require.NoError(t, err)
	row := columns{}
	for _, column := range known {
		row[column.Name()] = blankOf(column.DatabaseTypeName())
	}
	return row
}

func blankOf(columnType string) any {
	switch kind := strings.ToLower(columnType); {
	case kind == "text":
		return ""
	case strings.HasPrefix(kind, "bool"):
		return false
	case strings.Contains(kind, "time"):
		return time.Now()
	}
	return 0
}

func TestAStoredTaskGetsItsKindAndKeepsItsState(t *testing.T) {
	stored := map[string]struct {
		kind     tasks.Kind
		replay   any
		progress string
	}{
		"a goal":   {tasks.GoalKind, nil, `{"begun":true,"prepared":true,"digest":{"steps":["\"watch\":true"]}}`},
		"a watch":  {tasks.WatchKind, nil, `{"begun":true,"watch":true}`},
		"a replay": {tasks.ReplayKind, `{"version":1,"params":{"watch":"true"}}`, `{"begun":true,"replay":{"serial":3}}`},
	}
	s := upgraded(t, func(insert func(string, columns)) {
		for id, task := range stored {
			insert("conversations", columns{"id": id})
			insert("tasks", columns{"id": id, "conversation_id": id, "replay": task.replay, "progress": task.progress})
		}
	})
	for id, before := range stored {
		task, err := s.Task(t.Context(), "ada", id)
		require.NoError(t, err)
		assert.Equal(t, before.kind, task.Kind, id)
		assert.True(t, task.Progress.Begun, id)
		assert.JSONEq(t, before.progress, string(task.JobState), id)
	}
}

func TestAStoredRowThatFailedAfterAClickIsUnconfirmed(t *testing.T) {
	s := upgraded(t, func(insert func(string, columns)) {
		insert("workflows", columns{"id": "guests"})
		insert("batches", columns{"id": "batch", "workflow_id": "guests"})
		for i, action := range []columns{
			{"tool": "click_element", "fault": "navigation"},
			{"tool": "fill_input", "arguments": `{"ref":1,"submit":true}`},
			{"tool": "click_element", "fault": "not_found"},
			{"tool": "fill_input", "arguments": `{"ref":1,"submit":false}`},
		} {
			id := fmt.Sprint("task", i)
			maps.Copy(action, columns{"id": id, "task_id": id})
			insert("actions", action)
			insert("batch_rows", columns{"batch_id": "batch", "number": i + 1, "state": "failed", "task_id": id})
		}
	})
	rows, err := s.BatchRows(t.Context(), "ada", "batch")
	require.NoError(t, err)
	var states []workflow.RowState
	for _, row := range rows {
		states = append(states, row.State)
	}
	assert.Equal(t, []workflow.RowState{workflow.RowUnconfirmed, workflow.RowUnconfirmed, workflow.RowFailed, workflow.RowFailed}, states)
}
