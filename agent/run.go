package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/llm"
)

const releaseTimeout = 2 * time.Second

// run is a task while it is being worked on. One goroutine owns it.
type run struct {
	*Runner
	task     *Task
	messages []Message // of the whole thread
	earlier  []Task
	model    model
	noticed  bool // the browser shows a notice of this task
}

// execute works until the task ends or the hub shuts down. Its error means that the end could not be stored.
// It calls stalled if the work is over and its end has to wait for the database.
func (r *run) execute(ctx context.Context, stalled func()) error {
	var answer string
	err := r.throughOutages(ctx, func() (err error) {
		if answer, err = r.work(ctx); err == nil && r.task.Progress.KeepDownloads {
			return r.keepDownloads(ctx)
		}
		return err
	})
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if errors.Is(err, browser.ErrSuspended) {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	r.showDraft(r.task, llm.Partial{})
	_ = r.contained(func() error { // the task ends as it did, whatever becomes of these
		if r.photographFailure(ctx, err); err == nil {
			r.saveDraft(ctx)
		}
		return nil
	})
	r.releaseTab(ctx)
	var reason *TaskError
	status := Failed
	switch {
	case err == nil:
		status, r.task.Answer = Done, answer
	case errors.Is(err, errStopped):
		status = Stopped
	case errors.As(err, &reason):
		r.task.Error = reason
	case errors.Is(err, browser.ErrLost):
		r.task.Error = failure(CodeBrowserOffline, "The browser kept losing its connection. Check its network, and let the task go on.")
	default:
		slog.Error("a task failed inside the hub", "task", r.task.ID, "error", err)
		r.task.Error = failure(CodeInternal, "The hub failed: %v", err)
	}
	r.task.EndedAt = new(time.Now())
	return r.storeEnd(ctx, status, stalled)
}

// contained turns a panic into an error, since one task's fault must not end every other.
func (r *run) contained(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			slog.Error("a task panicked", "task", r.task.ID, "stack", string(debug.Stack()))
			err = fmt.Errorf("%v", fault)
		}
	}()
	return work()
}

func (r *run) work(ctx context.Context) (string, error) {
	if r.task.Progress.Watch {
		return r.checkWatch(ctx)
	}
	if r.task.Replay != nil {
		return r.replay(ctx)
	}
	if err := r.prepare(ctx); err != nil {
		return "", err
	}
	for {
		if err := r.answerCalls(ctx); err != nil {
			return "", err
		}
		if err := r.hear(ctx); err != nil {
			return "", err
		}
		if answer, ok := r.answer(); ok && r.stopListening() {
			return answer, nil
		} else if ok {
			continue
		}
		if err := stuck(r.results()); err != nil {
			return "", err
		}
		if r.task.Steps >= r.task.StepLimit {
			return "", failure(CodeStepLimit, "The task reached its step limit (%d). You can let it go on.", r.task.StepLimit)
		}
		reply, err := r.think(ctx)
		if errors.Is(err, errRemarked) {
			continue
		} else if err != nil {
			return "", err
		}
		r.task.Steps++
		status := WaitingTool
		if len(reply.Calls) == 0 {
			status = Running
		}
		if reply.Cut {
			reply.Text += "\n\n(The answer stops here, at the backend's reply limit.)"
		}
		err = r.save(ctx, status, Message{Role: llm.Assistant, Content: reply.Text, Thinking: reply.Thinking, Calls: reply.Calls, Echo: reply.Echo})
		if err != nil {
			return "", err
		}
		r.showDraft(r.task, llm.Partial{})
	}
}

// answer returns the task's answer, if its last message is one or shows that it has arrived where it was sent.
func (r *run) answer() (string, bool) {
	if len(r.messages) == 0 {
		return "", false
	}
	last := r.messages[len(r.messages)-1]
	if last.Role == llm.Assistant && len(last.Calls) == 0 {
		return last.Content, true
	}
	if to := r.task.Progress.Destination; to != nil && last.Outcome.Fault == "" && last.Outcome.Page != nil {
		if host := to.Reached(last.Outcome.Page.URL); host != "" {
			return fmt.Sprintf(to.Done, host), true
		}
	}
	return "", false
}

// save stores the task with a new status, and with any new messages.
func (r *run) save(ctx context.Context, status Status, added ...Message) error {
	r.task.Status = status
	if status != WaitingUser && status != WaitingBrowser && status != WaitingBackend && status != Pending {
		r.task.WaitingFor, r.task.Progress.WaitUntil = "", nil
		if r.noticed {
			r.noticed = false
			r.Browsers.Notify(r.task.BrowserID, browser.Notice{TaskID: r.task.ID})
		}
	}
	for i := range added {
		message := &added[i]
		message.ID, message.Position, message.CreatedAt = act.NewID(), len(r.messages)+i, time.Now()
		message.OwnerID, message.TaskID, message.ThreadID = r.task.OwnerID, r.task.ID, r.task.ThreadID
	}
	if err := r.Store.SaveTask(context.WithoutCancel(ctx), r.task, added...); err != nil {
		return err
	}
	r.messages = append(r.messages, added...)
	return nil
}

// wait stores that the task waits, and returns the deadline, which a restart does not move.
func (r *run) wait(ctx context.Context, status Status, reason string) (time.Time, error) {
	progress := &r.task.Progress
	if r.task.Status != status || progress.WaitUntil == nil {
		progress.WaitUntil = new(time.Now().Add(r.Patience))
	}
	if !r.noticed && (status == WaitingUser || status == WaitingBackend) {
		r.noticed = true
		r.Browsers.Notify(r.task.BrowserID, browser.Notice{TaskID: r.task.ID, Reason: string(status), Text: reason})
	}
	r.task.WaitingFor = reason
	return *progress.WaitUntil, r.save(ctx, status)
}

func (r *run) session() act.Session {
	return act.Session{
		OwnerID: r.task.OwnerID, BrowserID: r.task.BrowserID, TaskID: r.task.ID,
		MaxChars: r.readingChars(), AwaitBrowser: r.awaitBrowser, Recorded: r.leavesDraft(),
		ConversationID: r.task.ConversationID, UserWords: r.userWords(), Waiting: r.waitingOnGate,
	}
}

func (r *run) awaitBrowser(ctx context.Context) error {
	before := r.task.Status
	deadline, err := r.wait(ctx, WaitingBrowser, "The browser is offline. The task goes on when it is back.")
	if err != nil {
		return err
	}
	waiting, cancel := context.WithDeadlineCause(ctx, deadline,
		failure(CodeBrowserOffline, "The browser stayed offline for %s. Open it, and let the task go on.", r.Patience))
	defer cancel()
	if r.Browsers.Await(waiting, r.task.BrowserID) != nil {
		return context.Cause(waiting)
	}
	if before != WaitingTool {
		before = Running
	}
	return r.save(ctx, before)
}

// releaseTab does not wait for a browser that is away: it learns which tasks have ended when it returns.
func (r *run) releaseTab(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, releaseTimeout)
	defer cancel()
	session := act.Session{
		BrowserID: r.task.BrowserID, TaskID: r.task.ID, MaxChars: browser.MaxReadingChars,
		AwaitBrowser: func(context.Context) error { return browser.ErrOffline },
	}
	_, _ = r.Actor.Look(ctx, session, browser.Op{End: &browser.Empty{}})
}

func sleep(ctx context.Context, pause time.Duration, woken <-chan struct{}) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(pause):
	case <-woken:
	}
	return nil
}
