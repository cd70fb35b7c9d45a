package replay_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

func byNumber(steps ...string) string {
	return strings.Replace(forOrders(strings.Join(steps, ", ")), `"name": "row"`, `"name": "row", "key": "${row.No}"`, 1)
}

func ifLarge(steps string) string {
	return `{"do": "if", "value": "${number(row.Amount) > 100}", "steps": [` + steps + `]}`
}

var twoNotes = []string{noting("${row.No} a"), noting("${row.No} b")}

func states(r *Rig) map[string]workflow.ItemState {
	found := map[string]workflow.ItemState{}
	r.Store.With(func(rows *Rows) {
		for _, item := range rows.Items {
			found[item.Key] = item.State
		}
	})
	return found
}

func settle(r *Rig, key string, taken bool) {
	r.Store.With(func(rows *Rows) {
		at := slices.IndexFunc(rows.Items, func(item workflow.FinishedItem) bool { return item.Key == key })
		rows.Items[at] = *rows.Items[at].Settled(taken)
	})
}

func edit(r *Rig, id, steps string) {
	saved := r.Workflow(id)
	definition := saved.Definition
	definition.Steps = nil
	require.NoError(r.T, json.Unmarshal([]byte("["+steps+"]"), &definition.Steps))
	require.NoError(r.T, r.Store.AddVersion(r.T.Context(), Owner, id, saved.Version, definition.WithLedgers(saved.Definition), workflow.Edited))
}

func TestAnItemIsDoneOnceAndOneThatDidNotQualifyIsLookedAtAgain(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil)
		id := keepFlow(r, shopOrders, byNumber(ifLarge(noting("${row.No}"))))

		r.Done(runApproved(r, id))
		r.Done(runApproved(r, id))
		assert.Equal(t, []string{"A-2", "A-3"}, r.Browser.Posted())

		serveOrders(r, []string{"A-4", "$900"}, []string{"A-1", "$500"}, []string{" A-2 ", "$151"})
		r.Done(runApproved(r, id))
		assert.Equal(t, []string{"A-2", "A-3", "A-4", "A-1"}, r.Browser.Posted())
	})
}

func TestACrashAtAnyPointRepeatsAndSkipsNothing(t *testing.T) {
	var id string
	CrashAtEveryWrite(t, func(r *Rig) string {
		serveOrders(r, []string{"A-1", "$1"}, []string{"A-2", "$200"})
		serveNotes(r, nil)
		id = keepFlow(r, shopOrders, byNumber(ifLarge(strings.Join(twoNotes, ", "))))
		return runApproved(r, id)
	}, func(t *testing.T, r *Rig, task tasks.Task) {
		require.Equal(t, tasks.Done, task.Status, task.Error)
		r.Done(runApproved(r, id))
		assert.Equal(t, []string{"A-2 a", "A-2 b"}, r.Browser.Posted())
		assert.Equal(t, map[string]workflow.ItemState{"A-2": "finished"}, states(r))
	})
}

// stoppedHalfway has a run whose second note of A-2 the site answers with a status. After that it takes every note.
func stoppedHalfway(r *Rig, status int) (id string, run tasks.Task) {
	threeOrders(r)
	serveNotes(r, map[string]int{"A-2 b": status})
	id = keepFlow(r, shopOrders, byNumber(append([]string{`{"do": "set", "name": "no", "value": "${row.No}"}`}, noting("${no} a"), noting("${no} b"))...))
	run = r.Await(runApproved(r, id), tasks.Failed)
	serveNotes(r, nil)
	return id, run
}

const halfway = 4 // notes that have been sent by then

func TestANewRunGoesOnWithinAnItem(t *testing.T) {
	set := `{"do": "set", "name": "no", "value": "${row.No}"}`
	for name, c := range map[string]struct {
		steps string
		sent  []string
	}{
		"as it was":            {"", []string{"A-2 b", "A-3 a", "A-3 b"}},
		"with its steps moved": {byNumber(set, `{"do": "wait", "limit": 1}`, noting("${no} a"), noting("${no} B")), nil},
		"with a later step changed": {
			byNumber(set, noting("${no} a"), noting("${no} B")), []string{"A-2 B", "A-3 a", "A-3 B"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				id, first := stoppedHalfway(r, 422)
				assert.Equal(t, workflow.ItemPartial, states(r)["A-2"])
				if c.steps != "" {
					edit(r, id, c.steps)
				}
				if c.sent == nil { // its two clicks are alike, so it cannot be told which was done
					run := r.Fails(runApproved(r, id), workflow.CodePartial)
					assert.Regexp(t, "A-2: An earlier run did a part", run.Error.Message)
					assert.Equal(t, []string{"A-3 a", "A-3 B"}, r.Browser.Posted()[halfway:])
					return
				}

				r.Done(runApproved(r, id))
				r.Done(r.GoOn(first.ID))

				assert.Equal(t, c.sent, r.Browser.Posted()[halfway:])
			})
		})
	}
}

