package loop_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/internal/wake"
)

// goesSilent is a backend that takes a request and never answers it.
func goesSilent(serverAnswers bool) Script {
	return func(ctx context.Context, p Prompt) any {
		p.OnSilence(&llm.Silence{Why: &llm.Error{Code: llm.CodeTimeout, Cause: "Not a word."}, ServerAnswers: serverAnswers})
		<-ctx.Done()
		return nil
	}
}

// edit changes the rows as the user would, and requires that the task then gets its answer at once.
func edit(t *testing.T, r *Rig, id string, change func(*Rows)) tasks.Task {
	t.Helper()
	synctest.Wait()
	r.Store.With(change)
	r.Models.Edited("")
	edited := time.Now()
	task := r.Done(id)
	assert.Less(t, time.Since(edited), 2*time.Second)
	return task
}

func removeBackend(rows *Rows, id string) {
	rows.Backends = slices.DeleteFunc(rows.Backends, func(backend tasks.Backend) bool { return backend.ID == id })
	rows.Settings.Forget(id)
}

func TestAMemberWhoMeetsAnOutageIsToldToAskAnAdmin(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		client := llm.NewClient()
		defer client.Close()
		// An address that cannot be parsed fails as one that cannot be reached does, and opens no connection.
		_, unreachable := client.Chat(t.Context(), llm.Backend{URL: "http://no where/v1"}, llm.Request{})
		r.Model.Follows(always(unreachable))
		for member, cure := range map[bool]string{false: "Start the model server", true: "Ask an admin"} {
			r.Store.With(func(rows *Rows) { rows.Settings.Member = member })
			id := r.Goal("What is this?", list(r))
			assert.Contains(t, r.Await(id, tasks.WaitingBackend).WaitingFor, cure)
			assert.Contains(t, r.Fails(id, "unreachable").Error.Message, cure)
		}
	})
}

func TestAProxysFirstTimeOutIsTold(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		const proxyLimit = 29 * time.Second // too short for the silence to be told
		r.Model.Follows(func(ctx context.Context, _ Prompt) any {
			_ = wake.Sleep(ctx, proxyLimit, nil)
			return &llm.Error{Code: llm.CodeTimeout, MayPass: true}
		})
		began := time.Now()
		r.Await(r.Goal("What is this?", list(r)), tasks.WaitingBackend)
		assert.Less(t, time.Since(began), 2*proxyLimit)
	})
}

func TestAWaitingTaskGoesOn(t *testing.T) {
	const question = "What is this?"
	newAddress := func(rows *Rows) { rows.Backends[0].URL = "https://new.test/v1" }
	newDefault := func(rows *Rows) { rows.Settings.ActingBackendID = "new" }

	for name, away := range map[string]Script{"offline": always(tunnelOffline), "silent": goesSilent(false)} {
		scene(t, name+", at a new address", func(t *testing.T, r *Rig) {
			r.Model.Follows(away)
			id := r.Goal(question, list(r))
			r.Await(id, tasks.WaitingBackend)
			r.Model.Plays("Here again.")
			assert.Equal(t, "Here again.", edit(t, r, id, newAddress).Answer)
		})

		scene(t, name+", with a new default", func(t *testing.T, r *Rig) {
			backends(r, map[string]Script{BackendID: away, "new": InTurn()})
			id := r.Goal(question, list(r))
			r.Await(id, tasks.WaitingBackend)
			assert.Equal(t, "new", edit(t, r, id, newDefault).BackendID)
		})

		scene(t, name+", when its backend is removed before there is a new default", func(t *testing.T, r *Rig) {
			backends(r, map[string]Script{BackendID: away, "new": InTurn()})
			id := r.Goal(question, list(r))
			r.Await(id, tasks.WaitingBackend)
			r.Store.With(func(rows *Rows) { removeBackend(rows, BackendID) })
			r.Models.Edited(BackendID)
			time.Sleep(time.Minute)
			assert.Equal(t, "awaits_default", r.Await(id, tasks.WaitingBackend).WaitingReason.Key)
			assert.Equal(t, "new", edit(t, r, id, newDefault).BackendID)
		})

		scene(t, name+", but never with the default if it was given another backend", func(t *testing.T, r *Rig) {
			backends(r, map[string]Script{"private": away, "new": InTurn()})
			id := r.Goal(question, list(r), func(task *tasks.Task) { task.BackendID = "private" })
			r.Await(id, tasks.WaitingBackend)
			r.Store.With(newDefault)
			r.Models.Edited("")
			time.Sleep(time.Minute)
			r.Store.With(func(rows *Rows) { removeBackend(rows, "private") })
			r.Models.Edited("private")
			assert.Equal(t, "private", r.Fails(id, tasks.CodeNoBackend).BackendID)
		})
	}

	scene(t, "with a new default, after a slip in mending its own", func(t *testing.T, r *Rig) {
		backends(r, map[string]Script{BackendID: InTurn(tunnelOffline, tunnelOffline, badKey, badKey, badKey, badKey, badKey, badKey), "new": InTurn()})
		id := r.Goal(question, list(r))
		r.Await(id, tasks.WaitingBackend)
		time.Sleep(10 * time.Second)
		assert.Equal(t, badKey.Cause, r.Await(id, tasks.WaitingBackend).WaitingFor)
		assert.Equal(t, "new", edit(t, r, id, newDefault).BackendID)
	})

	scene(t, "a slow model keeps its task running, with a note, until it has a new address", func(t *testing.T, r *Rig) {
		backends(r, map[string]Script{BackendID: goesSilent(true), "new": InTurn()})
		id := r.Goal(question, list(r))
		time.Sleep(time.Minute)
		r.Store.With(newDefault)
		r.Models.Edited("")
		time.Sleep(time.Minute)
		assert.Equal(t, "Not a word.", r.Await(id, tasks.Running).WaitingFor)
		r.Model.Plays("Here again.")
		assert.Equal(t, BackendID, edit(t, r, id, newAddress).BackendID)
	})

	scene(t, "silent in its probe, for which a second task waits", func(t *testing.T, r *Rig) {
		r.Store.With(func(rows *Rows) { rows.Backends[0].Probe = nil })
		r.Model.Aside(goesSilent(false))
		first, second := r.Goal(question, list(r)), r.Goal(question, list(r))
		r.Await(first, tasks.WaitingBackend)
		r.Await(second, tasks.WaitingBackend)
		assert.Empty(t, turns(r))
		r.Model.Aside(InTurn())
		edit(t, r, first, newAddress)
		r.Done(second)
	})

	scene(t, "silent while it writes the plan", func(t *testing.T, r *Rig) {
		r.Model.Aside(goesSilent(false))
		id := r.Goal("First open my list, then add green tea, and then tell me what is on it", list(r))
		r.Await(id, tasks.WaitingBackend)
		assert.Empty(t, turns(r))
		r.Model.Aside(InTurn())
		r.Model.Plays(fillTea, addIt)
		edit(t, r, id, newAddress)
	})
}
