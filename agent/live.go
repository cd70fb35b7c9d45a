package agent

import (
	"context"

	"errand/agent/browser"
	"errand/agent/tasks"
)

// liveTask is what others may know of a task under way.
type liveTask struct {
	ownerID, browserID string
	cancel             context.CancelCauseFunc
	ended              chan struct{} // closed once it acts no more
	inbox              inbox

	partial tasks.PartialReply // under Runner.mu
}

func (r *Runner) liveTask(id string) *liveTask {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.live[id]
}

// Stop stops a task if it is running, and returns once its end is stored or has to wait for the database.
func (r *Runner) Stop(taskID string) {
	r.interrupt(ErrStopped, func(id string, _ *liveTask) bool { return id == taskID })
}

// Abandon ends the tasks of a browser that has been revoked.
func (r *Runner) Abandon(browserID string) {
	r.interrupt(browserRevoked.New(), func(_ string, live *liveTask) bool { return live.browserID == browserID })
}

// Close suspends every task where it is, for the next start to resume.
func (r *Runner) Close() {
	r.mu.Lock()
	if !r.closed {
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
func (r *Runner) PartialReplies(ownerID string) []tasks.PartialReply {
	var replies []tasks.PartialReply
	r.each(func(_ string, live *liveTask) {
		if live.ownerID == ownerID && live.partial.TaskID != "" {
			replies = append(replies, live.partial)
		}
	})
	return replies
}
