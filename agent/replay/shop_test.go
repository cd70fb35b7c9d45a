package replay_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/replay"
	"errand/agent/workflow"
)

const (
	shopOrders = "https://shop.test/orders"
	bookNotes  = "https://books.test/notes"
)

// serveOrders serves rows of a number and an amount, two to a page, each with a button that posts "ship" and its number.
func serveOrders(r *Rig, rows ...[]string) {
	r.Browser.Serve(shopOrders, func(address string) *Page {
		number, pages := 1, max((len(rows)+1)/2, 1)
		_, _ = fmt.Sscanf(address, shopOrders+"?p=%d", &number) // the first page has none
		shown := rows[min(number*2-2, len(rows)):min(number*2, len(rows))]
		page := &Page{
			Text:  []string{fmt.Sprint("Page ", number)},
			Table: &browser.Table{Columns: []string{"No", "Amount"}, Rows: shown},
			Pager: &Pager{Pager: browser.Pager{Page: number, Pages: pages}},
		}
		for _, row := range shown {
			ship := func(tab *Tab) { tab.Post(Post{Data: "ship " + row[0], Then: func(tab *Tab) { tab.Show("Shipped") }}) }
			page.Controls = append(page.Controls, Button("Ship", ship).InRow(row...))
		}
		if number > 1 {
			page.Pager.Back = Link("Previous", fmt.Sprint(shopOrders, "?p=", number-1))
			page.Controls = append(page.Controls, page.Pager.Back)
		}
		if number < pages {
			page.Pager.Next = Link("Next", fmt.Sprint(shopOrders, "?p=", number+1))
			page.Controls = append(page.Controls, page.Pager.Next)
		}
		return page
	})
}

func threeOrders(r *Rig) {
	serveOrders(r, []string{"A-1", "$50.00"}, []string{"A-2", "$150.00"}, []string{"A-3", "$1,250.00"})
}

// serveNotes serves a form that posts its note, and answers with the status that is given for that note.
func serveNotes(r *Rig, statuses map[string]int, more ...func(*Page)) {
	add := func(tab *Tab) {
		post := Post{Data: tab.Value("Note"), Status: statuses[tab.Value("Note")]}
		if post.Status == 0 {
			post.Then = func(tab *Tab) { tab.Show("Noted") }
		}
		tab.Post(post)
	}
	r.Browser.Serve(bookNotes, func(string) *Page {
		page := &Page{Controls: []*Control{Textbox("Note"), Button("Add", add)}}
		for _, change := range more {
			change(page)
		}
		return page
	})
}

// noting is the JSON of the steps that add a note, whose click gets any further fields.
func noting(note string, fields ...string) string {
	return fmt.Sprintf(`{"do": "open", "value": %q},
		{"do": "fill", "target": {"role": "textbox", "name": "Note"}, "value": %q, "site": "books.test"},
		{%s}`, bookNotes, note, strings.Join(slices.Concat(fields, []string{
		`"do": "click", "target": {"role": "button", "name": "Add"}, "site": "books.test", "effect": {"shows": ["Noted"]}`,
	}), ", "))
}

func forOrders(steps string) string {
	return `{"do": "extract", "name": "orders"}, {"do": "for", "name": "row", "value": "${orders}", "steps": [` + steps + `]}`
}

// keepFlow keeps a workflow of format 2 whose steps are written in JSON.
func keepFlow(r *Rig, start, steps string, params ...workflow.Parameter) string {
	r.T.Helper()
	definition := workflow.Definition{Format: 2, StartURL: start, Params: params}
	require.NoError(r.T, json.Unmarshal([]byte("["+steps+"]"), &definition.Steps))
	require.NoError(r.T, definition.Check())
	return r.Keep("Flow", definition).ID
}

// runApproved starts a workflow with its consent.
func runApproved(r *Rig, id string) string {
	r.T.Helper()
	kept, err := r.Store.KeptWorkflows(r.T.Context(), Owner)
	require.NoError(r.T, err)
	saved := r.Workflow(id)
	task, err := replay.NewTask(saved, nil, new(workflow.ConsentFor(saved.Definition, kept)))
	require.NoError(r.T, err)
	task.Mode = gate.Autonomous
	return r.Start(task)
}

func runFlow(r *Rig, start, steps string, params ...workflow.Parameter) string {
	r.T.Helper()
	return runApproved(r, keepFlow(r, start, steps, params...))
}

// visited lists the addresses that the hub has had opened.
func visited(r *Rig) (addresses []string) {
	for _, command := range r.Browser.Commands() {
		if command.Op.Navigate != nil {
			addresses = append(addresses, command.Op.Navigate.URL)
		}
	}
	return addresses
}
