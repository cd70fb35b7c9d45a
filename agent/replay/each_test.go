package replay_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/workflow"
)

// eachWith was recorded on an invoice of Acme's. The user has kept these of its row's texts.
func eachWith(texts ...string) workflow.Step {
	recorded := &workflow.Target{Role: "link", Name: "INV-1", Row: []string{"Acme"}, Shape: "tr>td>link"}
	example := *recorded
	example.Row = texts
	return workflow.Step{Do: workflow.Each, Target: &example, Steps: []workflow.Step{{Do: workflow.Click, Target: recorded}}}
}

// changing posts the number of each row that is clicked, and then shows the first page of the changed list.
func changing(change func(rows [][]string, at int) [][]string) *ledger {
	list := &ledger{rows: invoices(8)}
	list.touch = func(tab *Tab, row []string) {
		tab.Post(Post{Data: row[0]})
		at := slices.IndexFunc(list.rows, func(other []string) bool { return other[0] == row[0] })
		list.rows = change(slices.Clone(list.rows), at)
		tab.Go(ledgerURL)
	}
	return list
}

func stays(rows [][]string, _ int) [][]string { return rows }

func shrinks(rows [][]string, at int) [][]string { return slices.Delete(rows, at, at+1) }

func TestEachItemWithTheRowsTextsIsDoneOnce(t *testing.T) {
	turnsOver := func(rows [][]string, _ int) [][]string {
		slices.Reverse(rows)
		return rows
	}
	inPages := workflow.Step{Do: workflow.Pages, Target: linkNamed("Next"), Steps: []workflow.Step{eachWith("Acme")}}
	for name, c := range map[string]struct {
		list *ledger
		step workflow.Step
	}{
		"stays":                         {changing(stays), eachWith("Acme")},
		"shrinks":                       {changing(shrinks), eachWith("Acme")},
		"is reordered":                  {changing(turnsOver), eachWith("Acme")},
		"shrinks, in a repeat of pages": {changing(shrinks), inPages},
	} {
		t.Run("in a list that "+name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				run := r.Done(runSteps(r, c.list.serve(r), c.step))

				assert.ElementsMatch(t, []string{"INV-1", "INV-3", "INV-5", "INV-7"}, r.Browser.Posted())
				assert.Contains(t, run.Answer, `4 of the list's 8 items: those with "Acme"`)
			})
		})
	}
}

func TestALoosenedEachTakesEveryItem(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := changing(shrinks)
		r.Done(runSteps(r, list.serve(r), eachWith()))
		assert.Len(t, r.Browser.Posted(), 8)
		assert.Empty(t, list.rows)
	})
}

func TestEachSaysHowManyBeforeItTouchesOne(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := changing(stays)
		list.opens = func(_ int, page *Page) {
			page.Controls = append(page.Controls, Button("Delete", func(tab *Tab) { tab.Post(Post{Data: "deleted"}) }))
		}
		each := eachWith("Acme")
		each.Steps[0] = workflow.Step{Do: workflow.Click, Target: &workflow.Target{Role: "button", Name: "Delete"}}
		saved := r.Keep("Tidy", workflow.Definition{StartURL: list.serve(r), Steps: []workflow.Step{each}})
		id := r.Replay(saved.ID, nil, Supervised)

		approval := r.Approval(id)

		assert.Equal(t, &ask.Round{Number: 1, Of: 4, Item: "INV-1, Acme"}, approval.Action.Round)
		assert.Contains(t, approval.Summary, "item 1 of 4")
		actions, err := r.Store.ThreadActions(t.Context(), Owner, id)
		assert.NoError(t, err)
		var logged []string
		for _, action := range actions {
			logged = append(logged, action.Text)
		}
		assert.Contains(t, logged, "Items to do: 4 of the 8 on the list. INV-1, Acme; INV-3, Acme; INV-5, Acme; INV-7, Acme")
		assert.Empty(t, r.Browser.Posted())
	})
}

func TestEachNamesWhatItLeft(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := changing(func(rows [][]string, _ int) [][]string { return rows[:6] })

		run := r.Fails(runSteps(r, list.serve(r), eachWith("Acme")), workflow.CodePartial)

		assert.Regexp(t, "3 of 4 items.*INV-7", run.Error.Message)
		list.rows = invoices(8)
		r.Done(r.GoOn(run.ID))
		assert.Equal(t, []string{"INV-1", "INV-3", "INV-5", "INV-7"}, r.Browser.Posted())
	})
}

func TestEachTouchesNothingOfAListThatItCannotRead(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := changing(stays)
		list.opens = onPage(2, func(page *Page) { page.Pager.Next.OnUse = func(tab *Tab) { tab.FailToLoad(503) } })

		run := r.Fails(runSteps(r, list.serve(r), eachWith("Acme")), workflow.CodeFailed)

		assert.Contains(t, run.Error.Message, "No item was touched")
		assert.Empty(t, r.Browser.Posted())
	})
}
