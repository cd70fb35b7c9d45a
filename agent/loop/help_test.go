package loop_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

func TestQueryingATable(t *testing.T) {
	ask := func(r *Rig, total int, pager *Pager, column string) tasks.Task {
		table := &browser.Table{Columns: []string{"Tea", "Price"}, Rows: [][]string{{"Sencha", "$112.50"}, {"Assam", "$9.25"}}, Total: total}
		backend(r, 4096, tasks.JSONMode)
		r.Model.Plays(Call{Tool: "query_table", Args: args{"ask": "sum", "column": column}}, "They come to $121.75.")
		return r.Done(r.Goal("What do they cost in all?", r.Browser.Serve(shop, func(string) *Page { return &Page{Table: table, Pager: pager} })))
	}
	scene(t, "is on offer at once, and its figure is not flagged", func(t *testing.T, r *Rig) {
		assert.Empty(t, ask(r, 2, nil, "price").Flags)
		assert.Equal(t, []any{"page"}, choices(t, turns(r)[0], "control")["query_table"])
		assert.Contains(t, lastTurn(r).Last(), "The sum of Price is 121.75.")
		assert.NotContains(t, lastTurn(r).Last(), "partial")
		assert.NotContains(t, choices(t, lastTurn(r), "control"), "query_table")
	})
	scene(t, "is one step away for an order on a page with no table", func(t *testing.T, r *Rig) {
		backend(r, 4096, tasks.JSONMode)
		r.Model.Plays(Call{Tool: "more_tools"})
		r.Done(r.Goal(tea, list(r)))
		assert.NotContains(t, choices(t, turns(r)[0], "control"), "query_table")
		assert.Contains(t, choices(t, turns(r)[1], "control"), "query_table")
	})
	scene(t, "says when it has not had every row", func(t *testing.T, r *Rig) {
		ask(r, 90, nil, "price")
		assert.Contains(t, lastTurn(r).Last(), "2 of 90 rows")
		ask(r, 0, &Pager{Pager: browser.Pager{Pages: 3}}, "price")
		assert.Contains(t, lastTurn(r).Last(), "other pages")
	})
	scene(t, "shows the columns, as the page's words, when it is asked for another", func(t *testing.T, r *Rig) {
		ask(r, 2, nil, "cost")
		assert.Regexp(t, `(?s)<page>.*Tea \| Price.*</page>`, lastTurn(r).Last())
	})
}

func TestAFormIsCheckedBeforeItIsSent(t *testing.T) {
	sent := func(r *Rig, context int, goal string, replies ...any) []string {
		save := Button("Save", func(tab *Tab) { tab.Post(Post{Data: tab.Value("Name") + "/" + tab.Value("Phone")}) })
		backend(r, context, tasks.NativeMode)
		r.Model.Plays(replies...)
		r.Done(r.Goal(goal, page(r, shop, nil, Textbox("Name"), Textbox("Phone"), Textbox("Fax"), save)))
		return r.Browser.Posted()
	}
	const contact = "Add Ana, whose phone is 555"
	name, phone, save := Fill("Name", "Ana"), Fill("Phone", "555"), Click("Save")

	scene(t, "for a field that the goal names", func(t *testing.T, r *Rig) {
		assert.Equal(t, []string{"Ana/555"}, sent(r, 4096, contact, name, save, phone, save))
		assert.Contains(t, turns(r)[2].Last(), `the task names them: "Phone".`)
	})
	scene(t, "for a text that it dictates", func(t *testing.T, r *Rig) {
		assert.Empty(t, sent(r, 4096, `Enter "Anna" and press Save`, name, save))
		assert.Contains(t, lastTurn(r).Last(), `no field holds "Anna"`)
	})
	scene(t, "but only once", func(t *testing.T, r *Rig) {
		assert.Equal(t, []string{"Ana/"}, sent(r, 4096, contact, name, save, save))
	})
	scene(t, "with what the sending call types", func(t *testing.T, r *Rig) {
		enter := Call{Tool: "fill_input", On: "Phone", Args: args{"value": "555", "submit": true}}
		assert.Equal(t, []string{"Ana/555"}, sent(r, 4096, contact, name, enter))
	})
	scene(t, "and not for a model that needs no help", func(t *testing.T, r *Rig) {
		assert.Equal(t, []string{"Ana/"}, sent(r, 32768, contact, name, save))
	})
}

func TestTheSitesWorkflowsAreOffered(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		steps := r.Workflow(taught(r, Post{Then: func(tab *Tab) { tab.Show("Added.") }})).Definition
		r.Keep(tea, steps)
		r.Keep("Empty the basket", steps)
		r.Keep("Put a book on my list", workflow.Definition{StartURL: "https://library.test/"})

		r.Done(r.Goal("Put coffee on my list", shop))
		assert.Regexp(t, `"Put green tea on my list" item="green tea"\n"Empty the basket"`, lastTurn(r).Last())
		assert.NotContains(t, lastTurn(r).Text(), "a book")
		assert.Equal(t, turns(r)[0].Tools, lastTurn(r).Tools)
		assert.Len(t, r.Browser.Posted(), 1, "none runs by itself")

		backend(r, 4096, tasks.JSONMode)
		r.Model.Plays(Call{Tool: "replay_workflow", Args: args{"name": tea, "params": []args{{"name": "item", "value": "coffee"}}}})
		assert.Empty(t, r.Done(r.Goal("Put coffee on my list", shop)).Flags)
		assert.Contains(t, choices(t, lastTurn(r), "control"), "replay_workflow")
		assert.NotContains(t, lastTurn(r).Text(), "basket")
		assert.Equal(t, []string{"green tea", "coffee"}, r.Browser.Posted())
	})
}
