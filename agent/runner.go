package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/tasks"
	"errand/internal/failure"
	"errand/internal/wake"
)

// Store keeps tasks. A save is durable when it returns, and wakes the owner's Feed.
type Store interface {
	// CreateTask also creates the task's conversation, if it names none.
	CreateTask(ctx context.Context, task *tasks.Task) error
	// SaveTask stores the task and adds the messages, all or nothing. An ended task's pending approvals expire.
	SaveTask(ctx context.Context, task *tasks.Task, added ...tasks.Message) error
	Task(ctx context.Context, ownerID, id string) (tasks.Task, error)
	TaskByRunKey(ctx context.Context, ownerID, key string) (tasks.Task, error)
	UnfinishedTasks(ctx context.Context) ([]tasks.Task, error)
	AddRemark(ctx context.Context, remark tasks.Remark) error
	// Remarks lists a thread's, oldest first.
	Remarks(ctx context.Context, ownerID, threadID string) ([]tasks.Remark, error)
	Settings(ctx context.Context, ownerID string) (tasks.Settings, error)
	// Outage says why the store takes no writes for now, or nil if the error means something else.
	Outage(err error) *failure.Failure
}

// Browsers are the paired browsers.
type Browsers interface {
	// Await returns once the browser is online.
	Await(ctx context.Context, browserID string) error
	// Notify shows a notice if the browser is online.
	Notify(browserID string, notice browser.Notice)
}

// Config is what a Runner is made of.
type Config struct {
	Store     Store
	Browsers  Browsers
	Actor     *act.Actor
	Approvals *ask.Approvals
	Jobs      map[tasks.Kind]Job
	Feed      *wake.Group   // woken, by owner, when a row or a partial reply changes
	Patience  time.Duration // how long a task waits for a browser, a tab or a backend
}

// Runner runs tasks. It is safe for concurrent use.
type Runner struct {
	store     Store
	browsers  Browsers
	actor     *act.Actor
	approvals *ask.Approvals
	jobs      map[tasks.Kind]Job
	feed      *wake.Group
	patience  time.Duration

	closing chan struct{}
	working sync.WaitGroup

	mu     sync.Mutex
	closed bool
	live   map[string]*liveTask
}

// NewRunner returns a Runner that runs nothing until Resume or Start.
func NewRunner(c Config) *Runner {
	return &Runner{
		store: c.Store, browsers: c.Browsers, actor: c.Actor, approvals: c.Approvals,
		jobs: c.Jobs, feed: c.Feed, patience: c.Patience,
		closing: make(chan struct{}), live: map[string]*liveTask{},
	}
}

// Resume goes on with every task that had not ended.
func (r *Runner) Resume(ctx context.Context) error {
	unfinished, err := r.store.UnfinishedTasks(ctx)
	if err != nil {
		return fmt.Errorf("resume tasks: %w", err)
	}
	for _, task := range unfinished {
		r.launch(task)
	}
	return nil
}

// Start stores a task, fills in what it leaves to the owner's settings, and runs it.
func (r *Runner) Start(ctx context.Context, task tasks.Task) (tasks.Task, error) {
	if r.jobs[task.Kind] == nil {
		return task, fmt.Errorf("start a task: no job does the kind %q", task.Kind)
	}
	settings, err := r.store.Settings(ctx, task.OwnerID)
	if err != nil {
		return task, err
	}
	if err := r.admit(ctx, &task); err != nil {
		return task, err
	}
	task.ID = act.NewID()
	task.Status = tasks.Pending
	task.CreatedAt = time.Now()
	task.ThreadID = cmp.Or(task.ThreadID, task.ID)
	task.BackendID = cmp.Or(task.BackendID, settings.ActingBackendID)
	task.Progress.OnDefault = task.Progress.OnDefault || task.BackendID == settings.ActingBackendID
	task.Mode = cmp.Or(task.Mode, settings.Mode)
	task.StepLimit = cmp.Or(task.StepLimit, settings.StepLimit)
	if err := r.store.CreateTask(context.WithoutCancel(ctx), &task); err != nil {
		return task, err
	}
	r.launch(task)
	return task, nil
}

// admit takes the user's secrets out of a task's words, and refuses a selection whose site may not be read.
func (r *Runner) admit(ctx context.Context, task *tasks.Task) error {
	guard, err := r.actor.Gate.Guard(ctx, gate.Asker{OwnerID: task.OwnerID})
	if err != nil {
		return err
	}
	task.Goal = guard.Vault.Redact(task.Goal)
	selection := task.Selection
	if selection == nil {
		return nil
	}
	task.Selection = &tasks.Selection{Text: guard.Vault.Redact(selection.Text), URL: guard.Vault.Redact(selection.URL)}
	return guard.Admit(selection.URL)
}

// StartOnce starts a task, unless one with its RunKey has been started before.
func (r *Runner) StartOnce(ctx context.Context, task tasks.Task) (tasks.Task, error) {
	started, err := r.store.TaskByRunKey(ctx, task.OwnerID, task.RunKey)
	if errors.Is(err, tasks.ErrNotFound) {
		return r.Start(ctx, task)
	}
	return started, err
}

// AwaitEnd returns a task once it has ended.
func (r *Runner) AwaitEnd(ctx context.Context, ownerID, id string) (tasks.Task, error) {
	if live := r.liveTask(id); live != nil { // spares reading its row at every change of the owner's
		select {
		case <-ctx.Done():
			return tasks.Task{}, context.Cause(ctx)
		case <-live.ended:
		}
	}
	changed, done := r.feed.Watch(ownerID)
	defer done()
	for {
		task, err := r.store.Task(ctx, ownerID, id)
		if err != nil || task.Status.Ended() {
			return task, err
		}
		select {
		case <-ctx.Done():
			return task, context.Cause(ctx)
		case <-changed:
		}
	}
}

func (r *Runner) launch(task tasks.Task) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return // the next start resumes it
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	live := &liveTask{ownerID: task.OwnerID, browserID: task.BrowserID, cancel: cancel, ended: make(chan struct{})}
	r.live[task.ID] = live
	// Whoever started the task still has these.
	task.Plan = task.Plan.Clone()
	if task.Replay != nil {
		task.Replay = new(*task.Replay)
	}
	r.working.Go(func() {
		ended := sync.OnceFunc(func() { close(live.ended) })
		defer ended()
		defer cancel(nil)
		env := &Env{Task: &task, Actor: r.actor, Runner: r, live: live}
		if err := env.execute(ctx, ended); err != nil {
			slog.Error("a task's end could not be stored; it resumes at the next start", "task", task.ID, "error", err)
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		if !r.closed { // a browser that connects during the shutdown must not be told to forget a suspended task
			delete(r.live, task.ID)
		}
	})
}
