package store_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/failure"
	"errand/scheduler"
)

func TestAnUnconfirmedRunIsToldAndNotRepeated(t *testing.T) {
	b := newBench(t, scheduler.Wish{Rule: hourly.Rule, Quiet: true})
	for _, status := range []tasks.Status{tasks.Failed, tasks.Stopped} {
		b.sweepAfter(time.Hour)
		started, err := b.UnfinishedTasks(t.Context())
		require.NoError(t, err)
		task := started[0]
		task.Status = status
		task.EndedAt = new(b.now)
		task.Unconfirmed = &tasks.Unconfirmed{ActionID: "send"}
		require.NoError(t, b.SaveTask(t.Context(), &task))
		b.sweepAfter(0)
		b.sweepAfter(0)
		news := b.schedule().News
		assert.Equal(t, []any{scheduler.RunUnconfirmed, task.ID}, []any{news.Event, news.TaskID})
	}
	b.expect("13:00 unconfirmed  x1", "14:00 unconfirmed  x1")
}

func (b *bench) TaskFiles(context.Context, tasks.Task) ([]act.FileInfo, error) {
	return []act.FileInfo{{ID: "rows", Kind: act.Table}}, nil
}

func TestAPartialPullSavesItsFilesAndIsTold(t *testing.T) {
	b := newBench(t, scheduler.Wish{Rule: hourly.Rule, Quiet: true, SaveFiles: true})
	b.scheduler.Folder = scheduler.Folder{Path: t.TempDir(), Export: func(ctx context.Context, _, _ string) (string, []byte, error) {
		_, err := b.scheduler.Seen(ctx, b.ownerID, b.id) // never returns if the ledger is locked
		return "orders.csv", []byte("A1"), err
	}}
	b.sweepAfter(time.Hour)
	short := &failure.Failure{Code: "partial", Key: "short", Message: "100 of 130 rows."}
	b.endTask(short)
	b.sweepAfter(0)
	assert.Len(t, b.runs()[0].Saved, 1)
	assert.Equal(t, short, b.runs()[0].Wording)
	assert.Equal(t, short, b.schedule().News.Wording)
	assert.Zero(t, b.schedule().Failures)
}

func TestARunWaitsForRoom(t *testing.T) {
	b := newBench(t, hourly)
	b.full = true
	for range 4 {
		b.sweepAfter(time.Hour)
	}
	b.expect("13:00 missed overlap x3", "16:00 waiting  x1")
	assert.Zero(t, b.schedule().Failures)
	b.full = false
	b.sweepAfter(time.Second)
	b.expect("13:00 missed overlap x3", "16:00 running  x1")
}

func TestAScheduleFollowsItsWorkflow(t *testing.T) {
	b := newBench(t, hourly)
	ctx := t.Context()
	definition := workflow.Definition{StartURL: "https://shop.test/", Params: []workflow.Parameter{{Name: "tea"}, {Name: "cups"}}}
	saved := workflow.New(b.ownerID, "Order", definition, true)
	require.NoError(t, b.AddWorkflow(ctx, &saved, workflow.Imported))
	job := scheduler.Job{WorkflowID: saved.ID, Params: workflow.Values{"tea": "green", "cups": "2"}}
	_, err := b.scheduler.Replace(ctx, b.ownerID, b.id, scheduler.Wish{Name: "Order", Rule: hourly.Rule, Job: job})
	require.NoError(t, err)

	definition.Params = definition.Params[:1]
	require.NoError(t, b.AddVersion(ctx, b.ownerID, saved.ID, saved.Version, definition, workflow.Edited))
	require.NoError(t, b.scheduler.FitWorkflow(ctx, b.ownerID, saved.ID))
	assert.Equal(t, "cups", b.schedule().PausedReason.Params["names"])
	assert.Equal(t, workflow.Values{"tea": "green"}, b.schedule().Params)
	_, err = b.scheduler.Resume(ctx, b.ownerID, b.id)
	require.NoError(t, err)
	b.sweepAfter(time.Hour)
	b.endTask(nil)

	require.NoError(t, b.RemoveWorkflow(ctx, b.ownerID, saved.ID))
	b.sweepAfter(time.Hour)
	b.expect("13:00 done  x1", "14:00 failed  x1")
	assert.Contains(t, b.schedule().PausedFor, "deleted")
	assert.NotContains(t, b.runs()[1].Text, saved.ID)
}
