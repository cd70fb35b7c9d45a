// Package agenttest runs the real runner, jobs and gate over a browser, a store and a model that live in memory.
// Nothing here touches a socket, so inside Run every wait passes at once.
package agenttest

import (
	"cmp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/batch"
	"errand/agent/gate"
	"errand/agent/loop"
	"errand/agent/model"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/agent/workflow"
	"errand/search"
)

// The ids of the rig's only person, browser and first backend.
const (
	Owner     = "owner"
	BrowserID = "browser"
	BackendID = "backend"
)

const (
	// Patience is how long a task waits for a browser, a backend or an answer.
	Patience = 10 * time.Minute
	// HubHost is where the gate takes the hub to be.
	HubHost = "hub.test"

	longestWait = 24 * time.Hour
)

// Rig is a hub without its server. Store, Browser and Model outlast a Restart; the other parts are built anew.
type Rig struct {
	T       *testing.T
	Store   *Store
	Browser *Browser
	Model   *Model
	// Memory is nil unless a test sets it and restarts. Without it, goals run WithoutMemory.
	Memory *search.Library

	Actor     *act.Actor
	Approvals *ask.Approvals
	Models    *model.Pool
	Replays   *replay.Job
	Runner    *agent.Runner
	Batches   *batch.Runner
}

// Run gives a test a rig whose clock jumps whenever everything waits.
func Run(t *testing.T, test func(*testing.T, *Rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, New(t)) })
}

// New returns a started rig. Outside Run its clock is the real one.
func New(t *testing.T) *Rig {
	r := &Rig{T: t, Store: NewStore(), Browser: NewBrowser(), Model: &Model{}}
	r.start()
	t.Cleanup(r.close)
	return r
}

func (r *Rig) start() {
	store := r.Store
	r.Approvals = &ask.Approvals{Store: store, Patience: Patience}
	isHub := func(_, host string, _ int) bool { return host == HubHost }
	r.Actor = &act.Actor{Journal: store, Browsers: r.Browser, Gate: &gate.Gate{Store: store, Approvals: r.Approvals, IsHub: isHub}}
	r.Models = model.NewPool(store, r.Model)
	news := replay.Teller{Store: store, Browsers: r.Browser}
	r.Replays = &replay.Job{Store: store, Models: r.Models, Tools: tools.Browser(store), News: news}
	goals := &loop.Job{Store: store, Models: r.Models, Memory: r.Memory, Tools: r.Replays.Tools, Workflows: r.Replays}
	r.Runner = agent.NewRunner(agent.Config{
		Store: store, Browsers: r.Browser, Actor: r.Actor, Approvals: r.Approvals, Feed: &store.Feed, Patience: Patience,
		Jobs: map[tasks.Kind]agent.Job{tasks.GoalKind: goals, tasks.ReplayKind: r.Replays},
	})
	r.Batches = batch.NewRunner(store, r.Runner, r.Browser, news)
	require.NoError(r.T, r.Runner.Resume(r.T.Context()))
	require.NoError(r.T, r.Batches.Resume(r.T.Context()))
}

func (r *Rig) close() {
	r.Batches.Close()
	r.Runner.Close()
}

// Restart shuts the hub down and starts it again on the same rows.
func (r *Rig) Restart() {
	r.close()
	r.start()
}

// Start starts a task in the rig's browser, after any changes, and returns its id. Its mode is autonomous unless set.
func (r *Rig) Start(task tasks.Task, changes ...func(*tasks.Task)) string {
	r.T.Helper()
	task.OwnerID = Owner
	task.BrowserID = BrowserID
	task.Mode = cmp.Or(task.Mode, gate.Autonomous)
	for _, change := range changes {
		change(&task)
	}
	started, err := r.Runner.Start(r.T.Context(), task)
	require.NoError(r.T, err)
	return started.ID
}

// Supervised is a change for Start.
func Supervised(task *tasks.Task) { task.Mode = gate.Supervised }

