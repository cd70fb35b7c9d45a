package loop_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/loop"
	"errand/agent/tasks"
)

// The rig's clock starts at midnight of 2000-01-01 in UTC.
func TestToday(t *testing.T) {
	inZone := func(r *Rig, zone string) string {
		task := tasks.Task{Goal: "What is due?", StartURL: list(r), WithoutMemory: true}
		return r.Start(loop.NewTask(task, loop.Options{Timezone: zone}))
	}

	scene(t, "goes by the user's setting, or else by the task's zone", func(t *testing.T, r *Rig) {
		r.Done(inZone(r, "America/Sao_Paulo"))
		assert.Contains(t, lastTurn(r).Messages[0].Content, "Today is Friday 1999-12-31 (America/Sao_Paulo).")
		r.Store.With(func(rows *Rows) { rows.Rules.Timezone = "Asia/Tokyo" })
		r.Done(inZone(r, "America/Sao_Paulo"))
		assert.Contains(t, lastTurn(r).Messages[0].Content, "Today is Saturday 2000-01-01 (Asia/Tokyo).")
	})

	scene(t, "stays in the prompt of a task that resumes after midnight", func(t *testing.T, r *Rig) {
		time.Sleep(24*time.Hour - time.Minute)
		r.Model.Plays(askUser("Which?"))
		id := inZone(r, "UTC")
		r.Approval(id)
		time.Sleep(2 * time.Minute)
		r.Restart()
		r.Answer(id, ask.Approved)
		r.Done(id)
		assert.Equal(t, turns(r)[0].Messages, lastTurn(r).Messages[:2])
	})

	scene(t, "is told anew at the end of the prompt when a task goes on another day", func(t *testing.T, r *Rig) {
		r.Model.Plays(badKey)
		id := inZone(r, "UTC")
		r.Await(id, tasks.Failed)
		time.Sleep(48 * time.Hour)
		r.Done(r.GoOn(id))
		assert.Regexp(t, `(?s)2000-01-01.*Today is Monday 2000-01-03 \(UTC\).\s*$`, lastTurn(r).Text())
	})
}
