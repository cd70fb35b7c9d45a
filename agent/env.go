package agent

import (
	"context"
	"slices"
	"time"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/internal/failure"
)

// Env is a task under way, as its Job sees it. One goroutine owns it.
type Env struct {
	Task   *tasks.Task
	Actor  *act.Actor
	Runner *Runner // for a job that starts other tasks

	live    *liveTask
	state   any
	noticed bool // the browser shows a notice of this task

	beforeSilence tasks.Status
}

// Restore reads the job's stored state into what state points to. Every later save stores it as it then is.
func (e *Env) Restore(state any) error {
	if err := e.Task.ReadState(state); err != nil {
		return err
	}
	e.state = state
	return nil
}

// Save stores the task with a new status, the job's state and any new messages, all or nothing.
func (e *Env) Save(ctx context.Context, status tasks.Status, added ...tasks.Message) error {
	task := e.Task
	task.Status = status
	if !waits(status) {
		task.WaitingFor = ""
		task.WaitingReason = nil
		task.Progress.WaitUntil = nil
		e.withdrawNotice()
	}
	if e.state != nil {
		task.SetState(e.state)
	}
	return e.Runner.store.SaveTask(context.WithoutCancel(ctx), task, added...)
}

func waits(status tasks.Status) bool {
	return slices.Contains([]tasks.Status{tasks.Pending, tasks.WaitingUser, tasks.WaitingBrowser, tasks.WaitingBackend}, status)
}

func (e *Env) notify(notice browser.Notice) {
	e.noticed = true
	e.Runner.browsers.Notify(e.Task.BrowserID, notice)
}

func (e *Env) withdrawNotice() {
	if e.noticed {
		e.noticed = false
		e.Runner.browsers.Notify(e.Task.BrowserID, browser.Notice{TaskID: e.Task.ID})
	}
}

// Wait stores that the task waits, and returns the deadline, which a restart does not move.
func (e *Env) Wait(ctx context.Context, status tasks.Status, reason *failure.Failure) (time.Time, error) {
	return e.wait(ctx, status, reason.Message, reason)
}

// wait takes no reason for a model's question, whose words are its own.
func (e *Env) wait(ctx context.Context, status tasks.Status, words string, reason *failure.Failure) (time.Time, error) {
	progress := &e.Task.Progress
	if e.Task.Status != status || progress.WaitUntil == nil {
		progress.WaitUntil = new(time.Now().Add(e.Runner.patience))
	}
	if !e.noticed && (status == tasks.WaitingUser || status == tasks.WaitingBackend) {
		e.notify(browser.Notice{TaskID: e.Task.ID, Reason: string(status), Text: words, Failure: reason})
	}
	e.Task.WaitingFor = words
	e.Task.WaitingReason = reason
	return *progress.WaitUntil, e.Save(ctx, status)
}

// Ask waits for the user's answer. A question that nobody answers is also an error, which ends the task.
func (e *Env) Ask(ctx context.Context, approval ask.Approval) (ask.Approval, error) {
	approval.OwnerID = e.Task.OwnerID
	approval.TaskID = e.Task.ID
	answer, err := e.Runner.approvals.Ask(ctx, approval, func(pending ask.Approval) error {
		_, err := e.wait(ctx, tasks.WaitingUser, pending.Summary, pending.Wording)
		return err
	})
	if err != nil {
		return answer, err
	}
	if answer.State == ask.Expired {
		return answer, unanswered.New("duration", e.Runner.approvals.Patience)
	}
	return answer, e.Save(ctx, tasks.Running)
}

// waitingOnGate shows that an action waits for its approval, or with nil that it no longer does.
func (e *Env) waitingOnGate(ctx context.Context, pending *ask.Approval) error {
	if pending == nil {
		return e.Save(ctx, tasks.WaitingTool)
	}
	e.notify(ask.NoticeOf(e.Task.ID, pending))
	_, err := e.wait(ctx, tasks.WaitingUser, pending.Summary, nil)
	return err
}

// partial is the reply that watchers are being shown, or nil.
func (e *Env) partial() *tasks.PartialReply {
	e.Runner.mu.Lock()
	defer e.Runner.mu.Unlock()
	if shown := e.live.partial; shown.Text != "" || shown.Thinking != "" {
		return &shown
	}
	return nil
}

// ShowPartial shows watchers the reply that the model is writing. An empty one takes that away.
func (e *Env) ShowPartial(text, thinking string) {
	e.Runner.mu.Lock()
	e.live.partial = tasks.PartialReply{TaskID: e.Task.ID, Text: text, Thinking: thinking}
	e.Runner.mu.Unlock()
	e.Runner.feed.Wake(e.Task.OwnerID)
}
