package agent

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"errand/agent/act"
	"errand/agent/llm"
)

// ErrNotListening means that a task has given its answer, or has no model to tell.
var ErrNotListening = errors.New("the task takes no remarks")

var errRemarked = errors.New("the user has added a remark")

// Remark is a word that the user adds to a task under way.
type Remark struct {
	ID        string    `json:"id"`
	OwnerID   string    `json:"-"`
	TaskID    string    `json:"task_id"`
	ThreadID  string    `json:"-"`
	Text      string    `json:"text"`
	CreatedAt time.Time `json:"created_at"`
}

// Remarks keeps remarks.
type Remarks interface {
	AddRemark(ctx context.Context, remark Remark) error
	// Remarks lists a thread's, oldest first.
	Remarks(ctx context.Context, ownerID, threadID string) ([]Remark, error)
}

// inbox orders a task's remarks against its answer: one that is accepted is read before the task is done.
type inbox struct {
	mu        sync.Mutex
	read      bool // every stored remark is among the messages
	closed    bool
	interrupt context.CancelCauseFunc // of the latest request to the model
}

func (r *Runner) inboxOf(taskID string) *inbox {
	r.mu.Lock()
	defer r.mu.Unlock()
	if live := r.live[taskID]; live != nil {
		return &live.inbox
	}
	return &inbox{closed: true}
}

// Tell stores a remark for a task's next turn. A reply in the making is given up, since it was written without it.
func (r *Runner) Tell(ctx context.Context, task Task, text string) (Remark, error) {
	text, err := r.Actor.Gate.Redact(ctx, task.OwnerID, text)
	if err != nil {
		return Remark{}, err
	}
	box := r.inboxOf(task.ID)
	box.mu.Lock()
	defer box.mu.Unlock()
	if box.closed || task.Replay != nil || task.Progress.Watch {
		return Remark{}, ErrNotListening
	}
	remark := Remark{ID: act.NewID(), OwnerID: task.OwnerID, TaskID: task.ID, ThreadID: task.ThreadID, Text: text, CreatedAt: time.Now()}
	if err := r.Store.AddRemark(ctx, remark); err != nil {
		return Remark{}, err
	}
	if box.read = false; box.interrupt != nil {
		box.interrupt(errRemarked)
	}
	return remark, nil
}

// hear adds the remarks that the model has not had yet to its messages.
func (r *run) hear(ctx context.Context) error {
	box := r.inboxOf(r.task.ID)
	box.mu.Lock()
	defer box.mu.Unlock()
	if box.read {
		return nil
	}
	remarks, err := r.Store.Remarks(ctx, r.task.OwnerID, r.task.ThreadID)
	if err != nil {
		return err
	}
	for _, remark := range remarks {
		if slices.ContainsFunc(r.messages, func(heard Message) bool { return heard.Outcome.Remark == remark.ID }) {
			continue
		}
		r.heed(ctx, remark.Text)
		r.task.Progress.Destination = nil // arriving is no longer all that was asked
		// It counts as an answer to ask_user: kept like the goal, and the user's own words to the gate.
		outcome := Outcome{Remark: remark.ID, Tool: askUserName, Trusted: true}
		if err := r.save(ctx, Running, Message{Role: llm.User, Content: userSays + remark.Text, Outcome: outcome}); err != nil {
			return err
		}
	}
	box.read = true
	return nil
}

// stopListening reports false, and listens on, if a remark is waiting.
func (r *run) stopListening() bool {
	box := r.inboxOf(r.task.ID)
	box.mu.Lock()
	defer box.mu.Unlock()
	box.closed = box.read
	return box.closed
}

// chatUntilRemark is chat, except that it fails with errRemarked as soon as a remark is waiting.
func (r *run) chatUntilRemark(ctx context.Context, m model, request llm.Request) (llm.Reply, error) {
	ctx, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	box := r.inboxOf(r.task.ID)
	box.mu.Lock()
	waiting := !box.read
	box.interrupt = interrupt
	box.mu.Unlock()
	if waiting {
		return llm.Reply{}, errRemarked
	}
	reply, err := r.chat(ctx, m, request)
	if errors.Is(context.Cause(ctx), errRemarked) {
		r.showDraft(r.task, llm.Partial{})
		return llm.Reply{}, errRemarked
	}
	return reply, err
}

// amended reports whether the user has added to the goal, which then no longer says all that is to be done.
func (r *run) amended() bool {
	return slices.ContainsFunc(r.messages, func(message Message) bool { return message.Outcome.Remark != "" })
}
