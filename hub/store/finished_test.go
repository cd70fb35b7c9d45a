package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

// itemRig has a workflow with an item in each state, which has that state as its key, and "live", which a run has.
type itemRig struct {
	history
	id string
}

func newItemRig(t *testing.T) itemRig {
	h := newHistory(t)
	loop := workflow.Step{Do: workflow.For, Name: "row", Value: "${[1]}", Key: "${row}"}
	saved := workflow.New(h.ownerID, "Copy", workflow.Definition{Format: 2, Steps: []workflow.Step{loop}}, true)
	require.NoError(t, h.AddWorkflow(t.Context(), &saved, workflow.Imported))
	r := itemRig{h, saved.ID}
	live := tasks.Task{ID: act.NewID(), OwnerID: h.ownerID, Kind: tasks.ReplayKind, Status: tasks.Running}
	require.NoError(t, h.CreateTask(t.Context(), &live))
	rest := &workflow.ItemPlace{Address: "https://shop.test/"}
	for _, item := range []workflow.FinishedItem{
		{ItemRef: r.ref("finished"), State: workflow.ItemFinished},
		{ItemRef: r.ref("partial"), State: workflow.ItemPartial, Sent: rest},
		{ItemRef: r.ref("unconfirmed"), State: workflow.ItemUnconfirmed, Step: "1.2", ActionID: "a", IfTaken: rest},
		{ItemRef: r.ref("running"), State: workflow.ItemRunning, ThreadID: "gone", TaskID: "gone"},
		{ItemRef: r.ref("live"), State: workflow.ItemRunning, ThreadID: live.ID, TaskID: live.ID},
	} {
		item.ID = act.NewID()
		require.NoError(t, h.ChangeItem(t.Context(), item.ItemRef, func(*workflow.FinishedItem) *workflow.FinishedItem { return &item }))
	}
	return r
}

func (r itemRig) ref(key string) workflow.ItemRef {
	return workflow.ItemRef{OwnerID: r.ownerID, WorkflowID: r.id, Key: key}
}

func (r itemRig) item(key string) *workflow.FinishedItem {
	item, err := r.FinishedItem(r.Context(), r.ref(key))
	require.NoError(r, err)
	return item
}

func (r itemRig) list(which string, window Window) (listed []string) {
	items, err := r.FinishedItems(r.Context(), r.ownerID, r.id, which, window)
	require.NoError(r, err)
	for _, item := range items {
		listed = append(listed, item.Key+" is "+string(item.State))
	}
	return listed
}

var unpaged = Window{Limit: -1}

func TestItemsAreListedInPagesAndByState(t *testing.T) {
	r := newItemRig(t)
	assert.Equal(t, []string{"live is running", "running is unconfirmed"}, r.list("all", Window{Limit: 2}))
	assert.Equal(t, []string{"finished is finished"}, r.list("all", Window{Limit: 2, Before: r.item("partial").ID}))
	assert.Equal(t, []string{"running is unconfirmed", "unconfirmed is unconfirmed"}, r.list("waiting", unpaged))

	others, err := r.FinishedItems(t.Context(), "another", r.id, "all", unpaged)
	require.NoError(t, err)
	assert.Empty(t, others)
	assert.ErrorIs(t, r.ClearItem(t.Context(), "another", r.id, r.item("finished").ID), tasks.ErrNotFound)
}

func TestAnItemThatARunHasIsNeitherClearedNorSettled(t *testing.T) {
	r, ctx := newItemRig(t), t.Context()
	require.ErrorIs(t, r.ClearItem(ctx, r.ownerID, r.id, r.item("live").ID), ErrConflict)
	require.ErrorIs(t, r.SettleItems(ctx, r.ownerID, r.id, r.item("live").ID, true), ErrConflict)
	require.ErrorIs(t, r.SettleItems(ctx, r.ownerID, r.id, r.item("finished").ID, false), ErrConflict)

	require.NoError(t, r.SettleItems(ctx, r.ownerID, r.id, "", true))
	assert.Equal(t, []string{
		"live is running", "running is finished", "unconfirmed is partial", "partial is partial", "finished is finished",
	}, r.list("all", unpaged))
	assert.Equal(t, "https://shop.test/", r.item("unconfirmed").Sent.Address)

	require.NoError(t, r.ClearItem(ctx, r.ownerID, r.id, r.item("finished").ID))
	assert.Nil(t, r.item("finished"))
	require.NoError(t, r.ClearItems(ctx, r.ownerID, r.id))
	assert.Equal(t, []string{"live is running"}, r.list("all", unpaged))

	require.NoError(t, r.RemoveWorkflow(ctx, r.ownerID, r.id))
	require.NoError(t, workflow.MarkFinished(ctx, r, workflow.Workflow{ID: r.id, OwnerID: r.ownerID}, workflow.Step{}, []string{"late"}))
	assert.Empty(t, r.list("all", unpaged))
}

func TestARestorePutsWhatIsNotFinishedInDoubt(t *testing.T) {
	r := newItemRig(t)
	if !isSQLite(r.writer) {
		return // a backup is readied while it is still a SQLite file
	}
	_, err := r.HaltWork(t.Context())
	require.NoError(t, err)

	assert.Len(t, r.list("waiting", unpaged), 4)
	assert.True(t, r.item("partial").Restored)
	assert.Equal(t, workflow.ItemFinished, r.item("finished").State)
	assert.NotNil(t, r.item(""), "the mark of the restore")
}