func TestAnUnconfirmedItemWaitsForTheUser(t *testing.T) {
	for name, c := range map[string]struct {
		settle func(r *Rig, first tasks.Task)
		sent   []string
	}{
		"the site has it":           {func(r *Rig, _ tasks.Task) { settle(r, "A-2", true) }, nil},
		"again":                     {func(r *Rig, _ tasks.Task) { settle(r, "A-2", false) }, []string{"A-2 b"}},
		"the site has it, says run": {func(r *Rig, first tasks.Task) { r.Done(r.Choose(first.ID, tasks.Taken)) }, nil},
		"again, says the run":       {func(r *Rig, first tasks.Task) { r.Done(r.Choose(first.ID, tasks.SendAgain)) }, []string{"A-2 b"}},
		"taken, and then the run goes on": {func(r *Rig, first tasks.Task) {
			settle(r, "A-2", true)
			r.Done(r.Choose(first.ID, tasks.SendAgain))
		}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				id, first := stoppedHalfway(r, 500)
				require.NotNil(t, first.Unconfirmed)

				second := r.Fails(runApproved(r, id), workflow.CodePartial)
				assert.Contains(t, second.Error.Message, "A-2: An earlier run sent its step 2.7")
				assert.Equal(t, []string{"A-3 a", "A-3 b"}, r.Browser.Posted()[halfway:])

				c.settle(r, first)
				r.Done(runApproved(r, id))
				assert.ElementsMatch(t, c.sent, r.Browser.Posted()[halfway+2:])
				assert.Equal(t, workflow.ItemFinished, states(r)["A-2"])
			})
		})
	}
}

func TestATakenStepLeavesTheRestOfItsItemToDo(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"A-1", "$5"})
		serveNotes(r, map[string]int{"A-1 a": 500})
		id := keepFlow(r, shopOrders, byNumber(twoNotes...))
		r.Fails(runApproved(r, id), workflow.CodeUnconfirmed)

		serveOrders(r, []string{"B-1", "$5"})
		assert.Contains(t, r.Done(runApproved(r, id)).Answer, "did not meet them: A-1")

		serveOrders(r, []string{"A-1", "$5"})
		settle(r, "A-1", true)
		r.Done(runApproved(r, id))
		assert.Equal(t, []string{"A-1 a", "B-1 a", "B-1 b", "A-1 b"}, r.Browser.Posted())
	})
}

func TestAStopAtAnyTimeAndANewRunRepeatNothing(t *testing.T) {
	for after := 10; after < 26; after++ {
		Run(t, func(t *testing.T, r *Rig) {
			serveOrders(r, []string{"A-1", "$1"}, []string{"A-2", "$2"})
			serveNotes(r, nil)
			id := keepFlow(r, shopOrders, byNumber(twoNotes...))
			first := runApproved(r, id)
			r.Until("some commands", func() bool {
				task, _ := r.Store.Task(t.Context(), Owner, first) // it has just been started
				return len(r.Browser.Commands()) >= after || task.Status.Ended()
			})
			r.Runner.Stop(first)
			if open := r.Await(first).Unconfirmed; open != nil {
				for key, state := range states(r) {
					if state == workflow.ItemUnconfirmed {
						settle(r, key, slices.Contains(r.Browser.Posted(), key+map[string]string{"2.3": " a", "2.6": " b"}[open.Step]))
					}
				}
			}

			r.Done(runApproved(r, id))

			assert.Equal(t, []string{"A-1 a", "A-1 b", "A-2 a", "A-2 b"}, r.Browser.Posted(), "after %d", after)
		})
	}
}

func TestTwoRunsAtOnceShareTheItems(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil, func(page *Page) {
			page.Controls[1].OnUse = func(tab *Tab) {
				tab.Post(Post{Data: tab.Value("Note"), Takes: time.Second, Then: func(tab *Tab) { tab.Show("Noted") }})
			}
		})
		id := keepFlow(r, shopOrders, byNumber(noting("${row.No}")))

		one, other := runApproved(r, id), runApproved(r, id)

		assert.Contains(t, r.Done(one).Answer+r.Done(other).Answer, "left to another run")
		assert.ElementsMatch(t, []string{"A-1", "A-2", "A-3"}, r.Browser.Posted())
	})
}

