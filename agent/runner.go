package agent

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/llm"
	"errand/agent/tools"
	"errand/internal/wake"
	"errand/search"
)

// ErrNotFound is what a Store's error wraps when a row does not exist.
var ErrNotFound = errors.New("not found")

var errStopped = errors.New("the task was stopped")

// Store keeps tasks and what they need. A save is durable when it returns.
type Store interface {
	Remarks
	// CreateTask also creates the task's conversation, if it names none.
	CreateTask(ctx context.Context, task *Task) error
	// SaveTask stores the task and adds the messages, all or nothing. An ended task's pending approvals expire.
	SaveTask(ctx context.Context, task *Task, added ...Message) error
	UnfinishedTasks(ctx context.Context) ([]Task, error)
	// TasksBefore returns the latest tasks of the conversation that came before this one, oldest first.
	TasksBefore(ctx context.Context, task *Task) ([]Task, error)
	Messages(ctx context.Context, ownerID, threadID string) ([]Message, error)
	Backend(ctx context.Context, id string) (Backend, error)
	Settings(ctx context.Context, ownerID string) (Settings, error)
	// Outage says why the store takes no writes for now, or "" if the error means something else.
	Outage(err error) string
}

// Browsers are the paired browsers.
type Browsers interface {
	// Await returns once the browser is online.
	Await(ctx context.Context, browserID string) error
	// Notify shows a notice if the browser is online.
	Notify(browserID string, notice browser.Notice)
}

// Runner runs tasks and direct calls. Set its exported fields, then call Resume.
type Runner struct {
	Store     Store
	Browsers  Browsers
	Actor     *act.Actor
	Approvals *ask.Approvals
	Models    *llm.Client
	Watches   Watches
	Workflows Workflows
	Memory    *search.Library
	Tools     tools.Set
	Feed      *wake.Group   // woken, by owner, when a draft changes
	Patience  time.Duration // how long a task waits for a browser, a tab or a backend

	mu             sync.Mutex
	closed         bool
	closing        chan struct{}
	working        sync.WaitGroup
	live           map[string]*liveTask
	lessons        map[string]lesson
	directTurns    sync.Map // browser id to a channel that holds one direct call
	backendsEdited wake.Group
}

type liveTask struct {
	ownerID, browserID string
	cancel             context.CancelCauseFunc
	ended              chan struct{} // closed once it acts no more
	draft              PartialReply
	inbox              inbox
}

// Resume goes on with every task that had not ended.
func (r *Runner) Resume(ctx context.Context) error {
	r.live, r.lessons, r.closing = map[string]*liveTask{}, map[string]lesson{}, make(chan struct{})
	tasks, err := r.Store.UnfinishedTasks(ctx)
	for _, task := range tasks {
		r.launch(task)
	}
	return err
}

// Start stores a task, fills in what it leaves to the owner's settings, and runs it.
func (r *Runner) Start(ctx context.Context, task Task) (Task, error) {
	settings, err := r.Store.Settings(ctx, task.OwnerID)
	if err != nil {
		return task, err
	}
	if task.Goal, err = r.Actor.Gate.Redact(ctx, task.OwnerID, task.Goal); err != nil {
		return task, err
	}
	if task.Selection, err = r.admitSelection(ctx, task.OwnerID, task.Selection); err != nil {
		return task, err
	}
	task.ID, task.Status, task.CreatedAt = act.NewID(), Pending, time.Now()
	task.ThreadID = cmp.Or(task.ThreadID, task.ID)
	task.BackendID = cmp.Or(task.BackendID, settings.ActingBackendID)
	task.Mode = cmp.Or(task.Mode, settings.Mode)
	task.StepLimit = cmp.Or(task.StepLimit, settings.StepLimit)
	if err := r.Store.CreateTask(context.WithoutCancel(ctx), &task); err != nil {
		return task, err
	}
	r.launch(task)
	return task, nil
}

