package agenttest

import (
	"cmp"
	"context"
	"slices"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/tasks"
)

// CreateTask implements agent.Store.
func (s *Store) CreateTask(ctx context.Context, task *tasks.Task) error {
	task.ConversationID = cmp.Or(task.ConversationID, act.NewID())
	return s.SaveTask(ctx, task)
}

// SaveTask implements agent.Store.
func (s *Store) SaveTask(ctx context.Context, task *tasks.Task, added ...tasks.Message) error {
	return s.write(ctx, func() error {
		for _, message := range added {
			s.Rows.Messages = append(s.Rows.Messages, stored(message))
		}
		put(&s.Tasks, *task, func(other tasks.Task) bool { return other.ID == task.ID })
		if task.Status.Ended() {
			s.closeLooseEnds(task.ID)
		}
		return nil
	})
}

func (s *Store) closeLooseEnds(taskID string) {
	for i, action := range s.Actions {
		if action.TaskID == taskID && action.State == act.Running {
			s.Actions[i].State = act.Unknown
			s.Actions[i].Fault = browser.FaultUnknown
		}
	}
	for i, approval := range s.Approvals {
		if approval.TaskID == taskID && approval.State == ask.Pending {
			s.Approvals[i].State = ask.Expired
		}
	}
}

// Task implements agent.Store.
func (s *Store) Task(_ context.Context, _, id string) (tasks.Task, error) {
	return one(s, &s.Tasks, func(task tasks.Task) bool { return task.ID == id })
}

// TaskByRunKey implements agent.Store.
func (s *Store) TaskByRunKey(_ context.Context, _, key string) (tasks.Task, error) {
	return one(s, &s.Tasks, func(task tasks.Task) bool { return task.RunKey == key })
}

// UnfinishedTasks implements agent.Store.
func (s *Store) UnfinishedTasks(context.Context) ([]tasks.Task, error) {
	return all(s, &s.Tasks, func(task tasks.Task) bool { return !task.Status.Ended() }), nil
}

// TasksBefore implements loop.Store.
func (s *Store) TasksBefore(_ context.Context, task *tasks.Task) ([]tasks.Task, error) {
	found := all(s, &s.Tasks, func(other tasks.Task) bool { return other.ConversationID == task.ConversationID })
	return found[:slices.IndexFunc(found, func(other tasks.Task) bool { return other.ID == task.ID })], nil
}

// Messages implements loop.Store.
func (s *Store) Messages(_ context.Context, _, threadID string) ([]tasks.Message, error) {
	return all(s, &s.Rows.Messages, func(message tasks.Message) bool { return message.ThreadID == threadID }), nil
}

// AddRemark implements agent.Store.
func (s *Store) AddRemark(ctx context.Context, remark tasks.Remark) error {
	return s.write(ctx, func() error {
		s.Rows.Remarks = append(s.Rows.Remarks, remark)
		return nil
	})
}

// Remarks implements agent.Store.
func (s *Store) Remarks(_ context.Context, _, threadID string) ([]tasks.Remark, error) {
	return all(s, &s.Rows.Remarks, func(remark tasks.Remark) bool { return remark.ThreadID == threadID }), nil
}

// Settings implements agent.Store.
func (s *Store) Settings(context.Context, string) (settings tasks.Settings, _ error) {
	s.With(func(rows *Rows) {
		settings = stored(rows.Settings)
		settings.Member = rows.Settings.Member
	})
	return settings, nil
}

// Backend implements model.Store.
func (s *Store) Backend(_ context.Context, id string) (tasks.Backend, error) {
	return one(s, &s.Backends, func(backend tasks.Backend) bool { return backend.ID == id })
}

// ChangeBackend implements model.Store.
func (s *Store) ChangeBackend(ctx context.Context, id string, change func(*tasks.Backend) error) (changed tasks.Backend, err error) {
	err = s.write(ctx, func() error {
		i := slices.IndexFunc(s.Backends, func(backend tasks.Backend) bool { return backend.ID == id })
		if i < 0 {
			return tasks.ErrNotFound
		}
		changed = stored(s.Backends[i])
		if err := change(&changed); err != nil {
			return err
		}
		s.Backends[i] = changed
		return nil
	})
	return changed, err
}

// FindAction implements act.Journal.
func (s *Store) FindAction(_ context.Context, _, id string) (*act.Action, error) {
	found := all(s, &s.Actions, func(action act.Action) bool { return action.ID == id })
	if len(found) == 0 {
		return nil, nil
	}
	return &found[0], nil
}

// SaveAction implements act.Journal.
func (s *Store) SaveAction(ctx context.Context, action *act.Action, files ...act.File) error {
	return s.write(ctx, func() error {
		s.Files = append(s.Files, files...)
		put(&s.Actions, *action, func(other act.Action) bool { return other.ID == action.ID })
		return nil
	})
}

// ThreadActions lists the actions of a task and of those that go on with it.
func (s *Store) ThreadActions(_ context.Context, _, threadID string) ([]act.Action, error) {
	thread := all(s, &s.Tasks, func(task tasks.Task) bool { return task.ThreadID == threadID })
	return all(s, &s.Actions, func(action act.Action) bool {
		return slices.ContainsFunc(thread, func(task tasks.Task) bool { return task.ID == action.TaskID })
	}), nil
}

// File implements workflow.Library.
func (s *Store) File(_ context.Context, _, id string) (act.File, error) {
	return one(s, &s.Files, func(file act.File) bool { return file.ID == id })
}

// Uploaded implements tools.Files.
func (s *Store) Uploaded(_ context.Context, _, name string) (_ *browser.File, names []string, _ error) {
	for _, file := range all(s, &s.Files, func(file act.File) bool { return file.Kind == act.Upload }) {
		if file.Name == name {
			return &browser.File{Name: file.Name, MIME: file.MIME, Data: file.Data}, nil, nil
		}
		names = append(names, file.Name)
	}
	return nil, names, nil
}
