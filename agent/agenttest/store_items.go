package agenttest

import (
	"context"
	"slices"

	"errand/agent/tasks"
	"errand/agent/workflow"
)

func (s *Store) item(ref workflow.ItemRef) *workflow.FinishedItem {
	at := slices.IndexFunc(s.Items, func(item workflow.FinishedItem) bool { return item.ItemRef == ref })
	if at < 0 {
		return nil
	}
	item := storedItem(s.Items[at])
	item.Live = slices.ContainsFunc(s.Tasks, func(task tasks.Task) bool { return task.ID == item.TaskID && !task.Status.Ended() })
	return &item
}

func storedItem(item workflow.FinishedItem) workflow.FinishedItem {
	copied := stored(item)
	copied.ItemRef = item.ItemRef
	return copied
}

// FinishedItem implements workflow.LedgerStore.
func (s *Store) FinishedItem(_ context.Context, ref workflow.ItemRef) (item *workflow.FinishedItem, _ error) {
	s.With(func(*Rows) { item = s.item(ref) })
	return item, nil
}

// ChangeItem implements workflow.LedgerStore. Like the hub's, it is not interrupted.
func (s *Store) ChangeItem(ctx context.Context, ref workflow.ItemRef, change func(*workflow.FinishedItem) *workflow.FinishedItem) error {
	return s.write(context.WithoutCancel(ctx), func() error {
		changed := change(s.item(ref))
		s.Items = slices.DeleteFunc(s.Items, func(item workflow.FinishedItem) bool { return item.ItemRef == ref })
		if changed != nil {
			s.Items = append(s.Items, storedItem(*changed))
		}
		return nil
	})
}

// UnfinishedItems implements workflow.LedgerStore.
func (s *Store) UnfinishedItems(_ context.Context, _, workflowID string) (items []workflow.FinishedItem, _ error) {
	s.With(func(rows *Rows) {
		for _, item := range rows.Items {
			if item.WorkflowID == workflowID && item.State != workflow.ItemFinished {
				items = append(items, *s.item(item.ItemRef))
			}
		}
	})
	return items, nil
}
