package store

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/agent/act"
)

// fillLog gives a person so many actions, ten to a task and 30 s apart, up to now. A third are on busy.test, which
// never sees a hover; the rest are spread over 500 sites. One in 50 has failed.
func fillLog(b *testing.B, s *Store, owner string, actions int) {
	const numbers = `WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < @count) `
	const at = `datetime('now', ((i - @count) * @gap) || ' seconds') || '+00:00'`
	fill := func(statement string, count, gap int) {
		require.NoError(b, s.writer.Exec(numbers+statement, map[string]any{"owner": owner, "count": count, "gap": gap}).Error)
	}
	require.NoError(b, s.writer.Exec("PRAGMA cache_size = -400000").Error)
	fill(`INSERT INTO conversations (id, owner_id, title, last_task_id, created_at, updated_at) SELECT 'c', @owner , '', '', `+at+`, `+at+` FROM n`, 1, 0)
	fill(`INSERT INTO tasks (id, owner_id, conversation_id, thread_id, continues_id, browser_id, backend_id, goal, mode, start_url, tool_mode,
			step_limit, status, waiting_for, steps, answer, progress, model_calls, prompt_tokens, cached_tokens, completion_tokens, model_millis,
			cost_usd, created_at, ended_at)
		SELECT printf('%036d', i), @owner , 'c', printf('%036d', i), '', '', '', 'Order the usual tea', 'autonomous', '', '',
			30, 'done', '', 10, '', '{}', 10, 9000, 0, 400, 1000, 0, `+at+`, `+at+` FROM n`, actions/10, 300)
	fill(`INSERT INTO actions (id, owner_id, browser_id, task_id, tool, site, state, arguments, target, text, fault, changed, navigated, created_at, ended_at)
		SELECT printf('%038d', i), @owner , '', printf('%036d', i / 10),
			CASE WHEN i % 21 = 1 THEN 'hover' WHEN i % 2 THEN 'click_element' ELSE 'read_page' END,
			CASE WHEN i % 3 THEN 'site' || (i / 10 % 500) || '.test' ELSE 'busy.test' END,
			CASE WHEN i % 50 THEN 'done' ELSE 'failed' END, '{"ref": 4}', 'button "Order"', printf('%.300c', 'x'), '', 1, 0, `+at+`, `+at+` FROM n`, actions, 30)
	fill(`INSERT INTO usage_totals SELECT @owner , unixepoch() / 900 - i, 3, 0, 0, 27000, 1200, 0 FROM n`, actions/30, 0)
	require.NoError(b, s.writer.Exec("PRAGMA wal_checkpoint(TRUNCATE)").Error)
}

// BenchmarkActivity times what the Activity view and the overview ask for. The small log is the floor.
func BenchmarkActivity(b *testing.B) {
	for _, size := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s, owner := ownerOfNew(b, Location{Dir: b.TempDir()})
			fillLog(b, s, owner, size)
			ctx, oldTask := b.Context(), fmt.Sprintf("%036d", 7)
			timed := func(name string, wanted int, ask func() (int, error)) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						count, err := ask()
						require.NoError(b, err)
						require.GreaterOrEqual(b, count, wanted)
					}
				})
			}
			page := func(name string, wanted int, filter ActivityFilter, before string) {
				timed(name, wanted, func() (int, error) {
					entries, err := s.Activity(ctx, owner, filter, Window{Before: before, Limit: 30})
					return len(entries), err
				})
			}
			page("newest", 30, ActivityFilter{}, "")
			page("oldest", 30, ActivityFilter{}, fmt.Sprintf("%038d", 40))
			page("task", 10, ActivityFilter{TaskID: oldTask}, "")
			page("site", 10, ActivityFilter{Site: "site7.test"}, "")
			page("tool", 30, ActivityFilter{Tool: "hover"}, "")
			page("result", 30, ActivityFilter{State: act.Failed}, "")
			page("all three", 30, ActivityFilter{Site: "busy.test", Tool: "read_page", State: act.Failed}, "")
			page("no match", 0, ActivityFilter{Site: "busy.test", Tool: "hover"}, "")
			timed("choices", 500, func() (int, error) {
				choices, err := s.ActivityChoices(ctx, owner)
				return len(choices.Sites), err
			})
			timed("trace", 10, func() (int, error) {
				trace, err := s.Trace(ctx, owner, oldTask)
				return len(trace.Actions), err
			})
			timed("under way", 0, func() (int, error) {
				tasks, err := s.TasksUnderWay(ctx, owner, Window{Limit: 500})
				return len(tasks), err
			})
			timed("usage", 30, func() (int, error) {
				days, err := s.DailyUsage(ctx, owner, time.Now(), 30)
				return len(days), err
			})
		})
	}
}