// Goal starts a goal.
func (r *Rig) Goal(goal, startURL string, changes ...func(*tasks.Task)) string {
	r.T.Helper()
	task := tasks.Task{Goal: goal, StartURL: startURL, WithoutMemory: r.Memory == nil}
	return r.Start(loop.NewTask(task, loop.Options{}), changes...)
}

// Keep stores a workflow as kept.
func (r *Rig) Keep(name string, definition workflow.Definition) workflow.Workflow {
	r.T.Helper()
	saved := workflow.New(Owner, name, definition, true)
	require.NoError(r.T, r.Store.AddWorkflow(r.T.Context(), &saved, workflow.Imported))
	return saved
}

// Workflow returns a workflow as it is now.
func (r *Rig) Workflow(id string) workflow.Workflow {
	r.T.Helper()
	saved, err := r.Store.Workflow(r.T.Context(), Owner, id)
	require.NoError(r.T, err)
	return saved
}

// Replay starts a run of a workflow.
func (r *Rig) Replay(workflowID string, values workflow.Values, changes ...func(*tasks.Task)) string {
	r.T.Helper()
	task, err := replay.NewTask(r.Workflow(workflowID), values, nil)
	require.NoError(r.T, err)
	return r.Start(task, changes...)
}

// GoOn continues a task once it has ended, and returns the id of the new one.
func (r *Rig) GoOn(id string) string {
	r.T.Helper()
	return r.Choose(id, "")
}

// Choose is GoOn with the user's word on what the task left unconfirmed.
func (r *Rig) Choose(id string, choice tasks.Choice) string {
	r.T.Helper()
	next, err := r.Runner.Continuation(r.Await(id), choice)
	require.NoError(r.T, err)
	return r.Start(next)
}

// Until returns once something holds. It looks again whenever a row changes or the browser has answered.
func (r *Rig) Until(what string, holds func() bool) {
	r.T.Helper()
	stored, done := r.Store.Feed.Watch(Owner)
	defer done()
	answered, done := r.Browser.changes.Watch("")
	defer done()
	for timeout := time.After(longestWait); !holds(); {
		select {
		case <-stored:
		case <-answered:
		case <-timeout:
			require.FailNow(r.T, "gave up waiting for "+what)
		}
	}
}

// Await returns a task once it has ended or, if any are given, has one of the statuses, which it then must.
func (r *Rig) Await(id string, statuses ...tasks.Status) (task tasks.Task) {
	r.T.Helper()
	r.Until("the task", func() bool {
		var err error
		task, err = r.Store.Task(r.T.Context(), Owner, id)
		require.NoError(r.T, err)
		return task.Status.Ended() || slices.Contains(statuses, task.Status)
	})
	if len(statuses) > 0 {
		require.Contains(r.T, statuses, task.Status, "error: %v; answer: %s", task.Error, task.Answer)
	}
	return task
}

// Done returns a task that must succeed.
func (r *Rig) Done(id string) tasks.Task {
	r.T.Helper()
	return r.Await(id, tasks.Done)
}

// Fails returns a task that must end with an error of that code.
func (r *Rig) Fails(id, code string) tasks.Task {
	r.T.Helper()
	task := r.Await(id, tasks.Failed)
	require.Equal(r.T, code, task.Error.Code, task.Error.Message)
	return task
}

// Approval returns what a task asks the user, once it does.
func (r *Rig) Approval(taskID string) (pending ask.Approval) {
	r.T.Helper()
	r.Until("an approval", func() (found bool) {
		r.Await(taskID, tasks.WaitingUser)
		pending, found = r.Store.PendingApproval(taskID)
		return found
	})
	return pending
}

// Answer settles what a task asks, after any changes such as a scope or words, and returns it.
func (r *Rig) Answer(taskID string, state ask.State, changes ...func(*ask.Approval)) ask.Approval {
	r.T.Helper()
	approval := r.Approval(taskID)
	approval.State = state
	for _, change := range changes {
		change(&approval)
	}
	settled, err := r.Approvals.Settle(r.T.Context(), approval)
	require.NoError(r.T, err)
	require.True(r.T, settled)
	return approval
}
