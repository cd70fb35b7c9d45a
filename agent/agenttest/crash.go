package agenttest

import (
	"log/slog"
	"testing"
	"testing/synctest"

	"errand/agent/tasks"
)

// CrashAtEveryWrite runs a task again and again, each time in a new rig whose hub dies one write later, and is started
// again. Unlike at a shutdown, nothing that it writes after that is kept. check gets the task once it has ended.
func CrashAtEveryWrite(t *testing.T, start func(*Rig) (taskID string), check func(*testing.T, *Rig, tasks.Task)) {
	t.Helper()
	defer slog.SetLogLoggerLevel(slog.SetLogLoggerLevel(slog.LevelError + 1)) // each death is logged
	for writes, crashed := 1, true; crashed && !t.Failed(); writes++ {
		Run(t, func(t *testing.T, r *Rig) {
			r.Browser.SetOnline(false)
			id := start(r)
			synctest.Wait()
			r.Store.With(func(rows *Rows) { rows.FullAfter = writes })
			r.Browser.SetOnline(true)
			r.Until("the crash", func() bool {
				r.Store.With(func(rows *Rows) { crashed = rows.Full })
				task, _ := r.Store.Task(t.Context(), Owner, id) // it has just been started
				return crashed || task.Status.Ended()
			})
			synctest.Wait()
			r.close()
			r.Store.With(func(rows *Rows) {
				rows.Full = false
				rows.FullAfter = 0
			})
			r.start()
			check(t, r, r.Await(id))
			if t.Failed() {
				t.Logf("the hub died after write %d", writes)
			}
		})
	}
}
