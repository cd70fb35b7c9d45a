package replay_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

// approving answers yes, as narrowly as it can, until a run is done. It returns what it was asked.
func approving(r *Rig, run string) (asked []ask.Approval) {
	r.T.Helper()
	for {
		var pending, ended bool
		r.Until("a question or the end", func() bool {
			task, _ := r.Store.Task(r.T.Context(), Owner, run) // it has just been started
			_, pending = r.Store.PendingApproval(run)
			ended = task.Status.Ended()
			return pending || ended
		})
		if ended {
			r.Done(run)
			return asked
		}
		asked = append(asked, r.Answer(run, ask.Approved))
	}
}

// withButton adds a button to the notes' page that posts its own name.
func withButton(name string, deletes bool) func(*Page) {
	return func(page *Page) {
		page.Controls = append(page.Controls, Button(name, func(tab *Tab) {
			if deletes {
				tab.Delete(Post{Data: name})
			} else {
				tab.Post(Post{Data: name})
			}
		}))
	}
}

func clicking(name string) string {
	return fmt.Sprintf(`{"do": "click", "target": {"role": "button", "name": %q}}`, name)
}

func TestAConsentShowsWhereDataGoes(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		callee := keepFlow(r, bookNotes, noting("${text}")+", "+clicking("Delete"), workflow.Parameter{Name: "text"})
		id := keepFlow(r, shopOrders, forOrders(`{"do": "set", "name": "sum", "value": "${row.Amount}"},
			{"do": "fill", "target": {"role": "textbox", "name": "Search"}, "value": "${row.No}"},
			{"do": "classify", "name": "size", "value": "${sum}", "options": ["large", "small"]},
			{"do": "webhook", "value": "ledger", "with": [{"name": "size", "value": "${size}"}]},
			{"do": "call", "value": "`+callee+`", "with": [{"name": "text", "value": "${sum}"}]}`))
		kept := []workflow.Workflow{r.Workflow(callee)}

		consent := workflow.ConsentFor(r.Workflow(id).Definition, kept)

		assert.Equal(t, []workflow.Flow{
			{From: "shop.test", Kind: "model", Names: []string{"sum"}},
			{From: "shop.test", Kind: "webhook", To: "ledger", Names: []string{"size"}},
			{From: "shop.test", Kind: "site", To: "books.test", Names: []string{"text"}},
		}, consent.Flows)
		assert.Equal(t, []string{"shop.test", "books.test"}, consent.Sites)
		assert.Equal(t, []string{"Flow"}, consent.Calls)
		assert.Equal(t, []risk.Concern{risk.Delete}, consent.Steps[len(consent.Steps)-1].Concerns)
		assert.True(t, r.Workflow(id).LoopSends(kept))
	})
}

func TestARunOfALoopAsksOnce(t *testing.T) {
	open := fmt.Sprintf(`{"do": "open", "value": %q}, `, bookNotes)
	for name, c := range map[string]struct {
		steps string
		kind  ask.Kind
		posts int
	}{
		"that carries data":              {noting("${row.No}"), ask.ConsentKind, 3},
		"that carries data and deletes":  {noting("${row.No}") + ", " + clicking("Delete"), ask.ConsentKind, 6},
		"that deletes by another's name": {open + clicking("Next"), ask.ActionKind, 3},
	} {
		for _, mode := range []gate.Mode{gate.Supervised, gate.Autonomous} {
			t.Run(fmt.Sprint(name, ", ", mode), func(t *testing.T) {
				Run(t, func(t *testing.T, r *Rig) {
					threeOrders(r)
					serveNotes(r, nil, withButton("Delete", false), withButton("Next", true))
					id := keepFlow(r, shopOrders, forOrders(c.steps))

					for range 2 {
						asked := approving(r, r.Replay(id, nil, func(task *tasks.Task) { task.Mode = mode }))
						if assert.Len(t, asked, 1) {
							assert.Equal(t, c.kind, asked[0].Kind)
						}
					}
					assert.Len(t, r.Browser.Posted(), 2*c.posts)
				})
			})
		}
	}
}

func TestAStepThatWasPointedAtIsInTheConsent(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil, withButton("Remind", false), withButton("Delete", true))
		pointed := `{"do": "click", "site": "books.test", "target": {"role": "button", "name": %q}}`
		id := keepFlow(r, shopOrders, forOrders(fmt.Sprintf(`{"do": "open", "value": %q}, `+pointed+", "+pointed, bookNotes, "Remind", "Delete")))

		asked := approving(r, r.Replay(id, nil, func(task *tasks.Task) { task.ScheduleID = "daily" }))

		if assert.Len(t, asked, 1) {
			assert.Equal(t, ask.ConsentKind, asked[0].Kind)
			assert.Contains(t, asked[0].Summary, `"Remind"`)
			assert.Contains(t, asked[0].Summary, `"Delete"`)
		}
		assert.Len(t, r.Browser.Posted(), 6)
	})
}

func TestWithoutConsentNoDataLeaves(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil)
		run := r.Replay(keepFlow(r, shopOrders, forOrders(`{"do": "open", "value": "`+bookNotes+`?${row.No}", "on_error": "skip"}`)), nil)

		assert.Contains(t, r.Answer(run, ask.Refused).Summary, "What it reads on shop.test goes to books.test: row.")

		r.Fails(run, gate.CodeBlocked)
		assert.NotContains(t, fmt.Sprint(visited(r)), "books.test")
	})
}

func TestARefusedConsentLeavesNoItemHalfDone(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil, withButton("Remind", false))
		first := fmt.Sprintf(`{"do": "open", "value": %q}, %s, `, bookNotes, clicking("Remind"))
		run := r.Replay(keepFlow(r, shopOrders, forOrders(first+noting("${row.No}"))), nil)

		r.Answer(run, ask.Refused)

		r.Fails(run, gate.CodeBlocked)
		assert.Empty(t, r.Browser.Posted())
	})
}

func TestAScheduleIsAskedOnceForEachNewFlow(t *testing.T) {
	scheduled := func(task *tasks.Task) { task.ScheduleID = "daily" }
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil)
		id := keepFlow(r, shopOrders, forOrders(noting("${row.No}")))
		assert.Len(t, approving(r, r.Replay(id, nil, scheduled)), 1)
		assert.Empty(t, approving(r, r.Replay(id, nil, scheduled)))

		edit(r, id, forOrders(noting("${orders}")))
		assert.Len(t, approving(r, r.Replay(id, nil, scheduled)), 1)
	})
}

func TestAPaymentAsksForEachItem(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil, withButton("Pay now", false))
		id := keepFlow(r, shopOrders, forOrders(noting("${row.No}")+", "+clicking("Pay now")))

		assert.Len(t, approving(r, runApproved(r, id)), 3)
	})
}
