package replay_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

var copyLarge = `{"do": "set", "name": "sum", "value": "${0}"}, ` + forOrders(`
	{"do": "if", "value": "${number(row.Amount) > 100}",
		"steps": [{"do": "set", "name": "sum", "value": "${sum + number(row.Amount)}"}, `+noting("${row.No}")+`],
		"else": [{"do": "set", "name": "small", "value": "${row.No}"}]}`) + `, ` + noting("sum ${sum}")

func TestRowsOfEveryPageGoIntoAnotherSite(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil)

		run := r.Done(runFlow(r, shopOrders, copyLarge))

		assert.Equal(t, []string{"A-2", "A-3", "sum 1400"}, r.Browser.Posted())
		assert.Contains(t, run.Answer, "Step 3 went through 3 of 3 items.")
		assert.Equal(t, []string{shopOrders, bookNotes, bookNotes, bookNotes}, visited(r), "no item needs the list")
		assert.Zero(t, run.Usage.ModelCalls)
	})
}

func TestALoopRepeatsAndSkipsNothingWhereverTheHubDies(t *testing.T) {
	CrashAtEveryWrite(t, func(r *Rig) string {
		threeOrders(r)
		serveNotes(r, nil)
		return runFlow(r, shopOrders, copyLarge)
	}, func(t *testing.T, r *Rig, run tasks.Task) {
		assert.Equal(t, tasks.Done, run.Status, run.Error)
		assert.Equal(t, []string{"A-2", "A-3", "sum 1400"}, r.Browser.Posted())
	})
}

func TestGoingOnAfterARefusalCountsNoRowTwice(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, map[string]int{"A-3": 422})
		failed := r.Fails(runFlow(r, shopOrders, copyLarge), workflow.CodeRefused)
		assert.Contains(t, failed.Error.Message, "Step 3.1.4 ")
		serveNotes(r, nil)

		r.Done(r.GoOn(failed.ID))

		assert.Equal(t, []string{"A-2", "A-3", "A-3", "sum 1400"}, r.Browser.Posted())
	})
}

func TestAnItemIsDoneInItsRowOnAnyPageAfterAVisitElsewhere(t *testing.T) {
	const ship = `{"do": "click", "site": "shop.test", "effect": {"shows": ["Shipped"]},
		"target": {"role": "button", "name": "Ship", "row": ["${row.No}"]}}`
	for steps, want := range map[string][]string{
		ship + "," + noting("${row.No}"): {"ship A-1", "A-1", "ship A-2", "A-2", "ship A-3", "A-3"},
		noting("${row.No}") + "," + ship: {"A-1", "ship A-1", "A-2", "ship A-2", "A-3", "ship A-3"},
	} {
		Run(t, func(t *testing.T, r *Rig) {
			threeOrders(r)
			serveNotes(r, nil)

			r.Done(runFlow(r, shopOrders, forOrders(steps)))

			assert.Equal(t, want, r.Browser.Posted())
		})
	}
}

func TestAnEmptyValueChoosesNoRow(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"", "$5"})
		ship := `{"do": "click", "target": {"role": "button", "name": "Ship", "row": ["${row.No}"]}}`

		r.Fails(runFlow(r, shopOrders, forOrders(ship)), workflow.CodeBadValue)

		assert.Empty(t, r.Browser.Posted())
	})
}

func TestAnItemDoesNotGetWhatTheOneBeforeNamed(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil)
		steps := `{"do": "if", "value": "${row.No == 'A-1'}", "steps": [{"do": "set", "name": "code", "value": "x"}]}, `

		failed := r.Fails(runFlow(r, shopOrders, forOrders(steps+noting("${code}"))), workflow.CodeBadValue)

		assert.Contains(t, failed.Error.Message, `"code" has no value yet`)
		assert.Equal(t, []string{"x"}, r.Browser.Posted())
	})
}

func TestAnExtractionKeepsTheColumnsThatItAsksFor(t *testing.T) {
	const extract = `{"do": "extract", "name": "orders", "with": [{"name": "id", "value": %q}]}, `
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil)

		run := r.Done(runFlow(r, shopOrders, fmt.Sprintf(extract, "no:")+noting("${orders[2]}")))
		failed := r.Fails(runFlow(r, shopOrders, fmt.Sprintf(extract, "Number")+noting("x")), workflow.CodeBadValue)

		assert.Equal(t, []string{`{"id":"A-3"}`}, r.Browser.Posted())
		assert.Equal(t, [][]string{{"A-1"}, {"A-2"}, {"A-3"}}, onlyTable(r, run).Rows)
		assert.Contains(t, failed.Error.Message, `no column "Number". It has: No, Amount`)
	})
}

