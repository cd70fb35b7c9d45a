package loop

import (
	"context"
	"slices"
	"time"

	"errand/agent/goal"
	"errand/agent/llm"
	"errand/agent/memory"
	"errand/agent/tasks"
)

// heed acts on what the user has said of their preferences. It returns the answer if that is all that they asked for.
func (r *run) heed(ctx context.Context, said goal.Goal) (answer string) {
	if !r.hearsPreferences() {
		return ""
	}
	listener := memory.Listener{Library: r.job.Memory, OwnerID: r.task.OwnerID, TaskID: r.task.ID, JustKept: r.justKept()}
	for _, statement := range said.Statements {
		changes, reply, err := listener.Heed(ctx, statement)
		r.show(changes...)
		if r.memoryFailed(err) {
			return ""
		}
		answer = reply
	}
	if len(said.Statements) > 0 {
		r.memoryFailed(r.withhold(ctx))
	}
	if len(said.Lasting) > 0 {
		offers, err := listener.Contradicted(ctx, said.Lasting)
		r.show(offers...)
		r.memoryFailed(err)
	}
	return answer
}

// justKept returns the preferences that this task has kept, or else the one before it.
func (t *thread) justKept() (texts []string) {
	changes := t.task.Preferences
	if len(changes) == 0 && len(t.earlier) > 0 {
		changes = t.earlier[len(t.earlier)-1].Preferences
	}
	for _, change := range changes {
		if change.Kind == memory.Kept {
			texts = append(texts, change.Text)
		}
	}
	return texts
}

// hearsPreferences is false for a schedule's run, whose old goal must not undo a newer preference.
func (r *run) hearsPreferences() bool { return !r.task.WithoutMemory && r.task.ScheduleID == "" }

// show puts changes and offers in the chat, each once.
func (r *run) show(changes ...memory.PreferenceChange) {
	for _, change := range changes {
		if r.hearsPreferences() && !slices.Contains(r.task.Preferences, change) {
			r.task.Preferences = append(slices.Clip(r.task.Preferences), change)
		}
	}
}

// withhold takes the words of forgotten preferences out of what the task is told of earlier ones. Their rows stay as they are.
func (r *run) withhold(ctx context.Context) error {
	if len(r.earlier) == 0 || r.job.Memory == nil {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	forgotten, err := r.job.Memory.Forgotten(ctx, r.task.OwnerID)
	if err != nil || len(forgotten) == 0 {
		return err
	}
	for i := range r.recaps {
		begun := r.startOf(r.recaps[i].task)
		for _, text := range r.recaps[i].texts() {
			*text = forgotten.From(*text, begun)
		}
	}
	if r.task.ContinuesID == "" {
		return nil
	}
	for i, message := range r.messages {
		retells := message.Role == llm.Assistant || message.Outcome.Said != "" || memory.IsTool(message.Outcome.Tool)
		if retells && message.TaskID != r.task.ID {
			r.messages[i].Content = forgotten.From(message.Content, message.CreatedAt)
		}
	}
	preferences, err := r.job.Memory.Preferences(ctx, r.task.OwnerID)
	if err == nil {
		r.task.Memories = memory.Still(r.task.Memories, preferences, forgotten)
	}
	return err
}

// startOf returns when a task's goal was given, which for one that goes on from another is before its own start.
func (t *thread) startOf(task tasks.Task) time.Time {
	for _, earlier := range t.earlier {
		if earlier.ThreadID == task.ThreadID {
			return earlier.CreatedAt
		}
	}
	return task.CreatedAt
}

// texts are all that a follow-up may be told of a recap.
func (r *recap) texts() []*string {
	texts := []*string{&r.task.Goal, &r.task.Answer}
	if r.task.UnfinishedReply != nil {
		texts = append(texts, &r.task.UnfinishedReply.Text)
	}
	for i := range r.talk {
		texts = append(texts, &r.talk[i].line)
	}
	for i := range r.actions {
		texts = append(texts, &r.actions[i].line)
	}
	return texts
}