// Continuation is a task that goes on where an ended one left off, in its tab and with its history.
func Continuation(ended Task) Task {
	progress := ended.Progress
	progress.Begun, progress.WaitUntil, progress.CloseAfter = false, nil, false
	next := Task{
		OwnerID: ended.OwnerID, ConversationID: ended.ConversationID, BrowserID: ended.BrowserID, BackendID: ended.BackendID,
		Goal: ended.Goal, Mode: ended.Mode, ToolMode: ended.ToolMode, StepLimit: ended.StepLimit,
		WithoutMemory: ended.WithoutMemory, Memories: ended.Memories, Selection: ended.Selection,
		ContinuesID: ended.ID, ThreadID: ended.ThreadID, Progress: progress,
	}
	if ended.Replay != nil {
		next.WorkflowID, next.Replay = ended.WorkflowID, ended.Replay
		if progress.Replay != nil && (ended.Progress.CloseAfter || ended.ScheduleID != "") { // its tab has been closed
			next.StartURL = progress.Replay.Restart()
		}
	}
	if progress.Prepared {
		next.Plan = ended.Plan
	}
	closed := ended.Replay == nil && (ended.Progress.CloseAfter || ended.ScheduleID != "")
	if !ended.Progress.Begun || closed { // it must not end up in whatever tab the user has in front
		next.StartURL = ended.StartURL
		next.Progress.CloseAfter = closed
	}
	return next
}

func (r *Runner) launch(task Task) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return // the next start resumes it
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	live := &liveTask{ownerID: task.OwnerID, browserID: task.BrowserID, cancel: cancel, ended: make(chan struct{})}
	r.live[task.ID] = live
	task.Plan = task.Plan.Clone()
	r.working.Go(func() {
		ended := sync.OnceFunc(func() { close(live.ended) })
		defer ended()
		defer cancel(nil)
		if err := (&run{Runner: r, task: &task}).execute(ctx, ended); err != nil {
			slog.Error("a task's end could not be stored; it resumes at the next start", "task", task.ID, "error", err)
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		if !r.closed { // a browser that connects during the shutdown must not be told to forget a suspended task
			delete(r.live, task.ID)
		}
	})
}

// Stop stops a task if it is running, and returns once its end is stored or has to wait for the database.
func (r *Runner) Stop(taskID string) {
	r.interrupt(errStopped, func(id string, _ *liveTask) bool { return id == taskID })
}

// Abandon ends the tasks of a browser that has been revoked.
func (r *Runner) Abandon(browserID string) {
	r.interrupt(failure(CodeBrowserRevoked, "The browser was revoked. Pair it again to use it."),
		func(_ string, live *liveTask) bool { return live.browserID == browserID })
}

// Close suspends every task where it is, for the next start to resume.
func (r *Runner) Close() {
	r.mu.Lock()
	if !r.closed && r.closing != nil {
		close(r.closing)
	}
	r.closed = true
	r.mu.Unlock()
	r.interrupt(browser.ErrSuspended, func(string, *liveTask) bool { return true })
	r.working.Wait()
}

func (r *Runner) interrupt(cause error, matches func(string, *liveTask) bool) {
	var ending []chan struct{}
	r.each(func(id string, live *liveTask) {
		if matches(id, live) {
			live.cancel(cause)
			ending = append(ending, live.ended)
		}
	})
	for _, ended := range ending {
		<-ended
	}
}

func (r *Runner) each(visit func(string, *liveTask)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, live := range r.live {
		visit(id, live)
	}
}

// Count is the number of tasks that are under way.
func (r *Runner) Count() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.live)
}

// TasksIn lists the ids of the tasks that are under way in a browser.
func (r *Runner) TasksIn(browserID string) []string {
	ids := []string{}
	r.each(func(id string, live *liveTask) {
		if live.browserID == browserID {
			ids = append(ids, id)
		}
	})
	return ids
}

// PartialReplies returns the replies that are being written for a person.
func (r *Runner) PartialReplies(ownerID string) []PartialReply {
	var drafts []PartialReply
	r.each(func(_ string, live *liveTask) {
		if live.ownerID == ownerID && live.draft.TaskID != "" {
			drafts = append(drafts, live.draft)
		}
	})
	return drafts
}

func (r *Runner) showDraft(task *Task, draft llm.Partial) {
	r.mu.Lock()
	r.live[task.ID].draft = PartialReply{TaskID: task.ID, Text: draft.Text, Thinking: draft.Thinking}
	r.mu.Unlock()
	r.Feed.Wake(task.OwnerID)
}

// BackendsEdited forgets what was learnt of a backend, and has everybody's waiting tasks try again at once.
func (r *Runner) BackendsEdited(backendID string) {
	r.mu.Lock()
	delete(r.lessons, backendID)
	r.mu.Unlock()
	r.Models.Forget(backendID)
	r.Memory.BackendsEdited()
	r.backendsEdited.Wake("")
}
