package store

import (
	"context"
	"iter"

	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/internal/words"
)

const (
	goalRunes     = 200
	entriesAtOnce = 500
	maxChoices    = 2000
)

// ActivityFilter selects actions. An empty field selects all.
type ActivityFilter struct {
	TaskID, Site, Tool string
	State              act.State
}

// ActivityEntry is an action as the log lists it.
type ActivityEntry struct {
	act.Action
	Goal string `json:"goal,omitempty" doc:"The start of its task's goal."`
}

// ActivityChoices are the values that a person's log can be filtered by, in the order of their names.
type ActivityChoices struct {
	Sites []string `json:"sites"`
	Tools []string `json:"tools"`
}

// Activity lists a person's actions, newest first.
func (s *Store) Activity(ctx context.Context, ownerID string, filter ActivityFilter, window Window) ([]ActivityEntry, error) {
	var last *act.Action
	if window.Before != "" {
		var err error
		if last, err = s.FindAction(ctx, ownerID, window.Before); err != nil || last == nil {
			return nil, err
		}
	}
	return s.activityAfter(ctx, ownerID, filter, last, window.Limit)
}

// AllActivity yields the whole log a page at a time, and holds no connection in between.
func (s *Store) AllActivity(ctx context.Context, ownerID string, filter ActivityFilter) iter.Seq2[[]ActivityEntry, error] {
	return func(yield func([]ActivityEntry, error) bool) {
		var last *act.Action
		for {
			page, err := s.activityAfter(ctx, ownerID, filter, last, entriesAtOnce)
			if !yield(page, err) || len(page) < entriesAtOnce {
				return
			}
			last = &page[len(page)-1].Action
		}
	}
}

func (s *Store) activityAfter(ctx context.Context, ownerID string, filter ActivityFilter, last *act.Action, limit int) ([]ActivityEntry, error) {
	actions, err := all[act.Action](filter.page(s.read(ctx), ownerID, last, limit))
	if err != nil {
		return nil, err
	}
	goals := map[string]string{}
	var taskIDs []string
	for _, action := range actions {
		if _, listed := goals[action.TaskID]; !listed {
			goals[action.TaskID] = ""
			taskIDs = append(taskIDs, action.TaskID)
		}
	}
	found, err := all[tasks.Task](ownedAmong(s.read(ctx), ownerID).Select("id", "goal").Where("id IN ?", taskIDs))
	if err != nil {
		return nil, err
	}
	for _, task := range found {
		goals[task.ID] = words.Shorten(task.Goal, goalRunes)
	}
	entries := make([]ActivityEntry, len(actions))
	for i, action := range actions {
		entries[i] = ActivityEntry{Action: action, Goal: goals[action.TaskID]}
	}
	return entries, nil
}

// page lets only the narrowest filter use an index. SQLite has no statistics to choose by, and would take any.
func (f ActivityFilter) page(query *gorm.DB, ownerID string, last *act.Action, limit int) *gorm.DB {
	led := false
	narrow := func(column, value string, mayLead bool) {
		if value == "" {
			return
		}
		if led || !mayLead {
			column = unindexed(column)
		} else {
			led = true
		}
		query = query.Where(column+" = ?", value)
	}
	narrow("task_id", f.TaskID, true)
	rare := f.State != "" && f.State != act.Done
	if led {
		query = ownedAmong(query, ownerID)
	} else {
		query = owned(query, ownerID)
	}
	if rare && !led {
		query = query.Where("state <> 'done'") // a partial index is used only where its own condition is spelt out
	}
	narrow("state", string(f.State), rare)
	narrow("site", f.Site, true)
	narrow("tool", f.Tool, true)
	if last != nil {
		at := last.CreatedAt.UTC()
		query = query.Where("created_at <= ? AND (created_at < ? OR "+unindexed("id")+" < ?)", at, at, last.ID)
	}
	return query.Omit("targets", "elements").Order("created_at DESC, id DESC").Limit(limit)
}

// ActivityChoices returns the sites and tools in a person's log.
func (s *Store) ActivityChoices(ctx context.Context, ownerID string) (choices ActivityChoices, err error) {
	if choices.Sites, err = distinctOfActions(s.read(ctx), ownerID, "site"); err != nil {
		return choices, err
	}
	choices.Tools, err = distinctOfActions(s.read(ctx), ownerID, "tool")
	return choices, err
}

// distinctOfActions hops from one value to the next in the column's index, where DISTINCT would read all of it.
func distinctOfActions(db *gorm.DB, ownerID, column string) ([]string, error) {
	next := "SELECT min(" + column + ") FROM actions WHERE owner_id = ? AND " + column + " > "
	values := []string{}
	err := db.Raw("WITH RECURSIVE hops (name) AS ("+next+"'' UNION ALL SELECT ("+next+"hops.name) FROM hops WHERE name IS NOT NULL) "+
		"SELECT name FROM hops WHERE name IS NOT NULL LIMIT ?", ownerID, ownerID, maxChoices).Scan(&values).Error
	return values, err
}

// TasksUnderWay lists a person's tasks that have not ended, newest first.
func (s *Store) TasksUnderWay(ctx context.Context, ownerID string, window Window) ([]tasks.Task, error) {
	return all[tasks.Task](window.over(owned(s.read(ctx), ownerID).Where("ended_at IS NULL"), unindexed("id")))
}