func TestABadKeyIsNeverSilent(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"A-1", "$1"}, []string{" ", "$2"}, []string{"A-1", "$3"}, []string{"A-2", "$4"})
		serveNotes(r, nil)
		id := keepFlow(r, shopOrders, byNumber(noting("${row.Amount}")))

		for range 2 {
			run := r.Fails(runApproved(r, id), workflow.CodePartial)
			assert.Regexp(t, `(?s)\$2.*key is empty.*\$3.*has its key "A-1"`, run.Error.Message)
		}
		assert.Equal(t, []string{"$1", "$4"}, r.Browser.Posted())
	})
}

func TestLoopsKeepTheirOwnItemsThroughEdits(t *testing.T) {
	loop := func(name, note string) string {
		return strings.ReplaceAll(`{"do": "for", "name": "row", "key": "${row.No}", "value": "${orders}", "steps": [`+noting("${row.No} "+note)+`]}`, `row`, name)
	}
	const extract = `{"do": "extract", "name": "orders"}, `
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"A-1", "$1"})
		serveNotes(r, nil)
		id := keepFlow(r, shopOrders, extract+loop("row", "a")+", "+loop("row", "b"))
		r.Done(runApproved(r, id))

		edit(r, id, extract+loop("row", "new")+", "+loop("row", "b")+", "+loop("row", "a"))
		r.Done(runApproved(r, id))
		edit(r, id, extract+loop("order", "b"))
		r.Done(runApproved(r, id))

		assert.Equal(t, []string{"A-1 a", "A-1 b", "A-1 new"}, r.Browser.Posted())
	})
}

func TestItemsOfOneFormAreFinishedOnlyOnceItIsSent(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		status := 422
		r.Browser.Serve(bookNotes, func(string) *Page {
			send := func(tab *Tab) { tab.Post(Post{Data: tab.Value("x") + " " + tab.Value("y"), Status: status}) }
			return &Page{Controls: []*Control{Checkbox("x"), Checkbox("y"), Button("Archive", send)}}
		})
		id := keepFlow(r, bookNotes, `{"do": "for", "name": "box", "key": "${box}", "value": "${['x', 'y']}", "steps": [
			{"do": "fill", "target": {"role": "checkbox", "name": "${box}"}, "value": "true"}]},
			{"do": "click", "target": {"role": "button", "name": "Archive"}}`)

		r.Fails(runApproved(r, id), workflow.CodeRefused)
		assert.Empty(t, states(r))
		status = 200
		r.Done(runApproved(r, id))

		assert.Equal(t, []string{"true true", "true true"}, r.Browser.Posted())
		assert.Equal(t, map[string]workflow.ItemState{"x": "finished", "y": "finished"}, states(r))
	})
}

func TestAnItemIsNotFinishedWhileOneWithinItIsSkipped(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"A-1", "$1"})
		serveNotes(r, map[string]int{"A-1 x": 422})
		id := keepFlow(r, shopOrders, byNumber(`{"do": "for", "name": "line", "key": "${row.No} ${line}", "value": "${['x', 'y']}",
			"on_error": "skip", "steps": [`+noting("${row.No} ${line}")+`]}`))
		r.Fails(runApproved(r, id), workflow.CodePartial)

		serveNotes(r, nil)
		r.Done(runApproved(r, id))

		assert.Equal(t, []string{"A-1 x", "A-1 y", "A-1 x"}, r.Browser.Posted())
		assert.Equal(t, workflow.ItemFinished, states(r)["A-1"])
	})
}

func TestAfterARestoreUnknownItemsWait(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil)
		id := keepFlow(r, shopOrders, byNumber(ifLarge(noting("${row.No}"))))
		r.Store.With(func(rows *Rows) {
			rows.Items = []workflow.FinishedItem{{ItemRef: workflow.RestoreMark(Owner, id), State: workflow.ItemUnconfirmed}}
		})

		run := r.Fails(runApproved(r, id), workflow.CodePartial)
		assert.Contains(t, run.Error.Message, "A-3: The hub was restored")
		assert.Equal(t, map[string]workflow.ItemState{"A-2": "unconfirmed", "A-3": "unconfirmed"}, states(r))

		settle(r, "A-2", true)
		settle(r, "A-3", false)
		serveOrders(r, []string{"A-2", "$150"}, []string{"A-3", "$150"}, []string{"A-4", "$150"})
		r.Done(runApproved(r, id))
		assert.Equal(t, []string{"A-3", "A-4"}, r.Browser.Posted())
	})
}
