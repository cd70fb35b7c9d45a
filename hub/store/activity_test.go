package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"errand/agent/act"
	"errand/agent/tasks"
)

// ownerOfNew returns a new store, and its first person.
func ownerOfNew(t testing.TB, at Location) (*Store, string) {
	t.Helper()
	s := openAt(t, at)
	hub, err := s.EnsureHub(t.Context())
	require.NoError(t, err)
	return s, hub.OwnerID
}

// everyFilter has each filter set and unset, in all combinations.
func everyFilter(taskID string) (filters []ActivityFilter) {
	for _, task := range []string{"", taskID} {
		for _, site := range []string{"", "a.test"} {
			for _, tool := range []string{"", "hover"} {
				for _, state := range []act.State{"", act.Done, act.Failed} {
					filters = append(filters, ActivityFilter{TaskID: task, Site: site, Tool: tool, State: state})
				}
			}
		}
	}
	return filters
}

func TestActivityPagesMissAndRepeatNothing(t *testing.T) {
	s, owner := ownerOfNew(t, locate(t, t.TempDir()))
	task := tasks.Task{ID: act.NewID(), OwnerID: owner, Goal: "Order tea"}
	require.NoError(t, s.CreateTask(t.Context(), &task))
	random, began := rand.New(rand.NewPCG(1, 2)), time.Date(2026, 3, 1, 12, 0, 0, 0, time.FixedZone("", 3600))
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	actions := make([]act.Action, entriesAtOnce+30)
	for i := range actions {
		actions[i] = act.Action{
			ID: fmt.Sprintf("%016x", random.Uint64()), OwnerID: owner, TaskID: pick("", task.ID), Site: pick("", "a.test", "b.test"),
			Tool: pick("hover", "wait"), State: act.State(pick("done", "failed", "blocked")),
			CreatedAt: began.Add(time.Duration(random.IntN(40)) * 250 * time.Millisecond), // so many share a time
		}
	}
	require.NoError(t, s.writer.CreateInBatches(actions, 20).Error)
	slices.SortFunc(actions, func(a, b act.Action) int { return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(b.ID, a.ID)) })

	for _, filter := range everyFilter(task.ID) {
		var wanted, paged, exported []string
		for _, a := range actions {
			if cmp.Or(filter.TaskID, a.TaskID) == a.TaskID && cmp.Or(filter.Site, a.Site) == a.Site &&
				cmp.Or(filter.Tool, a.Tool) == a.Tool && cmp.Or(filter.State, a.State) == a.State {
				wanted = append(wanted, a.ID)
			}
		}
		for window := (Window{Limit: 60}); ; {
			page, err := s.Activity(t.Context(), owner, filter, window)
			require.NoError(t, err)
			for _, entry := range page {
				paged, window.Before = append(paged, entry.ID), entry.ID
				require.Equal(t, map[string]string{task.ID: task.Goal}[entry.TaskID], entry.Goal)
			}
			if len(page) < window.Limit {
				break
			}
		}
		for page, err := range s.AllActivity(t.Context(), owner, filter) {
			require.NoError(t, err)
			for _, entry := range page {
				exported = append(exported, entry.ID)
			}
		}
		require.NotEmpty(t, wanted)
		assert.Equal(t, wanted, paged, "%+v", filter)
		assert.Equal(t, wanted, exported, "%+v", filter)
		others, err := s.Activity(t.Context(), "someone else", filter, Window{Limit: 1})
		require.NoError(t, err)
		assert.Empty(t, others)
	}
	choices, err := s.ActivityChoices(t.Context(), owner)
	require.NoError(t, err)
	assert.Equal(t, ActivityChoices{Sites: []string{"a.test", "b.test"}, Tools: []string{"hover", "wait"}}, choices)
}

func TestEachFilterOfActivityHasItsIndex(t *testing.T) {
	s, owner := ownerOfNew(t, Location{Dir: t.TempDir()})
	for _, filter := range everyFilter("task") {
		wanted := "owner_id=?"
		switch {
		case filter.TaskID != "":
			wanted = "task_id=?"
		case filter.State == act.Failed:
			wanted += " AND state=?"
		case filter.Site != "":
			wanted += " AND site=?"
		case filter.Tool != "":
			wanted += " AND tool=?"
		}
		query := filter.page(s.reader.Session(&gorm.Session{DryRun: true}), owner, &act.Action{}, 50).Find(&[]act.Action{}).Statement
		var plan []struct{ Detail string }
		rows, err := s.reader.ConnPool.QueryContext(t.Context(), "EXPLAIN QUERY PLAN "+query.SQL.String(), query.Vars...)
		require.NoError(t, err)
		require.True(t, rows.Next())
		require.NoError(t, s.reader.ScanRows(rows, &plan))
		require.NoError(t, rows.Err())
		require.NoError(t, rows.Close())
		assert.Contains(t, plan[0].Detail, "("+wanted+" AND created_at<?)", "%+v", filter)
		assert.NotContains(t, fmt.Sprint(plan), "B-TREE FOR ORDER BY", "%+v", filter)
	}
}

func TestUsageCountsATaskOnceOnItsLocalDay(t *testing.T) {
	s, owner := ownerOfNew(t, locate(t, t.TempDir()))
	kathmandu, err := time.LoadLocation("Asia/Kathmandu") // 5:45 ahead
	require.NoError(t, err)
	midnight := time.Date(2026, 3, 10, 0, 0, 0, 0, kathmandu)
	end := func(status tasks.Status, at time.Time) {
		task := tasks.Task{ID: act.NewID(), OwnerID: owner}
		require.NoError(t, s.CreateTask(t.Context(), &task))
		task.Usage = tasks.Usage{PromptTokens: 100, CompletionTokens: 7, CostUSD: 0.25}
		require.NoError(t, s.SaveTask(t.Context(), &task))
		task.Status, task.EndedAt = status, &at
		require.NoError(t, s.SaveTask(t.Context(), &task))
		require.NoError(t, s.SaveTask(t.Context(), &task))
	}
	end(tasks.Done, midnight.AddDate(0, 0, -2).Add(-time.Second))
	end(tasks.Done, midnight.AddDate(0, 0, -2))
	end(tasks.Stopped, midnight.Add(-time.Second))
	end(tasks.Done, midnight)
	end(tasks.Failed, midnight.Add(time.Minute))
	running := tasks.Task{ID: act.NewID(), OwnerID: owner}
	require.NoError(t, s.CreateTask(t.Context(), &running))

	days, err := s.DailyUsage(t.Context(), owner, midnight.Add(time.Hour), 3)
	require.NoError(t, err)
	assert.Equal(t, []DayUsage{
		{"2026-03-08", Totals{Done: 1, PromptTokens: 100, CompletionTokens: 7, CostUSD: 0.25}},
		{"2026-03-09", Totals{Stopped: 1, PromptTokens: 100, CompletionTokens: 7, CostUSD: 0.25}},
		{"2026-03-10", Totals{Done: 1, Failed: 1, PromptTokens: 200, CompletionTokens: 14, CostUSD: 0.5}},
	}, days)
	days, err = s.DailyUsage(t.Context(), "someone else", midnight, 1)
	require.NoError(t, err)
	assert.Equal(t, []DayUsage{{Date: "2026-03-10"}}, days)
	underWay, err := s.TasksUnderWay(t.Context(), owner, Window{Limit: 10})
	require.NoError(t, err)
	require.Len(t, underWay, 1)
	assert.Equal(t, running.ID, underWay[0].ID)
}