func TestWhatAPageHoldsStaysAValue(t *testing.T) {
	visit := forOrders(`{"do": "open", "value": "` + shopOrders + `/${row.No}?q=${row.No}"}, ` + noting("${row.No}"))
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"${1 + 1}/a&b", "$5"}, []string{"..", "$5"})
		serveNotes(r, nil)

		failed := r.Fails(runFlow(r, shopOrders, visit), workflow.CodeBadValue)

		const escaped = "%24%7B1%20%2B%201%7D%2Fa%26b"
		assert.Equal(t, []string{shopOrders + "/" + escaped + "?q=" + escaped, bookNotes}, visited(r))
		assert.Equal(t, []string{"${1 + 1}/a&b"}, r.Browser.Posted())
		assert.Contains(t, failed.Error.Message, `cannot be "." or ".."`)

		serveOrders(r, []string{"back", "$5"})
		r.Fails(runFlow(r, shopOrders, forOrders(`{"do": "open", "value": "${row.No}"}`)), workflow.CodeBadValue)
	})
}

func TestTheDayIsTheOwnersAndHoldsStill(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) { // whose clock begins at midnight on 1 January 2000, in UTC
		r.Store.With(func(rows *Rows) { rows.Rules.Timezone = "America/Sao_Paulo" })
		serveNotes(r, map[string]int{"1999-12-31": 422})
		failed := r.Fails(runFlow(r, bookNotes+"?day=${today()}", noting("${today()}")), workflow.CodeRefused)
		assert.Equal(t, bookNotes+"?day=1999-12-31", visited(r)[0])
		time.Sleep(5 * time.Hour)
		serveNotes(r, nil)

		r.Done(r.GoOn(failed.ID))

		assert.Equal(t, []string{"1999-12-31", "1999-12-31"}, r.Browser.Posted())
	})
}

func TestAScheduleGivesItsTimeZoneToAnOwnerWithoutOne(t *testing.T) {
	Run(t, func(_ *testing.T, r *Rig) {
		serveNotes(r, nil)
		id := keepFlow(r, bookNotes, `{"do": "check", "value": "${now().Hour() == 9}"}`)

		r.Done(r.Replay(id, nil, func(task *tasks.Task) { task.Replay.Timezone = "Asia/Tokyo" }))
	})
}

func TestAListIsLoadedAnewWhereAnItemHasLeftAnotherViewAtItsAddress(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Serve(shopOrders, func(string) *Page {
			page := &Page{}
			for _, no := range []string{"A-1", "A-2"} {
				replace := func(tab *Tab) { tab.Post(Post{Data: no, Then: func(*Tab) { page.Controls = nil }}) }
				page.Controls = append(page.Controls, Button("Ship "+no, replace))
			}
			return page
		})

		r.Done(runFlow(r, shopOrders, `{"do": "for", "name": "no", "value": "${['A-1', 'A-2']}", "steps": [
			{"do": "click", "target": {"role": "button", "name": "Ship ${no}"}}]}`))

		assert.Equal(t, []string{"A-1", "A-2"}, r.Browser.Posted())
	})
}

func TestALimitEndsALoopAndSaysSo(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveNotes(r, nil)

		run := r.Done(runFlow(r, bookNotes, `{"do": "for", "name": "n", "value": "${1..5}", "limit": 2, "steps": [`+noting("${n}")+`]}`))

		assert.Equal(t, []string{"1", "2"}, r.Browser.Posted())
		assert.Contains(t, run.Answer, "ended after 2 items, which is its limit")
	})
}

func TestAMendInsideALoopKeepsItsExpressionAndEvaluatesNoName(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Serve(bookNotes, func(string) *Page {
			page := &Page{}
			for _, no := range []string{"A-1", "A-2"} {
				send := func(tab *Tab) { tab.Post(Post{Data: no}) }
				page.Controls = append(page.Controls, Button("Dispatch ${1}", send).InRow(no))
			}
			return page
		})
		r.Model.Aside(InTurn(`{"choice": 1}`))
		id := keepFlow(r, bookNotes, `{"do": "for", "name": "no", "value": "${['A-2', 'A-1']}", "steps": [
			{"do": "if", "value": "${no == ''}", "else": [
				{"do": "click", "target": {"role": "button", "name": "Ship", "row": ["${lower(no)}"]}}]}]}`)

		run := r.Done(runApproved(r, id))

		assert.Equal(t, []string{"A-2", "A-1"}, r.Browser.Posted())
		assert.Equal(t, 1, run.Replay.Mended)
		mended := r.Workflow(id)
		assert.Equal(t, []string{"${lower(no)}"}, mended.Steps[0].Steps[0].Else[0].Target.Row)
		assert.NoError(t, mended.Check())
	})
}
